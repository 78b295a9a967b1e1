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
    ticks::{BUFFER, Ticks, UNROLL},
};
use crate::life::engine::row::Row;

pub const WORDS: usize = Row::WORDS / 2;
type Line = [u32; WORDS];
/// Line `n` holds the end of the strip's row `n` and the start of the next.
type Plane = [Line; BUFFER];
const RIGHT_HALF: Line = [0x5555_5555; WORDS];
const LEFT_HALF: Line = [0xaaaa_aaaa; WORDS];

/// The odd columns tick in place, and the even ones take turns in two planes. Three planes fit a
/// 32 KiB cache, where four would not.
#[repr(align(64))]
pub struct Weave([Plane; 3]);

impl Weave {
    pub const EMPTY: Self = Self([[[0; WORDS]; BUFFER]; 3]);

    /// Makes all but the last of `ticks` on a strip's `rows`.
    #[inline(always)]
    pub fn run<L: Lanes, const MASKED: bool>(
        &mut self,
        l: L,
        logic: &impl Logic<L>,
        ticks: &Ticks,
        rows: &mut [Row],
    ) {
        let [mut even, odd, mut spare] = self.0.each_mut();
        let lines_of = |rows: Range<usize>| rows.start - 1..rows.end;
        for line in lines_of(ticks.inside.clone()) {
            let [evens, odds] = halves_woven(l, &rows[line], &rows[line + 1]);
            l.store(&mut even[line], evens);
            l.store(&mut odd[line], odds);
        }
        let columns = ticks.columns.unwrap_or(Row::FULL);
        let [even_mask, odd_mask] = halves_woven(l, &columns, &columns);

        for tick in 0..ticks.count - 1 {
            ticks.prefetch(l, tick);
            fence(l, even, &ticks.inside);
            fence(l, odd, &ticks.inside);
            let lines = lines_of(ticks.needed_after(tick));
            sweep::<L, MASKED, false>(
                l,
                logic,
                [shared(even), shared(spare)],
                odd,
                &lines,
                even_mask,
            );
            sweep::<L, MASKED, true>(l, logic, [shared(odd); 2], even, &lines, odd_mask);
            std::mem::swap(&mut even, &mut spare);
        }

        for line in lines_of(ticks.needed_after(ticks.count - 2)) {
            let [right, left] = exchange(l, l.load(&even[line]), l.load(&odd[line]));
            l.store(&mut rows[line].0[WORDS..], right);
            l.store(&mut rows[line + 1].0, left);
        }
    }
}

/// The even and the odd columns of the right half of `upper` and the left half of `lower`.
#[inline(always)]
fn halves_woven<L: Lanes>(l: L, upper: &Row, lower: &Row) -> [L::Bits; 2] {
    exchange(l, l.load(&upper.0[WORDS..]), l.load(&lower.0))
}

/// Swaps the odd bits of `a` with the even bits of `b`. Doing it again undoes it.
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
) {
    let (start, count) = (lines.start, lines.len().next_multiple_of(UNROLL));
    let (from, near) = (&from[start - 1..][..count + 2], &other[start - 1..][..count + 2]);
    // The other plane again, one word along.
    let first_far = if ODD { (start - 1) * WORDS + 1 } else { (start - 1) * WORDS - 1 };
    let far = &other.as_flattened()[first_far..].as_chunks().0[..count + 2];

    let mut above = line_sum::<L, ODD>(l, &from[0], &near[0], &far[0]);
    let mut upper = line_sum::<L, ODD>(l, &from[1], &near[1], &far[1]);
    let sources = steps(&from[2..]).zip(steps(&near[2..])).zip(steps(&far[2..]));
    for (((from, near), far), to) in sources.zip(steps(&to[start..][..count])) {
        for line in (0..UNROLL).step_by(2) {
            let lower = line_sum::<L, ODD>(l, &from[line], &near[line], &far[line]);
            let below = line_sum::<L, ODD>(l, &from[line + 1], &near[line + 1], &far[line + 1]);
            let results = logic.next_two(l, [above, upper, lower, below]);
            for (to, result) in to[line..].iter().zip(results) {
                to.set(bytemuck::cast(if MASKED { l.and(result, mask) } else { result }));
            }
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
