//! The camera on a game's tower: it tilts up from the flat board, and keeps the tower fitted as it grows.

use bevy::prelude::*;

use super::{
    Tower,
    lens::{Angles, Disc, Lens},
    stack::Stack,
};
use crate::{
    life::{self, Cell},
    scene::viewport::{Viewport, corners},
};

/// Seconds: to tilt all the way, and for the fit and a zoom to go most of theirs.
const TILTING: f32 = 0.9;
const GENTLY: f32 = 0.25;
const QUICKLY: f32 = 0.06;
const TILTS: [f32; 2] = [0.0, 90.0];
const ZOOMS: [f32; 2] = [0.5, 40.0];
/// Walls are fitted too unless they are this many times as long as the tower is large.
const FAR_WALLS: f32 = 3.0;
const LEAST_TOWER: f32 = 24.0;

pub struct Rig {
    pub angles: Angles,
    /// From 0, flat, to 1.
    raised: f32,
    /// What the user has done to the fitted picture: a shift in pixels, after a scale as `z`. The
    /// second follows the first.
    zoom: [Vec3; 2],
    /// As it has eased so far, and the middle and the top that its points are measured from.
    fitted: Option<(Lens, Cell, u64)>,
    pub is_moving: bool,
}

impl Default for Rig {
    fn default() -> Self {
        Self {
            angles: Angles::USUAL,
            raised: 0.0,
            zoom: [Vec3::Z; 2],
            fitted: None,
            is_moving: false,
        }
    }
}

impl Rig {
    pub fn is_flat(&self) -> bool {
        self.raised == 0.0
    }

    /// The near side follows a drag of so many degrees, right and down.
    pub fn orbit(&mut self, by: Vec2) {
        self.angles.orbit = (self.angles.orbit - by.x + 180.0).rem_euclid(360.0) - 180.0;
        self.angles.tilt = (self.angles.tilt - by.y).clamp(TILTS[0], TILTS[1]);
    }

    /// Brings what was at one pixel to the other.
    pub fn zoom(&mut self, from: Vec2, to: Vec2, factor: f32) {
        let old = self.zoom[0];
        let scale = (old.z * factor).clamp(ZOOMS[0], ZOOMS[1]);
        self.zoom[0] = (to + (old.xy() - from) * scale / old.z).extend(scale);
    }

    pub fn fit(&mut self) {
        self.zoom[0] = Vec3::Z;
    }

    /// Moves on by so many seconds, to the tower or back to the flat board.
    pub fn tilt(&mut self, is_wanted: bool, seconds: f32) {
        self.raised =
            (self.raised + if is_wanted { seconds } else { -seconds } / TILTING).clamp(0.0, 1.0);
        self.is_moving = self.raised != f32::from(is_wanted);
    }

    /// The tower after those seconds. `flat` is the view that it rises from.
    pub fn show(
        &mut self,
        (stack, top): (&Stack, u64),
        border: Option<life::Rect>,
        flat: &Viewport,
        room: Rect,
        seconds: f32,
    ) -> Tower {
        let middle = stack.part.middle();
        let mut outline = stack.outline(top, 0.0);
        let size = outline
            .iter()
            .map(|disc| 2.0 * disc.radius - disc.middle.z)
            .fold(LEAST_TOWER, f32::max);
        let walls = border.map(|walls| stack.area_of(walls));
        outline.extend(walls.filter(|walls| walls.size().max_element() < FAR_WALLS * size).map(
            |walls| Disc { middle: walls.center().extend(0.0), radius: walls.half_size().length() },
        ));
        let wanted =
            Lens::fitting(&outline, self.angles, room.inflate(-0.03 * room.size().min_element()));

        let share = |time: f32| 1.0 - (-seconds / time).exp();
        let mut fitted = self.fitted.map_or(wanted, |(mut old, old_middle, old_top)| {
            let moved = old_middle - middle;
            let risen = top.wrapping_sub(old_top) as i64 as f32;
            // A tower that has begun to fade stands still in the picture, while its layers sink.
            let is_growing = stack.shown(top).count() as u64 + 1 < stack.depth.unwrap_or_default();
            old.pivot += Vec3::new(
                moved.col as f32,
                moved.row as f32,
                if is_growing { -risen } else { 0.0 },
            );
            let is_lost = old.pivot.distance(wanted.pivot) > wanted.distance;
            Lens { angles: self.angles, ..old }
                .towards(wanted, if is_lost { 1.0 } else { share(GENTLY) })
        });
        self.zoom[1] = self.zoom[1].lerp(self.zoom[0], share(QUICKLY));
        let [aimed, shown] = [(wanted, self.zoom[0]), (fitted, self.zoom[1])].map(zoomed);
        let is_off = |point: Vec3| aimed.pixel_at(point).distance(shown.pixel_at(point)) > 0.5;
        if is_off(wanted.pivot) || is_off(wanted.pivot + Vec3::splat(wanted.distance / 4.0)) {
            self.is_moving = true;
        } else {
            (fitted, self.zoom[1]) = (wanted, self.zoom[0]);
        }
        self.fitted = Some((fitted, middle, top));

        let lens = zoomed((fitted, self.zoom[1]));
        let pivot =
            (flat.view.centre - corners(life::Size::new(1, 1).at(middle)).0).as_vec2().extend(0.0);
        let (anchor, pitch) = (flat.board.center(), flat.view.pitch as f32);
        let share = EaseFunction::SmoothStep.sample_clamped(self.raised);
        let lens = Lens { angles: default(), pivot, anchor, pitch, ..lens }.towards(lens, share);
        Tower { stack: stack.clone(), top, lens, room, share, border, lit: None }
    }
}

fn zoomed((lens, zoom): (Lens, Vec3)) -> Lens {
    Lens { anchor: zoom.xy() + zoom.z * lens.anchor, pitch: zoom.z * lens.pitch, ..lens }
}
