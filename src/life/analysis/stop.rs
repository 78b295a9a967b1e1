//! How long work learns that its result is no longer wanted.

use std::time::Duration;

use crate::life::Grid;

/// About how long a world is stepped before [`Stop`] is asked again.
pub(super) const BETWEEN_CHECKS: Duration = Duration::from_millis(20);

/// A question that searches, proofs and censuses ask many times a second.
#[derive(Clone, Copy)]
pub struct Stop<'a>(&'a (dyn Fn() -> bool + Sync));

/// The work was given up because [`Stop`] said so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

impl<'a> Stop<'a> {
    pub const NEVER: Stop<'static> = Stop(&|| false);

    pub fn new(is_requested: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self(is_requested)
    }

    pub fn check(self) -> Result<(), Stopped> {
        if (self.0)() { Err(Stopped) } else { Ok(()) }
    }

    /// For the `round`th turn of a loop whose turns are too short to ask in each.
    pub(super) fn check_seldom(self, round: usize) -> Result<(), Stopped> {
        if round.is_multiple_of(1024) { self.check() } else { Ok(()) }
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
