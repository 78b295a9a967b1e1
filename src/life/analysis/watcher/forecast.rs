//! What steady growth foretells, and the test of that far ahead.

use std::{sync::Arc, time::Duration};

use bevy::platform::time::Instant;

use crate::life::{
    Engine, Grid, Limit,
    analysis::{
        fate::{Fate, FateKind},
        run_log::RunLog,
        stop::{BETWEEN_CHECKS, Stop, Stopped},
    },
};

/// How often light may cross the world, as it was when it began to grow, before whatever is in it
/// has met. Tiles make every tick, so a rule that HashLife cannot play is followed less far.
const CROSSINGS: u64 = 1 << 20;
const CROSSINGS_ON_TILES: u64 = 32;
/// Growth that takes longer to test is not claimed.
const PATIENCE: Duration = Duration::from_secs(5);

/// The population of a growing world at every tick from its `since` on.
#[derive(Clone)]
pub struct Forecast {
    since: u64,
    period: u64,
    /// Those of the first two periods.
    populations: Arc<[u64]>,
}

impl Forecast {
    pub(super) fn new(since: u64, two_periods: impl Iterator<Item = u64>) -> Self {
        let populations: Arc<[u64]> = two_periods.collect();
        Self { since, period: populations.len() as u64 / 2, populations }
    }

    pub fn fate(&self) -> Fate {
        let gains = || (0..self.period).map(|phase| self.gain(phase));
        let [least, most] = [gains().min(), gains().max()].map(Option::unwrap_or_default);
        Fate {
            growth: (gains().sum::<u64>() + self.period / 2) / self.period,
            swing: (least < most).then_some([least as u32, most as u32]),
            ..Fate::new(FateKind::Growing, self.since, self.period)
        }
    }

    /// Whether a world of the run has another population than was foretold.
    pub fn is_refuted_by(&self, world: &Grid) -> bool {
        world.tick().checked_sub(self.since).is_some_and(|ticks| {
            let (laps, phase) = (ticks / self.period, ticks % self.period);
            let gained = laps.saturating_mul(self.gain(phase));
            self.populations[phase as usize].saturating_add(gained) != world.population()
        })
    }

    fn gain(&self, phase: u64) -> u64 {
        self.populations[(self.period + phase) as usize] - self.populations[phase as usize]
    }

    /// Plays on from `world`, past every collision in sight. Returns about the first tick at which
    /// the forecast is wrong, or is not known to be right, if there is one.
    pub(super) fn end(
        &self,
        world: &Grid,
        log: &RunLog,
        stop: Stop,
    ) -> Result<Option<u64>, Stopped> {
        let width = log.world_at(self.since, None, stop)?.live_box().unwrap_or_default().size();
        let crossings =
            if world.why_not_hashlife().is_some() { CROSSINGS_ON_TILES } else { CROSSINGS };
        let way = crossings.saturating_mul(width.longer_side() as u64 + self.period)
            / world.rule().range() as u64;
        let horizon = world.tick().saturating_add(way);
        let (began, mut right, mut wrong) = (Instant::now(), world.clone(), None);
        right.set_engine(Engine::HashLife);
        let mut later = right.clone();
        while right.tick() < horizon {
            stop.check()?;
            // Double the age until the forecast is wrong, and then halve the gap.
            let goal = match wrong {
                None => {
                    self.since.saturating_add((right.tick() - self.since + 1).next_power_of_two())
                }
                Some(wrong) if wrong - right.tick() <= self.period => return Ok(Some(wrong)),
                Some(wrong) => right.tick().midpoint(wrong),
            };
            later.advance_for(goal.min(horizon) - later.tick(), BETWEEN_CHECKS);
            if self.is_refuted_by(&later) {
                wrong = Some(std::mem::replace(&mut later, right.clone()).tick());
            } else if later.limit_reached().is_some_and(|limit| limit != Limit::Memory) {
                break;
            } else if later.limit_reached().is_some() || began.elapsed() > PATIENCE {
                return Ok(Some(later.tick() + 1));
            } else if later.tick() > right.tick() {
                right = later.clone();
            }
        }
        Ok(wrong)
    }
}
