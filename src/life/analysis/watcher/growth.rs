//! Growth: a population that gains the same number of cells in every period, for long enough.
//! That number may swing from tick to tick, as the cells of a ship or a beacon do.
//!
//! Each period has the earliest tick from which it could still hold, and is looked at again only
//! when enough time has passed since then. The population at every sixteenth tick rules out nearly
//! all of them. Only for the rest is the run replayed, to count its first periods at every tick.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
    ops::RangeInclusive,
};

use super::forecast::Forecast;
use crate::life::{
    BATCH,
    analysis::{
        fate::{Fate, FateKind},
        run_log::RunLog,
        stop::{Stop, Stopped},
        velocity::gcd,
    },
};

const LONGEST_PERIOD: u64 = 100_000;
/// A swing comes round within the period, and within this many ticks.
const SWINGS: u64 = 240;
/// How far back populations are kept: further than the longest period needs.
const MOST_TICKS: u64 = 24 * LONGEST_PERIOD;
/// A single tick costs as much as a batch, so each is counted only for this long, or two periods.
const TICKS_COUNTED: u64 = 2000;

/// The population at tick `first`, and at every `step` ticks after it.
pub struct Populations {
    first: u64,
    step: u64,
    values: VecDeque<u64>,
}

impl Populations {
    fn new(first: u64, step: u64) -> Self {
        Self { first, step, values: VecDeque::new() }
    }

    /// Replays these ticks one at a time.
    pub fn count(ticks: RangeInclusive<u64>, log: &RunLog, stop: Stop) -> Result<Self, Stopped> {
        let mut counted = Self::new(*ticks.start(), 1);
        let mut world = log.resume(counted.first, None);
        for tick in ticks {
            log.replay(&mut world, tick, stop)?;
            counted.values.push_back(world.population());
        }
        Ok(counted)
    }

    /// The tick after the last.
    fn end(&self) -> u64 {
        self.first + self.step * self.values.len() as u64
    }

    /// Starts afresh if `tick` is not the next.
    fn push(&mut self, tick: u64, population: u64) {
        if tick != self.end() {
            *self = Self::new(tick, self.step);
        } else if tick - self.first > MOST_TICKS {
            self.values.pop_front();
            self.first += self.step;
        }
        self.values.push_back(population);
    }

    /// Fails if these populations show that `fate` is false, with the earliest `since` that they
    /// leave possible.
    fn test(&self, fate: &Fate) -> Result<(), u64> {
        // The shortest time that is a whole number of periods, and of steps.
        let periods = self.step / gcd(self.step, fate.period);
        let lag = (periods * fate.period / self.step) as usize;
        let swing = gcd(fate.period, SWINGS);
        let swing = (swing / gcd(self.step, swing)) as usize;
        let first = fate.since.saturating_sub(self.first).div_ceil(self.step) as usize;
        let end = (fate.tick() + 1).saturating_sub(self.first).div_ceil(self.step) as usize;
        let end = end.min(self.values.len()).saturating_sub(lag);
        let gain = |index: usize| self.values[index + lag].saturating_sub(self.values[index]);
        let is_wrong = |&index: &usize| {
            let own = gain(index);
            own == 0
                || !own.is_multiple_of(periods)
                || index + swing < end && own != gain(index + swing)
        };
        (first..end)
            .rfind(is_wrong)
            .map_or(Ok(()), |index| Err(self.first + index as u64 * self.step + 1))
    }
}

pub enum Sign {
    Growing(Forecast),
    /// The population at each of these ticks is needed.
    Count(RangeInclusive<u64>),
}

pub struct Growth {
    start: u64,
    sampled: Populations,
    counted: Populations,
    /// The earliest tick at which each period could be shown, the period, and its `since` if so.
    candidates: BinaryHeap<Reverse<(u64, u64, u64)>>,
}

impl Growth {
    pub fn new(start: u64) -> Self {
        Self {
            start,
            sampled: Populations::new(start, BATCH),
            counted: Populations::new(start, 1),
            candidates: BinaryHeap::new(),
        }
    }

    /// Takes the population at every [`BATCH`]th tick. Any that are missed only cost time.
    pub fn sample(&mut self, tick: u64, population: u64) {
        self.sampled.push(tick, population);
    }

    pub fn learn(&mut self, counted: Populations) {
        for (tick, population) in (counted.first..).zip(counted.values) {
            self.counted.push(tick, population);
        }
    }

    /// The growth that is shown soonest, if that is by `now`, or what it takes to know.
    pub fn examine(&mut self, now: u64) -> Option<Sign> {
        for period in self.candidates.len() as u64 + 1..=LONGEST_PERIOD {
            if growing(self.start, period).tick() > now {
                break;
            }
            self.propose(self.start, period);
        }
        loop {
            let &Reverse((tick, period, since)) = self.candidates.peek()?;
            if tick > now {
                return None;
            }
            let fate = growing(since, period);
            let (counted_from, counted_to) = (self.counted.first, self.counted.end());
            let last_to_count = since + TICKS_COUNTED.max(2 * period) + period;
            match self.sampled.test(&fate).and_then(|()| self.counted.test(&fate)) {
                Err(later) => {
                    self.candidates.pop();
                    self.propose(later, period);
                }
                Ok(()) if counted_from <= since && last_to_count < counted_to => {
                    let counted = self.counted.values.range((since - counted_from) as usize..);
                    let two_periods = counted.take(2 * period as usize).copied();
                    return Some(Sign::Growing(Forecast::new(since, two_periods)));
                }
                Ok(()) => {
                    let is_begun = (counted_from..=counted_to).contains(&since);
                    let from = if is_begun { counted_to } else { since };
                    return Some(Sign::Count(from..=last_to_count));
                }
            }
        }
    }

    fn propose(&mut self, since: u64, period: u64) {
        self.candidates.push(Reverse((growing(since, period).tick(), period, since)));
    }
}

fn growing(since: u64, period: u64) -> Fate {
    Fate::new(FateKind::Growing, since, period)
}
