//! The tower's camera: from its points to pixels, in perspective.

use bevy::{math::Affine3A, prelude::*};

/// A layer's height in cells. A tall tower is pressed down, so that its cubes stay large.
const RISES: [f32; 2] = [0.33, 1.0];
/// How much more slender than its room a tower is left.
const SLENDERNESS: f32 = 1.8;
/// The eye's distance, in lengths of the tower.
const DISTANCE: f32 = 2.0;
/// A seed is not blown up to more than this many cells from its middle to the room's edge.
const LEAST_RADIUS: f32 = 5.0;

/// In degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Angles {
    /// How far the board is turned clockwise.
    pub orbit: f32,
    /// From 0, straight down, to 90, from the side.
    pub tilt: f32,
}

impl Angles {
    pub const USUAL: Self = Self { orbit: 35.0, tilt: 66.0 };
}

/// A level circle round some cubes, at the height of their tops.
#[derive(Clone, Copy)]
pub struct Disc {
    pub middle: Vec3,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub angles: Angles,
    /// The point that it turns about, and its pixel.
    pub pivot: Vec3,
    pub anchor: Vec2,
    /// Pixels to a cell there, and cells from there to the eye.
    pub pitch: f32,
    pub distance: f32,
    pub rise: f32,
}

impl Lens {
    /// The closest view from these angles that shows all of `outline` in `room`.
    pub fn fitting(outline: &[Disc], angles: Angles, room: Rect) -> Self {
        let seed = [Disc { middle: Vec3::ZERO, radius: LEAST_RADIUS }];
        let outline = if outline.is_empty() { &seed } else { outline };
        let (low, high) = outline.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), disc| {
            let reach = Vec3::new(disc.radius, disc.radius, 0.0);
            (low.min(disc.middle - reach - Vec3::Z), high.max(disc.middle + reach))
        });
        let (width, layers) =
            ((high - low).xy().max_element().max(2.0 * LEAST_RADIUS), high.z - low.z);
        let rise =
            (SLENDERNESS * width / layers * room.height() / room.width()).clamp(RISES[0], RISES[1]);
        let distance = DISTANCE * width.hypot(rise * layers);
        let unit = Self {
            angles,
            pivot: low.midpoint(high),
            anchor: Vec2::ZERO,
            pitch: 1.0,
            distance,
            rise,
        };

        let (view, (sin, cos)) = (unit.view(), angles.tilt.to_radians().sin_cos());
        let seen = outline.iter().fold(Rect::EMPTY, |seen, disc| {
            let middle = view.transform_point3(disc.middle);
            let reach = disc.radius * Vec3::new(1.0, cos, 0.0);
            // Its near edge looks larger than its far one.
            let [far, near] =
                [-1.0, 1.0].map(|way| 1.0 - (middle.z + way * disc.radius * sin) / distance);
            let ends = [(middle - reach).xy(), (middle + reach).xy() + Vec2::Y * rise * sin];
            let width = far.midpoint(near);
            seen.union_point(ends[0] / Vec2::new(width, far))
                .union_point(ends[1] / Vec2::new(width, near))
        });
        let least = room.size().min_element() / (2.0 * LEAST_RADIUS);
        let pitch = (room.size() / seen.size()).min_element().min(least);
        Self { pitch, anchor: room.center() - pitch * seen.center(), ..unit }
    }

    /// Part of the way to another.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let scale = |from: f32, to: f32| from * (to / from).powf(share);
        let (from, to) = (self.angles, other.angles);
        Self {
            angles: Angles {
                orbit: from.orbit.lerp(to.orbit, share),
                tilt: from.tilt.lerp(to.tilt, share),
            },
            pivot: self.pivot.lerp(other.pivot, share),
            anchor: self.anchor.lerp(other.anchor, share),
            pitch: scale(self.pitch, other.pitch),
            distance: scale(self.distance, other.distance),
            rise: self.rise.lerp(other.rise, share),
        }
    }

    /// From the tower's axes to right, down and towards the eye.
    pub fn turn(self) -> Mat3 {
        let Angles { orbit, tilt } = self.angles;
        Mat3::from_rotation_x(tilt.to_radians()) * Mat3::from_rotation_z(orbit.to_radians())
    }

    fn view(self) -> Affine3A {
        Affine3A::from_mat3(self.turn() * Mat3::from_diagonal(Vec3::new(1.0, 1.0, self.rise)))
            * Affine3A::from_translation(-self.pivot)
    }

    pub fn pixel_at(self, point: Vec3) -> Vec2 {
        let seen = self.view().transform_point3(point);
        self.anchor + self.pitch * seen.xy() / (1.0 - seen.z / self.distance)
    }

    pub fn eye(self) -> Vec3 {
        self.view().inverse().transform_point3(Vec3::Z * self.distance)
    }

    /// The one that is as far away as the pivot.
    pub fn point_under(self, pixel: Vec2) -> Vec3 {
        self.view().inverse().transform_point3(((pixel - self.anchor) / self.pitch).extend(0.0))
    }

    /// To clip space on a canvas of this size. `w` is 1 at the pivot, and depth is Bevy's, from far to near.
    pub fn matrix(self, canvas: Vec2) -> Mat4 {
        const NEAREST: f32 = 0.05;
        let scale = Vec2::new(2.0, -2.0) / canvas;
        let (pitch, anchor) = (self.pitch * scale, self.anchor * scale + Vec2::new(-1.0, 1.0));
        let towards = Vec4::from((anchor, 0.0, 1.0)) / -self.distance;
        Mat4::from_cols(
            Vec4::X * pitch.x,
            Vec4::Y * pitch.y,
            towards,
            Vec4::from((anchor, NEAREST, 1.0)),
        ) * Mat4::from(self.view())
    }
}
