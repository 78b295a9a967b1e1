//! What a player can ask of the game, and what each request does.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    flow::{Ending, Flow, Phase, Playback},
    loads::{Loads, StoredGame},
    session::{GameTimeline, Session},
    speed::{Pace, Speed},
    timeline::{Change, Timeline},
};
use crate::{
    files::Seed,
    life::{Cell, Grid},
};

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
    /// Goes to this tick, earlier or later, and pauses. A long way takes several frames. It is
    /// given up if the world would run out of memory or of coordinates on the way.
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

/// A request in types that are not public.
#[derive(Message, Clone)]
#[allow(clippy::large_enum_variant, reason = "there are a few in a frame at most")]
pub enum WorldAction {
    /// Replaces the world and its history. Once the new world has no edit left to take back, an
    /// undo brings them back.
    Load(Box<Seed>),
    /// With `continues`, one undo takes this back together with the edit before it.
    Edit { change: Change, continues: bool },
    /// Replays to the tick on show with no walls.
    RemoveWalls,
}

#[derive(SystemParam)]
pub(super) struct Game<'w> {
    flow: ResMut<'w, Flow>,
    timeline: ResMut<'w, GameTimeline>,
    session: ResMut<'w, Session>,
    speed: ResMut<'w, Speed>,
    loads: ResMut<'w, Loads>,
}

pub(super) fn apply(
    mut actions: MessageReader<GameAction>,
    mut world_actions: MessageReader<WorldAction>,
    mut game: Game,
    shown: Res<State<Phase>>,
    published: Res<Grid>,
) {
    // An embedder may call `Grid::advance` on the resource; the game goes along.
    if published.tick() > game.timeline.grid().tick() && !game.timeline.is_replaying() {
        game.timeline.0.seek(published.tick());
    }
    for action in world_actions.read() {
        if !game.flow.is_over() {
            game.change_world(action);
        }
    }
    for action in actions.read() {
        if !game.flow.is_over() {
            game.act(action, **shown);
        }
    }
    if game.flow.settings.always_yes && game.flow.phase().prompt().is_some() {
        game.start_set();
    }
}

impl Game<'_> {
    fn act(&mut self, action: &GameAction, shown: Phase) {
        let tick = self.timeline.target_tick();
        // Only a prompt that is on show, and still unanswered, takes an answer. A replay hides it.
        let is_asking =
            shown.prompt().is_some() && shown == self.flow.phase() && !self.timeline.is_replaying();
        match action {
            GameAction::Yes | GameAction::No if !is_asking => {}
            GameAction::Yes => self.start_set(),
            GameAction::No | GameAction::Quit => self.flow.finish(Ending::Stopped),
            GameAction::TogglePause if !self.flow.is_playing() => {
                self.flow.set_playback(Playback::Playing)
            }
            GameAction::Pause | GameAction::TogglePause => self.flow.set_playback(Playback::Paused),
            GameAction::StepForward => self.seek(tick.saturating_add(1)),
            GameAction::StepBack => self.seek(tick.saturating_sub(1)),
            GameAction::Seek(tick) => self.seek(*tick),
            GameAction::CancelSeek => self.timeline.0.cancel_replay(),
            GameAction::Restart => {
                self.flow.restart();
                self.seek(0);
            }
            GameAction::Faster => {
                *self.speed = self.speed.doubled(self.timeline.grid().why_not_hashlife().is_none())
            }
            GameAction::Slower => *self.speed = self.speed.halved(),
            GameAction::NormalSpeed => *self.speed = Speed::NORMAL,
            GameAction::Paint { cells, alive, continues } => {
                let cells = cells.iter().map(|&(row, col)| Cell::new(row.into(), col.into()));
                self.edit(Change::Paint { cells: cells.collect(), alive: *alive }, *continues);
            }
            GameAction::Clear if self.timeline.grid().population() == 0 => {}
            GameAction::Clear => self.edit(Change::Clear, false),
            GameAction::Undo => self.undo(),
            GameAction::Redo => self.redo(),
        }
    }

    fn change_world(&mut self, action: &WorldAction) {
        match action {
            WorldAction::Load(seed) => {
                let mut replaced = self.swap(StoredGame {
                    seed: Seed::clone(seed),
                    timeline: Timeline::new(seed.grid.clone()),
                    flow: Flow::new(self.flow.settings, seed.grid.tick()),
                });
                replaced.timeline.forget_undone();
                self.loads.add(replaced);
            }
            WorldAction::Edit { change, continues } => self.edit(change.clone(), *continues),
            WorldAction::RemoveWalls => _ = self.revise(Timeline::remove_walls),
        }
    }

    fn start_set(&mut self) {
        self.flow.start_set(self.timeline.target_tick(), Playback::Playing);
    }

    fn seek(&mut self, tick: u64) {
        let tick = tick.min(self.flow.last_tick());
        match self.flow.settings.pace {
            // A film that cannot have its tick has failed.
            Pace::Exact => self.timeline.0.seek(tick),
            Pace::Responsive | Pace::Background | Pace::EveryTick => self.timeline.0.try_seek(tick),
        }
        self.pause_there();
    }

    fn edit(&mut self, change: Change, continues: bool) {
        self.timeline.0.edit(change, continues);
        self.loads.to_redo.clear();
        self.pause_there();
    }

    fn undo(&mut self) {
        if !self.revise(Timeline::undo)
            && let Some(earlier) = self.loads.to_undo.pop()
        {
            let later = self.swap(earlier);
            self.loads.to_redo.push(later);
        }
    }

    fn redo(&mut self) {
        if !self.revise(Timeline::redo)
            && let Some(later) = self.loads.to_redo.pop()
        {
            let earlier = self.swap(later);
            self.loads.to_undo.push(earlier);
        }
    }

    /// Puts another game on show, and returns the one that was, paused.
    fn swap(&mut self, mut game: StoredGame) -> StoredGame {
        std::mem::swap(&mut self.session.0, &mut game.seed);
        std::mem::swap(&mut self.timeline.0, &mut game.timeline);
        std::mem::swap(&mut *self.flow, &mut game.flow);
        game.timeline.set_aside();
        game.flow.set_playback(Playback::Paused);
        game
    }

    /// Returns whether there was anything to revise.
    fn revise(&mut self, revise: fn(&mut Timeline) -> bool) -> bool {
        let is_revised = revise(&mut self.timeline.0);
        if is_revised {
            self.pause_there();
        }
        is_revised
    }

    /// Pauses on the world that the timeline has gone to. If it is still on its way, the clock
    /// moves the flow on when it gets there.
    fn pause_there(&mut self) {
        self.flow.set_playback(Playback::Paused);
        if !self.timeline.is_replaying() {
            self.flow.follow(&self.timeline);
        }
    }
}
