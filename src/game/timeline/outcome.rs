//! Notices when a run has reached its fate, and hands out the job of working out the verdict.

use std::sync::{Arc, OnceLock, Weak};

use super::{history::History, verdict::Verdict};
use crate::life::{Cycle, Grid, RepeatWatch, pin_down};

/// Hashes remembered, which bounds the memory of a game left running.
const MOST_NOTES: usize = 1 << 18;
/// Bytes of world times ticks to replay: less than this is judged within a frame.
const QUICK_TO_JUDGE: u64 = 1 << 18;

/// Where a job leaves its result: `None` after a false alarm.
type Answer = OnceLock<Option<Verdict>>;

/// The fate of the run since its last edit, as far as it is known.
#[derive(Default)]
pub struct Outcome {
    watch: RepeatWatch,
    verdict: Option<Verdict>,
    job: Option<VerdictJob>,
    /// Dropping this cancels the job that would fill it.
    awaited: Option<Arc<Answer>>,
}

/// Work that may take long, and can run on any thread.
pub struct VerdictJob {
    cost: u64,
    work: Box<dyn FnOnce(&dyn Fn() -> bool) -> Option<Verdict> + Send + Sync>,
    answer: Weak<Answer>,
}

impl VerdictJob {
    pub fn is_quick(&self) -> bool {
        self.cost <= QUICK_TO_JUDGE
    }

    /// Stops early if `is_stopped` says so, or if the run has changed and the verdict would be stale.
    pub fn run(self, is_stopped: impl Fn() -> bool) {
        let is_cancelled = || self.answer.strong_count() == 0 || is_stopped();
        let verdict = if is_cancelled() { None } else { (self.work)(&is_cancelled) };
        if let Some(answer) = self.answer.upgrade() {
            answer.get_or_init(|| verdict);
        }
    }
}

impl Outcome {
    pub fn foreseen(verdict: Verdict) -> Self {
        Self { verdict: Some(verdict), ..Self::default() }
    }

    /// The verdict, if the game at `tick` has got far enough to show it.
    pub fn at(&self, tick: u64) -> Option<&Verdict> {
        self.verdict.as_ref().filter(|verdict| tick >= verdict.shown_from)
    }

    pub fn is_judging(&self) -> bool {
        self.awaited.is_some()
    }

    pub fn has_job(&self) -> bool {
        self.job.is_some()
    }

    pub fn take_job(&mut self) -> Option<VerdictJob> {
        self.job.take()
    }

    pub fn has_answer(&self) -> bool {
        self.awaited.as_ref().is_some_and(|answer| answer.get().is_some())
    }

    pub fn collect(&mut self) {
        if let Some(answer) = self.awaited.take_if(|answer| answer.get().is_some()) {
            self.verdict = answer.get().cloned().flatten().or(self.verdict.take());
        }
    }

    pub fn watch(&mut self, grid: &Grid, history: &History) {
        let start = history.last_edit().unwrap_or(history.first_tick());
        if self.verdict.is_some() || self.is_judging() || grid.tick() < start {
            return;
        }
        if history.stasis() == Some(grid.tick()) {
            let (grid, cycle) = (grid.clone(), Cycle::of_stasis(grid));
            self.verdict = Some(Verdict::without_census(&grid, cycle));
            self.offer_job(grid.bytes() as u64, move |_| Some(Verdict::of(&grid, cycle)));
            return;
        }
        self.watch.keep_at_most(MOST_NOTES);
        if let Some(earlier) = self.watch.note(grid) {
            let (grid, history) = (grid.clone(), history.clone());
            let cost = (grid.bytes() as u64).saturating_mul(grid.tick() - earlier);
            self.offer_job(cost, move |is_cancelled| {
                pin_down(&grid, earlier, start, |tick| history.world_at(tick))
                    .filter(|_| !is_cancelled())
                    .map(|cycle| Verdict::of(&grid, cycle))
            });
        }
    }

    fn offer_job(
        &mut self,
        cost: u64,
        work: impl FnOnce(&dyn Fn() -> bool) -> Option<Verdict> + Send + Sync + 'static,
    ) {
        let answer = Arc::downgrade(self.awaited.insert(Arc::default()));
        self.job = Some(VerdictJob { cost, work: Box::new(work), answer });
    }
}
