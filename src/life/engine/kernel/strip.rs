//! Several ticks on one tile's rows while they sit in the processor's nearest cache.
//!
//! The rows are copied in with a halo of their neighbours' cells on all four sides. Each tick
//! spoils one more ring of the halo, from the outside in, so the middle is still exact at the end.

use std::ops::Range;

use super::{
    circuit::with_logic,
    lanes::Lanes,
    logic::{Logic, Sum},
    memo::{Answer, Memo, POSED_BITS, Question},
    patch::Patch,
    ticks::{BUFFER, Ticks, UNROLL},
    weave::{self, Weave},
};
use crate::life::engine::row::{Row, hull, overlap};

/// Fewer ticks or live rows than these do not repay weaving, which skips no dead rows.
const TICKS_WORTH_WEAVING: usize = 6;
const ROWS_WORTH_WEAVING: usize = 96;

pub struct Strip {
    /// Two buffers, one after the other.
    rows: [Row; 2 * BUFFER],
    weave: Weave,
    patch: Patch,
    memo: Memo,
    results: [Buffer; 2],
}

/// Where a tick's rows are in the strip. Outside `live` they are dead, whatever the strip holds.
#[derive(Default)]
struct Buffer {
    start: usize,
    live: Range<usize>,
}

impl Buffer {
    #[inline(always)]
    fn both(live: Range<usize>) -> [Self; 2] {
        [Self { start: 0, live: live.clone() }, Self { start: BUFFER, live }]
    }
}

impl Strip {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            rows: [Row::DEAD; 2 * BUFFER],
            weave: Weave::EMPTY,
            patch: Patch::EMPTY,
            memo: Memo::default(),
            results: Default::default(),
        })
    }

    /// Where the cells go before [`Strip::run`].
    #[inline(always)]
    pub fn input(&mut self) -> &mut [Row] {
        &mut self.rows[..BUFFER]
    }

    /// Makes the ticks, and returns the wanted rows that may be live before the last one or after it.
    #[inline(always)]
    pub fn run<L: Lanes>(&mut self, l: L, asked: &Ticks) -> Range<usize> {
        let live = self.trim(0, asked.filled.clone());
        let (rows, top) = (&self.rows[live.clone()], live.start);
        let bits = if Patch::may_suit(asked, &live) { Row::union(rows).live_bits() } else { None };
        let question =
            bits.as_ref().and_then(|bits| Some((Question::of(rows, bits, asked)?, bits.start)));

        // One call serves both cases, because each copy of it is compiled for every instruction set.
        let posed;
        let (ticks, live, bits) = match question {
            None => (asked, live, bits),
            Some((question, bit)) => {
                if let Some(answer) = self.memo.get(&question) {
                    self.results =
                        Buffer::both(answer.write(top, bit, &asked.wanted, &mut self.rows));
                    return self.live_results(asked);
                }
                posed = question.pose(&mut self.rows);
                (&posed, self.trim(0, posed.filled.clone()), Some(POSED_BITS))
            }
        };
        self.results = with_logic!(ticks.rule, |logic| self.run_logic(l, logic, ticks, live, bits));
        if let Some((question, bit)) = question {
            let live = self.live_results(ticks);
            let answer = Answer::new(live.clone(), self.output(&live));
            self.results = Buffer::both(answer.write(top, bit, &asked.wanted, &mut self.rows));
            self.memo.insert(question, answer);
        }
        self.live_results(asked)
    }

    #[inline(always)]
    fn live_results(&self, ticks: &Ticks) -> Range<usize> {
        overlap(&hull(&self.results[0].live, &self.results[1].live), &ticks.wanted)
    }

    /// Any of the wanted rows, before the last tick and after it.
    #[inline(always)]
    pub fn output(&mut self, rows: &Range<usize>) -> [&[Row]; 2] {
        for Buffer { start, live } in &self.results {
            let [top, bottom] = [live.start, live.end].map(|row| row.clamp(rows.start, rows.end));
            self.rows[*start..][rows.start..top].fill(Row::DEAD);
            self.rows[*start..][bottom..rows.end].fill(Row::DEAD);
        }
        self.results.each_ref().map(|buffer| &self.rows[buffer.start..][rows.clone()])
    }

    /// Returns the buffers of the last two ticks. `bits` is the live rows' extent, if a patch may suit.
    #[inline(always)]
    fn run_logic<L: Lanes>(
        &mut self,
        l: L,
        logic: impl Logic<L>,
        ticks: &Ticks,
        live: Range<usize>,
        bits: Option<Range<usize>>,
    ) -> [Buffer; 2] {
        if live.is_empty() {
            Default::default()
        } else if let Some(bits) = bits
            && let Some(live) = self.patch.run(l, &logic, ticks, &live, &bits, &mut self.rows)
        {
            Buffer::both(live)
        } else if ticks.columns.is_some() {
            self.repeat::<L, true>(l, logic, ticks, live)
        } else {
            self.repeat::<L, false>(l, logic, ticks, live)
        }
    }

    /// Makes the ticks on whole rows.
    #[inline(always)]
    fn repeat<L: Lanes, const MASKED: bool>(
        &mut self,
        l: L,
        logic: impl Logic<L>,
        ticks: &Ticks,
        mut live: Range<usize>,
    ) -> [Buffer; 2] {
        let Ticks { count, inside, filled, .. } = ticks;
        let columns = ticks.columns.unwrap_or(Row::FULL);
        let mut from = 0;
        let mut live_before = live.clone();
        let mut made = 0;
        if L::WORDS == weave::WORDS
            && *count >= TICKS_WORTH_WEAVING
            && live.len() >= ROWS_WORTH_WEAVING
        {
            self.rows[inside.start..filled.start].fill(Row::DEAD);
            self.rows[filled.end..inside.end].fill(Row::DEAD);
            self.weave.run::<L, MASKED>(l, &logic, ticks, &mut self.rows);
            made = count - 1;
            live = self.trim(from, ticks.needed_after(made - 1));
        }
        for tick in made..*count {
            ticks.prefetch(l, tick);
            // Only rows that are still needed, and that a live cell can reach.
            let (needed, is_last) = (ticks.needed_after(tick), tick + 1 == *count);
            let first = needed.start.max(live.start - 1);
            let rows = first..needed.end.min(live.end + 1).max(first);
            // A vector as wide as a row can overwrite it, which halves the cache that this needs.
            let to = if L::WORDS == Row::WORDS && !is_last { from } else { BUFFER - from };
            for word in (0..Row::WORDS).step_by(L::WORDS) {
                let mask = l.load(&columns.0[word..]);
                self.sweep::<L, MASKED>(
                    l,
                    &logic,
                    [from, to].map(|buffer| (buffer + rows.start) * Row::WORDS + word),
                    rows.len(),
                    mask,
                );
            }
            live_before = std::mem::replace(&mut live, self.trim(to, rows));
            from = to;
        }
        [Buffer { start: BUFFER - from, live: live_before }, Buffer { start: from, live }]
    }

    /// Narrows `rows` to those from the first live one to the last, and makes sure that the two
    /// beyond each end, which the next tick reads, are dead.
    #[inline(always)]
    fn trim(&mut self, buffer: usize, mut rows: Range<usize>) -> Range<usize> {
        let buffer = &mut self.rows[buffer..];
        for beyond in [rows.start - 2, rows.end] {
            buffer[beyond..beyond + 2].copy_from_slice(&[Row::DEAD; 2]);
        }
        while !rows.is_empty() && buffer[rows.start].is_dead() {
            rows.start += 1;
        }
        while !rows.is_empty() && buffer[rows.end - 1].is_dead() {
            rows.end -= 1;
        }
        rows
    }

    /// One tick for one vector's width of `count` rows, downwards from the words `from` and `to`.
    #[inline(always)]
    fn sweep<L: Lanes, const MASKED: bool>(
        &mut self,
        l: L,
        logic: &impl Logic<L>,
        [from, to]: [usize; 2],
        count: usize,
        mask: L::Bits,
    ) {
        const ROW: usize = Row::WORDS;
        let words: &mut [u32] = bytemuck::cast_slice_mut(&mut self.rows);
        let mut above = row_sum(l, &words[from - ROW - 1..]);
        let mut row = row_sum(l, &words[from - 1..]);
        for step in (0..count * ROW).step_by(UNROLL * ROW) {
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
                l.store(
                    &mut target[index * ROW..],
                    if MASKED { l.and(result, mask) } else { result },
                );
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
