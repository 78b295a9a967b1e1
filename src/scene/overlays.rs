//! Marks laid over the cells, and cut off at the board's edge.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    images::image_of,
    sprites::{Spacing, placed},
    viewport::Viewport,
};
use crate::life::{self, Cell, Grid};

/// One feature's marks, which have its component `C`. Each lies over those made before it.
#[derive(SystemParam)]
pub struct Overlays<'w, 's, C: Component + Default> {
    marks: Query<'w, 's, Entity, With<C>>,
    viewport: Res<'w, Viewport>,
    images: ResMut<'w, Assets<Image>>,
    commands: Commands<'w, 's>,
    depth: Local<'s, f32>,
}

impl<C: Component + Default> Overlays<'_, '_, C> {
    pub fn clear(&mut self) {
        self.clear_at(3.0);
    }

    /// The next marks lie under those of other features.
    pub fn clear_beneath(&mut self) {
        self.clear_at(2.0);
    }

    fn clear_at(&mut self, depth: f32) {
        self.marks.iter().for_each(|mark| self.commands.entity(mark).despawn());
        *self.depth = depth;
    }

    pub fn fill(&mut self, pixels: Rect, colour: Srgba) {
        let shown = pixels.intersect(self.viewport.board);
        self.spawn(Sprite::from_color(colour, shown.size()), shown);
    }

    /// The line runs just inside `pixels`, and over the grid lines below and to the right.
    pub fn outline(&mut self, pixels: Rect, width: f32, colour: Srgba) {
        let board = self.viewport.board;
        if pixels.intersect(board).is_empty() {
            return;
        }
        let is_near_side = pixels.max.cmple(board.max + 0.5);
        let max = pixels.max + Spacing::of(&self.viewport).line;
        let (min, max) = (pixels.min, Vec2::select(is_near_side, max.min(board.max), max));
        for side in [
            Rect::new(min.x, min.y, max.x, min.y + width),
            Rect::new(min.x, max.y - width, max.x, max.y),
            Rect::new(min.x, min.y + width, min.x + width, max.y - width),
            Rect::new(max.x - width, min.y + width, max.x, max.y - width),
        ] {
            self.fill(side, colour);
        }
    }

    /// An image with a pixel for each of `pixels`, which lie on the board.
    pub fn picture(&mut self, image: Image, pixels: Rect, tint: Srgba) {
        let sprite = Sprite { image: self.images.add(image), color: tint.into(), ..default() };
        self.spawn(sprite, pixels);
    }

    /// For a mark that is part of the UI.
    pub fn keep(&mut self, image: Image) -> Handle<Image> {
        self.images.add(image)
    }

    fn spawn(&mut self, sprite: Sprite, pixels: Rect) {
        if !pixels.is_empty() {
            *self.depth += 0.001;
            self.commands.spawn((C::default(), sprite, placed(pixels, *self.depth)));
        }
    }
}

/// The whole pixels of the board that show any of `cells`.
pub(super) fn area_of(cells: life::Rect, viewport: &Viewport) -> Option<Rect> {
    let pixels = viewport.pixels_of(cells.intersect(viewport.visible));
    let area = Rect { min: pixels.min.floor(), max: pixels.max.ceil() }.intersect(viewport.board);
    Some(area).filter(|area| !area.is_empty())
}

/// Cells that are not the world's, moved `by` so much and cut to `within`: white on nothing, and the
/// pixels they cover. The cost goes by those pixels, however many cells there are.
pub fn silhouette(
    cells: &Grid,
    by: Cell,
    within: life::Rect,
    viewport: &Viewport,
) -> Option<(Image, Rect)> {
    let shown = Some(within.intersect(viewport.visible)).filter(|shown| !shown.is_empty())?;
    let (area, side) = (area_of(shown, viewport)?, viewport.square_side());
    let squares = shown.moved(Cell::default() - by).in_squares(side);
    let counts = cells.densities(squares, side);
    let (spacing, pitch) = (Spacing::of(viewport), viewport.view.pitch);
    let (before, after) = (f64::from(spacing.line + spacing.gap), f64::from(spacing.gap));

    // For each line of pixels, the line of squares that it shows, unless it is in a gap.
    let lines = |axis: usize, by: i64, squares: std::ops::Range<i64>| -> Vec<Option<usize>> {
        let line = |pixel: u32| {
            let place = viewport.point_at(area.min + pixel as f32 + 0.5)[axis];
            let square = (place.floor() as i64 - by).div_euclid(side);
            let depth = (place - place.floor()) * pitch;
            (squares.contains(&square) && depth >= before && depth <= pitch - after)
                .then(|| (square - squares.start) as usize)
        };
        (0..area.size()[axis] as u32).map(line).collect()
    };
    let (cols, rows) = (lines(0, by.col, squares.cols()), lines(1, by.row, squares.rows()));
    let width = squares.size().cols as usize;
    let pixel = |row: Option<usize>, col: Option<usize>| {
        let is_lit = row.zip(col).is_some_and(|(row, col)| counts[row * width + col] > 0);
        [255, 255, 255, 255 * u8::from(is_lit)]
    };
    let pixels = rows.iter().flat_map(|&row| cols.iter().map(move |&col| pixel(row, col)));
    Some((image_of(area.size().as_uvec2(), pixels.collect()), area))
}
