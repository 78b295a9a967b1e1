//! The live cells that a reader has found, at a cost by their number however far apart they are.

use super::error::Fault;
use crate::life::{Cell, Grid, MAX_SIDE, Rect, Size};

/// As many as fill the largest box.
const MOST_CELLS: i64 = MAX_SIDE * MAX_SIDE;
/// Twice the words of the largest box, which bounds the memory that any file can claim.
const MOST_PIECES: usize = 1 << 27;

#[derive(Default)]
pub struct Cells {
    /// Those in state 1, then those in each dying state.
    by_state: Vec<Pieces>,
    pieces: usize,
    count: i64,
    live_box: Option<Rect>,
    /// All the cells of a macrocell file, which may be far too many to list.
    piece: Option<Grid>,
}

#[derive(Default)]
struct Pieces {
    /// A place, and a bit for it and for each of the 63 cells to its right.
    words: Vec<(Cell, u64)>,
    /// The first cell and the length of each run that is longer than a word.
    long_runs: Vec<(Cell, i64)>,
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
    pub fn of_piece(piece: Grid) -> Self {
        Self { live_box: piece.live_box(), piece: Some(piece), ..Self::default() }
    }

    /// The cells, if they came as a piece and not as [`Self::words`].
    pub fn piece(&self) -> Option<&Grid> {
        self.piece.as_ref()
    }

    pub fn live_box(&self) -> Option<Rect> {
        self.live_box
    }

    /// The lengths of the runs that are longer than a word, which a few bytes of a file can make vast.
    pub fn long_runs(&self) -> impl Iterator<Item = i64> + Clone {
        self.by_state.iter().flat_map(|pieces| &pieces.long_runs).map(|&(_, length)| length)
    }

    /// The highest state that a cell is in.
    pub fn last_state(&self) -> u16 {
        self.by_state.len() as u16
    }

    /// Adds `length` live cells from `first` on.
    #[inline]
    pub fn add_run(&mut self, first: Cell, length: i64) -> Result<(), TooLarge> {
        self.add_states(first, length, 1)
    }

    /// Adds a live cell for each bit, the lowest being `first`.
    pub fn add_word(&mut self, first: Cell, mut word: u64) -> Result<(), TooLarge> {
        while word != 0 {
            let start = word.trailing_zeros();
            let length = (word >> start).trailing_ones();
            self.add_run(first + Cell::new(0, start.into()), length.into())?;
            word &= u64::MAX.unbounded_shl(start + length);
        }
        Ok(())
    }

    /// As [`Self::add_run`], in any state but 0.
    #[inline]
    pub fn add_states(&mut self, first: Cell, length: i64, state: u8) -> Result<(), TooLarge> {
        if self.by_state.len() < state.into() {
            self.by_state.resize_with(state.into(), Pieces::default);
        }
        let Pieces { words, long_runs } = &mut self.by_state[usize::from(state) - 1];
        let run = Size::new(1, length).at(first);
        self.live_box = Some(self.live_box.map_or(run, |live| live.union(run)));
        self.count += length;
        if self.count > MOST_CELLS {
            return Err(TooLarge::Cells);
        } else if length > 64 {
            return push(long_runs, (first, length), &mut self.pieces);
        }
        let bits = ones(length);
        match words.last_mut() {
            Some((start, word))
                if start.row == first.row
                    && start.col <= run.left
                    && run.right <= start.col + 64 =>
            {
                *word |= bits << (run.left - start.col);
                Ok(())
            }
            _ => push(words, (first, bits), &mut self.pieces),
        }
    }

    /// The cells as `Grid::paint_states` takes them, moved `by` so much.
    pub fn words(&self, by: Cell) -> impl Iterator<Item = (Cell, u64, u8)> {
        (1..=u8::MAX).zip(&self.by_state).flat_map(move |(state, pieces)| {
            pieces.words().map(move |(first, word)| (first + by, word, state))
        })
    }
}

impl Pieces {
    fn words(&self) -> impl Iterator<Item = (Cell, u64)> {
        let long_runs = self.long_runs.iter().flat_map(|&(first, length)| {
            let word = move |col| (first + Cell::new(0, col), ones((length - col).min(64)));
            (0..length).step_by(64).map(word)
        });
        self.words.iter().copied().chain(long_runs)
    }
}

/// A word with its lowest 1 to 64 bits set.
fn ones(count: i64) -> u64 {
    u64::MAX >> (64 - count)
}

fn push<T>(pieces: &mut Vec<T>, piece: T, in_all: &mut usize) -> Result<(), TooLarge> {
    *in_all += 1;
    if *in_all > MOST_PIECES || pieces.try_reserve(1).is_err() {
        return Err(TooLarge::Memory);
    }
    pieces.push(piece);
    Ok(())
}
