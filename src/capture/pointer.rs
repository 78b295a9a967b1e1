//! The picture of a pointer, with the ring of its click.

use bevy::prelude::*;

use super::{picture::Picture, storyboard::Cursor};

/// In `px` from the arrow's tip: how far the picture reaches, and the arrow's corners.
const REACH: f32 = 34.0;
const ARROW: [[f32; 2]; 7] =
    [[0.0, 0.0], [0.0, 24.0], [5.8, 18.6], [9.9, 28.0], [13.9, 26.2], [9.9, 17.0], [17.4, 17.0]];

/// Returns the picture, and the pixel that its top left goes to. `unit` is the pixels in a `px`.
pub fn paint(cursor: Cursor, unit: f32, ring: Srgba) -> (Picture, IVec2) {
    let (corner, side) = ((cursor.pixel - REACH * unit).floor(), (2.0 * REACH * unit) as u32 + 2);
    let pixel = |index: u32| {
        let place = corner + UVec2::new(index % side, index / side).as_vec2() + 0.5;
        let point = (place - cursor.pixel) / unit;
        let cover = |depth: f32| (depth * unit + 0.5).clamp(0.0, 1.0);
        let ripple = cursor.click.map_or(0.0, |spread| {
            let radius = 9.0 + 20.0 * EaseFunction::QuadraticOut.sample_clamped(spread);
            cover(2.0 - (point.length() - radius).abs()) * (1.0 - spread * spread)
        });
        let depth = depth_in_arrow(point);
        let arrow = cover(depth + 1.6);
        let alpha = arrow + ripple * (1.0 - arrow);
        let colour = ring.mix(&Srgba::gray(0.06 + 0.94 * cover(depth)), arrow / alpha.max(1e-6));
        colour.with_alpha(alpha * cursor.opacity).to_u8_array()
    };
    let pixels = (0..side * side).map(pixel).collect();
    (Picture { size: UVec2::splat(side), pixels }, corner.as_ivec2())
}

/// Negative outside it.
fn depth_in_arrow(point: Vec2) -> f32 {
    let (mut nearest, mut is_inside) = (f32::MAX, false);
    for (index, &corner) in ARROW.iter().enumerate() {
        let [from, to] = [corner, ARROW[(index + 1) % ARROW.len()]].map(Vec2::from);
        let (side, way) = (to - from, point - from);
        nearest = nearest
            .min(way.distance(side * (way.dot(side) / side.length_squared()).clamp(0.0, 1.0)));
        is_inside ^= (from.y > point.y) != (to.y > point.y) && way.x < side.x * way.y / side.y;
    }
    if is_inside { nearest } else { -nearest }
}
