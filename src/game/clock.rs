//! When ticks happen: the speed, the fixed step, and how much of a frame they may take.

use std::{
    fmt,
    str::FromStr,
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{Playback, Settings, flow::Game};

/// Above this many fixed steps a second, each step makes several ticks.
const MOST_STEPS: f64 = 120.0;
/// The time for ticks in one frame.
const FRAME_BUDGET: Duration = Duration::from_millis(14);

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
    fn step(self, pace: Pace) -> Option<(u64, Duration)> {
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

/// When this frame began making ticks.
#[derive(Resource, Default)]
pub(super) struct FrameWork(Option<Instant>);

impl FrameWork {
    /// Whether more ticks may be made in this frame. The first always may.
    pub fn has_time(&mut self, pace: Pace) -> bool {
        let Some(began) = self.0 else {
            self.0 = Some(Instant::now());
            return true;
        };
        match pace {
            Pace::Responsive => began.elapsed() < FRAME_BUDGET,
            Pace::EveryTick => false,
            Pace::Exact => true,
        }
    }
}

pub(super) fn step(mut game: Game) {
    if let Some((ticks, _)) = game.speed.step(game.settings.pace) {
        game.play(ticks);
    }
}

pub(super) fn use_rest_of_frame(mut game: Game, playback: Option<Res<State<Playback>>>) {
    game.continue_replay();
    // A set that began in this very frame waits, so that its first world gets shown.
    if *game.speed == Speed::Max && playback.is_some() {
        game.play(if game.settings.pace == Pace::EveryTick { 1 } else { u64::MAX });
    }
    game.work.0 = None;
}

pub(super) fn set_timestep(
    speed: Res<Speed>,
    settings: Res<Settings>,
    playback: Option<Res<State<Playback>>>,
    mut fixed: ResMut<Time<Fixed>>,
    mut clock: ResMut<Time<Virtual>>,
) {
    // The time spent waiting, or at another speed, must not be owed as ticks.
    if speed.is_changed() || playback.is_some_and(|playback| playback.is_changed()) {
        fixed.discard_overstep(Duration::MAX);
    }
    if let Some((_, length)) = speed.step(settings.pace).filter(|_| speed.is_changed()) {
        fixed.set_timestep(length);
        clock.set_max_delta(2 * length.max(Duration::from_millis(250)));
    }
}

/// How long a view may sleep while the game is playing.
pub fn time_to_next_step(speed: Speed, fixed: &Time<Fixed>, real: &Time<Real>) -> Duration {
    let since_frame_began = real.last_update().map_or(Duration::ZERO, |began| began.elapsed());
    match speed {
        Speed::Hertz(_) => fixed.timestep().saturating_sub(fixed.overstep() + since_frame_began),
        Speed::Max => Duration::ZERO,
    }
}
