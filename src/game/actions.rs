//! What a player can ask of the game, and what each request does.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    GamePlugin,
    flow::{AtEnd, Ending, Flow, Phase, Settings},
    loads::{Aside, BUDGET, Loads, StoredGame},
    speed::Speed,
    strides::Strides,
    take::{Act, Deed, Take},
    timeline::{History, Timeline},
};
use crate::{
    files::Seed,
    life::{Cell, Change, EditLog, Grid},
    platform::IS_BROWSER,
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
    /// Changes cells at this tick, and forgets the ticks after it. A game that has ended with
    /// no cells first goes back to its first tick, and is cleared there.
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
    /// Starts another game, with its own settings and its own take. That of a storyboard's first
    /// scene sets the viewer's game aside.
    Begin { game: Box<GamePlugin>, is_first: bool },
    /// Brings back the game that was set aside.
    Return,
}

/// What the game has done, that a view should act on.
#[derive(Message)]
pub enum GameNews {
    /// Another seed has taken the place of this one.
    Left(Box<(Seed, History)>),
    /// The run had another size, rule or edges when it was started again. If that world `is_kept`, it
    /// now holds from the first tick.
    OtherWorld { is_kept: bool },
}

#[derive(SystemParam)]
pub(super) struct Game<'w> {
    grid: ResMut<'w, Grid>,
    timeline: ResMut<'w, Timeline>,
    flow: ResMut<'w, Flow>,
    seed: ResMut<'w, Seed>,
    speed: ResMut<'w, Speed>,
    strides: ResMut<'w, Strides>,
    loads: ResMut<'w, Loads>,
    take: Option<ResMut<'w, Take>>,
    news: MessageWriter<'w, GameNews>,
}

pub(super) fn apply(
    mut actions: MessageReader<GameAction>,
    mut world_actions: MessageReader<WorldAction>,
    mut game: Game,
    shown: Res<State<Phase>>,
) {
    for action in world_actions.read() {
        if !game.flow.is_over() {
            game.noting(|game| game.change_world(action));
        }
    }
    for action in actions.read() {
        if !game.flow.is_over() {
            game.noting(|game| game.act(action, **shown));
        }
    }
    if game.flow.settings.always_yes && game.flow.phase().prompt().is_some() {
        let tick = game.timeline.target_tick(&game.grid);
        game.flow.start_set(tick);
    }
}

impl Game<'_> {
    /// Does something, and adds what it came to, if anything, to the take.
    fn noting(&mut self, act: impl FnOnce(&mut Self) -> Option<Deed>) {
        let is_playing = self.flow.is_playing() && !self.timeline.is_replaying();
        let before = (self.grid.tick(), is_playing);
        if let (Some(deed), Some(take)) = (act(self), &mut self.take) {
            take.note(deed, before, self.timeline.is_replaying());
        }
    }

    fn act(&mut self, action: &GameAction, shown: Phase) -> Option<Deed> {
        let tick = self.timeline.target_tick(&self.grid);
        // Only a prompt that is on show, and still unanswered, takes an answer. A replay hides it.
        let is_asking =
            shown.prompt().is_some() && shown == self.flow.phase() && !self.timeline.is_replaying();
        let act = match action {
            GameAction::Yes | GameAction::No if !is_asking => return None,
            GameAction::Yes => {
                self.flow.start_set(tick);
                Act::Yes
            }
            GameAction::No => {
                self.flow.finish(Ending::Stopped);
                Act::No
            }
            GameAction::Quit => {
                // A storyboard may have left the game to stay at its end, but only a page cannot be left.
                if !IS_BROWSER {
                    self.flow.settings.at_end = AtEnd::Exit;
                }
                self.flow.finish(Ending::Stopped);
                return None;
            }
            GameAction::TogglePause if self.flow.is_paused() => {
                self.flow.set_paused(false);
                Act::Resume
            }
            GameAction::Pause | GameAction::TogglePause if !self.flow.is_playing() => return None,
            GameAction::Pause | GameAction::TogglePause => {
                self.flow.set_paused(true);
                Act::Pause
            }
            GameAction::StepForward => return Some(self.seek(tick.saturating_add(1))),
            GameAction::StepBack => return Some(self.seek(tick.saturating_sub(1))),
            GameAction::Seek(tick) => return Some(self.seek(*tick)),
            GameAction::CancelSeek => {
                self.strides.slow = None;
                self.call_off_replay();
                return None;
            }
            GameAction::Restart => {
                self.restart();
                Act::Restart
            }
            GameAction::Faster => {
                return self.set_speed(self.speed.doubled(self.grid.why_not_hashlife().is_none()));
            }
            GameAction::Slower => return self.set_speed(self.speed.halved()),
            GameAction::NormalSpeed => return self.set_speed(Speed::NORMAL),
            GameAction::Paint { cells, alive, continues } => {
                let cells = cells.iter().map(|&(row, col)| Cell::new(row.into(), col.into()));
                let change = Change::Paint { cells: cells.collect(), state: (*alive).into() };
                return Some(self.edit(change, *continues));
            }
            GameAction::Clear if self.grid.population() == 0 => return None,
            GameAction::Clear => return Some(self.edit(Change::Clear, false)),
            GameAction::Undo => self.undo().then_some(Act::Undo)?,
            GameAction::Redo => self.redo().then_some(Act::Redo)?,
        };
        Some(Deed::Act(act))
    }

    fn change_world(&mut self, action: &WorldAction) -> Option<Deed> {
        match action {
            WorldAction::Load(seed) => {
                let mut replaced =
                    self.swap(StoredGame::new(Seed::clone(seed), self.flow.settings, 0));
                replaced.timeline.forget_undone();
                self.loads.add(replaced);
                // A take holds on to its seeds, so after many large ones it starts again.
                if let Some(take) = self.take.as_mut().filter(|take| take.bytes() > BUDGET) {
                    let settings = Settings { from: 0, ..self.flow.settings };
                    let seed = Seed::clone(seed);
                    **take = Take::new(GamePlugin { seed, settings, speed: *self.speed });
                    return None;
                }
                Some(Deed::Open(Seed::clone(seed).into()))
            }
            WorldAction::Edit { change, continues } => Some(self.edit(change.clone(), *continues)),
            WorldAction::RemoveWalls => {
                self.revise(Timeline::remove_walls).then_some(Deed::Act(Act::NoWalls))
            }
            WorldAction::Begin { game, is_first } => {
                self.begin(game, *is_first);
                None
            }
            WorldAction::Return => {
                let Aside { game, loads, speed, take } = *self.loads.aside.take()?;
                self.swap(game);
                (*self.loads, *self.speed) = (loads, speed);
                self.take.iter_mut().zip(take).for_each(|(own, take)| **own = take);
                None
            }
        }
    }

    fn begin(&mut self, next: &GamePlugin, is_first: bool) {
        self.noting(|game| game.act(&GameAction::Pause, game.flow.phase()));
        let game = self.swap(StoredGame::new(next.seed.clone(), next.settings, next.settings.from));
        let mut loads = std::mem::take(&mut *self.loads);
        let speed = std::mem::replace(&mut *self.speed, next.speed);
        let take = self.take.as_deref_mut();
        let take = take.map(|take| std::mem::replace(take, Take::new(next.clone())));
        let earlier = loads.aside.take();
        self.loads.aside =
            if is_first { Some(Box::new(Aside { game, loads, speed, take })) } else { earlier };
    }

    fn set_speed(&mut self, speed: Speed) -> Option<Deed> {
        self.speed.set_if_neq(speed).then_some(Deed::Speed(speed))
    }

    fn seek(&mut self, tick: u64) -> Deed {
        let tick = tick.min(self.flow.last_tick());
        self.revise(|timeline, grid| {
            timeline.seek(grid, tick, true);
            true
        });
        Deed::Go(self.timeline.target_tick(&self.grid))
    }

    fn call_off_replay(&mut self) {
        self.timeline.cancel_replay();
        self.take.iter_mut().for_each(|take| take.call_off());
    }

    /// Someone who has set a size or a rule expects to start again with it, unless that costs cells.
    fn restart(&mut self) {
        let (last, was_replaying) = (self.grid.clone(), self.timeline.is_replaying());
        self.flow.restart();
        self.seek(0);
        let Some(change) = Change::to_world_of(&last, &self.grid).filter(|_| !was_replaying) else {
            return;
        };
        let mut start = self.grid.clone();
        change.apply(&mut start);
        let is_kept = start.population() == self.grid.population()
            && !self.timeline.history().is_edited_after(start.tick());
        if is_kept {
            self.edit(change, false);
        }
        self.news.write(GameNews::OtherWorld { is_kept });
    }

    /// A drawing on a board that has ended empty is a new start. What came before is an undo away.
    fn start_afresh_for(&mut self, change: &Change) {
        let first = self.timeline.history().first_tick();
        let is_over = self.timeline.is_at_stasis(&self.grid) && self.grid.population() == 0;
        if !is_over || !change.changes_cells() && self.grid.tick() > first + 1 {
            return;
        }
        let last = self.grid.clone();
        self.flow.restart();
        self.seek(first);
        let clear = (self.grid.population() > 0).then_some(Change::Clear);
        for change in clear.into_iter().chain(Change::to_world_of(&last, &self.grid)) {
            self.timeline.edit(&mut self.grid, change, false);
        }
    }

    fn edit(&mut self, change: Change, continues: bool) -> Deed {
        let deed = Deed::of_edit(&change, continues);
        self.call_off_replay();
        self.start_afresh_for(&change);
        self.loads.to_redo.clear();
        self.revise(|timeline, grid| {
            timeline.edit(grid, change, continues);
            true
        });
        deed
    }

    /// Returns whether there was anything to take back.
    fn undo(&mut self) -> bool {
        self.revise(|timeline, grid| timeline.revise(grid, EditLog::undo)) || {
            let later = self.loads.to_undo.pop().map(|earlier| self.swap(earlier));
            later.map(|later| self.loads.to_redo.push(later)).is_some()
        }
    }

    fn redo(&mut self) -> bool {
        self.revise(|timeline, grid| timeline.revise(grid, EditLog::redo)) || {
            let earlier = self.loads.to_redo.pop().map(|later| self.swap(later));
            earlier.map(|earlier| self.loads.to_undo.push(earlier)).is_some()
        }
    }

    /// Puts another game on show, and returns the one that was, paused.
    fn swap(&mut self, mut game: StoredGame) -> StoredGame {
        *self.strides = Strides::default();
        self.call_off_replay();
        std::mem::swap(&mut *self.seed, &mut game.seed);
        std::mem::swap(&mut *self.grid, &mut game.grid);
        std::mem::swap(&mut *self.timeline, &mut game.timeline);
        std::mem::swap(&mut *self.flow, &mut game.flow);
        game.timeline.set_aside();
        game.flow.set_paused(true);
        self.news
            .write(GameNews::Left(Box::new((game.seed.clone(), game.timeline.history().clone()))));
        game
    }

    /// Has the timeline take the world elsewhere, and pauses there. If it is still on its way, the
    /// clock moves the flow on when it arrives. Returns whether there was anything to revise.
    fn revise(&mut self, revise: impl FnOnce(&mut Timeline, &mut Grid) -> bool) -> bool {
        let is_revised = revise(&mut self.timeline, &mut self.grid);
        if is_revised {
            self.strides.slow = None;
            self.flow.set_paused(true);
            if !self.timeline.is_replaying() {
                self.flow.follow(&self.grid, &self.timeline);
            }
        }
        is_revised
    }
}
