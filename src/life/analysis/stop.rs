//! How long work learns that its result is no longer wanted, and tells how far it has got.

use std::time::Duration;

use crate::life::Grid;

/// About how long a world is stepped before [`Stop`] is asked again.
pub(super) const BETWEEN_CHECKS: Duration = Duration::from_millis(20);

/// Whoever waits for the work: a terminal, or a background job's owner.
pub trait Supervisor: Sync {
    fn wants_stop(&self) -> bool;
    fn hear(&self, _: Progress) {}
}

impl<F: Fn() -> bool + Sync> Supervisor for F {
    fn wants_stop(&self) -> bool {
        self()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// Work that has no measure, such as "taking the census".
    Doing(&'static str),
    Made {
        done: u64,
        total: u64,
        unit: &'static str,
    },
}

/// A question that searches, proofs and censuses ask many times a second.
#[derive(Clone, Copy)]
pub struct Stop<'a> {
    supervisor: &'a dyn Supervisor,
    may_stop: bool,
    may_report: bool,
}

/// The work was given up because [`Stop`] said so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

impl<'a> Stop<'a> {
    pub const NEVER: Stop<'static> = Stop::new(&|| false);

    pub const fn new(supervisor: &'a dyn Supervisor) -> Self {
        Self { supervisor, may_stop: true, may_report: true }
    }

    /// For a part of some work that reports its own progress.
    pub fn quiet(self) -> Self {
        Self { may_report: false, ..self }
    }

    /// For work that would otherwise be lost.
    pub fn unstoppable(self) -> Self {
        Self { may_stop: false, ..self }
    }

    pub fn check(self) -> Result<(), Stopped> {
        if self.may_stop && self.supervisor.wants_stop() { Err(Stopped) } else { Ok(()) }
    }

    /// For the `round`th turn of a loop whose turns are too short to ask in each.
    pub(super) fn check_seldom(self, round: usize) -> Result<(), Stopped> {
        if round.is_multiple_of(1024) { self.check() } else { Ok(()) }
    }

    pub fn begin(self, doing: &'static str) {
        self.tell(Progress::Doing(doing));
    }

    pub fn report(self, done: u64, total: u64, unit: &'static str) {
        self.tell(Progress::Made { done, total, unit });
    }

    fn tell(self, progress: Progress) {
        if self.may_report {
            self.supervisor.hear(progress);
        }
    }
}

impl Grid {
    /// Goes on to `tick` even through stasis, unless it is told to stop or reaches a limit.
    pub(crate) fn advance_until(&mut self, tick: u64, stop: Stop) -> Result<(), Stopped> {
        while self.tick() < tick {
            stop.check()?;
            if self.advance_for(tick - self.tick(), BETWEEN_CHECKS) {
                self.set_tick(tick);
            } else if self.limit_reached().is_some() {
                return Err(Stopped);
            }
        }
        Ok(())
    }
}
