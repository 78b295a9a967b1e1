//! The shape of a world: which places exist, and which cell stands at each.
//!
//! Where edges meet, the plane is covered with copies of the world, some turned or mirrored.

use super::{
    edges::{Edges, Pair},
    geometry::{Cell, Rect, Size},
    orientation::Orientation,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topology {
    pub size: Size,
    pub edges: Edges,
}

/// Places that lie in one copy of the world.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub places: Rect,
    /// The cell at their top left, and what a step from there comes to in the world.
    pub first: Cell,
    pub way: Orientation,
}

impl Part {
    /// The cells that stand there.
    pub fn cells(self) -> Rect {
        let Size { rows, cols } = self.places.size();
        let last = self.first + self.way.apply(Cell::new(rows - 1, cols - 1));
        Size::new(1, 1).at(self.first).union(Size::new(1, 1).at(last))
    }

    /// Where one of them stands.
    pub fn place_of(self, cell: Cell) -> Cell {
        self.places.corner() + self.way.undone().apply(cell - self.first)
    }
}

impl Topology {
    /// The nearest world that can be: a sphere is square, a shift is less than a turn, and only an
    /// even side of a Klein bottle has one.
    pub fn new(size: Size, edges: Edges) -> Self {
        let length = |pair| if pair == Pair::Sides { size.rows } else { size.cols };
        let edges = match edges {
            Edges::Sphere => {
                return Self { size: Size::new(size.longer_side(), size.longer_side()), edges };
            }
            Edges::Shifted(pair, shift) => match i64::from(shift) % length(pair) {
                0 => Edges::Wrap,
                shift => Edges::Shifted(pair, shift as i32),
            },
            Edges::Klein { twisted, is_shifted } => {
                Edges::Klein { twisted, is_shifted: is_shifted && length(twisted) % 2 == 0 }
            }
            _ => edges,
        };
        Self { size, edges }
    }

    /// The cells that exist, or `None` if they go on without end in some direction.
    pub fn bounds(self) -> Option<Rect> {
        (!self.edges.is_endless()).then(|| self.size.rect())
    }

    /// Every cell that can be alive.
    #[inline(always)]
    pub fn region(self) -> Rect {
        match self.edges {
            Edges::None => Rect::PLANE,
            Edges::Tube(pair) | Edges::Strip(pair) => match pair {
                Pair::TopAndBottom => Rect::new(0..self.size.rows, Rect::PLANE.cols()),
                Pair::Sides => Rect::new(Rect::PLANE.rows(), 0..self.size.cols),
            },
            _ => self.size.rect(),
        }
    }

    /// The box, widened to both edges of a tube or a strip.
    pub fn across(self, rect: Rect) -> Rect {
        match self.edges {
            Edges::Tube(Pair::TopAndBottom) | Edges::Strip(Pair::TopAndBottom) => {
                Rect::new(0..self.size.rows, rect.cols())
            }
            Edges::Tube(Pair::Sides) | Edges::Strip(Pair::Sides) => {
                Rect::new(rect.rows(), 0..self.size.cols)
            }
            _ => rect,
        }
    }

    /// Its size, if it is a plain torus.
    pub fn torus(self) -> Option<Size> {
        (self.edges == Edges::Wrap).then_some(self.size)
    }

    /// The cell that stands at a place, such as a neighbour's. Beyond a wall there is none.
    pub fn cell_at(self, place: Cell) -> Option<Cell> {
        self.copy_at(place).map(|(cell, _)| cell)
    }

    /// The same, and what a step from that place comes to in the world.
    pub fn copy_at(self, place: Cell) -> Option<(Cell, Orientation)> {
        use Orientation::*;
        if self.edges == Edges::None || self.region().contains(place) {
            return Some((place, Unchanged));
        }
        let Size { rows, cols } = self.size;
        let turns = Cell::new(place.row.div_euclid(rows), place.col.div_euclid(cols));
        let odd = (turns.row % 2 != 0, turns.col % 2 != 0);
        let wrapped = self.size.wrap(place);
        let (way, shift) = match (self.edges, odd) {
            (Edges::Dead | Edges::None | Edges::Strip(_), _) => return None,
            (Edges::Tube(Pair::TopAndBottom), _) => {
                return Some((Cell::new(wrapped.row, place.col), Unchanged));
            }
            (Edges::Tube(Pair::Sides), _) => {
                return Some((Cell::new(place.row, wrapped.col), Unchanged));
            }
            (Edges::Shifted(Pair::TopAndBottom, by), _) => {
                (Unchanged, Cell::new(0, turns.row % cols * i64::from(by)))
            }
            (Edges::Shifted(Pair::Sides, by), _) => {
                (Unchanged, Cell::new(turns.col % rows * i64::from(by), 0))
            }
            (Edges::Klein { twisted: Pair::TopAndBottom, is_shifted }, (true, _)) => {
                (LeftRight, Cell::new(0, -i64::from(is_shifted)))
            }
            (Edges::Klein { twisted: Pair::Sides, is_shifted }, (_, true)) => {
                (TopBottom, Cell::new(-i64::from(is_shifted), 0))
            }
            (Edges::Cross, (true, false)) => (LeftRight, Cell::default()),
            (Edges::Cross, (false, true)) => (TopBottom, Cell::default()),
            (Edges::Sphere, (true, false)) => (QuarterTurn, Cell::default()),
            (Edges::Sphere, (false, true)) => (ThreeQuarterTurn, Cell::default()),
            (Edges::Cross | Edges::Sphere, (true, true)) => (HalfTurn, Cell::default()),
            (Edges::Wrap | Edges::Klein { .. } | Edges::Cross | Edges::Sphere, _) => {
                (Unchanged, Cell::default())
            }
        };
        Some((self.size.wrap(way.within(wrapped, self.size) + shift), way))
    }

    /// All the places of `rect` at which a cell stands.
    pub fn parts(self, rect: Rect) -> impl Iterator<Item = Part> {
        let region = self.region();
        let has_walls = matches!(self.edges, Edges::Dead | Edges::Strip(_));
        let whole = rect.intersect(if has_walls { region } else { Rect::PLANE });
        let (mut next, mut later) = (Some(whole).filter(|whole| !whole.is_empty()), Vec::new());
        std::iter::from_fn(move || {
            let rect = next.take().or_else(|| later.pop())?;
            let (first, way) = self.copy_at(rect.corner())?;
            let room = |step| match way.apply(step) {
                Cell { row: 1, .. } => region.bottom - first.row,
                Cell { row: -1, .. } => first.row + 1 - region.top,
                Cell { col: 1, .. } => region.right - first.col,
                _ => first.col + 1 - region.left,
            };
            let copy = Size::new(room(Cell::new(1, 0)), room(Cell::new(0, 1)));
            let places = rect.intersect(copy.at(rect.corner()));
            let beside = Rect { left: places.right, bottom: places.bottom, ..rect };
            let below = Rect { top: places.bottom, ..rect };
            later.extend([below, beside].into_iter().filter(|rest| !rest.is_empty()));
            Some(Part { places, first, way })
        })
    }

    /// The same box of a torus, with its cell `anchor` inside the world. The rest may cross the edge.
    pub fn brought_in(self, rect: Rect, anchor: Cell) -> Rect {
        self.torus().map_or(rect, |size| rect.moved(size.wrap(anchor) - anchor))
    }

    /// The part of a box that the world has room for. A torus holds one turn of it.
    pub fn kept(self, rect: Rect) -> Rect {
        rect.intersect(self.torus().map_or(self.region(), |size| size.at(rect.corner())))
    }

    /// The parts of the world that the [kept](Self::kept) part of `rect` stands for, each with the
    /// way back to its place in `rect`.
    pub fn parts_of(self, rect: Rect) -> Vec<(Rect, Cell)> {
        let parts = self.parts(self.kept(rect));
        parts.map(|part| (part.cells(), part.places.corner() - part.first)).collect()
    }
}
