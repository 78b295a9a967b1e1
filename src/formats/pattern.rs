//! What a file says: live cells, and whatever it adds about the world around them.

use super::error::Fault;
use crate::life::{Cell, Edges, Grid, MAX_SIDE, Rect, Rule, Size};

/// The kind of world that a file's author had in mind, by its format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MadeFor {
    /// RLE without `:P` or `:T`, Life 1.0x, and plaintext with a `!` comment and no `!World`.
    Plane,
    /// A grid of 0 and 1.
    Walls,
    #[default]
    Either,
}

#[derive(Default)]
pub struct Pattern {
    pub cells: Cells,
    /// The rectangle that the file draws around its cells, dead margins included.
    pub outline: Option<Rect>,
    /// The size of the world, if the file describes one.
    pub world: Option<Size>,
    /// Where the file puts its cell (0, 0), measured from the middle of the world.
    pub position: Option<Cell>,
    pub rule: Option<Rule>,
    pub edges: Option<Edges>,
    pub made_for: MadeFor,
    pub tick: u64,
    /// What was skipped or assumed, for the user to check.
    pub notes: Vec<String>,
}

impl Pattern {
    /// Cells drawn in a world of their own.
    pub fn whole_world(cells: Cells, size: Size) -> Self {
        Self { cells, outline: Some(size.rect()), world: Some(size), ..Self::default() }
    }
}

/// Live cells anywhere on the plane, in a box no larger than the largest world.
///
/// Rows and columns are stored modulo that size, which keeps them apart without knowing where the
/// box will end up, and bounds the memory that any file can claim.
#[derive(Default)]
pub struct Cells {
    rows: Vec<Vec<u64>>,
    live_box: Option<Rect>,
}

const WORDS: usize = MAX_SIDE as usize / 64;

fn wrap(place: i64) -> usize {
    place as usize % MAX_SIDE as usize
}

/// The fault for a pattern that outgrows every world at `at`.
pub fn too_large(at: &str) -> Fault<'_> {
    Fault::at(
        at,
        "the pattern is too large: here it passes the limit of 65,536 cells a side",
        "check this place for a stray number, or cut the pattern down",
    )
}

impl Cells {
    pub fn live_box(&self) -> Option<Rect> {
        self.live_box
    }

    /// Adds `length` live cells from `first` on. Returns false if the box would pass the limit.
    #[must_use]
    #[inline]
    pub fn add_run(&mut self, first: Cell, length: i64) -> bool {
        let run = Size::new(1, length).at(first);
        let live_box = self.live_box.map_or(run, |live| live.union(run));
        if !live_box.size().is_within_limits() {
            return false;
        }
        self.live_box = Some(live_box);
        if self.rows.len() <= wrap(first.row) {
            self.rows.resize(wrap(first.row) + 1, Vec::new());
        }
        let words = &mut self.rows[wrap(first.row)];
        let mut col = run.left;
        while col < run.right {
            let (word, bit) = (wrap(col) / 64, wrap(col) % 64);
            let count = (run.right - col).min(64 - bit as i64);
            if words.len() <= word {
                words.resize((word + 1).next_power_of_two(), 0);
            }
            words[word] |= u64::MAX >> (64 - count) << bit;
            col += count;
        }
        true
    }

    /// Makes these the only cells of `grid`, moved `by` so much. They must fit.
    pub fn paint(&self, grid: &mut Grid, by: Cell) {
        let live = self.live_box.unwrap_or_default().moved(by);
        grid.paint(live.rows(), |row, out| {
            let Some(words) = self.rows.get(wrap(row - by.row)) else { return };
            let word = |index: usize| words.get(index % WORDS).copied().unwrap_or(0);
            for (out, first) in out.iter_mut().zip((-by.col..).step_by(64)) {
                let (index, bit) = (wrap(first) / 64, wrap(first) as u32 % 64);
                *out = word(index) >> bit | word(index + 1).unbounded_shl(64 - bit);
            }
        });
    }
}
