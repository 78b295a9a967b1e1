//! Faster ticks for vectors of half a row, by parting a strip's even columns from its odd ones.
//!
//! A cell's two neighbours are then both in the other plane, and one is at the very same bit: only
//! the other needs shifting. To fill a vector, a line of a plane weaves two half rows together. Its
//! odd bits are the left half of one row, and its even bits the right half of the row above. So
//! where a left half ends, the same row's right half goes on in the next word of memory.

use std::{cell::Cell, ops::Range};

use super::{
    lanes::Lanes,
    logic::{Logic, Sum},
    sizes::{BUFFER, UNROLL},
    ticks::{Results, Share, Ticks},
};
use crate::life::engine::row::Row;

pub const WORDS: usize = Row::WORDS / 2;
type Line = [u32; WORDS];
/// Line `n` holds the end of the strip's row `n` and the start of the next.
type Plane = [Line; BUFFER];
const RIGHT_HALF: Line = [0x5555_5555; WORDS];
const LEFT_HALF: Line = [0xaaaa_aaaa; WORDS];

/// The odd columns tick in place, and the even ones take turns in two planes: three planes fit a
/// 32 KiB cache, where four would not. The fourth takes the odd columns' last tick.
#[repr(align(64))]
pub struct Weave {
    even: [Plane; 2],
    odd: [Plane; 2],
    /// Which of the even planes holds the last tick.
    last: usize,
}

impl Weave {
    pub const EMPTY: Self =
        Self { even: [[[0; WORDS]; BUFFER]; 2], odd: [[[0; WORDS]; BUFFER]; 2], last: 0 };

    #[inline(always)]
    pub fn input<L: Lanes>(&mut self, l: L) -> Weaving<'_, L> {
        Weaving { l, even: &mut self.even[0], odd: &mut self.odd[0], right_half: l.splat(false) }
    }

    #[inline(always)]
    pub fn run<L: Lanes, const MASKED: bool>(
        &mut self,
        l: L,
        logic: &impl Logic<L>,
        ticks: &Ticks,
    ) {
        let ([mut even, mut spare], [odd, last_odd]) = (self.even.each_mut(), self.odd.each_mut());
        let columns = ticks.columns.unwrap_or(&Row::FULL);
        let [even_mask, odd_mask] = exchange(l, l.load(&columns.0[WORDS..]), l.load(&columns.0));

        for tick in 0..ticks.count {
            let [first, second] = ticks.begin_fetching(l, tick, odd.as_ptr().cast());
            if ticks.meets_wall {
                fence(l, even, &ticks.inside);
                fence(l, odd, &ticks.inside);
            }
            let (mut rows, to_go) = (ticks.needed_after(tick), ticks.count - 1 - tick);
            if let Some(link) = ticks.link {
                rows.start = link.pass_lines([even, odd], to_go).unwrap_or(rows.start);
            }
            let lines = rows.start - 1..rows.end;
            let evens = [shared(even), shared(spare)];
            sweep::<L, MASKED, false>(l, logic, evens, odd, &lines, even_mask, first);
            let odds = shared(odd);
            let odds = [odds, if tick + 1 == ticks.count { shared(last_odd) } else { odds }];
            sweep::<L, MASKED, true>(l, logic, odds, even, &lines, odd_mask, second);
            std::mem::swap(&mut even, &mut spare);
        }
        self.last = ticks.count % 2;
    }

    #[inline(always)]
    pub fn output(&self) -> Woven<'_> {
        let before_last = [&self.even[1 - self.last], &self.odd[0]];
        Woven { before_last, last: [&self.even[self.last], &self.odd[1]] }
    }
}

/// Takes consecutive rows into a weave.
pub struct Weaving<'a, L: Lanes> {
    l: L,
    even: &'a mut Plane,
    odd: &'a mut Plane,
    /// Of the row before.
    right_half: L::Bits,
}

impl<L: Lanes> Weaving<'_, L> {
    /// Takes the half of a row that starts at `word`, the left one first.
    #[inline(always)]
    pub fn put(&mut self, row: usize, word: usize, cells: L::Bits) {
        if word == 0 {
            let [evens, odds] = exchange(self.l, self.right_half, cells);
            self.l.store(&mut self.even[row - 1], evens);
            self.l.store(&mut self.odd[row - 1], odds);
        } else {
            self.right_half = cells;
        }
    }

    /// Must be called with the row after the last.
    #[inline(always)]
    pub fn finish(mut self, end: usize) {
        self.put(end, 0, self.l.splat(false));
    }

    #[inline(always)]
    pub fn put_rows(mut self, rows: &Range<usize>, strip: &[Row]) {
        for (row, cells) in rows.clone().zip(&strip[rows.clone()]) {
            self.put(row, 0, self.l.load(&cells.0));
            self.put(row, WORDS, self.l.load(&cells.0[WORDS..]));
        }
        self.finish(rows.end);
    }
}

/// The even and the odd plane of the last two ticks.
pub struct Woven<'a> {
    before_last: [&'a Plane; 2],
    last: [&'a Plane; 2],
}

impl Results for Woven<'_> {
    #[inline(always)]
    fn cells<L: Lanes>(&self, l: L, row: usize, word: usize) -> L::Bits {
        let (is_left, [even, odd]) = (usize::from(word == 0), self.last);
        exchange(l, l.load(&even[row - is_left]), l.load(&odd[row - is_left]))[is_left]
    }

    #[inline(always)]
    fn moved<L: Lanes>(&self, l: L, rows: Range<usize>, columns: &Row) -> bool {
        // In a busy tile, the first half row nearly always settles it.
        let before_last = Self { last: self.before_last, ..*self };
        for row in rows {
            for word in [0, WORDS] {
                let moved = l.xor(self.cells(l, row, word), before_last.cells(l, row, word));
                if l.any(l.and(moved, l.load(&columns.0[word..]))) {
                    return true;
                }
            }
        }
        false
    }
}

/// Swaps the odd bits of `a` with the even bits of `b`, which makes a line's even and odd columns
/// of a right half and the left half below it. Doing it again undoes it.
#[inline(always)]
fn exchange<L: Lanes>(l: L, a: L::Bits, b: L::Bits) -> [L::Bits; 2] {
    let one = l.load(&[1; WORDS]);
    let differing = l.and(l.xor(l.shift_down(a, one), b), l.load(&RIGHT_HALF));
    [l.xor(a, l.shift_up(differing, one)), l.xor(b, differing)]
}

/// Kills whatever the plane holds of the rows just above and below `inside`.
#[inline(always)]
fn fence<L: Lanes>(l: L, plane: &mut Plane, inside: &Range<usize>) {
    for (line, kept) in [(inside.start - 1, LEFT_HALF), (inside.end - 1, RIGHT_HALF)] {
        let cells = l.and(l.load(&plane[line]), l.load(&kept));
        l.store(&mut plane[line], cells);
    }
    plane[inside.start - 2] = [0; WORDS];
    plane[inside.end] = [0; WORDS];
}

/// Lets one plane be both read and written.
#[inline(always)]
fn shared(plane: &mut [Line]) -> &[Cell<Line>] {
    Cell::from_mut(plane).as_slice_of_cells()
}

/// One tick for `lines` of a plane, whose neighbours are in `other`. It may overshoot by a few.
#[inline(always)]
fn sweep<L: Lanes, const MASKED: bool, const ODD: bool>(
    l: L,
    logic: &impl Logic<L>,
    [from, to]: [&[Cell<Line>]; 2],
    other: &Plane,
    lines: &Range<usize>,
    mask: L::Bits,
    upcoming: Share,
) {
    let (start, count) = (lines.start, lines.len().next_multiple_of(UNROLL));
    let (from, near) = (&from[start - 1..][..count + 2], &other[start - 1..][..count + 2]);
    // The other plane again, one word along.
    let first_far = if ODD { (start - 1) * WORDS + 1 } else { (start - 1) * WORDS - 1 };
    let far = &other.as_flattened()[first_far..].as_chunks().0[..count + 2];

    let mut above = line_sum::<L, ODD>(l, &from[0], &near[0], &far[0]);
    let mut upper = line_sum::<L, ODD>(l, &from[1], &near[1], &far[1]);
    let sources = steps(&from[2..]).zip(steps(&near[2..])).zip(steps(&far[2..]));
    for (step, (((from, near), far), to)) in sources.zip(steps(&to[start..][..count])).enumerate() {
        upcoming.fetch(l, step);
        for line in (0..UNROLL).step_by(2) {
            let lower = line_sum::<L, ODD>(l, &from[line], &near[line], &far[line]);
            let below = line_sum::<L, ODD>(l, &from[line + 1], &near[line + 1], &far[line + 1]);
            let [first, second] = logic.next_two(l, [above, upper, lower, below]);
            to[line].set(bytemuck::cast(if MASKED { l.and(first, mask) } else { first }));
            to[line + 1].set(bytemuck::cast(if MASKED { l.and(second, mask) } else { second }));
            (above, upper) = (lower, below);
        }
    }
}

#[inline(always)]
fn steps<T>(lines: &[T]) -> std::slice::Iter<'_, [T; UNROLL]> {
    lines.as_chunks().0.iter()
}

/// `near` is the same line of the other plane, and `far` is that line one word along.
#[inline(always)]
fn line_sum<L: Lanes, const ODD: bool>(l: L, own: &Cell<Line>, near: &Line, far: &Line) -> Sum<L> {
    // The next cell is two bits along. Between lines it also changes halves, which is one bit less.
    const FROM_BEFORE: Line = [31, 30, 30, 30, 30, 30, 30, 30];
    const FROM_AFTER: Line = [30, 30, 30, 30, 30, 30, 30, 31];
    let (near, far, two) = (l.load(near), l.load(far), l.load(&[2; WORDS]));
    let shifted = if ODD {
        l.or(l.shift_down(near, two), l.shift_up(far, l.load(&FROM_AFTER)))
    } else {
        l.or(l.shift_up(near, two), l.shift_down(far, l.load(&FROM_BEFORE)))
    };
    Sum::of(l, near, l.load(&own.get()), shifted)
}
