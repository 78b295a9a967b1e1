//! The shape of a world: which places exist, and which cell stands at each.

use super::geometry::{Cell, Rect, Size};

/// What lies beyond the last row and column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edges {
    /// Cells outside the world do not exist
    #[default]
    Dead,
    /// Opposite edges meet: a torus
    Wrap,
    /// There are no edges: the endless plane
    None,
}

impl Edges {
    /// As `--edges` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dead => "dead",
            Self::Wrap => "wrap",
            Self::None => "none",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topology {
    pub size: Size,
    pub edges: Edges,
}

impl Topology {
    /// The cells that exist, or `None` on the plane.
    pub fn bounds(self) -> Option<Rect> {
        (self.edges != Edges::None).then(|| self.size.rect())
    }

    /// Every cell that can be alive.
    #[inline(always)]
    pub fn region(self) -> Rect {
        self.bounds().unwrap_or(Rect::PLANE)
    }

    /// Its size, if its edges meet.
    pub fn torus(self) -> Option<Size> {
        (self.edges == Edges::Wrap).then_some(self.size)
    }

    /// The cell that stands at a place, such as a neighbour's. Beyond a wall there is none.
    pub fn cell_at(self, place: Cell) -> Option<Cell> {
        match self.edges {
            Edges::Dead => self.size.rect().contains(place).then_some(place),
            Edges::Wrap => Some(self.size.wrap(place)),
            Edges::None => Some(place),
        }
    }

    /// The same box of a torus, with its cell `anchor` inside the world. The rest may cross the edge.
    pub fn brought_in(self, rect: Rect, anchor: Cell) -> Rect {
        rect.moved(self.cell_at(anchor).unwrap_or(anchor) - anchor)
    }

    /// The part of a box that the world has room for. A torus holds one turn of it.
    pub fn kept(self, rect: Rect) -> Rect {
        rect.intersect(self.torus().map_or(self.region(), |size| size.at(rect.corner())))
    }

    /// The parts of the world that `rect` stands for, each with the way back to its place in `rect`.
    pub fn parts_of(self, rect: Rect) -> Vec<(Rect, Cell)> {
        let (kept, unmoved) = (self.kept(rect), Cell::default());
        let Some(size) = self.torus() else { return vec![(kept, unmoved)] };
        let first = rect.corner() - size.wrap(rect.corner());
        [(0, 0), (0, size.cols), (size.rows, 0), (size.rows, size.cols)]
            .map(|(rows, cols)| first + Cell::new(rows, cols))
            .map(|back| (kept.moved(unmoved - back).intersect(size.rect()), back))
            .to_vec()
    }
}
