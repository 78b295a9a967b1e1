//! A name that points at a place in the world, or follows a ship.

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use super::keys::{Moment, faded_in};

/// The field names are the keys of its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Label {
    pub text: String,
    /// The second at which it appears, and how long it stays.
    pub at: f64,
    pub seconds: f64,
    /// The row and column that it rings at `tick`, and the ring's radius in cells.
    pub centre: [f64; 2],
    pub radius: f64,
    #[serde(default)]
    pub tick: u64,
    /// The rows and columns that it moves in a tick.
    #[serde(default)]
    pub velocity: [f64; 2],
}

impl Label {
    pub fn opacity(&self, second: f64) -> f32 {
        faded_in((second - self.at).min(self.at + self.seconds - second))
    }

    /// The column and row that it rings. It glides from tick to tick, as a camera does.
    pub fn place(&self, moment: Moment) -> DVec2 {
        let ticks = moment.tick.wrapping_sub(self.tick) as i64 as f64 + moment.part - 0.5;
        let [centre, velocity] =
            [self.centre, self.velocity].map(|[row, col]| DVec2::new(col, row));
        centre + velocity * ticks
    }
}
