//! The timeline records the world on show, and restores it to other ticks. It makes no ticks itself.

use std::sync::Arc;

use bevy::prelude::Resource;

use super::{
    fate_watch::{Conclusion, FateWatch},
    history::History,
    verdict::Verdict,
};
use crate::life::{Change, Edges, Edit, EditLog, Grid, Impact, Limit, RunLog};

/// Its methods take the world on show as `shown`.
#[derive(Resource)]
pub struct Timeline {
    history: History,
    watch: FateWatch,
    replay: Option<Replay>,
    refusal: Option<(Limit, u64)>,
}

/// The way to another tick. It is made on a copy, so that it can take many frames and be cancelled.
struct Replay {
    world: Grid,
    from: u64,
    to: u64,
    /// The run that the world on show belongs to, if that has been replaced since.
    shown_run: Option<(History, FateWatch)>,
    /// Whether it is given up at a limit. Otherwise it shows the world that has reached it.
    may_be_refused: bool,
}

/// Some ticks that are made at once.
#[derive(Clone, Copy)]
pub struct Stride {
    pub from: u64,
    pub ticks: u64,
}

/// For views.
impl Timeline {
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The tick on show, or the one that a replay is heading for.
    pub fn target_tick(&self, shown: &Grid) -> u64 {
        self.replay.as_ref().map_or(shown.tick(), |replay| replay.to)
    }

    pub fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    /// The ticks that a replay has made, and all that it must make.
    pub fn replay_ticks(&self) -> Option<(u64, u64)> {
        self.replay.as_ref().map(|Replay { world, from, to, .. }| (world.tick() - from, to - from))
    }

    /// Whether a long replay could jump if the world had no edges.
    pub fn is_replay_slowed_by_edges(&self) -> bool {
        self.replay.as_ref().is_some_and(|it| it.world.is_slowed_by_edges(it.to - it.from))
    }

    /// Whether the tick on show changed nothing.
    pub fn is_at_stasis(&self, shown: &Grid) -> bool {
        self.history.log.stasis() == Some(shown.tick())
    }

    /// The verdict, if the tick on show is late enough to tell it.
    pub fn verdict(&self, shown: &Grid) -> Option<&Arc<Verdict>> {
        self.shown_run().1.at(shown.tick())
    }

    /// The first tick, not after the one on show, at which a cell lived next to a wall.
    pub fn wall_touch(&self, shown: &Grid) -> Option<u64> {
        let touch = self.shown_run().0.log.ring_tick();
        touch.filter(|&tick| tick <= shown.tick() && shown.edges() == Edges::Dead)
    }

    /// Whether a verdict is being worked out.
    pub fn is_judging(&self) -> bool {
        self.watch.is_judging()
    }

    fn shown_run(&self) -> (&History, &FateWatch) {
        match self.replay.as_ref().and_then(|replay| replay.shown_run.as_ref()) {
            Some((history, watch)) => (history, watch),
            None => (&self.history, &self.watch),
        }
    }
}

/// For the game.
impl Timeline {
    /// The timeline of a log, and the world of its first tick. With `may_wait`, slow verdicts are
    /// worked out in the background.
    pub fn new(edits: EditLog, may_wait: bool) -> (Self, Grid) {
        let mut history = History::new(edits);
        let (watch, first) = (FateWatch::new(&history.log, may_wait), history.first_tick());
        let world = history.log.resume(first, None);
        history.reach(&world);
        (Self { history, watch, replay: None, refusal: None }, world)
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.history.log.bytes()
    }

    /// The copy on which a replay is being made.
    pub fn replayed(&mut self) -> Option<&mut Grid> {
        self.replay.as_mut().map(|replay| &mut replay.world)
    }

    /// How far the replay, or else the world on show, may go before it must be recorded again.
    pub fn next_stride(&mut self, shown: &Grid, most: u64) -> Stride {
        let (world, most) = match &self.replay {
            Some(Replay { world, to, .. }) => (world, most.min(to - world.tick())),
            None => (shown, most),
        };
        let History { log, graph, .. } = &self.history;
        let wanted = graph.best_stride(world, most).min(self.watch.longest_stride(world, most));
        self.watch.watch(world, log);
        Stride { from: world.tick(), ticks: log.longest_stride(world, wanted) }
    }

    /// Takes in a stride, which may have been cut short. Returns the ticks that it made.
    pub fn record(&mut self, shown: &mut Grid, stride: Stride, is_still: bool) -> u64 {
        let world = self.replay.as_mut().map_or(&mut *shown, |replay| &mut replay.world);
        if world.tick() > stride.from {
            self.history.log.record(world, stride.from + stride.ticks, is_still);
            self.history.graph.sample(world);
            self.watch.watch(world, &self.history.log);
        }
        let made = world.tick() - stride.from;
        self.show_replay_if_done(shown);
        made
    }

    pub fn has_answer(&self) -> bool {
        self.watch.has_answer()
    }

    pub fn collect_verdict(&mut self, shown: &Grid) {
        self.watch.collect(&self.history.log);
        // The game may have jumped while the verdict was being worked out.
        let world = self.replay.as_ref().map_or(shown, |replay| &replay.world);
        self.watch.watch(world, &self.history.log);
    }

    /// For an end that comes with no warning. It has the verdict that is on show, and looks no further.
    pub fn conclusion_so_far(&self, shown: &Grid) -> Conclusion {
        Conclusion {
            watch: self.shown_run().1.so_far(),
            log: RunLog::new(shown.clone()),
            grid: shown.clone(),
        }
    }

    /// Ends the run.
    pub fn conclude(&mut self, shown: &Grid) -> Conclusion {
        self.cancel_replay();
        let log = self.history.log.clone();
        Conclusion { watch: self.watch.restart(&log), log, grid: shown.clone() }
    }

    /// Starts a replay to `tick`, from the nearest world at hand. If it `may_be_refused` and a limit
    /// lies on the way, the world on show stays.
    pub fn seek(&mut self, shown: &mut Grid, tick: u64, may_be_refused: bool) {
        let log = &self.history.log;
        let to = tick.min(log.stasis().unwrap_or(u64::MAX)).max(log.first_tick());
        let (under_way, shown_run) = self.replay.take().map(|it| (it.world, it.shown_run)).unzip();
        let shown_run = shown_run.flatten();
        let at_hand = under_way.iter().chain(shown_run.is_none().then_some(&*shown));
        let nearest = at_hand.filter(|world| world.tick() <= to).max_by_key(|world| world.tick());
        let world = log.resume(to, nearest);
        self.start(shown, Replay { from: world.tick(), world, to, shown_run, may_be_refused });
    }

    /// The limit that has ended a seek, and the last tick before it.
    pub fn take_refusal(&mut self) -> Option<(Limit, u64)> {
        self.refusal.take()
    }

    pub fn cancel_replay(&mut self) {
        if let Some(run) = self.replay.take().and_then(|replay| replay.shown_run) {
            (self.history, self.watch) = run;
        }
    }

    /// Changes the world on show. With `continues`, one undo also takes back the edit before.
    pub fn edit(&mut self, shown: &mut Grid, change: Change, continues: bool) {
        self.cancel_replay();
        self.history.revise(|edits| edits.push(Edit::make(change, shown), continues));
        self.history.reach(shown);
        self.watch.restart(&self.history.log);
    }

    /// Replays the same run, edits included, to the same tick on the plane.
    pub fn remove_walls(&mut self, shown: &mut Grid) -> bool {
        let edit = Edit::new(self.target_tick(shown), Change::NoWalls, Impact::Keeps);
        let (world, tick) = (self.replay.as_ref().map_or(&*shown, |it| &it.world), edit.tick);
        world.bounds().is_some()
            && self.revise(shown, |edits| {
                edits.push(edit, false);
                Some(tick)
            })
    }

    /// `revise` changes the log and returns the tick to show, unless it has nothing to do. This
    /// returns whether it had.
    pub fn revise(
        &mut self,
        shown: &mut Grid,
        revise: impl FnOnce(&mut EditLog) -> Option<u64>,
    ) -> bool {
        let history = self.history.clone();
        let Some(to) = self.history.revise(revise) else { return false };
        let watch = self.watch.restart(&self.history.log);
        let shown_run = self.replay.take().and_then(|it| it.shown_run).or(Some((history, watch)));
        let world = self.history.log.resume(to, None);
        self.start(
            shown,
            Replay { from: world.tick(), world, to, shown_run, may_be_refused: false },
        );
        true
    }

    /// Ends all work on it, for a time in which nobody will attend to its jobs.
    pub fn set_aside(&mut self) {
        self.cancel_replay();
        if self.watch.is_judging() {
            self.watch.restart(&self.history.log);
        }
    }

    /// Leaves nothing for a redo to make again.
    pub fn forget_undone(&mut self) {
        self.history.revise(|edits| edits.undone.clear());
    }

    fn start(&mut self, shown: &mut Grid, replay: Replay) {
        self.history.reach(&replay.world);
        self.replay = Some(replay);
        self.show_replay_if_done(shown);
    }

    fn show_replay_if_done(&mut self, shown: &mut Grid) {
        if let Some(Replay { world, may_be_refused: true, .. }) = &self.replay
            && let Some(limit) = world.limit_reached()
        {
            self.refusal = Some((limit, world.tick()));
            return self.cancel_replay();
        }
        let stasis = self.history.log.stasis();
        let is_done = |Replay { world, to, .. }: &mut Replay| {
            world.tick() >= *to || stasis == Some(world.tick()) || world.limit_reached().is_some()
        };
        if let Some(replay) = self.replay.take_if(is_done) {
            *shown = replay.world;
            self.watch.watch(shown, &self.history.log);
        }
    }
}
