//! The memory of replaced tiles, kept for later ones to be written into.

use crate::life::engine::{row::TILE_ROWS, tile::TileRows};

/// Of each size. It is more than one wave of visits gives back.
const MOST_KEPT: usize = 1024;

/// A stack for each power of two of rows.
#[derive(Default)]
pub struct Spare([Vec<TileRows>; TILE_ROWS.ilog2() as usize + 1]);

impl Spare {
    /// Room for `capacity` rows, a power of two. It may still hold old ones.
    pub fn take(&mut self, capacity: usize) -> TileRows {
        self.0[capacity.ilog2() as usize].pop().unwrap_or_else(|| TileRows::with_capacity(capacity))
    }

    pub fn keep(&mut self, rows: TileRows) {
        if rows.capacity().is_power_of_two()
            && let Some(stack) = self.0.get_mut(rows.capacity().ilog2() as usize)
            && stack.len() < MOST_KEPT
        {
            stack.push(rows);
        }
    }
}
