//! The camera: which cells are on show, and at which pixels.

use bevy::{
    math::{DMat2, DVec2},
    prelude::*,
};

use crate::life::{self, Cell, Grid};

/// Where a camera looks. Points of the world are (column, row).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    pub centre: DVec2,
    /// Pixels from one cell to the next.
    pub pitch: f64,
}

impl View {
    /// The closest view that shows all of `cells` in `room` pixels.
    pub fn fitting(cells: life::Rect, room: Vec2) -> Self {
        let (first, last) = corners(cells);
        Self {
            centre: first.midpoint(last),
            pitch: (room.as_dvec2() / (last - first)).min_element(),
        }
    }

    /// A cell of 2 pixels or more is crisp only if it is a whole number of them.
    pub fn crisp(self) -> Self {
        Self { pitch: if self.pitch >= 2.0 { self.pitch.floor() } else { self.pitch }, ..self }
    }
}

/// What the user or the film wants to see.
#[derive(Resource, Default, Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// The world, or on the plane its starting rectangle.
    #[default]
    Whole,
    /// A part of the world, treated as all of it.
    Crop(life::Rect),
    /// A camera at rest, which is rounded to whole pixels.
    Still(View),
    /// A camera on its way, which is not.
    Moving(View),
}

/// The pixels that the board may take.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// The board shrinks to the world, and never shows beyond it.
    Walled(Rect),
    /// For the plane, whose board fills all of these pixels.
    Open(Rect),
    /// For a torus that is shown again and again, to fill all of these pixels.
    Tiled(Rect),
}

impl Stage {
    pub fn pixels(self) -> Rect {
        let (Self::Walled(pixels) | Self::Open(pixels) | Self::Tiled(pixels)) = self;
        pixels
    }
}

impl Default for Stage {
    fn default() -> Self {
        Self::Open(Rect::new(0.0, 0.0, 1.0, 1.0))
    }
}

/// A framing worked out for a stage.
#[derive(Resource, Default, Clone, Copy, PartialEq)]
pub struct Viewport {
    pub stage: Stage,
    /// The pixels that show cells.
    pub board: Rect,
    /// The view as the walls and the rounding have left it.
    pub view: View,
    /// Whether cells are rounded to whole pixels.
    pub is_crisp: bool,
    /// Whether cells are hexagons. Each row then lies half a cell to the left of the one above.
    pub is_hexagonal: bool,
    pub visible: life::Rect,
}

/// The top left and the bottom right of some cells.
pub fn corners(cells: life::Rect) -> (DVec2, DVec2) {
    let point = |row: i64, col: i64| DVec2::new(col as f64, row as f64);
    (point(cells.top, cells.left), point(cells.bottom, cells.right))
}

/// The upright box about the same middle that is wide enough for some cells, which hexagons slant.
pub fn upright(cells: life::Rect, grid: &Grid) -> life::Rect {
    let lean = if grid.rule().is_hexagonal() { (cells.size().rows + 3) / 4 } else { 0 };
    life::Rect { left: cells.left - lean, right: cells.right + lean, ..cells }
}

fn cell_holding(point: DVec2) -> Cell {
    Cell::new(point.y.floor() as i64, point.x.floor() as i64)
}

/// From one row of hexagons to the next, in cells.
const HEXAGON_ROW: f64 = 0.866_025_403_784_438_6;

/// Takes a way in the world to that on the screen, both in cells.
fn lattice(is_hexagonal: bool) -> DMat2 {
    DMat2::from_cols(DVec2::X, if is_hexagonal { DVec2::new(-0.5, HEXAGON_ROW) } else { DVec2::Y })
}

/// How far inside a hexagon a point is, given its way on the screen from the middle. Both are in cells.
pub fn depth_in_hexagon(way: DVec2) -> f64 {
    0.5 - way.x.abs().max(0.5 * way.x.abs() + HEXAGON_ROW * way.y.abs())
}

impl Viewport {
    pub fn new(stage: Stage, framing: &Framing, grid: &Grid) -> Self {
        let pixels = stage.pixels();
        let region = if let Framing::Crop(crop) = framing { *crop } else { grid.size().rect() };
        let is_hexagonal = grid.rule().is_hexagonal();
        let (lattice, (first, last)) = (lattice(is_hexagonal), corners(region));
        // A hexagon's tips reach into the next row.
        let tips = DVec2::Y * if is_hexagonal { 0.4 } else { 0.0 };
        let (middle, span) = (first.midpoint(last), lattice.abs() * (last - first) + tips);
        let fitting =
            View { centre: middle, pitch: (pixels.size().as_dvec2() / span).min_element() }.crisp();
        let (mut view, is_crisp) = match *framing {
            Framing::Whole | Framing::Crop(_) => (fitting, true),
            Framing::Still(view) => (view.crisp(), true),
            Framing::Moving(view) => (view, false),
        };

        let mut size = pixels.size().as_dvec2();
        if let Stage::Walled(_) = stage {
            view.pitch = view.pitch.max(fitting.pitch);
            size = (span * view.pitch).round().min(size).max(DVec2::ONE);
            let play = (span - size / view.pitch) / 2.0;
            let way = (lattice * (view.centre - middle)).min(play).max(-play);
            view.centre = middle + lattice.inverse() * way;
        }
        if is_crisp && view.pitch >= 1.0 {
            // Measured from a cell near the middle, since the plane's far places overflow pixels.
            let near = view.centre.floor();
            let offset = ((view.centre - near) * view.pitch - size / 2.0).round() + size / 2.0;
            view.centre = near + offset / view.pitch;
        }
        let corner = (pixels.center().as_dvec2() - size / 2.0).floor();
        let reach = lattice.inverse() * ((size / 2.0 - 1e-3) / view.pitch + 2.0 * tips);
        let (first, last) = (cell_holding(view.centre - reach), cell_holding(view.centre + reach));
        let is_tiled = matches!(stage, Stage::Tiled(_));
        Self {
            stage,
            board: Rect::from_corners(corner.as_vec2(), (corner + size).as_vec2()),
            view,
            is_crisp,
            is_hexagonal,
            visible: life::Rect::new(first.row..last.row + 1, first.col..last.col + 1)
                .intersect(if is_tiled { life::Rect::PLANE } else { grid.topology().region() }),
        }
    }

    pub fn reframed(&self, framing: &Framing, grid: &Grid) -> Self {
        Self::new(self.stage, framing, grid)
    }

    /// The cells to a side of the squares that are shaded as one: a power of two. A square is never
    /// smaller than a pixel, so none falls between two and a lone glider shows. In motion squares are
    /// blended, and may be a little smaller.
    pub fn square_side(&self) -> i64 {
        let least = if self.is_crisp { 1.0 } else { 0.7 };
        ((least / self.view.pitch).ceil() as u64).next_power_of_two() as i64
    }

    pub fn point_at(&self, pixel: Vec2) -> DVec2 {
        let way = (pixel - self.board.center()).as_dvec2() / self.view.pitch;
        self.view.centre + lattice(self.is_hexagonal).inverse() * way
    }

    /// The cell under a pixel, which may lie outside the world.
    pub fn cell_at(&self, pixel: Vec2) -> Cell {
        let point = self.point_at(pixel);
        if !self.is_hexagonal {
            return cell_holding(point);
        }
        // The nearest middle, in one of the two rows that the point lies between.
        let [upper, lower] = [-0.5, 0.5].map(|down| {
            let row = (point.y + down).floor() + 0.5;
            DVec2::new((point.x + 0.5 * (row - point.y)).floor() + 0.5, row)
        });
        let depth = |middle: DVec2| depth_in_hexagon(lattice(true) * (point - middle));
        cell_holding(if depth(upper) > depth(lower) { upper } else { lower })
    }

    pub fn pixel_at(&self, point: DVec2) -> DVec2 {
        self.board.center().as_dvec2()
            + lattice(self.is_hexagonal) * (point - self.view.centre) * self.view.pitch
    }

    pub fn pixels_with_tips(&self, cells: life::Rect) -> Rect {
        let Rect { min, max } = self.pixels_of(cells);
        let tips = Vec2::Y * if self.is_hexagonal { self.view.pitch as f32 / 6.0 } else { 0.0 };
        Rect { min: min - tips, max: max + tips }
    }

    /// Of hexagons, it leaves out the tips.
    pub fn pixels_of(&self, cells: life::Rect) -> Rect {
        let pixel = |point: DVec2| {
            let exact = self.pixel_at(point);
            if self.is_crisp && self.view.pitch >= 2.0 { exact.round() } else { exact }.as_vec2()
        };
        let (first, last) = corners(cells);
        // The bottom row is the furthest left, and the top row the furthest right.
        let overhang = DVec2::X * -lattice(self.is_hexagonal).y_axis.x * (last.y - first.y - 0.5);
        Rect { min: pixel(first - overhang), max: pixel(last + overhang) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Edges, Rule, Size};

    const STAGE: Rect = Rect { min: Vec2::new(20.0, 60.0), max: Vec2::new(621.0, 660.0) };

    #[test]
    fn a_walled_board_never_shows_beyond_the_world() {
        let grid = Grid::new(Size::new(65_536, 65_536), Rule::CONWAY, Edges::Dead);
        let beyond = Framing::Still(View { centre: DVec2::splat(1e8), pitch: 33.7 });
        let viewport = Viewport::new(Stage::Walled(STAGE), &beyond, &grid);
        assert_eq!(viewport.cell_at(STAGE.max - 0.5), Cell::new(65_535, 65_535));
        assert_eq!(viewport.pixels_of(grid.size().rect()).max, STAGE.max);
    }

    #[test]
    fn a_hexagon_touches_its_six_neighbours_and_the_whole_world_is_on_the_board() {
        let rule: Rule = "B2/S34H".parse().unwrap();
        let grid = Grid::new(Size::new(9, 12), rule, Edges::Dead);
        let viewport = Viewport::new(Stage::Walled(STAGE), &Framing::Whole, &grid);
        for cell in grid.size().rect().cells() {
            let pixels = viewport.pixels_of(Size::new(1, 1).at(cell));
            assert_eq!(pixels.intersect(viewport.board), pixels);
            let around =
                (0..60).map(|step| Vec2::from_angle(step as f32 * 0.105) * 0.8 * pixels.width());
            let mut touched: Vec<_> =
                around.map(|way| viewport.cell_at(pixels.center() + way) - cell).collect();
            touched.sort();
            touched.dedup();
            assert_eq!(
                (viewport.cell_at(pixels.center()), &touched[..]),
                (cell, rule.neighbours())
            );
        }
    }

    #[test]
    fn cells_and_pixels_agree_anywhere_on_the_plane() {
        let grid = Grid::new(Size::DEFAULT, Rule::CONWAY, Edges::None);
        for place in [0.0, -7.3, 4e9 + 0.4, -3e11] {
            let view = View { centre: DVec2::new(place, -place), pitch: 12.6 };
            for framing in [Framing::Still(view), Framing::Moving(view)] {
                let viewport = Viewport::new(Stage::Open(STAGE), &framing, &grid);
                for pixel in [STAGE.min + 0.5, Vec2::new(300.5, 77.5), STAGE.max - 0.5] {
                    let cell = viewport.cell_at(pixel);
                    assert!(viewport.visible.contains(cell), "{framing:?}");
                    assert!(viewport.pixels_of(Size::new(1, 1).at(cell)).contains(pixel));
                }
            }
        }
    }
}
