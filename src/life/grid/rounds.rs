//! Notices that a world which HashLife cannot play has come round, so that whole laps need not be made.

use super::{cells::Cells, on_tiles};
use crate::life::engine::{kernel::BATCH, layers::Layers};

/// A run that is shorter than this is not worth a copy of its cells.
const FIRST_MARK: u64 = 1024;
/// The bytes of a world that is too large to keep a copy of.
const MOST_BYTES: usize = 64 << 20;

/// Brent's method: each batch is compared with a mark, which is moved whenever the run has doubled.
#[derive(Clone, Default)]
pub(super) struct Rounds {
    /// The ticks made since the cells were last changed, now and at the mark.
    age: u64,
    marked_at: u64,
    mark: Option<Layers>,
    /// A multiple of the period, proved by comparing cells.
    pub lap: Option<u64>,
}

impl Rounds {
    /// Takes in `ticks` more, of at most a batch, which have led to these cells.
    pub fn note(&mut self, cells: &Cells, ticks: u64, memory_limit: u64) {
        let (Cells::Tiles(layers), None) = (cells, self.lap) else { return };
        self.age += ticks;
        let gone = self.age - self.marked_at;
        let is_due = gone > 0 && (ticks == BATCH || gone.is_multiple_of(BATCH));
        let is_same =
            |mark: &Layers| mark.iter().zip(layers.iter()).all(|(a, b)| on_tiles::same_cells(a, b));
        if is_due && self.mark.as_ref().is_some_and(is_same) {
            (self.lap, self.mark) = (Some(gone), None);
        } else if gone >= self.marked_at.max(FIRST_MARK) {
            let bytes: usize = layers.iter().map(|tiles| tiles.bytes()).sum();
            let fits = bytes <= MOST_BYTES && bytes as u64 <= memory_limit / 8;
            (self.marked_at, self.mark) = (self.age, fits.then(|| layers.clone()));
        }
    }
}
