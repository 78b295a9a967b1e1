//! A cell's mark: a shape for what becomes of it, with its count inside. What is filled is alive.

use ab_glyph::{Font, PxScale, VariableFont};
use bevy::prelude::*;

use crate::{
    life::explain::Fortune,
    scene::{images::Pixel, style::font, theme::Theme},
};

/// The colour of a fortune. The shapes say the same, so these need no place in a theme.
pub fn colour(fortune: Fortune, theme: &Theme) -> Srgba {
    let [on_dark, on_light] = match fortune {
        Fortune::Survives => [0x5eead4, 0x0b6b5c],
        Fortune::Born | Fortune::Changes => [0xffd966, 0x8a5300],
        Fortune::TooFew => [0x93b8ff, 0x1d4ed8],
        Fortune::TooMany => [0xff8a92, 0xc2182b],
        Fortune::Unsuited => [0xdcaeff, 0x7e22ce],
        Fortune::StaysDead | Fortune::Dying => return theme.muted,
    };
    let [_, red, green, blue] =
        u32::to_be_bytes(if theme.board.luminance() < 0.3 { on_dark } else { on_light });
    Srgba::rgb_u8(red, green, blue)
}

/// A square of `side` pixels, row by row, on `ground`.
pub fn paint(
    fortune: Fortune,
    count: Option<u8>,
    side: usize,
    ground: Srgba,
    theme: &Theme,
) -> Vec<Pixel> {
    let (ink, half) = (colour(fortune, theme), side as f32 / 2.0);
    let mut pixels: Vec<_> = (0..side * side)
        .map(|index| {
            let point =
                (Vec2::new((index % side) as f32, (index / side) as f32) + 0.5) / half - 1.0;
            ground.mix(&ink, (depth(fortune, point) * half + 0.5).clamp(0.0, 1.0))
        })
        .collect();
    // The figure's height and the drop of its middle, as shares of the side, and its colour.
    let (height, drop, ink) = match fortune {
        Fortune::Survives => (0.56, 0.0, ground),
        Fortune::Born => (0.48, 0.0, ink),
        Fortune::TooFew => (0.44, -0.13, ground),
        Fortune::TooMany => (0.44, 0.13, ground),
        Fortune::Unsuited => (0.44, 0.0, ground),
        Fortune::StaysDead => (0.36, 0.0, ground.mix(&ink, 0.8)),
        Fortune::Dying | Fortune::Changes => (0.0, 0.0, ink),
    };
    if let Some(count) = count.filter(|_| height > 0.0) {
        let middle = Vec2::new(half, half + drop * side as f32);
        write_figure(count, height * side as f32, middle, |x, y, coverage| {
            if x < side && y < side {
                pixels[y * side + x] = pixels[y * side + x].mix(&ink, coverage.min(1.0));
            }
        });
    }
    pixels.into_iter().map(|colour| colour.to_u8_array()).collect()
}

/// A dot of the colour that a cell is about to have, ringed so that it shows on any other.
pub fn dot(colour: Srgba, side: usize, theme: &Theme) -> Vec<Pixel> {
    let half = side as f32 / 2.0;
    let pixel = |index: usize| {
        let point = (Vec2::new((index % side) as f32, (index / side) as f32) + 0.5) / half - 1.0;
        let inside = |margin: f32| (depth(Fortune::Changes, point) * half + margin).clamp(0.0, 1.0);
        theme.board.mix(&colour, inside(0.5)).with_alpha(inside(2.0)).to_u8_array()
    };
    (0..side * side).map(pixel).collect()
}

/// How far inside its shape a point is. The cell reaches from -1 to 1, and y points down.
fn depth(fortune: Fortune, point: Vec2) -> f32 {
    let square = |half: f32, radius: f32| {
        let beyond = point.abs() - half + radius;
        radius - beyond.max(Vec2::ZERO).length() - beyond.max_element().min(0.0)
    };
    // Its tip is blunt, to leave the figure room.
    let triangle = |point: Vec2| {
        let slope = (0.60 + 0.44 * point.y - point.x.abs()) * 0.915;
        slope.min(0.88 - point.y.abs())
    };
    match fortune {
        Fortune::Survives => square(0.88, 0.24),
        Fortune::Born => 0.085 - (point.length() - 0.82).abs(),
        Fortune::TooMany => triangle(point),
        Fortune::TooFew => triangle(-point),
        Fortune::Unsuited => (1.02 - point.abs().element_sum()) * std::f32::consts::FRAC_1_SQRT_2,
        Fortune::Dying => 0.06 - square(0.42, 0.1).abs(),
        Fortune::Changes => 0.42 - point.length(),
        Fortune::StaysDead => -1.0,
    }
}

/// `cover` is given each pixel's column, row and share of ink.
fn write_figure(figure: u8, height: f32, middle: Vec2, mut cover: impl FnMut(usize, usize, f32)) {
    /// The height of the font's figures, as a share of its line.
    const FIGURE: f32 = 0.6;
    let mut font = font().clone();
    font.set_variation(b"wght", 750.0);
    let glyph = font.glyph_id(char::from(b'0' + figure)).with_scale(PxScale::from(height / FIGURE));
    let Some(outline) = font.outline_glyph(glyph) else { return };
    let bounds = outline.px_bounds();
    let corner = (middle - Vec2::new(bounds.width(), bounds.height()) / 2.0).round().as_uvec2();
    outline.draw(|x, y, share| cover((corner.x + x) as usize, (corner.y + y) as usize, share));
}
