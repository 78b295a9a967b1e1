//! What can become of a world.

use super::velocity::Velocity;
use crate::life::Cell;

/// The loop that a world ends in. A still or empty world has period 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The first tick of the loop.
    pub since: u64,
    pub period: u64,
}

impl Cycle {
    /// The first tick whose world equals an earlier one.
    pub fn first_repeat(self) -> u64 {
        self.since + self.period
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FateKind {
    /// Every cell died.
    Extinct,
    /// Nothing changes any more.
    Still,
    /// The same ticks come round for ever.
    Oscillating,
    /// The whole world comes round, displaced.
    Moving,
    /// Only ash and ships are left, and none will ever meet another.
    Dispersing,
    /// The population rises by the same number in each period, as far ahead as anything could stop it.
    Growing,
    /// No fate was found.
    Running,
}

impl FateKind {
    pub const ALL: [Self; 7] = [
        Self::Extinct,
        Self::Still,
        Self::Oscillating,
        Self::Moving,
        Self::Dispersing,
        Self::Growing,
        Self::Running,
    ];

    pub fn of(cycle: Option<Cycle>, is_empty: bool) -> Self {
        match cycle {
            None => Self::Running,
            Some(Cycle { period: 2.., .. }) => Self::Oscillating,
            Some(_) if is_empty => Self::Extinct,
            Some(_) => Self::Still,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Extinct => "extinct",
            Self::Still => "still",
            Self::Oscillating => "oscillating",
            Self::Moving => "moving",
            Self::Dispersing => "dispersing",
            Self::Growing => "growing",
            Self::Running => "running",
        }
    }

    pub fn is_plane_only(self) -> bool {
        matches!(self, Self::Moving | Self::Dispersing | Self::Growing)
    }
}

/// A fate that was found. Its kind is never `Running`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub kind: FateKind,
    pub since: u64,
    pub period: u64,
    /// How far a moving world goes in a period.
    pub shift: Cell,
    /// The cells that a growing world gains in a period, on average.
    pub growth: u64,
    /// The least and the most that it gains, if that depends on the tick.
    pub swing: Option<[u32; 2]>,
}

impl Fate {
    pub fn of_cycle(cycle: Cycle, is_empty: bool) -> Self {
        Self::new(FateKind::of(Some(cycle), is_empty), cycle.since, cycle.period)
    }

    pub(super) fn new(kind: FateKind, since: u64, period: u64) -> Self {
        Self { kind, since, period, shift: Cell::default(), growth: 0, swing: None }
    }

    /// How long the gain in a period must stay the same to count as growth.
    pub(super) fn ticks_of_growth(period: u64) -> u64 {
        (20 * period).max(2000)
    }

    /// The first tick at which the world has shown this fate.
    pub fn tick(&self) -> u64 {
        match self.kind {
            FateKind::Dispersing => self.since,
            FateKind::Growing => self.since + Self::ticks_of_growth(self.period) + self.period,
            _ => self.since + self.period,
        }
    }

    /// The cycle of a world that comes round where it was.
    pub fn cycle(&self) -> Option<Cycle> {
        (!self.kind.is_plane_only()).then_some(Cycle { since: self.since, period: self.period })
    }

    pub fn velocity(&self) -> Velocity {
        Velocity::new(self.shift, self.period)
    }
}
