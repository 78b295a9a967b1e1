//! Faster ticks for a colony that fills only a small patch of the strip, as a young soup does.
//!
//! The patch is cut into columns one word wide, and each lane of a vector takes an equal share of a
//! column's rows. The rows above and below a vector are then whole vectors, and no lane is spent on
//! the empty part of a row. The room left for the colony to grow is a guess, checked as it ticks.

use std::ops::Range;

use super::{
    lanes::Lanes,
    logic::{Logic, Sum, pairs},
    sizes::{BATCH, BUFFER},
    ticks::Ticks,
};
use crate::life::engine::row::{Row, overlap};

/// Fewer ticks, or a larger colony, do not repay moving the words one by one.
const FEWEST_TICKS: usize = 4;
const MOST_WORDS: usize = 7;
pub const MOST_LIVE_ROWS: usize = 224;
/// Few small colonies spread further in a batch.
const LEAST_MARGIN: usize = 6;
/// The room for one column, in rows' worth of words: its cells, rounded up, and a vector at each end.
const COLUMN: usize = (MOST_LIVE_ROWS + 2 * BATCH as usize) / Row::WORDS + 4;

pub struct Patch {
    /// The cells of two ticks in turn. Each has a dead column on both sides.
    buffers: [[Row; (MOST_WORDS + 2) * COLUMN]; 2],
}

/// Which part of the strip a patch holds.
struct Shape {
    top: usize,
    words: Range<usize>,
    lanes: usize,
    /// Rows to a lane, an even number. A column has one more vector at each end, for the rows that
    /// the lanes take from each other.
    depth: usize,
}

impl Patch {
    pub const EMPTY: Self = Self { buffers: [[Row::DEAD; (MOST_WORDS + 2) * COLUMN]; 2] };

    #[inline(always)]
    pub fn may_suit(ticks: &Ticks, live: &Range<usize>) -> bool {
        !ticks.meets_wall && ticks.count >= FEWEST_TICKS && live.len() <= MOST_LIVE_ROWS
    }

    /// Makes the ticks on the `live` rows and `bits` of the strip's first buffer, unless they are too
    /// wide. That buffer then holds the last tick but one and the second the last, in the rows returned.
    #[inline(always)]
    pub fn run<L: Lanes>(
        &mut self,
        l: L,
        logic: &impl Logic<L>,
        ticks: &Ticks,
        live: &Range<usize>,
        bits: &Range<usize>,
        strip: &mut [Row],
    ) -> Option<Range<usize>> {
        // The second margin is as far as anything can spread.
        for margin in [ticks.count.min(LEAST_MARGIN + live.len() / 8), ticks.count] {
            let shape = Shape::around(live, bits, margin, &ticks.inside, L::WORDS);
            if shape.words.len() > MOST_WORDS {
                break;
            }
            self.pack(l, &shape, live, strip);
            if self.tick(l, logic, &shape, ticks) {
                return Some(self.unpack(l, &shape, ticks, strip));
            }
        }
        None
    }

    #[inline(always)]
    fn pack<L: Lanes>(&mut self, l: L, shape: &Shape, live: &Range<usize>, strip: &[Row]) {
        for buffer in &mut self.buffers {
            vectors::<L>(buffer)[..(shape.words.len() + 2) * shape.pitch()].fill(l.splat(false));
        }
        let cells: &mut [u32] = bytemuck::cast_slice_mut(&mut self.buffers[0]);
        for (row, at) in strip[live.clone()].iter().zip(shape.places(live.start)) {
            for (column, &word) in (1..).zip(&row.0[shape.words.clone()]) {
                cells[column * shape.pitch() * L::WORDS + at] = word;
            }
        }
    }

    /// Returns whether the cells stayed off the patch's outermost ring, and so came out exact.
    #[inline(always)]
    fn tick<L: Lanes>(
        &mut self,
        l: L,
        logic: &impl Logic<L>,
        shape: &Shape,
        ticks: &Ticks,
    ) -> bool {
        let (pitch, depth, width) = (shape.pitch(), shape.depth, shape.words.len());
        let [from, to] = &mut self.buffers;
        let (mut from, mut to) = (vectors::<L>(from), vectors::<L>(to));
        let [mut top, mut bottom, mut left, mut right] = [l.splat(false); 4];
        for column in 1..=width {
            join_lanes(l, &mut from[column * pitch..][..pitch]);
        }
        for _ in 0..ticks.count {
            for column in 0..width {
                let (before, rest) = from[column * pitch..][..3 * pitch].split_at(pitch);
                let (own, after) = rest.split_at(pitch);
                let out = &mut to[(column + 1) * pitch..][..pitch];
                let mut above = Sum::between(l, before[0], own[0], after[0]);
                let mut upper = Sum::between(l, before[1], own[1], after[1]);
                let sources = pairs(&before[2..]).zip(pairs(&own[2..])).zip(pairs(&after[2..]));
                let targets = out[1..].as_chunks_mut::<2>().0.iter_mut();
                let mut any = l.splat(false);
                for (((before, own), after), out) in sources.zip(targets) {
                    let lower = Sum::between(l, before[0], own[0], after[0]);
                    let below = Sum::between(l, before[1], own[1], after[1]);
                    *out = logic.next_two(l, [above, upper, lower, below]);
                    any = l.or(any, l.or(upper.cell, lower.cell));
                    (above, upper) = (lower, below);
                }
                join_lanes(l, out);
                (top, bottom) = (l.or(top, own[1]), l.or(bottom, own[depth]));
                if column == 0 {
                    left = l.or(left, any);
                }
                if column + 1 == width {
                    right = l.or(right, any);
                }
            }
            std::mem::swap(&mut from, &mut to);
        }

        // Where the patch ends with the halo, it spoils no more than any tick does.
        let left_bit = u32::from(shape.words.start > 0);
        let right_bit = u32::from(shape.words.end < Row::WORDS) << 31;
        let sides =
            l.or(l.and(left, l.splat_word(left_bit)), l.and(right, l.splat_word(right_bit)));
        let ends = [top, bottom];
        let ends: &[u32] = bytemuck::cast_slice(&ends);
        (ends[0] == 0 || shape.top <= ticks.inside.start)
            && (ends[2 * L::WORDS - 1] == 0 || shape.rows().end >= ticks.inside.end)
            && !l.any(sides)
    }

    #[inline(always)]
    fn unpack<L: Lanes>(
        &mut self,
        l: L,
        shape: &Shape,
        ticks: &Ticks,
        strip: &mut [Row],
    ) -> Range<usize> {
        // The first column is dead, and free to collect what is live in each row.
        let pitch = shape.pitch();
        let [first, second] = &mut self.buffers;
        let (first, second) = (vectors::<L>(first), vectors::<L>(second));
        for column in 1..=shape.words.len() {
            for at in 1..=shape.depth {
                let both = l.or(first[column * pitch + at], second[column * pitch + at]);
                first[at] = l.or(first[at], both);
            }
        }
        let any: &[u32] = bytemuck::cast_slice(first);
        let mut live = 0..0;
        for (row, at) in shape.rows().zip(shape.places(shape.top)) {
            if any[at] != 0 {
                live = if live.is_empty() { row } else { live.start }..row + 1;
            }
        }
        let live = overlap(&live, &ticks.wanted);

        for (tick, rows) in (ticks.count - 1..).zip(strip.chunks_exact_mut(BUFFER)) {
            let cells: &[u32] = bytemuck::cast_slice(&self.buffers[tick % 2]);
            for (row, at) in
                rows[live.clone()].iter_mut().zip(shape.places(live.start.max(shape.top)))
            {
                *row = Row::DEAD;
                for (column, word) in (1..).zip(&mut row.0[shape.words.clone()]) {
                    *word = cells[column * pitch * L::WORDS + at];
                }
            }
        }
        live
    }
}

impl Shape {
    /// At least `margin` cells around the live `rows` and `bits`, as far as `inside` goes.
    #[inline(always)]
    fn around(
        rows: &Range<usize>,
        bits: &Range<usize>,
        margin: usize,
        inside: &Range<usize>,
        lanes: usize,
    ) -> Self {
        let top = rows.start.saturating_sub(margin).max(inside.start);
        let height = (rows.end + margin).min(inside.end) - top;
        let depth = height.div_ceil(2 * lanes) * 2;
        Self {
            top: top.saturating_sub((depth * lanes - height) / 2),
            words: bits.start.saturating_sub(margin) / 32
                ..(bits.end + margin).div_ceil(32).min(Row::WORDS),
            lanes,
            depth,
        }
    }

    #[inline(always)]
    fn rows(&self) -> Range<usize> {
        self.top..self.top + self.depth * self.lanes
    }

    /// Vectors from one column to the next.
    #[inline(always)]
    fn pitch(&self) -> usize {
        self.depth + 2
    }

    /// Which word of a column holds each of the strip's rows, from `first` on.
    #[inline(always)]
    fn places(&self, first: usize) -> impl Iterator<Item = usize> {
        let (row, depth) = ((first - self.top) as u32, self.depth as u32);
        let (mut lane, mut vector) = (row / depth, row % depth);
        std::iter::repeat_with(move || {
            let at = (1 + vector as usize) * self.lanes + lane as usize;
            (lane, vector) = if vector + 1 == depth { (lane + 1, 0) } else { (lane, vector + 1) };
            at
        })
    }
}

#[inline(always)]
fn vectors<L: Lanes>(rows: &mut [Row]) -> &mut [L::Bits] {
    bytemuck::cast_slice_mut(rows)
}

/// Gives each lane the last row of the lane before it, and the first row of the one after.
#[inline(always)]
fn join_lanes<L: Lanes>(l: L, column: &mut [L::Bits]) {
    const DEAD_ENDS: [u32; Row::WORDS + 1] = {
        let mut words = [!0; Row::WORDS + 1];
        (words[0], words[Row::WORDS]) = (0, 0);
        words
    };
    if let [above, first, .., last, below] = column {
        *above = l.and(l.rotate(*last, 1), l.load(&DEAD_ENDS));
        *below =
            l.and(l.rotate(*first, L::WORDS - 1), l.load(&DEAD_ENDS[DEAD_ENDS.len() - L::WORDS..]));
    }
}
