//! Watches the run for its fate, and hands out the watcher's questions as jobs.

use std::sync::{Arc, Mutex, Weak};

use super::verdict::Verdict;
use crate::life::{
    Answer, Census, Finding, Grid, POPULATION_LIMIT, Question, RunLog, Stop, Stopped, Watcher,
};

/// Bytes of world times ticks to replay: less than this is judged within a frame.
const QUICK_TO_JUDGE: u64 = 1 << 18;

/// Where a job leaves the answer, with the verdict if it is a fate.
type Slot = Mutex<Option<Result<(Answer, Option<Verdict>), Stopped>>>;

/// The fate of the run since its last edit, as far as it is known.
pub struct Outcome {
    /// `None` once there is nothing more to look for.
    watcher: Option<Watcher>,
    /// In order of tick. Growth is tested but not proved, so it may be taken back.
    verdicts: Vec<Verdict>,
    job: Option<VerdictJob>,
    /// Dropping this cancels the job that would fill it.
    awaited: Option<Arc<Slot>>,
    /// Of the last world watched.
    bytes: u64,
}

/// Work that may take long, and can run on any thread.
pub struct VerdictJob {
    cost: u64,
    question: Question,
    log: RunLog,
    slot: Weak<Slot>,
}

impl VerdictJob {
    pub fn is_quick(&self) -> bool {
        self.cost <= QUICK_TO_JUDGE
    }

    /// Stops early if `is_stopped` says so, or if the run has changed and the verdict would be stale.
    pub fn run(self, is_stopped: impl Fn() -> bool + Sync) {
        let is_cancelled = || self.slot.strong_count() == 0 || is_stopped();
        let (stop, census) = (Stop::new(&is_cancelled), &mut Census::new(self.log.rule()));
        let result = self.question.answer(&self.log, census, stop).and_then(|answer| {
            let Answer::Found(finding) = &answer else { return Ok((answer, None)) };
            let verdict = Verdict::of_finding(Finding::clone(finding), census, stop)?;
            Ok((answer, Some(verdict)))
        });
        if let Some(Ok(mut slot)) = self.slot.upgrade().as_ref().map(|slot| slot.lock()) {
            *slot = Some(result);
        }
    }
}

impl Outcome {
    pub fn new(log: &RunLog) -> Self {
        let watcher = Some(Watcher::new(log.last_disturbed(), POPULATION_LIMIT));
        Self { watcher, verdicts: Vec::new(), job: None, awaited: None, bytes: 0 }
    }

    pub fn foreseen(verdict: Verdict) -> Self {
        Self { watcher: None, verdicts: vec![verdict], job: None, awaited: None, bytes: 0 }
    }

    /// The verdict, if the game at `tick` has got far enough to show it.
    pub fn at(&self, tick: u64) -> Option<&Verdict> {
        self.verdicts.iter().rfind(|verdict| tick >= verdict.shown_from)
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
        self.awaited.as_ref().is_some_and(|slot| slot.lock().is_ok_and(|slot| slot.is_some()))
    }

    pub fn longest_stride(&self, grid: &Grid, wanted: u64) -> u64 {
        self.watcher.as_ref().map_or(wanted, |watcher| watcher.longest_stride(grid, wanted))
    }

    pub fn watch(&mut self, grid: &Grid, log: &RunLog) {
        self.verdicts.retain(|verdict| !verdict.is_refuted_by(grid));
        let Some(watcher) = &mut self.watcher else { return };
        self.bytes = grid.bytes() as u64;
        if log.stasis() == Some(grid.tick()) {
            // The game ends here, so the fate is shown at once and the objects follow.
            let finding = Finding::of_stasis(grid);
            self.watcher = None;
            self.add(Verdict::of_fate(&finding));
            self.offer_job(Question::Settled(finding), log);
        } else {
            watcher.note(grid, log);
            self.ask(log);
        }
    }

    /// Takes in the answer of a job that has finished, which may raise the next question.
    pub fn collect(&mut self, log: &RunLog) {
        let Some(result) = self.awaited.as_ref().and_then(|slot| slot.lock().ok()?.take()) else {
            return;
        };
        self.awaited = None;
        let Ok((answer, verdict)) = result else {
            // The program is ending, or the proof does not fit in memory: asking again is no use.
            self.watcher = None;
            return;
        };
        if let Some(watcher) = &mut self.watcher {
            watcher.learn(answer);
        }
        verdict.into_iter().for_each(|verdict| self.add(verdict));
        self.ask(log);
    }

    /// Works out here and now all that can be known of the ticks watched. A job that has been
    /// taken must have finished.
    pub fn conclude(&mut self, near: &Grid, log: &RunLog, is_stopped: impl Fn() -> bool + Sync) {
        self.collect(log);
        while let Some(job) = self.take_job() {
            job.run(&is_stopped);
            self.collect(log);
        }
        let Some(mut watcher) = self.watcher.take() else { return };
        let (stop, census) = (Stop::new(&is_stopped), &mut Census::new(log.rule()));
        if let Ok(Some(finding)) = watcher.conclude(near, log, census, stop) {
            self.add(Verdict::of_fate(&finding));
            Verdict::of_finding(finding, census, stop).into_iter().for_each(|all| self.add(all));
        }
    }

    fn ask(&mut self, log: &RunLog) {
        let watcher = self.watcher.as_mut().filter(|_| self.awaited.is_none());
        if let Some(question) = watcher.and_then(Watcher::question) {
            self.offer_job(question, log);
        }
    }

    fn offer_job(&mut self, question: Question, log: &RunLog) {
        let slot = Arc::downgrade(self.awaited.insert(Arc::default()));
        let cost = self.bytes.saturating_mul(question.ticks());
        self.job = Some(VerdictJob { cost, question, log: log.clone(), slot });
    }

    fn add(&mut self, verdict: Verdict) {
        self.verdicts.retain(|earlier| earlier.shown_from < verdict.shown_from);
        self.verdicts.push(verdict);
    }
}
