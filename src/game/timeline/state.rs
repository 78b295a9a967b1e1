//! The timeline: the world on show, and the replays that take it to other ticks.

use super::{
    history::History,
    outcome::{Outcome, VerdictJob},
    verdict::Verdict,
};
use crate::{
    life::{BATCH, Change, Edges, Grid},
    words,
};

pub struct Timeline {
    grid: Grid,
    history: History,
    replay: Option<Replay>,
    outcome: Outcome,
}

/// The way to another tick. It is made on a copy, so that it can take many frames and be cancelled.
struct Replay {
    world: Grid,
    from: u64,
    to: u64,
    /// The run that the world on show belongs to, if that has been replaced since.
    shown_run: Option<(History, Outcome)>,
}

impl Timeline {
    pub fn new(start: Grid) -> Self {
        let history = History::new(start.clone());
        Self { grid: start, outcome: Outcome::new(history.log()), history, replay: None }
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

    /// From 0 to 1, while there is a replay.
    pub fn replay_progress(&self) -> Option<f32> {
        self.replay.as_ref().map(|Replay { world, from, to, .. }| {
            (world.tick() - from) as f32 / (to - from).max(1) as f32
        })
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
            format!("Stopped at tick {} with {cells}", self.grid.tick())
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
    }

    /// Ends the run, with the verdict that `run` would give for as many ticks: a fate can be true
    /// some ticks before its signs come. A job that has been taken must have finished.
    pub fn conclude(&mut self, is_stopped: impl Fn() -> bool + Sync) {
        self.cancel_replay();
        self.outcome.conclude(&self.grid, self.history.log(), is_stopped);
    }

    /// Moves the replay, or else the world on show, on by one stride of at most `most` ticks.
    /// Returns the ticks made.
    pub fn advance(&mut self, most: u64) -> u64 {
        let stride = self.stride().min(most);
        let (world, stride) = match &mut self.replay {
            Some(Replay { world, to, .. }) => {
                let left = *to - world.tick();
                (world, stride.min(left))
            }
            None => (&mut self.grid, stride),
        };
        let before = world.tick();
        self.outcome.watch(world, self.history.log());
        self.history.advance(world, stride.min(self.outcome.longest_stride(world)));
        self.outcome.watch(world, self.history.log());
        let made = world.tick() - before;
        self.show_replay_if_done();
        made
    }

    /// Starts a replay to `tick`, from the nearest world at hand.
    pub fn seek(&mut self, tick: u64) {
        let to = tick.min(self.history.stasis().unwrap_or(u64::MAX)).max(self.history.first_tick());
        let (under_way, shown_run) = match self.replay.take() {
            Some(replay) => (Some(replay.world), replay.shown_run),
            None => (None, None),
        };
        let at_hand = under_way.iter().chain(shown_run.is_none().then_some(&self.grid));
        let nearest = at_hand.filter(|world| world.tick() <= to).max_by_key(|world| world.tick());
        self.start_replay(self.history.log().resume(to, nearest), to, shown_run);
    }

    pub fn cancel_replay(&mut self) {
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
        let world = self.replay.as_ref().map_or(&self.grid, |replay| &replay.world);
        world.bounds().is_some()
            && self.revise(|history| {
                history.remove_walls();
                Some(to)
            })
    }

    /// `revise` changes the history and returns the tick to show, unless it has nothing to do.
    fn revise(&mut self, revise: impl FnOnce(&mut History) -> Option<u64>) -> bool {
        let history = self.history.clone();
        let Some(to) = revise(&mut self.history) else { return false };
        let outcome = std::mem::replace(&mut self.outcome, Outcome::new(self.history.log()));
        let shown_run = self.replay.take().and_then(|replay| replay.shown_run);
        let world = self.history.log().resume(to, None);
        self.start_replay(world, to, shown_run.or(Some((history, outcome))));
        true
    }

    fn start_replay(&mut self, world: Grid, to: u64, shown_run: Option<(History, Outcome)>) {
        self.history.reach(&world);
        self.replay = Some(Replay { from: world.tick(), world, to, shown_run });
        self.show_replay_if_done();
    }

    fn show_replay_if_done(&mut self) {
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
}
