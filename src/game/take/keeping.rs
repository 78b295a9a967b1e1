//! The take so far. The game notes what happens to it, and the window what the player looks at.

use std::{cmp::Ordering::Equal, mem::discriminant};

use bevy::prelude::*;

use super::moves::{Act, Deed, Move};
use crate::{
    game::{Flow, GamePlugin, SeekRefused, Timeline},
    life::Grid,
};

/// In seconds: the pause that ends a motion of the pointer, the camera or the timeline, and the
/// longest part of one that a single move stands for.
const REST: f64 = 0.25;
const LONGEST_GLIDE: f64 = 0.6;

/// A game keeps one only if this resource is there.
#[derive(Resource, Clone)]
pub struct Take {
    /// How it began.
    pub game: GamePlugin,
    /// Those of the game are in order, and the others nearly so.
    moves: Vec<Move>,
    /// The seconds since it began.
    now: f64,
    /// The tick, if the game was playing when it was last looked at.
    playing: Option<u64>,
    /// The first move whose replay is still under way, and may yet be called off.
    pending: Option<usize>,
    /// When the pointer or the camera began its present glide.
    gliding_since: f64,
    /// The ticks that the last two deeds started from, and whether the last may yet be joined to the other.
    starts: [u64; 2],
    is_fresh: bool,
}

impl Take {
    pub fn new(game: GamePlugin) -> Self {
        let moves = Vec::new();
        Self {
            game,
            moves,
            now: 0.0,
            playing: None,
            pending: None,
            gliding_since: 0.0,
            starts: [0; 2],
            is_fresh: false,
        }
    }

    /// Lets time pass. Whoever owns the clock calls it.
    pub fn wait(&mut self, seconds: f64) {
        self.now += seconds;
    }

    pub fn length(&self) -> f64 {
        self.now
    }

    /// In order of time.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = self.moves.clone();
        moves.extend(self.playing.map(|tick| self.mark(tick)));
        moves.sort_by(|a, b| a.at.total_cmp(&b.at));
        moves
    }

    /// What its seeds and pieces hold, roughly.
    pub(in crate::game) fn bytes(&self) -> usize {
        let held = |one: &Move| match &one.deed {
            Deed::Open(seed) => seed.grid.bytes(),
            Deed::Stamp { piece: Some(piece), .. } => piece.bytes(),
            _ => 0,
        };
        self.moves.iter().map(held).sum()
    }

    /// The next deed of this frame is taken to be the key's.
    pub fn note_key(&mut self, key: &str) {
        self.moves.push(Move { key: Some(key.to_owned()), ..Move::new(self.now, Deed::Nothing) });
    }

    /// Notes a deed that the game never hears of. Of a motion it keeps the rests, and a few places between.
    pub fn note_view(&mut self, deed: Deed) {
        let is_motion = matches!(deed, Deed::Point(_) | Deed::Look(_));
        let same_kind = |last: &&mut Move| discriminant(&last.deed) == discriminant(&deed);
        if let Some(last) = self.moves.iter_mut().rev().take(4).find(same_kind)
            && is_motion
            && self.now - last.at < REST
            && self.now - self.gliding_since < LONGEST_GLIDE
        {
            (last.at, last.deed) = (self.now, deed);
            return;
        }
        self.gliding_since = self.now;
        self.add(Move::new(self.now, deed));
    }

    /// Notes what the game has just done. It was at `tick` before that, and perhaps playing.
    pub(in crate::game) fn note(
        &mut self,
        deed: Deed,
        (tick, was_playing): (u64, bool),
        is_replaying: bool,
    ) {
        self.playing = None;
        if was_playing || !self.go_on_with_stroke(&deed) {
            (self.starts, self.is_fresh) = ([self.starts[1], tick], true);
            self.add(Move { tick: was_playing.then_some(tick), ..Move::new(self.now, deed) });
        }
        self.pending = self.pending.or(self.moves.len().checked_sub(1)).filter(|_| is_replaying);
    }

    /// The replay under way will never arrive, so all that it came to is a pause.
    pub(in crate::game) fn call_off(&mut self) {
        let first = self.pending.take().unwrap_or(self.moves.len());
        for Move { deed, .. } in &mut self.moves[first..] {
            if let Deed::Go(_) | Deed::Act(Act::Undo | Act::Redo | Act::NoWalls) = deed {
                *deed = Deed::Act(Act::Pause);
            }
        }
    }

    /// Makes it part of the last stroke, if it only carries that on.
    fn go_on_with_stroke(&mut self, deed: &Deed) -> bool {
        let Deed::Stroke { cells: more, state: same, continues: true } = deed else { return false };
        match self.moves.iter_mut().rfind(|one| one.is_for_game()) {
            Some(Move { deed: Deed::Stroke { cells, state, .. }, at, seconds, .. })
                if state == same =>
            {
                // Each piece of a stroke starts where the last ended, in up to four mirrors.
                let ends = cells[cells.len().saturating_sub(4)..].to_vec();
                cells.extend(more.iter().filter(|cell| !ends.contains(cell)));
                *seconds = Some(self.now - *at);
                true
            }
            _ => false,
        }
    }

    /// A held key, or a drag of the timeline, makes one jump of many. The last of them has just arrived.
    fn join_jumps(&mut self) -> Option<()> {
        let next = self.moves.iter().rposition(Move::is_for_game)?;
        let (earlier, [Move { deed: Deed::Go(to), at, tick: None, .. }, ..]) =
            self.moves.split_at_mut(next)
        else {
            return None;
        };
        let last = earlier.iter_mut().rfind(|one| one.is_for_game())?;
        let has_rested = *at - last.at - last.seconds.unwrap_or(0.0) > REST;
        let Deed::Go(via) = &mut last.deed else { return None };
        if !has_rested && [(*via).cmp(&self.starts[0]), Equal].contains(&(*to).cmp(via)) {
            (*via, last.seconds) = (*to, Some(*at - last.at));
            self.starts[1] = self.starts[0];
            self.moves.remove(next);
        }
        Some(())
    }

    fn add(&mut self, mut next: Move) {
        let is_its_key = |last: &mut Move| {
            last.at == next.at && last.tick.is_none() && matches!(last.deed, Deed::Nothing)
        };
        next.key = self.moves.pop_if(is_its_key).and_then(|last| last.key);
        if let Deed::Stroke { cells, .. } = &mut next.deed {
            // A click is a line from a cell to itself.
            let half = cells.len() / 2;
            cells.truncate(if cells[..half] == cells[half..] { half } else { cells.len() });
            next.seconds = (cells.len() > 1).then_some(0.0);
        }
        self.moves.push(next);
    }

    fn mark(&self, tick: u64) -> Move {
        Move { tick: Some(tick), ..Move::new(self.now, Deed::Nothing) }
    }
}

/// Notes when a set ends by itself, and how a replay does.
pub fn follow_game(
    grid: Res<Grid>,
    flow: Res<Flow>,
    timeline: Res<Timeline>,
    mut refusals: MessageReader<SeekRefused>,
    mut take: If<ResMut<Take>>,
) {
    if refusals.read().count() > 0 {
        take.call_off();
    }
    if timeline.is_replaying() {
        return;
    }
    take.pending = None;
    if std::mem::take(&mut take.is_fresh) {
        take.join_jumps();
    }
    let playing = flow.is_playing().then(|| grid.tick());
    if std::mem::replace(&mut take.playing, playing).is_some() && playing.is_none() {
        let mark = take.mark(grid.tick());
        take.moves.push(mark);
    }
}
