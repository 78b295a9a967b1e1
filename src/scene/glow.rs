//! The light that cells shed around them, in a theme that has a glow.

use bevy::{prelude::*, render::render_resource::TextureFormat};

use super::{easing::Easing, images::smooth_image, shades::Shades, theme::Theme};
use crate::life;

/// The spread of the light, in cells; from afar it keeps a spread in pixels instead.
const SPREAD: f64 = 0.8;
const LEAST_SPREAD_IN_PIXELS: f64 = 7.0;
/// Texels wider than this many pixels would show, so close up a cell gets several, up to the most.
const WIDEST_TEXEL: f64 = 10.0;
const MOST_TEXELS_TO_A_CELL: usize = 8;

pub struct Glow {
    /// What the image covers, in squares of `side` cells.
    pub squares: life::Rect,
    pub side: i64,
    /// The square root of the light, which leaves dim light enough levels in a byte.
    pub image: Image,
}

impl Glow {
    pub fn of(shades: &Shades, theme: &Theme, easing: &Easing, pitch: f64) -> Self {
        let spread = SPREAD.hypot(LEAST_SPREAD_IN_PIXELS / pitch) / shades.side as f64;
        // The light is blurred on a coarser grid, so its cost does not grow with the spread.
        let shift = (spread / 1.2).log2().floor().max(0.0) as u32;
        let along =
            |range: std::ops::Range<i64>| range.start >> shift..((range.end - 1) >> shift) + 1;
        let squares = life::Rect::new(along(shades.squares.rows()), along(shades.squares.cols()));
        let fineness = ((pitch / WIDEST_TEXEL).ceil() as usize).clamp(1, MOST_TEXELS_TO_A_CELL);
        let size = squares.size();
        let (width, height) = (size.cols as usize * fineness, size.rows as usize * fineness);

        let mut light = vec![Vec3A::ZERO; width * height];
        let (board, tint) = (theme.board.to_vec3(), Vec3A::from(theme.usual_cell().to_vec3()));
        // Close up, a glow as strong as from afar would be a fog over the whole picture.
        let strength = theme.glow * (0.35 + 0.65 / (1.0 + pitch as f32 / 20.0));
        let share = strength / (1 << (2 * shift)) as f32;
        for (index, look) in shades.looks(theme, easing) {
            let cell = shades.cell(index);
            let (row, col) =
                ((cell.row >> shift) - squares.top, (cell.col >> shift) - squares.left);
            let brightness = Vec3A::from(look.colour.to_vec3() - board).max(Vec3A::ZERO);
            // White would glow grey, so the white in a colour sheds the theme's own.
            let colour = brightness - brightness.min_element() * (1.0 - tint * tint);
            let first = (row as usize * width + col as usize) * fineness;
            for line in light[first..].chunks_mut(width).take(fineness) {
                line[..fineness].iter_mut().for_each(|texel| *texel += colour * colour * share);
            }
        }
        // A cell's own width spreads it a little more, as does the blending of texels.
        let variance = (spread / f64::from(1 << shift)).powi(2) - 1.0 / 12.0;
        let kernel = gaussian((variance * fineness.pow(2) as f64 - 1.0 / 6.0).sqrt() as f32);
        let light =
            blur_and_transpose(&blur_and_transpose(&light, width, &kernel), height, &kernel);

        // `to_u8_array` would call the C library to round each channel.
        let root =
            |light: Vec3A| light.extend(1.0).to_array().map(|it| (it.sqrt() * 255.0 + 0.5) as u8);
        let size = UVec2::new(width as u32, height as u32);
        let mut image = smooth_image(size, light.into_iter().map(root).collect());
        image.texture_descriptor.format = TextureFormat::Rgba8Unorm;

        Self { squares, side: shades.side << shift, image }
    }
}

fn gaussian(deviation: f32) -> Vec<f32> {
    let reach = (3.5 * deviation).ceil() as i32;
    let weights = (-reach..=reach).map(|offset| (-0.5 * (offset as f32 / deviation).powi(2)).exp());
    let total: f32 = weights.clone().sum();
    weights.map(|weight| weight / total).collect()
}

/// Blurs along the rows, and returns them as columns.
fn blur_and_transpose(light: &[Vec3A], width: usize, kernel: &[f32]) -> Vec<Vec3A> {
    let (height, reach) = (light.len() / width, kernel.len() / 2);
    let mut columns = vec![Vec3A::ZERO; light.len()];
    let mut spread = vec![Vec3A::ZERO; width + 2 * reach];
    for (y, row) in light.chunks_exact(width).enumerate() {
        spread.fill(Vec3A::ZERO);
        for (x, &source) in row.iter().enumerate().filter(|&(_, &source)| source != Vec3A::ZERO) {
            spread[x..].iter_mut().zip(kernel).for_each(|(sum, &weight)| *sum += source * weight);
        }
        for (x, &sum) in spread[reach..][..width].iter().enumerate() {
            columns[x * height + y] = sum;
        }
    }
    columns
}
