//! One frame's cells.

use crate::life::{Cell, Grid, Size};

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub size: Size,
    /// Row by row.
    pub alive: Vec<bool>,
}

impl Picture {
    /// On the plane, of the starting rectangle.
    pub fn of(grid: &Grid) -> Self {
        let size = grid.size();
        let mut alive = vec![false; size.area() as usize];
        for cell in grid.live_cells(size.rect()) {
            alive[index(size, cell)] = true;
        }
        Self { size, alive }
    }

    pub fn get(&self, cell: Cell) -> bool {
        self.size.rect().contains(cell) && self.alive[index(self.size, cell)]
    }

    pub fn live_cells(&self) -> impl Iterator<Item = Cell> {
        cells(self.size).filter(|&cell| self.get(cell))
    }

    pub fn differences(&self, other: &Self) -> impl Iterator<Item = Cell> {
        cells(self.size).filter(|&cell| self.get(cell) != other.get(cell))
    }
}

/// In reading order.
pub fn cells(size: Size) -> impl Iterator<Item = Cell> {
    (0..size.rows).flat_map(move |row| (0..size.cols).map(move |col| Cell::new(row, col)))
}

pub fn index(size: Size, cell: Cell) -> usize {
    (cell.row * size.cols + cell.col) as usize
}
