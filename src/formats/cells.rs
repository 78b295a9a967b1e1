//! The live cells that a reader has found, at a cost by their number however far apart they are.

use super::error::Fault;
use crate::life::{Cell, MAX_SIDE, Rect, Size};

/// As many as fill the largest box.
const MOST_CELLS: i64 = MAX_SIDE * MAX_SIDE;
/// Twice the words of the largest box, which bounds the memory that any file can claim.
const MOST_PIECES: usize = 1 << 27;

#[derive(Default)]
pub struct Cells {
    /// A place, and a bit for it and for each of the 63 cells to its right.
    words: Vec<(Cell, u64)>,
    /// The first cell and the length of each run that is longer than a word.
    long_runs: Vec<(Cell, i64)>,
    count: i64,
    live_box: Option<Rect>,
}

/// The limit that a pattern has passed.
#[derive(Clone, Copy, Debug)]
pub enum TooLarge {
    /// Of a world, for the formats that describe one.
    Side,
    Distance,
    Cells,
    Memory,
}

impl TooLarge {
    pub fn at(self, place: &str) -> Fault<'_> {
        let limit = match self {
            Self::Side => "the limit of 65,536 cells a side",
            Self::Distance => "the end of the plane, 10^15 cells from its middle",
            Self::Cells => "the limit of 2^32 live cells",
            Self::Memory => "what can be held in memory",
        };
        Fault::at(
            place,
            format!("the pattern is too large: here it passes {limit}"),
            "check this place for a stray number, or cut the pattern down",
        )
    }
}

impl Cells {
    pub fn live_box(&self) -> Option<Rect> {
        self.live_box
    }

    /// Adds `length` live cells from `first` on.
    #[inline]
    pub fn add_run(&mut self, first: Cell, length: i64) -> Result<(), TooLarge> {
        let run = Size::new(1, length).at(first);
        self.live_box = Some(self.live_box.map_or(run, |live| live.union(run)));
        self.count += length;
        if self.count > MOST_CELLS {
            return Err(TooLarge::Cells);
        } else if length > 64 {
            return push(&mut self.long_runs, (first, length));
        }
        let bits = ones(length);
        match self.words.last_mut() {
            Some((start, word))
                if start.row == first.row
                    && start.col <= run.left
                    && run.right <= start.col + 64 =>
            {
                *word |= bits << (run.left - start.col);
                Ok(())
            }
            _ => push(&mut self.words, (first, bits)),
        }
    }

    /// The cells as `Grid::paint_words` takes them, moved `by` so much.
    pub fn words(&self, by: Cell) -> impl Iterator<Item = (Cell, u64)> {
        let long_runs = self.long_runs.iter().flat_map(|&(first, length)| {
            let word = move |col| (first + Cell::new(0, col), ones((length - col).min(64)));
            (0..length).step_by(64).map(word)
        });
        self.words.iter().copied().chain(long_runs).map(move |(first, word)| (first + by, word))
    }
}

/// A word with its lowest 1 to 64 bits set.
fn ones(count: i64) -> u64 {
    u64::MAX >> (64 - count)
}

fn push<T>(pieces: &mut Vec<T>, piece: T) -> Result<(), TooLarge> {
    if pieces.len() == MOST_PIECES || pieces.try_reserve(1).is_err() {
        return Err(TooLarge::Memory);
    }
    pieces.push(piece);
    Ok(())
}
