//! The slow part of watching a run, which can be done on any thread.

use std::ops::RangeInclusive;

use super::{dispersal, finding::Finding, forecast::Forecast, growth::Populations, repeats};
use crate::life::{
    Grid,
    analysis::{
        census::Census,
        fate::Fate,
        run_log::RunLog,
        stop::{Stop, Stopped},
    },
};

pub enum Question {
    /// Nothing is left to work out.
    Settled(Finding),
    /// Does this world repeat that of an earlier tick?
    Repeat { now: Grid, earlier: u64 },
    /// Is this world only ash and ships that never meet?
    Dispersal { now: Grid, longest_period: u64 },
    /// What is the population at each of these ticks?
    Populations(RangeInclusive<u64>),
    /// Does the growth go on as this foretells?
    Growth(Forecast),
}

pub enum Answer {
    Found(Box<Finding>),
    NoRepeat,
    NotDispersed {
        not_before: u64,
    },
    Populations(Populations),
    /// The growth does not last, and nothing else begins before this tick.
    GrowthEnds {
        quiet_until: u64,
    },
}

impl From<Finding> for Answer {
    fn from(finding: Finding) -> Self {
        Self::Found(Box::new(finding))
    }
}

impl Question {
    /// Roughly how many ticks the answer takes.
    pub fn ticks(&self) -> u64 {
        match self {
            Self::Settled(_) => 1,
            Self::Growth(_) => u64::MAX,
            Self::Repeat { now, earlier } => now.tick() - earlier,
            Self::Dispersal { longest_period, .. } => *longest_period,
            Self::Populations(ticks) => ticks.end() - ticks.start(),
        }
    }

    pub fn answer(self, log: &RunLog, census: &mut Census, stop: Stop) -> Result<Answer, Stopped> {
        Ok(match self {
            Self::Settled(finding) => finding.into(),
            Self::Repeat { now, earlier } => {
                repeats::prove(now, earlier, log, stop)?.map_or(Answer::NoRepeat, Answer::from)
            }
            Self::Dispersal { now, longest_period } => {
                dispersal::prove(now, longest_period, log, census, stop)?
                    .map_or_else(|not_before| Answer::NotDispersed { not_before }, Answer::from)
            }
            Self::Populations(ticks) => Answer::Populations(Populations::count(ticks, log, stop)?),
            Self::Growth(forecast) => {
                let fate = forecast.fate();
                let world = log.world_at(fate.tick(), None, stop)?;
                match forecast.end(&world, log, stop)? {
                    Some(end) => {
                        Answer::GrowthEnds { quiet_until: end - Fate::ticks_of_growth(fate.period) }
                    }
                    None => {
                        Finding { forecast: Some(forecast), ..Finding::new(fate, world) }.into()
                    }
                }
            }
        })
    }
}
