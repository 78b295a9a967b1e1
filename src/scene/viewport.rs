//! The camera: which cells are on show, and at which pixels.

use bevy::{math::DVec2, prelude::*};

use crate::life::{self, Cell, Size};

/// Pixels to a cell at the closest zoom, unless the whole world fits with larger cells.
const LARGEST_PITCH: f64 = 160.0;

/// What the user or the film wants to see.
#[derive(Resource, Default, Clone, Copy, PartialEq)]
pub struct Framing {
    /// The part of the world to treat as all of it.
    crop: Option<life::Rect>,
    /// Pixels to a cell before rounding, and the point of the world in the middle. `None` fits.
    zoom: Option<(f64, DVec2)>,
}

/// A framing worked out for a stage.
#[derive(Resource, Default, Clone, Copy, PartialEq)]
pub struct Viewport {
    /// The pixels that show cells.
    pub board: Rect,
    /// Pixels from one cell to the next: a whole number, if 2 or more.
    pub pitch: f64,
    /// The pixel at the world's top left, however far off the canvas.
    pub origin: DVec2,
    pub visible: life::Rect,
    stage: Rect,
    fitting_pitch: f64,
}

fn crisp(pitch: f64) -> f64 {
    if pitch >= 2.0 { pitch.floor() } else { pitch }
}

fn point(cell: Cell) -> DVec2 {
    DVec2::new(cell.col as f64, cell.row as f64)
}

fn cell_holding(point: DVec2) -> Cell {
    Cell::new(point.y.floor() as i64, point.x.floor() as i64)
}

impl Viewport {
    pub(super) fn new(stage: Rect, framing: &Framing, world: Size) -> Self {
        let region = framing.crop.unwrap_or(world.rect());
        let (first, last) = (point(region.corner()), point(Cell::new(region.bottom, region.right)));
        let room = stage.size().as_dvec2();
        let fitting_pitch = crisp((room / (last - first)).min_element());
        let (pitch, middle) = framing.zoom.map_or((fitting_pitch, first), |(pitch, middle)| {
            (crisp(pitch).max(fitting_pitch), middle)
        });

        // The board is as large as the world or the stage allows, and never shows beyond the world.
        let size = ((last - first) * pitch).round().min(room).max(DVec2::ONE);
        let corner = (stage.center().as_dvec2() - size / 2.0).floor();
        let scroll =
            (middle * pitch - size / 2.0).min(last * pitch - size).max(first * pitch).round();
        let (top_left, bottom_right) =
            (cell_holding(scroll / pitch), cell_holding((scroll + size - 1e-6) / pitch));
        Self {
            board: Rect::from_corners(corner.as_vec2(), (corner + size).as_vec2()),
            pitch,
            origin: corner - scroll,
            visible: life::Rect::new(
                top_left.row..bottom_right.row + 1,
                top_left.col..bottom_right.col + 1,
            )
            .intersect(world.rect()),
            stage,
            fitting_pitch,
        }
    }

    pub fn reframed(&self, framing: &Framing, world: Size) -> Self {
        Self::new(self.stage, framing, world)
    }

    /// The cell under a pixel, which may lie outside the world.
    pub fn cell_at(&self, pixel: Vec2) -> Cell {
        cell_holding(self.point_at(pixel))
    }

    pub fn pixels_of(&self, cells: life::Rect) -> Rect {
        let pixel = |cell| (self.origin + point(cell) * self.pitch).as_vec2();
        Rect::from_corners(pixel(cells.corner()), pixel(Cell::new(cells.bottom, cells.right)))
    }

    fn point_at(&self, pixel: Vec2) -> DVec2 {
        (pixel.as_dvec2() - self.origin) / self.pitch
    }
}

impl Framing {
    pub fn cropped(crop: life::Rect) -> Self {
        Self { crop: Some(crop), zoom: None }
    }

    /// Zooms by `factor`, keeping the point under `pixel` where it is.
    pub fn zoom(&mut self, viewport: &Viewport, pixel: Vec2, factor: f64) {
        let wanted =
            (self.zoom.map_or(viewport.pitch, |(pitch, _)| pitch) * factor).min(LARGEST_PITCH);
        let middle =
            viewport.point_at(pixel) + (viewport.board.center() - pixel).as_dvec2() / crisp(wanted);
        self.zoom = (wanted > viewport.fitting_pitch).then_some((wanted, middle));
    }

    /// Drags the world along by so many pixels.
    pub fn pan(&mut self, viewport: &Viewport, by: Vec2) {
        if let Some((_, middle)) = &mut self.zoom {
            *middle = viewport.point_at(viewport.board.center() - by);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_and_panning_stops_at_the_edge() {
        let (stage, world) = (Rect::new(20.0, 60.0, 620.0, 660.0), Size::new(65_536, 65_536));
        let mut framing = Framing::default();
        let pointer = Vec2::new(200.5, 400.5);
        for _ in 0..30 {
            let before = Viewport::new(stage, &framing, world);
            framing.zoom(&before, pointer, 1.5);
            let after = Viewport::new(stage, &framing, world);
            assert!(
                (after.point_at(pointer) - before.point_at(pointer)).abs().max_element()
                    * after.pitch
                    <= 1.0
            );
        }
        framing.pan(&Viewport::new(stage, &framing, world), Vec2::splat(-1e8));
        assert_eq!(
            Viewport::new(stage, &framing, world).cell_at(stage.max - 0.5),
            Cell::new(65_535, 65_535)
        );
    }
}
