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

/// For each count of ticks to go, the even and the odd plane's lines at which the lower tile starts.
#[derive(Default)]
#[repr(align(64))]
pub struct Seam([[Cell<[Line; LINES]>; 2]; BATCH as usize]);

impl Seam {
    /// The first of a tile's rows that it needs for `count` ticks, if it follows another.
    pub fn first_row(count: usize) -> i64 {
        count as i64 - 1
    }

    /// Before a tick that has `to_go` more after it: if the tile `follows` the one that last had
    /// this seam, gives its planes that one's lines, and in any case keeps its own for the next.
    #[inline(always)]
    pub fn pass_on(&self, planes: [&mut [Line]; 2], to_go: usize, follows: bool) {
        let first = FIRST_ROW + to_go - LINES;
        for (plane, kept) in planes.into_iter().zip(&self.0[to_go]) {
            if follows {
                plane[first..][..LINES].copy_from_slice(&kept.get());
            }
            kept.set(plane[first + TILE_ROWS..].as_chunks().0[0]);
        }
    }
}
