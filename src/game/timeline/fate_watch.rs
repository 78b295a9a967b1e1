//! Watches the run for its fate, and works out the watcher's questions as jobs.

use std::{sync::Arc, time::Duration};

use super::verdict::Verdict;
use crate::{
    life::{
        Answer, Census, Finding, Grid, POPULATION_LIMIT, Question, RunLog, Stop, Stopped, Watcher,
    },
    platform::Job,
    words,
};

/// Bytes of world times ticks to replay: less than this is judged within a frame.
const QUICK_TO_JUDGE: u64 = 1 << 18;

/// The fate of the run since its last edit, as far as it is known.
pub struct FateWatch {
    /// `None` once there is nothing more to look for.
    watcher: Option<Watcher>,
    /// In order of tick. Growth is tested but not proved, so it may be taken back.
    verdicts: Vec<Arc<Verdict>>,
    /// It gives the answer, with the verdict if that is a fate.
    job: Option<Job<Result<(Answer, Option<Verdict>), Stopped>>>,
    /// Whether a slow answer may come at a time of its own.
    may_wait: bool,
    /// Of the last world watched.
    bytes: u64,
}

impl FateWatch {
    pub fn new(log: &RunLog, may_wait: bool) -> Self {
        let watcher = Some(Watcher::new(log.last_disturbed(), POPULATION_LIMIT));
        Self { watcher, verdicts: Vec::new(), job: None, may_wait, bytes: 0 }
    }

    /// Starts afresh on `log`, and returns the watch so far.
    pub fn restart(&mut self, log: &RunLog) -> Self {
        std::mem::replace(self, Self::new(log, self.may_wait))
    }

    pub fn so_far(&self) -> Self {
        Self { watcher: None, verdicts: self.verdicts.clone(), job: None, ..*self }
    }

    /// The verdict, if the game at `tick` has got far enough to show it.
    pub fn at(&self, tick: u64) -> Option<&Arc<Verdict>> {
        self.verdicts.iter().rfind(|verdict| tick >= verdict.shown_from)
    }

    pub fn is_judging(&self) -> bool {
        self.job.is_some()
    }

    pub fn has_answer(&self) -> bool {
        self.job.as_ref().is_some_and(Job::has_ended)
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
            self.start(Question::Settled(finding), log);
        } else {
            watcher.note(grid, log);
            self.ask(log);
        }
    }

    /// Takes in the answers of jobs that have ended, each of which may raise the next question.
    pub fn collect(&mut self, log: &RunLog) {
        while let Some(job) = self.job.take_if(|job| job.has_ended()) {
            let Some(Ok((answer, verdict))) = job.result() else {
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
    }

    fn ask(&mut self, log: &RunLog) {
        let watcher = self.watcher.as_mut().filter(|_| self.job.is_none());
        if let Some(question) = watcher.and_then(Watcher::question) {
            self.start(question, log);
        }
    }

    fn start(&mut self, question: Question, log: &RunLog) {
        let is_slow = self.bytes.saturating_mul(question.ticks()) > QUICK_TO_JUDGE;
        let log = log.clone();
        let work = move |stop: Stop| {
            let census = &mut Census::new(log.rule());
            let answer = question.answer(&log, census, stop)?;
            let Answer::Found(finding) = &answer else { return Ok((answer, None)) };
            let verdict = Verdict::of_finding(Finding::clone(finding), census, stop)?;
            Ok((answer, Some(verdict)))
        };
        self.job = Some(if is_slow && self.may_wait {
            Job::spawn(async move |stop| work(stop))
        } else {
            Job::now(work)
        });
    }

    fn add(&mut self, verdict: Verdict) {
        self.verdicts.retain(|earlier| earlier.shown_from < verdict.shown_from);
        self.verdicts.push(Arc::new(verdict));
    }
}

/// A game that is over, with the work that its last line may still need.
pub struct Conclusion {
    pub(super) watch: FateWatch,
    pub(super) log: RunLog,
    pub grid: Grid,
}

impl Conclusion {
    /// The line to print, with the verdict that `run` would give for as many ticks: a fate can be
    /// true some ticks before its signs come.
    pub fn last_words(self, stop: Stop) -> String {
        let Self { mut watch, log, grid } = self;
        stop.begin("finding its fate");
        while let Some(job) =
            watch.job.as_ref().filter(|job| job.has_ended() || stop.check().is_ok())
        {
            job.wait(Duration::from_millis(50));
            watch.collect(&log);
        }
        let census = &mut Census::new(log.rule());
        if let Some(mut watcher) = watch.watcher.take().filter(|_| watch.job.is_none())
            && let Ok(Some(finding)) = watcher.conclude(&grid, &log, census, stop)
        {
            watch.add(Verdict::of_fate(&finding));
            Verdict::of_finding(finding, census, stop).into_iter().for_each(|all| watch.add(all));
        }
        let stopped = || {
            let cells = words::counted(grid.population(), "live cell");
            format!("Stopped at tick {} with {cells}", words::number(grid.tick()))
        };
        watch.at(grid.tick()).map_or_else(stopped, |it| it.sentence(words::KINDS_IN_A_REPORT))
    }
}
