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
    /// The ticks that blend into one picture, from 1 to [`Self::LONGEST_EXPOSURE`].
    pub exposure: f32,
}

impl Default for Easing {
    fn default() -> Self {
        Self { progress: 1.0, exposure: 1.0 }
    }
}

impl Easing {
    /// Ticks after which a cell's look no longer depends on its past.
    pub const MEMORY: u64 = OLD as u64 + 1;
    /// A multiple of 2 and 3, so that the common oscillators blend to a steady picture.
    pub const LONGEST_EXPOSURE: f32 = 6.0;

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
    pub fn ticks_needed(&self, theme: &Theme) -> u64 {
        self.exposure.ceil() as u64 + if theme.has_memory() { OLD.into() } else { 0 }
    }

    /// The share in the picture of the last tick, of the one before, and so on.
    pub(super) fn weights(&self) -> Vec<f32> {
        // An even blend of many ticks needs time to run evenly.
        let eased = EaseFunction::QuadraticOut.sample_clamped(self.progress);
        let newest = f32::lerp(eased, self.progress, (self.exposure - 1.0).min(1.0));
        let earlier = (0..).map(|ticks| (self.exposure - newest - ticks as f32).min(1.0));
        let weights = std::iter::once(newest).chain(earlier.take_while(|&weight| weight > 0.0));
        weights.map(|weight| weight / self.exposure).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ticks_in_a_picture_add_up_to_one() {
        for (progress, exposure) in [(1.0, 1.0), (0.3, 1.0), (0.0, 2.0), (0.7, 3.5), (0.2, 6.0)] {
            let weights = Easing { progress, exposure }.weights();
            assert!((weights.iter().sum::<f32>() - 1.0).abs() < 1e-5, "{weights:?}");
        }
    }
}
