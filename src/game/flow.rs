//! The four states, and the moves between them.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{History, Outcome, Settings, Speed, clock::FrameWork, history::Change};
use crate::{
    files::Seed,
    life::{BATCH, Grid},
};

/// Where the y/n flow stands.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Asking `Start? (y or n):`.
    #[default]
    AwaitStart,
    /// Playing a set of ticks, or paused in one.
    Running,
    /// Asking `Continue? (y or n):`.
    AwaitContinue,
    /// The answer was no, or nothing changes any more.
    Finished,
}

impl Phase {
    pub(crate) fn prompt(self) -> Option<&'static str> {
        match self {
            Self::AwaitStart => Some("Start? (y or n):"),
            Self::AwaitContinue => Some("Continue? (y or n):"),
            Self::Running | Self::Finished => None,
        }
    }
}

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Phase = Phase::Running)]
pub enum Playback {
    #[default]
    Playing,
    Paused,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Stasis,
    /// The user said no, or quit.
    Stopped,
    TickLimit,
}

/// The seed being played, and how far the flow has got with it.
#[derive(Resource)]
pub struct Session {
    pub name: String,
    pub is_generated: bool,
    pub notes: Vec<String>,
    /// Set in `Finished`, and only there.
    pub ending: Option<Ending>,
    /// The tick at which the running set ends.
    pub set_end: u64,
    last_tick: u64,
}

impl Session {
    pub(super) fn new(seed: &Seed, settings: &Settings) -> Self {
        let last_tick = seed.grid.tick().saturating_add(settings.max_ticks.unwrap_or(u64::MAX));
        Self {
            name: seed.name().to_owned(),
            is_generated: seed.is_generated,
            notes: seed.notes.clone(),
            ending: None,
            set_end: 0,
            last_tick,
        }
    }
}

/// A journey to another tick, made on a copy so that it can take many frames and be cancelled.
#[derive(Resource, Default)]
pub struct Replay(Option<Journey>);

struct Journey {
    world: Grid,
    from: u64,
    to: u64,
    /// The history that the world on show belongs to, if an undo or redo has since changed it.
    shown_history: Option<History>,
}

impl Replay {
    /// From 0 to 1, while there is a replay.
    pub fn progress(&self) -> Option<f32> {
        self.0.as_ref().map(|journey| {
            (journey.world.tick() - journey.from) as f32 / (journey.to - journey.from).max(1) as f32
        })
    }
}

/// Everything that an action or a step may change.
#[derive(SystemParam)]
pub(super) struct Game<'w> {
    pub settings: Res<'w, Settings>,
    pub speed: ResMut<'w, Speed>,
    pub work: ResMut<'w, FrameWork>,
    pub grid: ResMut<'w, Grid>,
    pub history: ResMut<'w, History>,
    session: ResMut<'w, Session>,
    outcome: ResMut<'w, Outcome>,
    replay: ResMut<'w, Replay>,
    phase: Res<'w, State<Phase>>,
    next_phase: ResMut<'w, NextState<Phase>>,
    playback: Option<Res<'w, State<Playback>>>,
    next_playback: ResMut<'w, NextState<Playback>>,
}

fn pending<S: bevy::state::state::FreelyMutableState>(next: &NextState<S>) -> Option<S> {
    match next {
        NextState::Pending(state) | NextState::PendingIfNeq(state) => Some(state.clone()),
        NextState::Unchanged => None,
    }
}

impl Game<'_> {
    /// The state as this frame has left it so far: Bevy applies a change later.
    pub fn phase(&self) -> Phase {
        pending(&self.next_phase).unwrap_or(**self.phase)
    }

    pub fn is_playing(&self) -> bool {
        let playback =
            pending(&self.next_playback).or(self.playback.as_ref().map(|playback| ***playback));
        self.phase() == Phase::Running && playback != Some(Playback::Paused)
    }

    /// Whether a prompt was on show before this frame's input, and is still unanswered.
    pub fn is_asking(&self) -> bool {
        self.phase.prompt().is_some() && pending(&self.next_phase).is_none()
    }

    /// Whether the program is on its way out, which nothing takes back.
    pub fn is_over(&self) -> bool {
        self.session.ending.is_some_and(|ending| ending != Ending::Stasis)
    }

    /// The tick on show, or the one that a replay is heading for.
    pub fn tick(&self) -> u64 {
        self.replay.0.as_ref().map_or(self.grid.tick(), |journey| journey.to)
    }

    fn enter(&mut self, phase: Phase) {
        self.session.ending = None;
        NextState::set(&mut self.next_phase, phase);
    }

    pub fn finish(&mut self, ending: Ending) {
        self.enter(Phase::Finished);
        self.session.ending = Some(ending);
    }

    pub fn start_set(&mut self, playback: Playback) {
        self.session.set_end = self.tick().saturating_add(self.settings.ticks_per_set);
        self.enter(Phase::Running);
        self.set_playback(playback);
    }

    pub fn set_playback(&mut self, playback: Playback) {
        if self.phase() == Phase::Running {
            NextState::set(&mut self.next_playback, playback);
        }
    }

    /// Makes up to `ticks` ticks of the running set, or as many as this frame has time for.
    pub fn play(&mut self, mut ticks: u64) {
        while ticks > 0
            && self.is_playing()
            && self.replay.0.is_none()
            && self.work.has_time(self.settings.pace)
        {
            let stop = if self.settings.always_yes { u64::MAX } else { self.session.set_end }
                .min(self.session.last_tick);
            let stride = ticks.min(self.stride()).min(stop.saturating_sub(self.grid.tick()));
            self.outcome.watch(&self.grid, &self.history, self.settings.pace);
            self.history.advance(&mut self.grid, stride);
            self.arrive();
            ticks -= stride.max(1);
        }
    }

    /// A whole batch is the fastest way to step. But in a vast world it would hold up input, and a
    /// small one can afford to give the graph every point that it wants.
    fn stride(&self) -> u64 {
        const VAST: usize = 128 << 20;
        const SMALL: usize = 64 << 10;
        match self.grid.bytes() {
            VAST.. => 1,
            SMALL.. => BATCH,
            _ => self.history.sample_spacing().clamp(1, BATCH),
        }
    }

    /// Brings the fate and the state up to date with the world on show.
    fn arrive(&mut self) {
        self.outcome.watch(&self.grid, &self.history, self.settings.pace);
        let tick = self.grid.tick();
        if self.history.stasis() == Some(tick) {
            self.finish(Ending::Stasis);
        } else if tick >= self.session.last_tick {
            self.finish(Ending::TickLimit);
        } else if self.phase() == Phase::Finished {
            self.start_set(Playback::Paused);
        } else if self.phase() == Phase::Running
            && tick >= self.session.set_end
            && !self.settings.always_yes
        {
            self.enter(Phase::AwaitContinue);
        }
    }

    pub fn seek(&mut self, tick: u64) {
        let last = self.history.stasis().unwrap_or(u64::MAX).min(self.session.last_tick);
        let to = tick.min(last).max(self.history.first_tick());
        let (under_way, shown_history) = self
            .replay
            .0
            .take()
            .map_or((None, None), |journey| (Some(journey.world), journey.shown_history));
        let shown = shown_history.is_none().then(|| self.grid.clone());
        let nearer = under_way.into_iter().chain(shown).filter(|world| world.tick() <= to);
        let world = nearer.fold(self.history.resume(to), |best, world| {
            if world.tick() >= best.tick() { world } else { best }
        });
        self.set_playback(Playback::Paused);
        self.replay.0 = Some(Journey { from: world.tick(), world, to, shown_history });
        self.continue_replay();
    }

    pub fn continue_replay(&mut self) {
        let stride = if self.replay.0.is_some() { self.stride() } else { return };
        while let Some(Journey { world, to, .. }) = &mut self.replay.0 {
            if world.tick() >= *to || self.history.stasis() == Some(world.tick()) {
                std::mem::swap(&mut *self.grid, world);
                self.replay.0 = None;
                self.arrive();
            } else if self.work.has_time(self.settings.pace) {
                self.outcome.watch(world, &self.history, self.settings.pace);
                self.history.advance(world, stride.min(*to - world.tick()));
            } else {
                return;
            }
        }
    }

    pub fn cancel_replay(&mut self) {
        if let Some(history) = self.replay.0.take().and_then(|journey| journey.shown_history) {
            *self.history = history;
            *self.outcome = Outcome::default();
        }
    }

    pub fn restart(&mut self) {
        self.enter(Phase::AwaitStart);
        self.seek(0);
    }

    pub fn edit(&mut self, change: Change, continues: bool) {
        self.cancel_replay();
        self.set_playback(Playback::Paused);
        self.history.edit(&mut self.grid, change, continues);
        *self.outcome = Outcome::default();
        self.arrive();
    }

    /// Undoes or redoes an edit, and goes to the tick where it was made.
    pub fn revise(&mut self, revise: fn(&mut History) -> Option<u64>) {
        let before = self.history.clone();
        let Some(to) = revise(&mut self.history) else { return };
        let shown_history =
            self.replay.0.take().and_then(|journey| journey.shown_history).or(Some(before));
        let world = self.history.resume(to);
        *self.outcome = Outcome::default();
        self.set_playback(Playback::Paused);
        self.replay.0 = Some(Journey { from: world.tick(), world, to, shown_history });
        self.continue_replay();
    }

    pub fn load(&mut self, seed: &Seed) {
        *self.grid = seed.grid.clone();
        *self.session = Session::new(seed, &self.settings);
        *self.history = History::new(seed.grid.clone());
        *self.outcome = Outcome::default();
        self.replay.0 = None;
        self.enter(Phase::AwaitStart);
    }
}
