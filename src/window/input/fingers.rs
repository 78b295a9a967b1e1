//! The fingers that are on the board.

use bevy::{picking::pointer::PointerId, prelude::*};

use crate::window::commands::{CameraCommand, Command};

/// A finger that moves fewer of the screen's own pixels than this has only tapped.
pub const LEAST_DRAG: f32 = 8.0;

#[derive(Component, Default)]
pub struct Fingers {
    /// In physical pixels.
    places: Vec<(PointerId, Vec2)>,
    /// What the first finger's press does. It waits for a drag or a lift, since the finger may
    /// turn out to be half of a pinch.
    pub held_back: Option<Command>,
    pub has_dragged: bool,
}

impl Fingers {
    /// Returns whether another is down already.
    pub fn put_down(&mut self, finger: PointerId, at: Vec2) -> bool {
        self.lift(finger);
        self.places.push((finger, at));
        (self.held_back, self.has_dragged) = (None, false);
        self.places.len() > 1
    }

    pub fn lift(&mut self, finger: PointerId) {
        self.places.retain(|&(other, _)| other != finger);
    }

    /// Moves one, and returns what keeps the same cells under them all.
    pub fn pinch(&mut self, finger: PointerId, to: Vec2) -> CameraCommand {
        let (from, spread_before) = self.middle_and_spread();
        self.places.iter_mut().filter(|(other, _)| *other == finger).for_each(|(_, at)| *at = to);
        let (to, spread) = self.middle_and_spread();
        CameraCommand::Pinch { from, to, factor: (spread / spread_before).into() }
    }

    fn middle_and_spread(&self) -> (Vec2, f32) {
        let places = || self.places.iter().map(|&(_, at)| at);
        let middle = places().sum::<Vec2>() / self.places.len().max(1) as f32;
        (middle, places().map(|at| at.distance(middle)).sum::<f32>().max(1.0))
    }
}
