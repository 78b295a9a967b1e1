//! Marks laid over the cells, and cut off at the board's edge.

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*};

use super::{
    images::{image_of, smooth_image},
    sprites::{Spacing, placed},
    viewport::{Viewport, corners, depth_in_hexagon},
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
    /// A cross-section of a line, which fades at both sides.
    stroke: Local<'s, Option<Handle<Image>>>,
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

    pub fn fill_cells(&mut self, cells: life::Rect, colour: Srgba) {
        let (shown, pitch) = (cells.intersect(self.viewport.visible), self.viewport.view.pitch);
        // Rows of hexagons do not line up, so they are filled in bands of a few pixels.
        let band = if self.viewport.is_hexagonal { (3.0 / pitch).ceil() as i64 } else { i64::MAX };
        let mut rest = shown;
        while !rest.is_empty() {
            let bottom = rest.top + band.min(rest.size().rows);
            self.fill(self.viewport.pixels_of(life::Rect { bottom, ..rest }), colour);
            rest.top = bottom;
        }
    }

    /// A line at any angle, which may leave the board.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Srgba) {
        let image = self.stroke.get_or_insert_with(|| {
            let pixels = [0, 255, 255, 0].map(|alpha| [255, 255, 255, alpha]);
            self.images.add(smooth_image(UVec2::new(1, 4), pixels.into()))
        });
        let custom_size = Some(Vec2::new(from.distance(to) + 0.5 * width, 2.0 * width));
        let sprite =
            Sprite { image: image.clone(), color: colour.into(), custom_size, ..default() };
        *self.depth += 0.001;
        let place = placed(Rect::from_corners(from, to), *self.depth);
        let turned = place.with_rotation(Quat::from_rotation_z(-(to - from).to_angle()));
        self.commands.spawn((C::default(), sprite, turned));
    }

    /// Around one hexagon, or the slanted box of several.
    fn outline_hexagons(&mut self, cells: life::Rect, width: f32, colour: Srgba) {
        let (viewport, (first, last)) = (*self.viewport, corners(cells));
        let points = if cells.size().area() == 1 {
            let thirds = [(-1, -2), (1, -1), (2, 1), (1, 2), (-1, 1), (-2, -1)];
            thirds.map(|(x, y)| first + 0.5 + DVec2::new(x.into(), y.into()) / 3.0).to_vec()
        } else {
            vec![first, DVec2::new(last.x, first.y), last, DVec2::new(first.x, last.y)]
        };
        let (near, far) =
            (viewport.board.min.as_dvec2() - 1.0, viewport.board.max.as_dvec2() + 1.0);
        for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
            let [from, to] = [*from, *to].map(|point| viewport.pixel_at(point));
            // The shares of the way at which it comes onto the board, and leaves it.
            let (one, other) = ((near - from) / (to - from), (far - from) / (to - from));
            let (start, end) =
                (one.min(other).max_element().max(0.0), one.max(other).min_element().min(1.0));
            if start < end {
                self.line(
                    from.lerp(to, start).as_vec2(),
                    from.lerp(to, end).as_vec2(),
                    width.max(1.5),
                    colour,
                );
            }
        }
    }

    /// The line runs just inside the cells, and over the grid lines below and to the right.
    pub fn outline(&mut self, cells: life::Rect, width: f32, colour: Srgba) {
        let (pixels, board) = (self.viewport.pixels_of(cells), self.viewport.board);
        if pixels.intersect(board).is_empty() {
            return;
        } else if self.viewport.is_hexagonal {
            return self.outline_hexagons(cells, width, colour);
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
    let pixels = viewport.pixels_with_tips(cells.intersect(viewport.visible));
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

    if viewport.is_hexagonal {
        let pixel = |x: u32, y: u32| {
            let at = area.min + UVec2::new(x, y).as_vec2() + 0.5;
            let (cell, first) = (viewport.cell_at(at), squares.corner());
            let one = life::Size::new(1, 1).at(cell);
            let square = one.moved(Cell::default() - by).in_squares(side).corner() - first;
            let way = (at - viewport.pixels_of(one).center()).as_dvec2() / pitch;
            let is_lit = shown.contains(cell)
                && counts[(square.row * squares.size().cols + square.col) as usize] > 0
                && (before == 0.0 || depth_in_hexagon(way) * pitch >= (before + after) / 2.0);
            [255, 255, 255, 255 * u8::from(is_lit)]
        };
        let size = area.size().as_uvec2();
        let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| pixel(x, y)));
        return Some((image_of(size, pixels.collect()), area));
    }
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
