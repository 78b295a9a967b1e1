//! Hands the work that a busy tile did on its lower halo on to the tile below, which owns those rows.
//!
//! With `n` ticks to go, a tile works out `n` rows beyond its end. The tile below then starts `n`
//! rows in, from the last few of them, and needs no upper halo. So a column of tiles works out each
//! row once a tick.

use std::cell::Cell;

use super::sizes::{BATCH, FIRST_ROW};
use crate::life::engine::row::{Row, TILE_ROWS};

/// Two rows, as a weave holds them.
const LINES: usize = 3;
type Line = [u32; Row::WORDS / 2];

/// For each count of ticks to go, the two rows at which the lower tile starts. The busy tiles of a
/// column all have one layout.
#[derive(Default)]
#[repr(align(64))]
pub struct Seam {
    woven: [[Cell<[Line; LINES]>; 2]; BATCH as usize],
    whole: [Cell<[Row; 2]>; BATCH as usize],
}

/// A busy tile's use of its column's seam.
#[derive(Clone, Copy)]
pub struct Link<'a> {
    pub seam: &'a Seam,
    /// Whether the tile is just below the one that last had the seam.
    pub follows: bool,
}

impl Link<'_> {
    /// The first of a tile's rows that it needs for `count` ticks, if it follows another.
    pub fn first_row(count: usize) -> usize {
        count - 1
    }

    /// Before a tick that has `to_go` more after it: takes the upper tile's rows, and keeps this
    /// one's for the next. Returns the strip's row at which the tick starts, if the tile follows.
    #[inline(always)]
    pub fn pass_rows(self, rows: &mut [Row], to_go: usize) -> Option<usize> {
        self.swap(&self.seam.whole[to_go], &mut rows[FIRST_ROW + to_go - 1..]);
        self.follows.then_some(FIRST_ROW + to_go)
    }

    /// The same for a weave's even and odd plane.
    #[inline(always)]
    pub fn pass_lines(self, planes: [&mut [Line]; 2], to_go: usize) -> Option<usize> {
        for (plane, kept) in planes.into_iter().zip(&self.seam.woven[to_go]) {
            self.swap(kept, &mut plane[FIRST_ROW + to_go - LINES..]);
        }
        self.follows.then_some(FIRST_ROW + to_go)
    }

    #[inline(always)]
    fn swap<T: Copy, const N: usize>(self, kept: &Cell<[T; N]>, from_first: &mut [T]) {
        if self.follows {
            from_first[..N].copy_from_slice(&kept.get());
        }
        kept.set(from_first[TILE_ROWS..].as_chunks().0[0]);
    }
}
