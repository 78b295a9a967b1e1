//! Several ticks on one tile's rows while they sit in the processor's nearest cache.
//!
//! The rows are copied in with a halo of their neighbours' cells on all four sides. Each tick
//! spoils one more ring of the halo, from the outside in, so the middle is still exact at the end.

use std::ops::Range;

use super::{AnyRule, BATCH, Conway, Lanes, Logic, Sum};
use crate::life::{
    Rule,
    tile::{Row, TILE_ROWS},
};

/// A tile's rows, a halo above and below, and two spare rows at each end for reads that straddle.
const ROWS: usize = TILE_ROWS + 2 * BATCH as usize + 4;

/// Two buffers that the ticks alternate between.
pub struct Strip {
    buffers: [[Row; ROWS]; 2],
}

/// What to do with the rows in a [`Strip`].
pub struct Ticks<'a> {
    pub count: usize,
    pub rule: Rule,
    /// The strip's rows that must be exact at the end.
    pub wanted: Range<usize>,
    /// The rows inside the world. The others are dead and stay so.
    pub inside: Range<usize>,
    /// The columns inside the world, where a dead edge crosses the strip.
    pub columns: Option<Row>,
    /// Memory that the next tile needs, fetched in the background of these ticks.
    pub upcoming: [&'a [Row]; 2],
}

impl Strip {
    /// The strip's row that holds the first row of the tile.
    pub const FIRST: usize = BATCH as usize + 2;

    pub fn new() -> Box<Self> {
        Box::new(Self { buffers: [[Row::DEAD; ROWS]; 2] })
    }

    /// Where the cells go before [`Strip::run`].
    #[inline(always)]
    pub fn input(&mut self) -> &mut [Row] {
        &mut self.buffers[0]
    }

    /// Makes the ticks, and returns the rows after the last one and before it.
    #[inline(always)]
    pub fn run<L: Lanes>(&mut self, l: L, ticks: &Ticks) -> (&[Row], &[Row]) {
        match (ticks.rule, &ticks.columns) {
            (Rule::CONWAY, None) => self.repeat::<L, false>(l, Conway, ticks),
            (Rule::CONWAY, Some(_)) => self.repeat::<L, true>(l, Conway, ticks),
            (rule, _) => self.repeat::<L, true>(l, AnyRule::new(l, rule), ticks),
        }
        (&self.buffers[ticks.count % 2], &self.buffers[1 - ticks.count % 2])
    }

    #[inline(always)]
    fn repeat<L: Lanes, const MASKED: bool>(&mut self, l: L, logic: impl Logic<L>, ticks: &Ticks) {
        let Ticks { count, wanted, inside, .. } = ticks;
        for buffer in &mut self.buffers {
            buffer[inside.start - 1] = Row::DEAD;
            buffer[inside.end] = Row::DEAD;
        }
        let columns = ticks.columns.unwrap_or(Row::FULL);
        let [from, to] = &mut self.buffers;
        let (mut from, mut to) = (from, to);
        for tick in 0..*count {
            let halo = count - 1 - tick;
            let rows = (wanted.start - halo).max(inside.start)..(wanted.end + halo).min(inside.end);
            for upcoming in ticks.upcoming {
                for row in upcoming.iter().skip(tick * BATCH as usize).take(BATCH as usize) {
                    l.prefetch(row);
                }
            }
            for word in (0..Row::WORDS).step_by(L::WORDS) {
                let mask = l.load(&columns.0[word..]);
                sweep::<L, MASKED>(l, &logic, from, to, rows.clone(), word, mask);
            }
            (from, to) = (to, from);
        }
    }
}

/// One tick for one vector's width of `rows`, from top to bottom.
#[inline(always)]
fn sweep<L: Lanes, const MASKED: bool>(
    l: L,
    logic: &impl Logic<L>,
    from: &[Row],
    to: &mut [Row],
    rows: Range<usize>,
    word: usize,
    mask: L::Bits,
) {
    // Three views of the same rows, one word apart, put each word beside its two neighbours. At a
    // row's ends they pick up a word of another row, which only spoils the halo's outermost cell.
    let words: &[u32] = bytemuck::cast_slice(from);
    let first = (rows.start - 1) * Row::WORDS + word;
    let view = |start: usize| {
        words[start..][..(rows.len() + 2) * Row::WORDS].as_chunks::<{ Row::WORDS }>().0
    };
    let (before, here, after) = (view(first - 1), view(first), view(first + 1));

    let mut above = row_sum(l, &before[0], &here[0], &after[0]);
    let mut row = row_sum(l, &before[1], &here[1], &after[1]);
    let out: &mut [u32] = bytemuck::cast_slice_mut(to);
    let out =
        out[first + Row::WORDS..][..rows.len() * Row::WORDS].as_chunks_mut::<{ Row::WORDS }>().0;
    for (((out, before), here), after) in
        out.iter_mut().zip(&before[2..]).zip(&here[2..]).zip(&after[2..])
    {
        let below = row_sum(l, before, here, after);
        let next = logic.next(l, above, row, below);
        l.store(out, if MASKED { l.and(next, mask) } else { next });
        (above, row) = (row, below);
    }
}

#[inline(always)]
fn row_sum<L: Lanes>(l: L, before: &[u32], here: &[u32], after: &[u32]) -> Sum<L> {
    let cell = l.load(here);
    Sum::of(l, l.window(cell, l.load(before), 31), cell, l.window(l.load(after), cell, 1))
}
