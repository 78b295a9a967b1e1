//! What a player can ask of the game.

use bevy::prelude::*;

use super::{Ending, History, Playback, Speed, flow::Game, history::Change};
use crate::{files::Seed, life::Cell};

/// A request to the game. One that does not apply in the present state is dropped.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum GameAction {
    /// Answers the prompt with y.
    Yes,
    /// Answers the prompt with n.
    No,
    /// Finishes, whatever the state.
    Quit,
    /// Pauses a running set.
    Pause,
    /// Pauses a running set, or resumes it.
    TogglePause,
    /// Goes one tick on, and pauses.
    StepForward,
    /// Goes one tick back, and pauses.
    StepBack,
    /// Goes to this tick, and pauses. A long way takes several frames.
    Seek(u64),
    /// Gives up going to another tick.
    CancelSeek,
    /// Goes back to the first tick and the Start prompt.
    Restart,
    /// Doubles the speed.
    Faster,
    /// Halves the speed.
    Slower,
    /// Returns to 4 ticks a second.
    NormalSpeed,
    /// Changes cells at this tick, and forgets the ticks after it.
    Paint {
        /// Rows and columns.
        cells: Vec<(u32, u32)>,
        /// What they become.
        alive: bool,
        /// Whether one undo takes this back together with the `Paint` before it.
        continues: bool,
    },
    /// Kills every cell.
    Clear,
    /// Takes back the last edit.
    Undo,
    /// Makes an undone edit again.
    Redo,
}

/// Replaces the world and its history.
#[derive(Message)]
pub struct LoadSeed(pub Seed);

pub(super) fn apply(
    mut actions: MessageReader<GameAction>,
    mut loads: MessageReader<LoadSeed>,
    mut game: Game,
) {
    for action in actions.read() {
        if !game.is_over() {
            act(&mut game, action);
        }
    }
    if let Some(LoadSeed(seed)) = loads.read().last().filter(|_| !game.is_over()) {
        game.load(seed);
    }
    if game.settings.always_yes && game.phase().prompt().is_some() {
        game.start_set(Playback::Playing);
    }
}

fn act(game: &mut Game, action: &GameAction) {
    match action {
        GameAction::Yes | GameAction::No if !game.is_asking() => {}
        GameAction::Yes => game.start_set(Playback::Playing),
        GameAction::No | GameAction::Quit => game.finish(Ending::Stopped),
        GameAction::TogglePause if !game.is_playing() => game.set_playback(Playback::Playing),
        GameAction::Pause | GameAction::TogglePause => game.set_playback(Playback::Paused),
        GameAction::StepForward => game.seek(game.tick().saturating_add(1)),
        GameAction::StepBack => game.seek(game.tick().saturating_sub(1)),
        GameAction::Seek(tick) => game.seek(*tick),
        GameAction::CancelSeek => game.cancel_replay(),
        GameAction::Restart => game.restart(),
        GameAction::Faster => *game.speed = game.speed.doubled(),
        GameAction::Slower => *game.speed = game.speed.halved(),
        GameAction::NormalSpeed => *game.speed = Speed::NORMAL,
        GameAction::Paint { cells, alive, continues } => {
            let cells = cells.iter().map(|&(row, col)| Cell::new(row.into(), col.into())).collect();
            game.edit(Change::Paint { cells, alive: *alive }, *continues);
        }
        GameAction::Clear if game.grid.population() == 0 => {}
        GameAction::Clear => game.edit(Change::Clear, false),
        GameAction::Undo => game.revise(History::undo),
        GameAction::Redo => game.revise(History::redo),
    }
}
