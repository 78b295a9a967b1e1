//! How fast ticks come, and how they share out among frames.

use std::{fmt, str::FromStr, time::Duration};

use bevy::prelude::Resource;

/// Above this many fixed steps a second, each step makes several ticks.
const MOST_STEPS: f64 = 120.0;

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    Hertz(f64),
    Max,
}

impl Speed {
    pub const NORMAL: Self = Self::Hertz(4.0);
    /// The ends of the scale that the keys move along.
    const SLOWEST: f64 = 0.25;
    const FASTEST: f64 = 4096.0;

    pub(super) fn doubled(self) -> Self {
        match self {
            Self::Hertz(hertz) if hertz < Self::FASTEST => Self::Hertz(hertz * 2.0),
            _ => Self::Max,
        }
    }

    pub(super) fn halved(self) -> Self {
        match self {
            Self::Hertz(hertz) => Self::Hertz((hertz / 2.0).max(Self::SLOWEST.min(hertz))),
            Self::Max => Self::Hertz(Self::FASTEST),
        }
    }

    /// The ticks in one fixed step and its length, unless ticks are made as fast as they come.
    pub(super) fn step(self, pace: Pace) -> Option<(u64, Duration)> {
        let Self::Hertz(hertz) = self else { return None };
        let ticks = if pace == Pace::EveryTick { 1.0 } else { (hertz / MOST_STEPS).ceil() };
        Some((ticks as u64, Duration::from_secs_f64(ticks / hertz)))
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(hertz) if (0.01..=1e6).contains(&hertz) => Ok(Self::Hertz(hertz)),
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::Max),
            _ => Err("give ticks a second from 0.01 to 1000000, or `max`"),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Hertz(hertz) => write!(f, "{} Hz", (hertz * 100.0).round() / 100.0),
            Self::Max => write!(f, "max"),
        }
    }
}

/// How ticks share out among frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// Ticks that do not fit a frame's budget are put off, so that input is never kept waiting.
    Responsive,
    /// At most one tick a frame, for a view that must show each of them.
    EveryTick,
    /// All that is due happens in the frame, however long it takes: for a simulated clock.
    Exact,
}
