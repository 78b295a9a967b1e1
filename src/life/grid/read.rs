//! Reading a world: counts, boxes and cells by region. Empty space costs nothing.
//!
//! A dying cell is not "live", but the population, the box, the rows, the densities and the hash cover
//! dying cells too.

use std::{hash::BuildHasher, ops::Range};

use bevy::platform::hash::FixedHasher;
use rayon::iter::Either;

use super::{cells::Cells, on_tiles, state::Grid};
use crate::life::{
    engine::{row::set_bits, tiles::Tiles},
    world::{Cell, Rect},
};

/// A tree with more is never taken cell by cell.
const MOST_CELLS_LISTED: u64 = 1 << 28;
const MOST_BYTES_LISTED: u64 = 1 << 30;

impl Grid {
    /// The side of the largest squares whose [`Self::densities`] are plain counts.
    pub(crate) const DENSITY_SIDE: i64 = 1 << 14;

    /// Whether the cell lives, counting from 0 at the top left. Cells outside the world do not.
    pub fn is_alive(&self, row: u32, col: u32) -> bool {
        let cell = Cell::new(row.into(), col.into());
        self.size().rect().contains(cell) && self.get(cell)
    }

    pub(crate) fn get(&self, cell: Cell) -> bool {
        self.rule().is_alive(self.state(cell))
    }

    pub(crate) fn state(&self, cell: Cell) -> u8 {
        match &self.cells {
            Cells::Tiles(layers) => {
                on_tiles::state_of(layers.iter().map(|tiles| on_tiles::holds(tiles, cell)))
            }
            Cells::Tree(tree) => tree.state(cell),
        }
    }

    /// The number of live cells. Under a Generations rule, dying ones count too.
    pub fn population(&self) -> u64 {
        match &self.cells {
            Cells::Tiles(layers) => layers.occupied().iter().map(Tiles::population).sum(),
            Cells::Tree(tree) => tree.population(),
        }
    }

    /// The smallest rectangle that holds every cell that is not dead.
    pub(crate) fn live_box(&self) -> Option<Rect> {
        match &self.cells {
            Cells::Tiles(layers) => {
                layers.occupied().iter().filter_map(Tiles::live_box).reduce(Rect::union)
            }
            Cells::Tree(tree) => tree.live_box(),
        }
    }

    /// Whether it is millions of cells made of a few repeated squares, as a tiny macrocell file can be.
    /// Work on each cell would be out of all proportion to that.
    pub(crate) fn is_mostly_copies(&self) -> bool {
        self.is_tree() && self.population() > (1 << 22).max(16 * self.bytes() as u64)
    }

    /// Whether visiting every cell would take too long or too much memory. Tiles never would.
    pub(crate) fn is_too_large_to_list(&self) -> bool {
        match &self.cells {
            Cells::Tiles(_) => false,
            Cells::Tree(tree) => {
                tree.population() > MOST_CELLS_LISTED || self.bytes_as_tiles() > MOST_BYTES_LISTED
            }
        }
    }

    pub(crate) fn any_alive(&self, rect: Rect) -> bool {
        self.live_words(rect).next().is_some()
    }

    /// The live cells of `rect` in words as [`Self::paint_states`] has them. No word is 0, but two
    /// may overlap where one is dead. Those of one row and state come from left to right.
    pub(crate) fn live_words(&self, rect: Rect) -> impl Iterator<Item = (Cell, u64)> {
        let last = if self.rule().has_dying_states() { 1 } else { u8::MAX };
        match &self.cells {
            Cells::Tiles(layers) => {
                let live = if last == 1 { &layers[..1] } else { layers.occupied() };
                Either::Left(live.iter().flat_map(move |tiles| on_tiles::words(tiles, rect)))
            }
            Cells::Tree(tree) => Either::Right(
                tree.words(rect).filter(move |word| word.2 <= last).map(|word| (word.0, word.1)),
            ),
        }
    }

    /// As [`Self::live_words`] for every state but 0: the cells of a word are all in its state.
    pub(crate) fn state_words(&self, rect: Rect) -> impl Iterator<Item = (Cell, u64, u8)> {
        self.cells.state_words(rect)
    }

    /// The cells of `rect` that are not dead, with their states, in no particular order.
    pub(crate) fn state_cells(&self, rect: Rect) -> impl Iterator<Item = (Cell, u8)> {
        self.state_words(rect).flat_map(|(first, word, state)| {
            set_bits(word).map(move |bit| (first + Cell::new(0, bit.into()), state))
        })
    }

    /// The live cells of `rect`, in no particular order.
    pub(crate) fn live_cells(&self, rect: Rect) -> impl Iterator<Item = Cell> {
        self.live_words(rect).flat_map(|(first, word)| {
            set_bits(word).map(move |bit| first + Cell::new(0, bit.into()))
        })
    }

    /// The rows that have a cell that is not dead, from the top.
    pub(crate) fn live_rows(&self) -> impl Iterator<Item = i64> {
        match &self.cells {
            Cells::Tiles(layers) => {
                let mut rows: Vec<_> = layers.occupied().iter().flat_map(on_tiles::rows).collect();
                rows.sort();
                rows.dedup();
                Either::Left(rows.into_iter())
            }
            Cells::Tree(tree) => Either::Right(tree.live_rows()),
        }
    }

    /// The stretches of live cells in one row, from left to right.
    pub(crate) fn runs(&self, row: i64) -> impl Iterator<Item = Range<i64>> {
        self.state_runs(row).filter_map(|(run, state)| (state == 1).then_some(run))
    }

    /// The stretches of one row that are in one state other than 0, from left to right.
    pub(crate) fn state_runs(&self, row: i64) -> impl Iterator<Item = (Range<i64>, u8)> {
        let whole_row = Rect::new(row..row.saturating_add(1), Rect::PLANE.cols());
        let pieces = self.state_words(whole_row).flat_map(|(first, mut word, state)| {
            std::iter::from_fn(move || {
                let start = (word != 0).then(|| word.trailing_zeros())?;
                let end = start + (word >> start).trailing_ones();
                word &= u64::MAX.unbounded_shl(end);
                Some((first.col + i64::from(start)..first.col + i64::from(end), state))
            })
        });
        let mut pieces = if !self.rule().has_many_states() {
            Either::Left(pieces)
        } else {
            let mut sorted: Vec<_> = pieces.collect();
            sorted.sort_unstable_by_key(|(run, _)| run.start);
            Either::Right(sorted.into_iter())
        }
        .peekable();
        std::iter::from_fn(move || {
            let (mut run, state) = pieces.next()?;
            while let Some((more, _)) =
                pieces.next_if(|more| (more.0.start, more.1) == (run.end, state))
            {
                run.end = more.end;
            }
            Some((run, state))
        })
    }

    /// The population of each square of `side` cells, a power of two, row by row. `squares` counts
    /// in squares from cell (0, 0). Above [`Self::DENSITY_SIDE`] it is that of a square of that side
    /// and the same density, rounded up.
    pub(crate) fn densities(&self, squares: Rect, side: i64) -> Vec<u32> {
        let mut counts = vec![0u32; squares.size().area() as usize];
        let width = squares.size().cols;
        let shift = side.ilog2();
        let in_cells = |squares: Range<i64>| {
            squares.start.saturating_mul(side)..squares.end.saturating_mul(side)
        };
        let rect = Rect::new(in_cells(squares.rows()), in_cells(squares.cols()));
        let index = |cell: Cell| {
            (((cell.row >> shift) - squares.top) * width + (cell.col >> shift) - squares.left)
                as usize
        };
        let each = 1u64.checked_shl(2 * shift.saturating_sub(Self::DENSITY_SIDE.ilog2()));
        let scaled = |count: u64| count.div_ceil(each.unwrap_or(u64::MAX)) as u32;
        match &self.cells {
            Cells::Tiles(layers) => {
                for tiles in layers.occupied() {
                    on_tiles::count_squares(tiles, rect, side, &mut counts, index);
                }
                if side > Self::DENSITY_SIDE {
                    counts.iter_mut().for_each(|count| *count = scaled((*count).into()));
                }
            }
            Cells::Tree(tree) => tree.count_squares(squares, side, &mut counts, scaled),
        }
        counts
    }

    /// Equal for equal cells in equal places on one engine, and almost never otherwise.
    pub(crate) fn hash(&self) -> u64 {
        match &self.cells {
            Cells::Tiles(layers) => (0u8..).zip(layers.iter()).fold(0, |hash, (layer, tiles)| {
                tiles.iter().fold(hash, |hash, (place, tile)| {
                    FixedHasher.hash_one((hash, layer, place, tile.hash()))
                })
            }),
            Cells::Tree(tree) => tree.hash(),
        }
    }

    /// Whether two worlds hold the same cells in the same places, whatever their sizes, edges and
    /// engines.
    pub(crate) fn same_cells(&self, other: &Self) -> bool {
        if let (Cells::Tiles(ours), Cells::Tiles(theirs)) = (&self.cells, &other.cells) {
            let mut unpaired = ours.iter().skip(theirs.len()).chain(theirs.iter().skip(ours.len()));
            return ours.iter().zip(theirs.iter()).all(|(a, b)| on_tiles::same_cells(a, b))
                && unpaired.all(|tiles| tiles.iter().len() == 0);
        }
        (self.population(), self.live_box()) == (other.population(), other.live_box())
            && self.to_tree().same_cells(&other.to_tree())
    }

    /// Whether two worlds are alike in all: their cells, size, edges, rule and tick.
    pub(crate) fn is_same_world(&self, other: &Self) -> bool {
        let world = |grid: &Self| (grid.topology(), grid.rule(), grid.tick());
        world(self) == world(other) && self.same_cells(other)
    }
}
