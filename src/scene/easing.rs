//! The moment that a picture shows, between one tick and the next.

use std::time::Duration;

use bevy::prelude::*;

use super::{palette::OLD, theme::Theme};
use crate::game::Speed;

/// The moment that the picture shows. Whoever owns the clock sets it.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Easing {
    /// How far the last tick's births and deaths have got, from 0 to 1.
    pub progress: f32,
}

impl Default for Easing {
    fn default() -> Self {
        Self { progress: 1.0 }
    }
}

impl Easing {
    /// Ticks after which a cell's look no longer depends on its past.
    pub const MEMORY: u64 = OLD as u64 + 1;

    pub fn is_over(&self) -> bool {
        self.progress >= 1.0
    }

    /// About 100 ms, and less when ticks follow faster.
    pub fn length(speed: Speed) -> Duration {
        match speed {
            Speed::Hertz(hertz) if hertz <= 20.0 => Duration::from_secs_f64((0.6 / hertz).min(0.1)),
            Speed::Hertz(_) | Speed::Max => Duration::ZERO,
        }
    }

    /// How many ticks before the last one a picture depends on, in this theme.
    pub fn ticks_needed(theme: &Theme) -> u64 {
        if theme.has_memory() { Self::MEMORY } else { 1 }
    }

    /// The share in the picture of the last tick. The rest is of the one before.
    pub(super) fn share(&self) -> f32 {
        EaseFunction::QuadraticOut.sample_clamped(self.progress)
    }
}
