//! One frame's cells, and the frames that a world gives.

use std::{
    collections::HashSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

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

    pub fn from_fn(size: Size, is_alive: impl Fn(Cell) -> bool) -> Self {
        Self { size, alive: cells(size).map(is_alive).collect() }
    }

    pub fn is_empty(&self) -> bool {
        !self.alive.contains(&true)
    }

    fn fingerprint(&self) -> u64 {
        let bytes: Vec<_> = self.alive.iter().map(|&alive| u8::from(alive)).collect();
        BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes)
    }

    pub fn live_cells(&self) -> impl Iterator<Item = Cell> {
        cells(self.size).filter(|&cell| self.get(cell))
    }

    pub fn differences(&self, other: &Self) -> impl Iterator<Item = Cell> {
        cells(self.size).filter(|&cell| self.get(cell) != other.get(cell))
    }
}

/// The pictures of a world's first ticks, other than an empty one, which anything can look like.
pub struct KnownTicks {
    fingerprints: HashSet<u64>,
    earliest: Vec<Picture>,
}

impl KnownTicks {
    pub fn of(seed: &Grid) -> Self {
        let within = |cells: i64| (cells / seed.size().area().max(Size::DEFAULT.area())).max(2);
        let mut known = Self { fingerprints: HashSet::new(), earliest: Vec::new() };
        let mut world = seed.clone();
        for tick in 0..within(1 << 23) {
            let picture = Picture::of(&world);
            if picture.is_empty() || !known.fingerprints.insert(picture.fingerprint()) {
                break;
            }
            if tick < within(1 << 17) {
                known.earliest.push(picture);
            }
            world.advance(1);
        }
        known
    }

    pub fn holds(&self, picture: &Picture) -> bool {
        self.fingerprints.contains(&picture.fingerprint())
    }

    /// The early tick that is most like `picture`, counting from the seed, and the percentage of
    /// the live cells of both that differ.
    pub fn nearest(&self, picture: &Picture) -> (u64, usize) {
        let unlikeness = |other: &Picture| {
            let pairs = || other.alive.iter().zip(&picture.alive);
            let differing = pairs().filter(|(a, b)| a != b).count();
            (100 * differing).div_ceil(pairs().filter(|&(a, b)| a | b).count().max(1))
        };
        let ticks = (0..).zip(self.earliest.iter().map(unlikeness));
        ticks.min_by_key(|&(_, unlikeness)| unlikeness).unwrap_or((0, 100))
    }
}

/// In reading order.
pub fn cells(size: Size) -> impl Iterator<Item = Cell> {
    (0..size.rows).flat_map(move |row| (0..size.cols).map(move |col| Cell::new(row, col)))
}

pub fn index(size: Size, cell: Cell) -> usize {
    (cell.row * size.cols + cell.col) as usize
}
