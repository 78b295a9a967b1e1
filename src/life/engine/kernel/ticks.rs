//! The work asked of a strip, and what comes of it, in any layout.

use std::ops::Range;

use super::{lanes::Lanes, seam::Seam, sizes::BATCH};
use crate::life::engine::row::{Row, TILE_ROWS};

/// Memory that the next tile needs, fetched in the background of this one's ticks.
#[derive(Clone, Copy, Default)]
pub struct Upcoming<'a> {
    pub tiles: [&'a [Row]; 2],
    /// Of at most [`BATCH`] rows.
    pub rim: &'a [Row],
}

/// How a strip was given its cells.
pub enum Input<'a> {
    /// These rows were filled in. The others start dead, whatever the strip holds.
    Rows(Range<usize>),
    /// They went straight into the weave. If the tile `follows` the one that last had the `seam`,
    /// only those from [`Seam::first_row`] on did.
    Woven { seam: &'a Seam, follows: bool },
}

/// What ticks leave in a strip, one vector of a row at a time.
pub trait Results {
    /// After the last tick.
    fn cells<L: Lanes>(&self, l: L, row: usize, word: usize) -> L::Bits;

    /// These `columns` of a whole row.
    #[inline(always)]
    fn row<L: Lanes>(&self, l: L, row: usize, columns: &Row) -> Row {
        let mut whole = Row::DEAD;
        for word in (0..Row::WORDS).step_by(L::WORDS) {
            l.store(
                &mut whole.0[word..],
                l.and(self.cells(l, row, word), l.load(&columns.0[word..])),
            );
        }
        whole
    }

    /// Whether the last tick changed any of these `columns` of `rows`.
    fn moved<L: Lanes>(&self, l: L, rows: Range<usize>, columns: &Row) -> bool;
}

/// What to do with the rows in a strip.
pub struct Ticks<'a> {
    pub count: usize,
    /// The strip's rows that must be exact at the end.
    pub wanted: Range<usize>,
    /// The rows that the wanted ones depend on, and that lie inside the world. The others stay dead.
    pub inside: Range<usize>,
    pub input: Input<'a>,
    /// The columns inside the world, where a dead edge crosses the strip.
    pub columns: Option<&'a Row>,
    /// Whether a dead edge is within reach of the wanted rows, on any side.
    pub meets_wall: bool,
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
        for tile in self.upcoming.tiles {
            for row in tile.chunks(TILE_ROWS / BATCH as usize).nth(tick).unwrap_or_default() {
                l.prefetch(row);
            }
        }
        self.prefetch_rim(l, tick);
    }

    #[inline(always)]
    pub(super) fn prefetch_rim<L: Lanes>(&self, l: L, tick: usize) {
        if let Some(row) = self.upcoming.rim.get(tick) {
            l.prefetch(row);
        }
    }
}
