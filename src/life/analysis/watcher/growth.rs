//! Growth: a population that gains the same number of cells in every period, for long enough.
//!
//! Each period has the earliest tick from which it could still hold, and is looked at again only
//! when enough time has passed since then. The population at every sixteenth tick rules out nearly
//! all of them. Only for the rest is the run replayed, to count it at every tick.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
    ops::RangeInclusive,
};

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
/// How far back populations are kept: further than the longest period needs.
const MOST_TICKS: u64 = 24 * LONGEST_PERIOD;
/// The most ticks that are counted before they are needed.
const COUNTED_AHEAD: u64 = 1 << 16;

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

    /// If these populations show that `fate` is false, the earliest `since` that they leave possible.
    /// Otherwise the gain in a period, if they are enough to show one.
    fn test(&self, fate: &Fate) -> Result<Option<u64>, u64> {
        // The shortest time that is a whole number of periods, and of steps.
        let periods = self.step / gcd(self.step, fate.period);
        let lag = (periods * fate.period / self.step) as usize;
        let first = fate.since.saturating_sub(self.first).div_ceil(self.step) as usize;
        let end = (fate.tick() + 1).saturating_sub(self.first).div_ceil(self.step) as usize;
        let mut expected = None;
        for index in (first..end.min(self.values.len()).saturating_sub(lag)).rev() {
            let gain = self.values[index + lag].saturating_sub(self.values[index]);
            if gain == 0 || !gain.is_multiple_of(periods) || gain != *expected.get_or_insert(gain) {
                return Err(self.first + index as u64 * self.step + 1);
            }
        }
        Ok(expected.map(|gain| gain / periods))
    }
}

pub enum Sign {
    Growing(Fate),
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
            match self.sampled.test(&fate).and_then(|_| self.counted.test(&fate)) {
                Err(later) => {
                    self.candidates.pop();
                    self.propose(later, period);
                }
                Ok(Some(growth)) if counted_from <= since && tick < counted_to => {
                    return Some(Sign::Growing(Fate { growth, ..fate }));
                }
                Ok(_) => {
                    let is_begun = (counted_from..=counted_to).contains(&since);
                    let from = if is_begun { counted_to } else { since };
                    return Some(Sign::Count(from..=now.min(tick + COUNTED_AHEAD)));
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
