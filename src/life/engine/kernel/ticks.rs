//! The work asked of a strip, and what comes of it, in any layout.

use std::ops::Range;

use super::{
    lanes::Lanes,
    seam::Link,
    sizes::{BATCH, FIRST_ROW, UNROLL},
};
use crate::life::engine::row::{Row, TILE_ROWS};

/// Memory that the next tile needs, fetched in the background of this one's ticks.
#[derive(Clone, Copy, Default)]
pub struct Upcoming<'a> {
    pub tiles: [&'a [Row]; 2],
    /// Of at most [`BATCH`] rows.
    pub rim: &'a [Row],
}

/// How a strip was given its cells.
pub enum Input {
    /// These rows were filled in. The others start dead, whatever the strip holds.
    Rows(Range<usize>),
    /// They went straight into the weave.
    Woven,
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
    pub input: Input,
    /// For a busy tile. If it follows another, the input starts at [`Link::first_row`].
    pub link: Option<Link<'a>>,
    /// The columns inside the world, where a dead edge crosses the strip.
    pub columns: Option<&'a Row>,
    /// Whether a dead edge is within reach of the wanted rows, on any side.
    pub meets_wall: bool,
    pub upcoming: Upcoming<'a>,
}

impl Ticks<'_> {
    /// The rows `inside` that the input stands for. A seam gives those above them.
    #[inline(always)]
    pub(super) fn given(&self) -> Range<usize> {
        match self.link {
            Some(Link { follows: true, .. }) => {
                FIRST_ROW + Link::first_row(self.count)..self.inside.end
            }
            _ => self.inside.clone(),
        }
    }

    /// The rows that the ticks after this one depend on.
    #[inline(always)]
    pub(super) fn needed_after(&self, tick: usize) -> Range<usize> {
        let Self { count, wanted, inside, .. } = self;
        let halo = count - 1 - tick;
        (wanted.start - halo).max(inside.start)..(wanted.end + halo).min(inside.end)
    }

    /// Fetches this tick's row of the upcoming rim, and returns where its share of each upcoming tile
    /// starts. Where there is none, fetching `near` does no harm.
    #[inline(always)]
    pub(super) fn begin_fetching<L: Lanes>(
        &self,
        l: L,
        tick: usize,
        near: *const Row,
    ) -> [Share; 2] {
        if let Some(row) = self.upcoming.rim.get(tick) {
            l.prefetch(row);
        }
        let first = tick * TILE_ROWS / BATCH as usize;
        self.upcoming.tiles.map(|tile| Share(tile.get(first).map_or(near, std::ptr::from_ref)))
    }
}

/// One tick's share of an upcoming tile: a row for each 16 of its own. Fetched all at once, they
/// would hold it up.
#[derive(Clone, Copy)]
pub struct Share(*const Row);

impl Share {
    /// For the tick's `step`th group of [`UNROLL`] rows.
    #[inline(always)]
    pub fn fetch<L: Lanes>(self, l: L, step: usize) {
        l.prefetch(self.0.wrapping_byte_add(step * (UNROLL * size_of::<Row>() / BATCH as usize)));
    }
}
