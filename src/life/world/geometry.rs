//! Places and extents, in cells. Rows come before columns and both count from the top left.

use std::{fmt, ops::Range};

/// The most cells a world has on one side, unless it is the plane.
pub const MAX_SIDE: i64 = 65_536;

/// A place, which may lie outside any world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: i64,
    pub col: i64,
}

impl Cell {
    pub const fn new(row: i64, col: i64) -> Self {
        Self { row, col }
    }
}

impl std::ops::Add for Cell {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.row + other.row, self.col + other.col)
    }
}

impl std::ops::Sub for Cell {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.row - other.row, self.col - other.col)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub rows: i64,
    pub cols: i64,
}

impl Size {
    /// The classroom world.
    pub const DEFAULT: Self = Self::new(20, 40);

    pub const fn new(rows: i64, cols: i64) -> Self {
        Self { rows, cols }
    }

    pub fn area(self) -> i64 {
        self.rows.saturating_mul(self.cols)
    }

    pub fn longer_side(self) -> i64 {
        self.rows.max(self.cols)
    }

    pub fn is_within_limits(self) -> bool {
        (1..=MAX_SIDE).contains(&self.rows) && (1..=MAX_SIDE).contains(&self.cols)
    }

    pub fn middle(self) -> Cell {
        Cell::new(self.rows / 2, self.cols / 2)
    }

    /// This size with its top left at `corner`.
    pub fn at(self, corner: Cell) -> Rect {
        Rect::new(corner.row..corner.row + self.rows, corner.col..corner.col + self.cols)
    }

    pub fn rect(self) -> Rect {
        self.at(Cell::default())
    }

    /// The place on a torus of this size that `cell` stands for.
    pub fn wrap(self, cell: Cell) -> Cell {
        Cell::new(cell.row.rem_euclid(self.rows), cell.col.rem_euclid(self.cols))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// A rectangle that includes its top and left sides and excludes the other two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub top: i64,
    pub left: i64,
    pub bottom: i64,
    pub right: i64,
}

impl Rect {
    /// Every place that a cell on the endless plane can have. Distances within it are exact in an
    /// `f64`, and so in any reader of JSON.
    pub const PLANE: Self = {
        const FAR: i64 = 1_000_000_000_000_000;
        Self { top: -FAR, left: -FAR, bottom: FAR, right: FAR }
    };

    pub fn new(rows: Range<i64>, cols: Range<i64>) -> Self {
        Self { top: rows.start, left: cols.start, bottom: rows.end, right: cols.end }
    }

    /// The smallest rectangle around `cells`, if there are any.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(|cell| Size::new(1, 1).at(cell)).reduce(Self::union)
    }

    pub fn rows(self) -> Range<i64> {
        self.top..self.bottom
    }

    pub fn cols(self) -> Range<i64> {
        self.left..self.right
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.rows().flat_map(move |row| self.cols().map(move |col| Cell::new(row, col)))
    }

    pub fn corner(self) -> Cell {
        Cell::new(self.top, self.left)
    }

    pub fn size(self) -> Size {
        Size::new((self.bottom - self.top).max(0), (self.right - self.left).max(0))
    }

    pub fn middle(self) -> Cell {
        self.corner() + self.size().middle()
    }

    /// The squares of `side` cells that it touches, counted in squares from cell (0, 0).
    pub fn in_squares(self, side: i64) -> Self {
        let along = |start: i64, end: i64| {
            start.div_euclid(side)..(end - 1).max(start).div_euclid(side) + 1
        };
        Self::new(along(self.top, self.bottom), along(self.left, self.right))
    }

    pub fn is_empty(self) -> bool {
        self.bottom <= self.top || self.right <= self.left
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.rows().contains(&cell.row) && self.cols().contains(&cell.col)
    }

    pub fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(
            self.top.min(other.top)..self.bottom.max(other.bottom),
            self.left.min(other.left)..self.right.max(other.right),
        )
    }

    pub fn intersect(self, other: Self) -> Self {
        Self::new(
            self.top.max(other.top)..self.bottom.min(other.bottom),
            self.left.max(other.left)..self.right.min(other.right),
        )
    }

    pub fn grown(self, margin: i64) -> Self {
        Self::new(self.top - margin..self.bottom + margin, self.left - margin..self.right + margin)
    }

    pub fn moved(self, by: Cell) -> Self {
        self.size().at(self.corner() + by)
    }
}
