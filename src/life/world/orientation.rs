//! The eight ways to turn and mirror a square grid.

use super::geometry::{Cell, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Orientation {
    Unchanged,
    /// Mirrored so that left and right change places.
    LeftRight,
    TopBottom,
    /// Mirrored in the line from the top left to the bottom right.
    Diagonal,
    Antidiagonal,
    HalfTurn,
    /// Clockwise.
    QuarterTurn,
    ThreeQuarterTurn,
}

impl Orientation {
    pub const ALL: [Self; 8] = [
        Self::Unchanged,
        Self::LeftRight,
        Self::TopBottom,
        Self::Diagonal,
        Self::Antidiagonal,
        Self::HalfTurn,
        Self::QuarterTurn,
        Self::ThreeQuarterTurn,
    ];

    /// Where a cell goes when the origin stays put.
    pub fn apply(self, cell: Cell) -> Cell {
        self.within(cell, Size::new(1, 1))
    }

    /// Where a cell of a box of this size goes, measured from the top left before and after.
    pub fn within(self, Cell { row, col }: Cell, size: Size) -> Cell {
        let (from_bottom, from_right) = (size.rows - 1 - row, size.cols - 1 - col);
        match self {
            Self::Unchanged => Cell::new(row, col),
            Self::LeftRight => Cell::new(row, from_right),
            Self::TopBottom => Cell::new(from_bottom, col),
            Self::Diagonal => Cell::new(col, row),
            Self::Antidiagonal => Cell::new(from_right, from_bottom),
            Self::HalfTurn => Cell::new(from_bottom, from_right),
            Self::QuarterTurn => Cell::new(col, from_bottom),
            Self::ThreeQuarterTurn => Cell::new(from_right, row),
        }
    }

    /// What brings a cell back.
    pub fn undone(self) -> Self {
        match self {
            Self::QuarterTurn => Self::ThreeQuarterTurn,
            Self::ThreeQuarterTurn => Self::QuarterTurn,
            _ => self,
        }
    }

    /// The size that a box has afterwards.
    pub fn size(self, size: Size) -> Size {
        let turned = self.apply(Cell::new(size.rows, size.cols));
        Size::new(turned.row.abs(), turned.col.abs())
    }
}
