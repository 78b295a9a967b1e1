//! The window sleeps until there is input, so whatever is waiting or moving must ask for its next frame.

use std::time::Duration;

use bevy::prelude::*;

/// Collects, over a frame, how soon the next one is needed.
#[derive(Resource, Default)]
pub struct Wake(pub Option<Duration>);

impl Wake {
    /// From the start of one frame of an animation to the start of the next.
    pub const FRAME: Duration = Duration::from_millis(16);

    /// Counted from the start of this frame.
    pub fn within(&mut self, time: Duration) {
        self.0 = Some(self.0.map_or(time, |soonest| soonest.min(time)));
    }

    pub fn animate(&mut self) {
        self.within(Self::FRAME);
    }

    pub fn at_once(&mut self) {
        self.within(Duration::ZERO);
    }
}
