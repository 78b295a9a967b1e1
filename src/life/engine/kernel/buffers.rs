//! One layer of a strip in whole rows: two buffers, in which ticks take turns.

use std::ops::Range;

use super::{
    lanes::Lanes,
    logic::{Logic, Sum},
    sizes::{BUFFER, UNROLL},
    ticks::{Results, Share},
};
use crate::life::engine::row::Row;

#[derive(Clone)]
pub struct Buffers {
    /// One buffer after the other.
    pub rows: [Row; 2 * BUFFER],
    /// Before the last tick, and after it.
    pub results: [Buffer; 2],
}

/// Where a tick's rows are. Outside `live` they are dead, whatever the buffer holds.
#[derive(Clone, Default)]
pub struct Buffer {
    pub start: usize,
    pub live: Range<usize>,
}

impl Buffer {
    #[inline(always)]
    pub fn both(live: Range<usize>) -> [Self; 2] {
        [Self { start: 0, live: live.clone() }, Self { start: BUFFER, live }]
    }
}

impl Buffers {
    pub fn new() -> Self {
        Self { rows: [Row::DEAD; 2 * BUFFER], results: Default::default() }
    }

    /// The buffers of the last two ticks, in which `rows` are right.
    #[inline(always)]
    pub fn output(&mut self, rows: &Range<usize>) -> [&[Row]; 2] {
        let [before_last, last] = self.results.clone();
        self.clear_around(before_last.start, &before_last.live, rows);
        self.clear_around(last.start, &last.live, rows);
        [&self.rows[before_last.start..][..BUFFER], &self.rows[last.start..][..BUFFER]]
    }

    /// Kills those of a buffer's `rows` that are not `kept`.
    #[inline(always)]
    pub fn clear_around(&mut self, buffer: usize, kept: &Range<usize>, rows: &Range<usize>) {
        let [top, bottom] = [kept.start, kept.end].map(|row| row.clamp(rows.start, rows.end));
        for dead in [rows.start..top, bottom..rows.end] {
            if !dead.is_empty() {
                self.rows[buffer..][dead].fill(Row::DEAD);
            }
        }
    }

    /// Makes sure that the two rows beyond each end of `rows`, which the next tick reads, are dead.
    #[inline(always)]
    pub fn fence(&mut self, buffer: usize, rows: &Range<usize>) {
        for beyond in [rows.start - 2, rows.end] {
            self.rows[buffer + beyond..][..2].copy_from_slice(&[Row::DEAD; 2]);
        }
    }

    /// Narrows `rows` to those from the first live one to the last.
    #[inline(always)]
    pub fn trim(&self, buffer: usize, mut rows: Range<usize>) -> Range<usize> {
        let buffer = &self.rows[buffer..];
        while !rows.is_empty() && buffer[rows.start].is_dead() {
            rows.start += 1;
        }
        while !rows.is_empty() && buffer[rows.end - 1].is_dead() {
            rows.end -= 1;
        }
        rows
    }

    /// One tick for `rows`, from one buffer to the other or to itself. It may overshoot by a few.
    #[inline(always)]
    pub fn tick<L: Lanes, const MASKED: bool>(
        &mut self,
        l: L,
        logic: &impl Logic<L>,
        [from, to]: [usize; 2],
        rows: &Range<usize>,
        columns: &Row,
        upcoming: [Share; 2],
    ) {
        const ROW: usize = Row::WORDS;
        let words: &mut [u32] = bytemuck::cast_slice_mut(&mut self.rows);
        for word in (0..ROW).step_by(L::WORDS) {
            let mask = l.load(&columns.0[word..]);
            let [from, to] = [from, to].map(|buffer| (buffer + rows.start) * ROW + word);
            let mut above = row_sum(l, &words[from - ROW - 1..]);
            let mut row = row_sum(l, &words[from - 1..]);
            for step in (0..rows.len() * ROW).step_by(UNROLL * ROW) {
                upcoming.into_iter().for_each(|share| share.fetch(l, step / (UNROLL * ROW)));
                let source = &words[from + step + ROW - 1..][..UNROLL * ROW + 2];
                let mut results = [mask; UNROLL];
                for (index, results) in results.as_chunks_mut().0.iter_mut().enumerate() {
                    let lower = row_sum(l, &source[2 * index * ROW..]);
                    let below = row_sum(l, &source[(2 * index + 1) * ROW..]);
                    *results = logic.next_two(l, [above, row, lower, below]);
                    (above, row) = (lower, below);
                }
                let target = &mut words[to + step..][..UNROLL * ROW];
                for (index, result) in results.into_iter().enumerate() {
                    let result = if MASKED { l.and(result, mask) } else { result };
                    l.store(&mut target[index * ROW..], result);
                }
            }
        }
    }
}

/// The sums for the vector that starts at `words[1]`. Loading it again one word to each side brings
/// every word beside its neighbours. At a row's ends that picks up a word of another row, which
/// only spoils the halo's outermost cell.
#[inline(always)]
fn row_sum<L: Lanes>(l: L, words: &[u32]) -> Sum<L> {
    Sum::between(l, l.load(words), l.load(&words[1..]), l.load(&words[2..]))
}

impl Results for [&[Row]; 2] {
    #[inline(always)]
    fn cells<L: Lanes>(&self, l: L, row: usize, word: usize) -> L::Bits {
        l.load(&self[1][row].0[word..])
    }

    #[inline(always)]
    fn moved<L: Lanes>(&self, l: L, rows: Range<usize>, columns: &Row) -> bool {
        for (before, after) in self[0][rows.clone()].iter().zip(&self[1][rows]) {
            let mut moved = l.splat(false);
            for word in (0..Row::WORDS).step_by(L::WORDS) {
                let differing = l.xor(l.load(&before.0[word..]), l.load(&after.0[word..]));
                moved = l.or(moved, l.and(differing, l.load(&columns.0[word..])));
            }
            if l.any(moved) {
                return true;
            }
        }
        false
    }
}
