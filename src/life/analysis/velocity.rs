//! How fast a ship goes, and which way.

use std::fmt;

use crate::life::Cell;

/// `shift` cells in `ticks` ticks, in lowest terms. It is shown as a speed: `c/4 diagonal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Velocity {
    pub(super) shift: Cell,
    pub(super) ticks: i64,
}

impl Velocity {
    pub const ZERO: Self = Self { shift: Cell::new(0, 0), ticks: 1 };

    pub fn new(shift: Cell, period: u64) -> Self {
        let common = gcd(gcd(shift.row.unsigned_abs(), shift.col.unsigned_abs()), period) as i64;
        Self {
            shift: Cell::new(shift.row / common, shift.col / common),
            ticks: period as i64 / common,
        }
    }

    /// The same for every turn and mirror image of a ship.
    pub(super) fn undirected(self) -> Self {
        let (down, along) = (self.shift.row.abs(), self.shift.col.abs());
        Self { shift: Cell::new(down.max(along), down.min(along)), ..self }
    }

    /// The way covered in `ticks`, which may be negative, rounded down.
    pub(super) fn covers(self, ticks: i64) -> Cell {
        let scaled = |cells: i64| {
            (i128::from(cells) * i128::from(ticks)).div_euclid(self.ticks.into()) as i64
        };
        Cell::new(scaled(self.shift.row), scaled(self.shift.col))
    }
}

impl fmt::Display for Velocity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Cell { row: long, col: short } = self.undirected().shift;
        let over = if self.ticks == 1 { String::new() } else { format!("/{}", self.ticks) };
        let times = if long == 1 { String::new() } else { long.to_string() };
        match short {
            0 => write!(f, "{times}c{over} orthogonal"),
            _ if short == long => write!(f, "{times}c{over} diagonal"),
            _ => write!(f, "({long},{short})c{over}"),
        }
    }
}

pub(super) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The least common multiple, unless it is too large to hold.
pub(super) fn lcm(a: u64, b: u64) -> Option<u64> {
    (a / gcd(a, b)).checked_mul(b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_are_written_in_lowest_terms() {
        for (rows, cols, period, expected) in [
            (1, -1, 4, "c/4 diagonal"),
            (0, -2, 4, "c/2 orthogonal"),
            (2, 0, 5, "2c/5 orthogonal"),
            (-8, -8, 96, "c/12 diagonal"),
            (-1, 2, 6, "(2,1)c/6"),
            (0, 1, 1, "c orthogonal"),
        ] {
            assert_eq!(Velocity::new(Cell::new(rows, cols), period).to_string(), expected);
        }
    }
}
