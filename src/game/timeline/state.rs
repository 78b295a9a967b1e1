//! The timeline: the world on show, and the replays that take it to other ticks.

use std::time::Duration;

use super::{
    history::History,
    outcome::{Outcome, VerdictJob},
    stride::{self, AwaitedStride, Reach, STRIDE_TIME, StrideJob},
    verdict::Verdict,
};
use crate::{
    life::{Change, Edges, Grid, Limit},
    words,
};

pub struct Timeline {
    grid: Grid,
    history: History,
    replay: Option<Replay>,
    outcome: Outcome,
    reach: Reach,
    /// The stride that another thread is making. Whatever else changes the run gives it up.
    awaited: Option<AwaitedStride>,
    refusal: Option<(Limit, u64)>,
}

/// The way to another tick. It is made on a copy, so that it can take many frames and be cancelled.
struct Replay {
    world: Grid,
    from: u64,
    to: u64,
    /// The run that the world on show belongs to, if that has been replaced since.
    shown_run: Option<(History, Outcome)>,
    /// Whether it is given up at a limit. Otherwise it shows the world that has reached it.
    may_be_refused: bool,
}

impl Timeline {
    pub fn new(start: Grid) -> Self {
        let history = History::new(start.clone());
        let outcome = Outcome::new(history.log());
        Self {
            grid: start,
            history,
            replay: None,
            outcome,
            reach: Reach::default(),
            awaited: None,
            refusal: None,
        }
    }

    /// Takes a verdict that was worked out ahead of the game.
    pub fn foresee(&mut self, verdict: Verdict) {
        self.outcome = Outcome::foreseen(verdict);
    }

    /// The world on show.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// The tick on show, or the one that a replay is heading for.
    pub fn target_tick(&self) -> u64 {
        self.replay.as_ref().map_or(self.grid.tick(), |replay| replay.to)
    }

    /// The ticks that a replay has made, and all that it must make.
    pub fn replay_ticks(&self) -> Option<(u64, u64)> {
        self.replay.as_ref().map(|Replay { world, from, to, .. }| (world.tick() - from, to - from))
    }

    /// From 0 to 1, while there is a replay.
    pub fn replay_progress(&self) -> Option<f32> {
        self.replay_ticks().map(|(made, all)| made as f32 / all.max(1) as f32)
    }

    /// Whether a long replay could jump if the world had no edges.
    pub fn is_replay_slowed_by_edges(&self) -> bool {
        self.replay_ticks().is_some_and(|(_, all)| self.moving_world().is_slowed_by_edges(all))
    }

    pub fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    /// Whether the tick on show changed nothing.
    pub fn is_at_stasis(&self) -> bool {
        self.history.stasis() == Some(self.grid.tick())
    }

    /// The verdict, if the tick on show is late enough to tell it.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.shown_run().1.at(self.grid.tick())
    }

    /// The first tick, not after the one on show, at which a cell lived next to a wall.
    pub fn wall_touch(&self) -> Option<u64> {
        match self.grid.edges() {
            Edges::Dead => self.shown_run().0.log().ring_tick().filter(|&t| t <= self.grid.tick()),
            Edges::Wrap | Edges::None => None,
        }
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.grid.bytes() + self.history.log().bytes()
    }

    /// The line that a view prints when the game is over.
    pub fn last_words(&self) -> String {
        let stopped = || {
            let cells = words::counted(self.grid.population(), "live cell");
            format!("Stopped at tick {} with {cells}", words::number(self.grid.tick()))
        };
        self.verdict().map_or_else(stopped, |verdict| verdict.sentence(words::KINDS_IN_A_REPORT))
    }

    /// Whether a verdict is being worked out.
    pub fn is_judging(&self) -> bool {
        self.outcome.is_judging()
    }

    /// Whether there is a job to take or a verdict to collect.
    pub fn needs_attention(&self) -> bool {
        self.outcome.has_job() || self.outcome.has_answer()
    }

    /// The job of working out the verdict, which the caller must run.
    pub fn take_job(&mut self) -> Option<VerdictJob> {
        self.outcome.take_job()
    }

    /// Takes in the result of a job that has finished.
    pub fn collect_verdict(&mut self) {
        self.outcome.collect(self.history.log());
        // The game may have jumped while the verdict was being worked out.
        let world = self.replay.as_ref().map_or(&self.grid, |replay| &replay.world);
        self.outcome.watch(world, self.history.log());
    }

    /// Ends the run, with the verdict that `run` would give for as many ticks: a fate can be true
    /// some ticks before its signs come. A job that has been taken must have finished.
    pub fn conclude(&mut self, is_stopped: impl Fn() -> bool + Sync) {
        self.cancel_replay();
        self.outcome.conclude(&self.grid, self.history.log(), is_stopped);
    }

    /// Moves the replay, or else the world on show, on by one stride of at most `most` ticks.
    /// Returns the ticks made, which may be none if the stride's work is not done yet.
    pub fn advance(&mut self, most: u64) -> u64 {
        self.abandon_stride();
        let ticks = self.stride(most);
        let world = self.replay.as_mut().map_or(&mut self.grid, |replay| &mut replay.world);
        let before = world.tick();
        self.outcome.watch(world, self.history.log());
        self.history.log_mut().advance(world, ticks, STRIDE_TIME);
        self.note_stride(before)
    }

    /// The stride that [`Self::advance`] would make, as a job, unless it is sure to be quick. The
    /// caller must run it, and then call [`Self::finish_stride`].
    pub fn begin_slow_stride(&mut self, most: u64) -> Option<StrideJob> {
        let ticks = self.stride(most);
        let world = self.replay.as_mut().map_or(&mut self.grid, |replay| &mut replay.world);
        if stride::is_quick(world, ticks) {
            return None;
        }
        // The job takes the original, since a clone does not know which of its cells are at rest.
        let original = std::mem::replace(world, world.clone());
        let (job, awaited) = StrideJob::new(original, self.history.log().clone(), ticks);
        self.awaited = Some(awaited);
        Some(job)
    }

    pub fn is_striding(&self) -> bool {
        self.awaited.is_some()
    }

    /// Waits up to `patience` for a stride's job, and returns whether it has finished.
    pub fn wait_for_stride(&self, patience: Duration) -> bool {
        self.awaited.as_ref().is_some_and(|awaited| awaited.wait(patience))
    }

    /// Takes in the result of a stride's job, and returns the ticks made.
    pub fn finish_stride(&mut self) -> u64 {
        let Some((later, log)) = self.awaited.take().and_then(AwaitedStride::into_result) else {
            return 0;
        };
        let world = self.replay.as_mut().map_or(&mut self.grid, |replay| &mut replay.world);
        let before = std::mem::replace(world, later);
        self.outcome.watch(&before, self.history.log());
        *self.history.log_mut() = log;
        self.note_stride(before.tick())
    }

    pub fn abandon_stride(&mut self) {
        self.awaited = None;
    }

    /// Starts a replay to `tick`, from the nearest world at hand.
    pub fn seek(&mut self, tick: u64) {
        self.abandon_stride();
        let to = tick.min(self.history.stasis().unwrap_or(u64::MAX)).max(self.history.first_tick());
        let (under_way, shown_run) = match self.replay.take() {
            Some(replay) => (Some(replay.world), replay.shown_run),
            None => (None, None),
        };
        let at_hand = under_way.iter().chain(shown_run.is_none().then_some(&self.grid));
        let nearest = at_hand.filter(|world| world.tick() <= to).max_by_key(|world| world.tick());
        self.start_replay(self.history.log().resume(to, nearest), to, shown_run);
    }

    /// As [`Self::seek`], but if a limit lies on the way, the world on show stays.
    pub fn try_seek(&mut self, tick: u64) {
        self.seek(tick);
        self.replay.iter_mut().for_each(|replay| replay.may_be_refused = true);
    }

    /// The limit that has ended a [`Self::try_seek`], and the last tick before it.
    pub fn take_refusal(&mut self) -> Option<(Limit, u64)> {
        self.refusal.take()
    }

    pub fn cancel_replay(&mut self) {
        self.abandon_stride();
        if let Some(run) = self.replay.take().and_then(|replay| replay.shown_run) {
            (self.history, self.outcome) = run;
        }
    }

    /// Changes cells at the tick on show. With `continues`, one undo also takes back the edit before.
    pub fn edit(&mut self, change: Change, continues: bool) {
        self.cancel_replay();
        self.history.edit(&mut self.grid, change, continues);
        self.outcome = Outcome::new(self.history.log());
    }

    /// Takes back the last edit and replays to its tick. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.revise(History::undo)
    }

    pub fn redo(&mut self) -> bool {
        self.revise(History::redo)
    }

    /// Leaves nothing for a redo to make again.
    pub fn forget_undone(&mut self) {
        self.history.forget_undone();
    }

    /// Ends all work on it, for a time in which nobody will attend to its jobs.
    pub fn set_aside(&mut self) {
        self.cancel_replay();
        if self.outcome.is_judging() {
            self.outcome = Outcome::new(self.history.log());
            self.outcome.watch(&self.grid, self.history.log());
        }
    }

    /// Replays the same run, edits included, to the same tick on the plane. Returns whether there
    /// were edges to remove.
    pub fn remove_walls(&mut self) -> bool {
        let to = self.target_tick();
        self.moving_world().bounds().is_some()
            && self.revise(|history| {
                history.remove_walls();
                Some(to)
            })
    }

    /// `revise` changes the history and returns the tick to show, unless it has nothing to do.
    fn revise(&mut self, revise: impl FnOnce(&mut History) -> Option<u64>) -> bool {
        let history = self.history.clone();
        let Some(to) = revise(&mut self.history) else { return false };
        self.abandon_stride();
        let outcome = std::mem::replace(&mut self.outcome, Outcome::new(self.history.log()));
        let shown_run = self.replay.take().and_then(|replay| replay.shown_run);
        let world = self.history.log().resume(to, None);
        self.start_replay(world, to, shown_run.or(Some((history, outcome))));
        true
    }

    fn start_replay(&mut self, world: Grid, to: u64, shown_run: Option<(History, Outcome)>) {
        self.history.reach(&world);
        self.replay =
            Some(Replay { from: world.tick(), world, to, shown_run, may_be_refused: false });
        self.show_replay_if_done();
    }

    fn show_replay_if_done(&mut self) {
        if let Some(Replay { world, may_be_refused: true, .. }) = &self.replay
            && let Some(limit) = world.limit_reached()
        {
            self.refusal = Some((limit, world.tick()));
            return self.cancel_replay();
        }
        let stasis = self.history.stasis();
        let is_done = |Replay { world, to, .. }: &mut Replay| {
            world.tick() >= *to || stasis == Some(world.tick()) || world.limit_reached().is_some()
        };
        if let Some(replay) = self.replay.take_if(is_done) {
            self.grid = replay.world;
            self.outcome.watch(&self.grid, self.history.log());
        }
    }

    fn shown_run(&self) -> (&History, &Outcome) {
        match self.replay.as_ref().and_then(|replay| replay.shown_run.as_ref()) {
            Some((history, outcome)) => (history, outcome),
            None => (&self.history, &self.outcome),
        }
    }

    /// The replay's world, or else the one on show.
    fn moving_world(&self) -> &Grid {
        self.replay.as_ref().map_or(&self.grid, |replay| &replay.world)
    }

    /// Takes in a stride that began at tick `before`, and returns its ticks.
    fn note_stride(&mut self, before: u64) -> u64 {
        let world = self.replay.as_ref().map_or(&self.grid, |replay| &replay.world);
        let made = world.tick() - before;
        self.history.sample(world);
        self.outcome.watch(world, self.history.log());
        if self.replay.is_none() {
            self.reach.learn(made);
        }
        self.show_replay_if_done();
        made
    }

    /// The ticks to ask for next, out of `most`.
    fn stride(&self, most: u64) -> u64 {
        let world = self.moving_world();
        let (wanted, reach) = match &self.replay {
            Some(replay) => (most.min(replay.to - world.tick()), u64::MAX),
            None => (most, self.reach.ticks()),
        };
        let watched = self.outcome.longest_stride(world, wanted);
        stride::best_length(world, &self.history, wanted).min(reach).min(watched)
    }
}
