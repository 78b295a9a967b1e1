//! Does a take's moves again, to a real game, by a clock that is not the game's own.

use bevy::{prelude::*, time::TimePlugin};

use super::moves::{Act, Deed, Move};
use crate::{
    files::Seed,
    game::{
        AtEnd, Flow, GameAction, GamePlugin, Settings, Speed, Timeline, Timing, WorldAction,
        clock::{Leash, is_catching_up},
    },
    life::{Change, Edges, Grid, Size, Stop, Stopped},
};

/// The ticks a second that `max` stands for, where no `tick` says how far it got.
const FLAT_OUT: f64 = 4096.0;

pub struct Performer {
    /// Those that are for the game, the next one last.
    moves: Vec<Move>,
    doing: Option<Doing>,
    /// The second of the last move, and the tick that it led to once that is known.
    from: (f64, Option<u64>),
    /// The seconds of the answers that came with no prompt on show.
    pub unheard: Vec<f64>,
}

/// A stroke or a jump that is under way.
struct Doing {
    one: Move,
    /// In cells drawn or in ticks: where it began, and how far the game has been asked to go.
    from: u64,
    asked: u64,
}

impl Performer {
    pub fn new(moves: &[Move]) -> Self {
        let moves = moves.iter().rev().filter(|one| one.is_for_game()).cloned().collect();
        Self { moves, doing: None, from: (0.0, None), unheard: Vec::new() }
    }

    /// Whether the ticks are running backwards.
    pub fn is_rewinding(&self) -> bool {
        matches!(self.doing, Some(Doing { one: Move { deed: Deed::Go(to), .. }, from, .. }) if to < from)
    }

    /// Asks the game for the next thing that is due by `second`. Returns `false` once the game has done them all.
    pub fn perform(&mut self, game: &mut World, second: f64) -> bool {
        if is_catching_up(game) {
            return true;
        }
        game.insert_resource(Leash(0));
        let is_due = self.moves.last().is_some_and(|next| next.at <= second);
        if self.carry_on(game, if is_due { f64::INFINITY } else { second }) {
            return true;
        }
        let tick = game.resource::<Grid>().tick();
        let until = self.pace(second, tick, *game.resource());
        if game.resource::<Flow>().is_playing() && until > tick {
            game.insert_resource(Leash(until));
            return true;
        }
        let Some(next) = self.moves.pop_if(|_| is_due) else { return false };
        self.from = (next.at, None);
        self.begin(game, next);
        true
    }

    /// The tick that playing reaches by `second`, or by the next move if that is sooner.
    fn pace(&mut self, second: f64, tick: u64, speed: Speed) -> u64 {
        let (since, first) = (self.from.0, *self.from.1.get_or_insert(tick));
        let hertz = if let Speed::Hertz(hertz) = speed { hertz } else { FLAT_OUT };
        let by_speed = |second: f64| first.saturating_add(((second - since) * hertz + 1e-6) as u64);
        let Some(next) = self.moves.last() else { return by_speed(second) };
        match next.tick.filter(|&last| last >= first && last != by_speed(next.at)) {
            Some(last) if second >= next.at => last,
            Some(last) => {
                first + ((last - first) as f64 * (second - since) / (next.at - since)) as u64
            }
            None => by_speed(second.min(next.at)),
        }
    }

    fn begin(&mut self, game: &mut World, next: Move) {
        let (grid, flow) = (game.resource::<Grid>(), game.resource::<Flow>());
        let change = match next.deed {
            Deed::Act(act) => {
                if matches!(act, Act::Yes | Act::No) && flow.phase().prompt().is_none() {
                    self.unheard.push(next.at);
                }
                let action = match act {
                    Act::Yes => GameAction::Yes,
                    Act::No => GameAction::No,
                    Act::Pause => GameAction::Pause,
                    Act::Resume if flow.is_paused() => GameAction::TogglePause,
                    Act::Resume => return,
                    Act::Restart => GameAction::Restart,
                    Act::Clear => GameAction::Clear,
                    Act::Undo => GameAction::Undo,
                    Act::Redo => GameAction::Redo,
                    Act::NoWalls => return send(game, WorldAction::RemoveWalls),
                };
                return send(game, action);
            }
            Deed::Speed(speed) => return game.insert_resource(speed),
            Deed::Go(_) => {
                self.doing = Some(Doing { one: next, from: grid.tick(), asked: grid.tick() });
                return send(game, GameAction::Pause);
            }
            Deed::Stroke { .. } => {
                return self.doing = Some(Doing { one: next, from: 0, asked: 0 });
            }
            Deed::Open(seed) => {
                return send(game, WorldAction::Load(Box::new(Seed::clone(&seed))));
            }
            Deed::Stamp { wipe, piece, by } => {
                Change::Stamp { erase: wipe, piece: piece.as_deref().cloned(), by }
            }
            Deed::World { rows, cols, rule, edges } => {
                let own = grid.size();
                let size = Size::new(rows.unwrap_or(own.rows), cols.unwrap_or(own.cols));
                let edges = edges.unwrap_or(grid.edges());
                let edges = if size.is_within_limits() { edges } else { Edges::None };
                Change::World { size, rule: rule.unwrap_or(grid.rule()), edges }
            }
            _ => return,
        };
        game.write_message(WorldAction::Edit { change, continues: false });
    }

    /// Does as much of a stroke or a jump as is due. Returns whether there was any.
    fn carry_on(&mut self, game: &mut World, second: f64) -> bool {
        let Some(Doing { one, from, asked }) = &mut self.doing else { return false };
        let elapsed = second - one.at;
        let share = if elapsed < one.length() { elapsed / one.length() } else { 1.0 };
        let mut has_asked = true;
        match one.deed {
            Deed::Stroke { ref cells, state, continues } => {
                let due = 1 + (share * cells.len().saturating_sub(1) as f64 + 1e-6) as usize;
                let drawn = std::mem::replace(asked, due as u64) as usize;
                has_asked = due > drawn;
                if has_asked {
                    let cells = cells.iter().copied().take(due).skip(drawn).collect();
                    let (change, continues) =
                        (Change::Paint { cells, state }, continues || drawn > 0);
                    game.write_message(WorldAction::Edit { change, continues });
                }
            }
            Deed::Go(to) => {
                // A single step is made at once.
                let way = to.abs_diff(*from);
                let left = ((way as f64 * (1.0 - share)).ceil() as u64).min(way.saturating_sub(1));
                let tick = if to < *from { to + left } else { to - left };
                has_asked = std::mem::replace(asked, tick) != tick || share >= 1.0;
                if has_asked {
                    game.write_message(GameAction::Seek(tick));
                }
            }
            _ => {}
        }
        if share >= 1.0 {
            self.doing = None;
        }
        has_asked
    }
}

fn send(game: &mut World, request: impl Message) {
    game.write_message(request);
}

/// A game with no view and no clock, which a take is performed to.
pub struct Rehearsal {
    app: App,
    pub performer: Performer,
}

impl Rehearsal {
    pub fn new(game: &GamePlugin, moves: &[Move]) -> Self {
        let settings = Settings { timing: Timing::Offline, at_end: AtEnd::Stay, ..game.settings };
        let mut app = App::new();
        app.add_plugins((TimePlugin, GamePlugin { settings, ..game.clone() }));
        app.insert_resource(Leash(0)).update();
        Self { app, performer: Performer::new(moves) }
    }

    /// Time only goes forward.
    pub fn go_to(&mut self, second: f64, stop: Stop) -> Result<(), Stopped> {
        while self.performer.perform(self.app.world_mut(), second) {
            stop.check()?;
            self.app.update();
        }
        Ok(())
    }

    pub fn grid(&self) -> &Grid {
        self.app.world().resource()
    }

    pub fn flow(&self) -> &Flow {
        self.app.world().resource()
    }

    pub fn timeline(&self) -> &Timeline {
        self.app.world().resource()
    }

    pub fn speed(&self) -> Speed {
        *self.app.world().resource()
    }
}
