//! Images made from pixels.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use crate::life::{self, Cell, Grid, Size};

/// Red, green and blue in sRGB, and alpha.
pub type Pixel = [u8; 4];

/// `pixels` go row by row.
pub fn image_of(size: UVec2, pixels: Vec<Pixel>) -> Image {
    let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    Image::new(
        extent,
        TextureDimension::D2,
        pixels.into_flattened(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

/// One that is blended between its pixels when it is stretched.
pub fn smooth_image(size: UVec2, pixels: Vec<Pixel>) -> Image {
    Image { sampler: ImageSampler::linear(), ..image_of(size, pixels) }
}

pub fn replace_image(images: &mut Assets<Image>, handle: &Handle<Image>, image: Image) {
    // This fails only for a handle that has been dropped.
    let _ = images.insert(handle, image);
}

/// The cells of `place` for a thumbnail; or if they are too many to make out, the squares that hold any.
pub fn sketch(world: &Grid, place: life::Rect) -> Vec<Cell> {
    const MOST_ACROSS: u64 = 512;
    let Some(live) = world.live_box().map(|live| live.intersect(place)) else { return Vec::new() };
    let across = live.size().longer_side() as u64;
    if across <= MOST_ACROSS {
        return world.live_cells(live).collect();
    }
    let side = (4 * across / MOST_ACROSS).next_power_of_two() as i64;
    let squares = live.in_squares(side);
    let counts = world.densities(squares, side);
    let places = squares.cells();
    places.zip(counts).filter_map(|(place, count)| (count > 0).then_some(place)).collect()
}

/// White cells on nothing, as large as fits, for an `ImageNode` to tint.
pub fn thumbnail(cells: &[Cell], size: UVec2) -> Image {
    framed_thumbnail(cells, life::Rect::around(cells.iter().copied()).unwrap_or_default(), size)
}

/// The same, with all of `frame` in the picture.
pub fn framed_thumbnail(cells: &[Cell], frame: life::Rect, size: UVec2) -> Image {
    let size = size.max(UVec2::ONE);
    let mut pixels = vec![[255, 255, 255, 0]; size.element_product() as usize];
    let canvas = Size::new(size.y.into(), size.x.into());
    let span = frame.size();
    let pitch = (canvas.rows as f64 / (span.rows + 2).max(6) as f64)
        .min(canvas.cols as f64 / (span.cols + 2) as f64);
    let pitch = if pitch >= 1.0 { pitch.floor() } else { pitch };
    let scaled =
        |cell: Cell| Cell::new((cell.row as f64 * pitch) as i64, (cell.col as f64 * pitch) as i64);
    let extent = scaled(Cell::new(span.rows, span.cols));
    let corner = canvas.middle() - Size::new(extent.row, extent.col).middle();
    let side = if pitch >= 3.0 { pitch as i64 - 1 } else { pitch.max(1.0) as i64 };
    for &cell in cells {
        let square = Size::new(side, side).at(corner + scaled(cell - frame.corner()));
        let square = square.intersect(canvas.rect());
        for (y, x) in square.rows().flat_map(|y| square.cols().map(move |x| (y, x))) {
            pixels[(y * canvas.cols + x) as usize] = [255; 4];
        }
    }
    image_of(size, pixels)
}
