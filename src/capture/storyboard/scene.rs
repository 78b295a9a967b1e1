//! A scene with its seeds opened: what the renderer draws, and the window plays.

use bevy::math::{DVec2, UVec2};

use super::{
    board::{Storyboard, Version},
    caption::Caption,
    keys::{Camera, Key},
    zones::Zones,
};
use crate::{
    files::Seed,
    game::{Act, Aid, Deed, GamePlugin, Look, Move},
    life::{Cell, Rect, explain::Explainer},
};

#[derive(Clone)]
pub struct Scene {
    pub board: Storyboard,
    /// Its seed, and for a take the game's settings.
    pub game: GamePlugin,
    pub beside: Option<Seed>,
    /// If it is a take; in order of time.
    pub moves: Option<Vec<Move>>,
}

impl Scene {
    pub fn of(seed: Seed, board: Storyboard) -> Self {
        Self { board, game: GamePlugin::of(seed), beside: None, moves: None }
    }

    pub fn seed(&self) -> &Seed {
        &self.game.seed
    }

    pub fn moves(&self) -> &[Move] {
        self.moves.as_deref().unwrap_or_default()
    }

    pub fn captions(&self) -> Vec<Caption> {
        self.board.spoken(self.moves())
    }

    /// Whether it shows this at that second.
    pub fn shows(&self, aid: Aid, second: f64) -> bool {
        let so_far = &self.moves()[..self.moves().partition_point(|one| one.at <= second)];
        let last = so_far.iter().rev().find_map(|one| match one.deed {
            Deed::Show(its, is_shown) if its == aid => Some(is_shown),
            _ => None,
        });
        last.unwrap_or(
            aid == Aid::Explain && self.board.explains()
                || aid == Aid::Tower && self.board.is_tower(),
        )
    }

    pub fn zones(&self, resolution: UVec2) -> Zones {
        let usual = Zones::of(resolution, self.board.version.unwrap_or(Version::Second));
        let explains = |one: &Move| matches!(one.deed, Deed::Show(Aid::Explain, true));
        let has_legend = self.board.explains() || self.moves().iter().any(explains);
        let lines = if has_legend {
            Explainer::new(self.seed().grid.next_rule()).legend().len()
        } else {
            0
        };
        match (self.moves.is_some(), has_legend) {
            _ if self.board.bare => usual.bare(),
            (false, false) if self.beside.is_none() => usual,
            (has_status, _) => usual.with_bands(!self.captions().is_empty(), has_status, lines),
        }
    }

    /// The same as a take, which is all that a window can play.
    pub fn as_take(&self) -> Self {
        let mut take = self.clone();
        if take.moves.is_some() {
            return take;
        }
        take.game.settings.ticks_per_set = u64::MAX;
        let start = if self.board.keys.is_empty() { 0.75 } else { 0.0 };
        let mut moves = vec![Move::new(start, Deed::Act(Act::Yes))];
        for (index, key) in self.board.keys.iter().enumerate() {
            let jump = |deed| Move { seconds: Some(0.0), ..Move::new(key.at, deed) };
            if index == 0 {
                take.game.settings.from = key.tick;
            } else if key.is_cut {
                let held = Some(self.board.keys[index - 1].tick);
                moves.push(Move { tick: held, ..jump(Deed::Go(key.tick)) });
                moves.push(jump(Deed::Act(Act::Resume)));
            }
            moves.push(Move { tick: Some(key.tick), ..jump(Deed::Nothing) });
            moves.push(jump(Deed::Look(look_of(key))));
        }
        Self { moves: Some(moves), ..take }
    }
}

fn look_of(key: &Key) -> Look {
    if !key.has_camera() {
        return Look::Follow;
    }
    let Camera { centre, span } = key.camera_or(Camera { centre: DVec2::ZERO, span: 1.0 });
    let [first, last] = [centre - span / 2.0, centre + span / 2.0]
        .map(|point| Cell::new(point.y.floor() as i64, point.x.floor() as i64));
    Rect::around([first, last]).map_or(Look::Follow, Look::Cells)
}
