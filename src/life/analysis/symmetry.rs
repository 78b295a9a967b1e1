//! The mirrors and turns that map the live cells onto themselves, within their own box.

use crate::life::{Cell, Grid, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Symmetry {
    LeftRight,
    TopBottom,
    Diagonal,
    Antidiagonal,
    HalfTurn,
    QuarterTurn,
}

impl Symmetry {
    const ALL: [Self; 6] = [
        Self::LeftRight,
        Self::TopBottom,
        Self::Diagonal,
        Self::Antidiagonal,
        Self::HalfTurn,
        Self::QuarterTurn,
    ];

    fn needs_square(self) -> bool {
        matches!(self, Self::Diagonal | Self::Antidiagonal | Self::QuarterTurn)
    }

    /// Where a cell of a box of this size goes.
    fn apply(self, Cell { row, col }: Cell, size: Size) -> Cell {
        let (from_bottom, from_right) = (size.rows - 1 - row, size.cols - 1 - col);
        match self {
            Self::LeftRight => Cell::new(row, from_right),
            Self::TopBottom => Cell::new(from_bottom, col),
            Self::Diagonal => Cell::new(col, row),
            Self::Antidiagonal => Cell::new(from_right, from_bottom),
            Self::HalfTurn => Cell::new(from_bottom, from_right),
            Self::QuarterTurn => Cell::new(col, from_bottom),
        }
    }
}

/// The symmetries that the world has. An empty world has none.
pub fn symmetries(grid: &Grid) -> impl Iterator<Item = Symmetry> {
    grid.live_box().into_iter().flat_map(move |live| {
        let (corner, size) = (live.corner(), live.size());
        Symmetry::ALL.into_iter().filter(move |symmetry| {
            (size.rows == size.cols || !symmetry.needs_square())
                && grid
                    .live_cells(live)
                    .all(|cell| grid.get(corner + symmetry.apply(cell - corner, size)))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::{Symmetry::*, *};
    use crate::life::{Edges, naive::drawn};

    #[test]
    fn each_symmetry_is_told_from_the_others() {
        for (picture, expected) in [
            (".", &[][..]),
            (".O. ..O OOO", &[]),
            ("OO OO", &Symmetry::ALL),
            (".O. OOO", &[LeftRight]),
            ("O. OO O.", &[TopBottom]),
            ("OO. O.O .O.", &[Diagonal]),
            (".OO O.O .O.", &[Antidiagonal]),
            (".OOO OOO.", &[HalfTurn]),
            (".O.. ...O O... ..O.", &[HalfTurn, QuarterTurn]),
        ] {
            let grid = drawn(Size::DEFAULT, Edges::Dead, Cell::new(3, 8), picture);
            assert_eq!(symmetries(&grid).collect::<Vec<_>>(), expected, "{picture}");
        }
    }
}
