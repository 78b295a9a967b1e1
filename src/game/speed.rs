//! How fast ticks come, and how they share out among frames.

use std::{fmt, str::FromStr, time::Duration};

use bevy::prelude::Resource;

/// Above this many fixed steps a second, each step makes several ticks.
const MOST_STEPS: f64 = 120.0;

#[derive(Resource, Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Speed {
    Hertz(f64),
    Max,
}

impl Speed {
    pub const NORMAL: Self = Self::Hertz(4.0);
    /// The ends of the scale that the keys move along.
    const SLOWEST: f64 = 0.25;
    const FASTEST_ON_TILES: f64 = (1 << 20) as f64;
    const FASTEST: f64 = (1u64 << 40) as f64;
    /// Where slowing down from `Max` begins, which most worlds can keep up with.
    const BELOW_MAX: f64 = 4096.0;

    /// The scale goes on further for a world that `can_jump`.
    pub(super) fn doubled(self, can_jump: bool) -> Self {
        let fastest = if can_jump { Self::FASTEST } else { Self::FASTEST_ON_TILES };
        match self {
            Self::Hertz(hertz) if hertz < fastest => Self::Hertz(hertz * 2.0),
            _ => Self::Max,
        }
    }

    pub(super) fn halved(self) -> Self {
        match self {
            Self::Hertz(hertz) => Self::Hertz((hertz / 2.0).max(Self::SLOWEST.min(hertz))),
            Self::Max => Self::Hertz(Self::BELOW_MAX),
        }
    }

    /// The ticks in one fixed step and its length, unless ticks are made as fast as they come.
    pub(super) fn step(self, timing: Timing) -> Option<(u64, Duration)> {
        let Self::Hertz(hertz) = self else { return None };
        let ticks = match (hertz / MOST_STEPS).ceil() as u64 {
            _ if timing == Timing::EveryTick => 1,
            few @ ..=64 => few,
            // HashLife is fastest at a power of two.
            many => many.next_power_of_two(),
        };
        Some((ticks, Duration::from_secs_f64(ticks as f64 / hertz)))
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(hertz) if (0.01..=Self::FASTEST).contains(&hertz) => Ok(Self::Hertz(hertz)),
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::Max),
            _ => Err("give ticks a second from 0.01 to 1e12, or `max`"),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::Hertz(hertz) = *self else { return write!(f, "max") };
        let (size, unit) = match hertz {
            ..1e4 => return write!(f, "{} Hz", (hertz * 100.0).round() / 100.0),
            1e4..1e6 => (1e3, "kHz"),
            1e6..1e9 => (1e6, "MHz"),
            1e9..1e12 => (1e9, "GHz"),
            _ => (1e12, "THz"),
        };
        let decimals = usize::from(hertz < 100.0 * size);
        write!(f, "{:.decimals$} {unit}", hertz / size)
    }
}

/// How ticks share out among frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    /// Ticks that do not fit a frame's budget are put off, so that input is seldom kept waiting.
    Responsive,
    /// The same, but a stride that may outlast the frame is made on another thread, so that input
    /// is never kept waiting.
    Background,
    /// At most one tick a frame, for a view that must show each of them.
    EveryTick,
    /// Nothing is left to the background, so that a film comes out the same each time.
    Offline,
}
