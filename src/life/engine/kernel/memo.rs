//! Remembers what a batch makes of the smallest colonies, so that each of a world's gliders costs
//! one look-up.

use std::ops::Range;

use bevy::platform::collections::HashMap;

use super::{
    sizes::{BATCH, BUFFER},
    ticks::{Input, Ticks},
};
use crate::life::engine::row::{Row, overlap};

/// The colonies remembered fit a square of this side, as do the four commonest ships.
const SIDE: usize = 8;
/// As far as a colony can spread.
const MARGIN: usize = BATCH as usize;
const MOST_KEPT: usize = 512;
/// The strip's rows in which a question is worked out, and the bits in which its colony starts.
const POSED: Range<usize> = 2 * MARGIN..4 * MARGIN + SIDE;
pub const POSED_BITS: Range<usize> = MARGIN..MARGIN + SIDE;

/// A colony with no wall in reach, and what is asked of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Question {
    /// A byte to a row, from the top left of the colony's box.
    cells: u64,
    ticks: usize,
}

/// The live rows of the last two ticks. Rows and bits count from a [`MARGIN`] before the colony's box.
pub struct Answer {
    top: usize,
    rows: Vec<[u64; 2]>,
}

/// What small colonies become in a batch of ticks. It holds for one rule only.
#[derive(Default)]
pub struct Memo(HashMap<Question, Answer>);

impl Memo {
    #[inline(always)]
    pub fn get(&self, question: &Question) -> Option<&Answer> {
        self.0.get(question)
    }

    pub fn insert(&mut self, question: Question, answer: Answer) {
        if self.0.len() >= MOST_KEPT {
            self.0.clear();
        }
        self.0.insert(question, answer);
    }
}

impl Question {
    /// The question that `rows`, far from any wall, ask if they are small enough. `bits` is the extent of their cells.
    #[inline(always)]
    pub fn of(rows: &[Row], bits: &Range<usize>, ticks: &Ticks) -> Option<Self> {
        if rows.len() > SIDE || bits.len() > SIDE {
            return None;
        }
        let cells = rows.iter().rev().fold(0, |cells, row| cells << SIDE | row.byte_at(bits.start));
        Some(Self { cells, ticks: ticks.count })
    }

    /// Puts the colony in the corner of the strip, and returns the work that answers the question
    /// and the rows that it filled.
    pub fn pose(self, strip: &mut [Row]) -> (Ticks<'static>, Range<usize>) {
        let filled = POSED.start + MARGIN..POSED.end - MARGIN;
        for (row, cells) in strip[filled.clone()].iter_mut().zip(self.cells.to_le_bytes()) {
            *row = Row::DEAD;
            row.0[0] = u32::from(cells) << MARGIN;
        }
        let ticks = Ticks {
            count: self.ticks,
            wanted: POSED,
            inside: POSED,
            input: Input::Rows(filled.clone()),
            link: None,
            columns: None,
            meets_wall: false,
            upcoming: Default::default(),
        };
        (ticks, filled)
    }
}

impl Answer {
    /// From the `live` rows of the last two ticks of a posed question.
    pub fn new(live: Range<usize>, [before_last, last]: [&[Row]; 2]) -> Self {
        let first_word = |row: &Row| u64::from(row.0[0]) | u64::from(row.0[1]) << 32;
        let rows =
            live.clone().map(|row| [&before_last[row], &last[row]].map(first_word)).collect();
        Self { top: live.start - POSED.start, rows }
    }

    /// Writes the last tick but one in the strip's first buffer and the last in its second, for a
    /// colony whose box starts at `row` and `bit`. Returns the rows written, which are all `wanted`.
    #[inline(always)]
    pub fn write(
        &self,
        row: usize,
        bit: usize,
        wanted: &Range<usize>,
        strip: &mut [Row],
    ) -> Range<usize> {
        // The answer may start above the strip, so these are all a margin too large.
        let (top, wanted) = (row + self.top, wanted.start + MARGIN..wanted.end + MARGIN);
        let rows = overlap(&(top..top + self.rows.len()), &wanted);
        for row in rows.clone() {
            for (buffer, cells) in [0, BUFFER].into_iter().zip(self.rows[row - top]) {
                strip[buffer + row - MARGIN]
                    .replace_with(cells >> MARGIN.saturating_sub(bit), bit.saturating_sub(MARGIN));
            }
        }
        rows.start - MARGIN..rows.end - MARGIN
    }
}
