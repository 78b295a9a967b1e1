//! The work asked of a strip, and the room that it takes, in either layout.

use std::ops::Range;

use super::lanes::Lanes;
use crate::life::{
    engine::row::{Row, TILE_ROWS},
    world::Rule,
};

/// The most ticks made in one visit to a tile. A cell affects only its neighbours in one tick, so
/// this is also the width of the halo: the other tiles' cells that a visit must read.
pub const BATCH: u64 = 16;
/// The strip's row that holds the first row of the tile.
pub const FIRST_ROW: usize = BATCH as usize + 2;
/// Rows worked on together, which spares the loop its checks and register shuffles.
pub const UNROLL: usize = 4;
/// A buffer holds a tile's rows and their halo, and spare rows for reads and unrolled loops that overshoot.
pub const BUFFER: usize = TILE_ROWS + 2 * FIRST_ROW + UNROLL;

pub type Upcoming<'a> = [&'a [Row]; 4];

/// What to do with the rows in a strip.
pub struct Ticks<'a> {
    pub count: usize,
    pub rule: Rule,
    /// The strip's rows that must be exact at the end.
    pub wanted: Range<usize>,
    /// The rows that the wanted ones depend on, and that lie inside the world. The others stay dead.
    pub inside: Range<usize>,
    /// The rows of `inside` that were filled in. The others start dead, whatever the strip holds.
    pub filled: Range<usize>,
    /// The columns inside the world, where a dead edge crosses the strip.
    pub columns: Option<Row>,
    /// Whether a dead edge is within reach of the wanted rows, on any side.
    pub meets_wall: bool,
    /// Memory that the next tile needs, fetched in the background of these ticks.
    pub upcoming: Upcoming<'a>,
}

impl Ticks<'_> {
    /// The rows that the ticks after this one depend on.
    #[inline(always)]
    pub(super) fn needed_after(&self, tick: usize) -> Range<usize> {
        let Self { count, wanted, inside, .. } = self;
        let halo = count - 1 - tick;
        (wanted.start - halo).max(inside.start)..(wanted.end + halo).min(inside.end)
    }

    /// Fetches this tick's share of the upcoming rows.
    #[inline(always)]
    pub(super) fn prefetch<L: Lanes>(&self, l: L, tick: usize) {
        for upcoming in self.upcoming {
            for row in upcoming.chunks(TILE_ROWS / BATCH as usize).nth(tick).unwrap_or_default() {
                l.prefetch(row);
            }
        }
    }
}
