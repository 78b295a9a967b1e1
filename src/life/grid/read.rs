//! Reading a world: counts, boxes and cells by region. Empty space costs nothing.

use std::{hash::BuildHasher, ops::Range};

use bevy::platform::hash::FixedHasher;

use super::state::Grid;
use crate::life::{
    engine::{
        row::{GROUP, Row, TILE_ROWS, set_bits},
        tile::Tile,
    },
    world::{Cell, Rect},
};

impl Grid {
    /// The side of the largest squares whose [`Self::densities`] are plain counts.
    pub(crate) const DENSITY_SIDE: i64 = 1 << 14;

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.cells.iter().map(|(_, tile)| tile.population()).sum()
    }

    /// The smallest rectangle that holds every live cell.
    pub(crate) fn live_box(&self) -> Option<Rect> {
        self.cells
            .iter()
            .map(|(place, tile)| tile.live_box().moved(place.corner()))
            .reduce(Rect::union)
    }

    /// Each live tile that overlaps `rect`: its corner, and the overlap measured from there.
    fn live_parts(&self, rect: Rect) -> impl Iterator<Item = (Cell, Rect, &Tile)> {
        self.cells.overlapping(rect).map(move |(place, tile)| {
            let part = rect.intersect(place.rect()).moved(Cell::default() - place.corner());
            (place.corner(), part, tile)
        })
    }

    /// Each row of a tile that has live cells in `rect`: where it starts, and those cells.
    fn live_tile_rows(&self, rect: Rect) -> impl Iterator<Item = (Cell, Row)> {
        self.live_parts(rect).flat_map(|(corner, part, tile)| {
            let columns = Row::spanning(part.cols());
            let (span, rows) = tile.rows().within(&(part.top as usize..part.bottom as usize));
            span.zip(rows)
                .map(move |(row, cells)| {
                    (corner + Cell::new(row as i64, 0), cells.zip(&columns, |a, b| a & b))
                })
                .filter(|(_, cells)| !cells.is_dead())
        })
    }

    pub(crate) fn any_alive(&self, rect: Rect) -> bool {
        self.live_tile_rows(rect).next().is_some()
    }

    /// The live cells of `rect` as [`Grid::paint_words`] takes them. No word is 0, but two may
    /// overlap where one of them is dead. The order is tile by tile.
    pub(crate) fn live_words(&self, rect: Rect) -> impl Iterator<Item = (Cell, u64)> {
        self.live_tile_rows(rect).flat_map(|(start, cells)| {
            let live = cells.words().filter(|&(_, word)| word != 0);
            live.map(move |(col, word)| (start + Cell::new(0, col), word))
        })
    }

    /// 0 for a dead cell, 1 for a live one, and more for one that is dying.
    pub(crate) fn state(&self, cell: Cell) -> u8 {
        self.get(cell).into()
    }

    /// As [`Self::live_words`] for every state but 0: the cells of a word are all in its state.
    pub(crate) fn state_words(&self, rect: Rect) -> impl Iterator<Item = (Cell, u64, u8)> {
        self.live_words(rect).map(|(first, word)| (first, word, 1))
    }

    /// The stretches of one row that are in one state other than 0, from left to right.
    pub(crate) fn state_runs(&self, row: i64) -> impl Iterator<Item = (Range<i64>, u8)> {
        self.runs(row).map(|run| (run, 1))
    }

    /// The live cells of `rect`, in no particular order.
    pub(crate) fn live_cells(&self, rect: Rect) -> impl Iterator<Item = Cell> {
        self.live_words(rect).flat_map(|(first, word)| {
            set_bits(word).map(move |bit| first + Cell::new(0, bit.into()))
        })
    }

    /// The rows that have a live cell, from the top.
    pub(crate) fn live_rows(&self) -> impl Iterator<Item = i64> {
        let mut tiles = self.cells.iter().peekable();
        let next_row_of_tiles = move || {
            let first = tiles.peek()?.0;
            let mut is_live = [false; TILE_ROWS];
            while let Some((_, tile)) = tiles.next_if(|(place, _)| place.row == first.row) {
                for (row, cells) in tile.rows().span().zip(tile.rows().stored()) {
                    is_live[row] = is_live[row] || !cells.is_dead();
                }
            }
            Some(first.rect().rows().zip(is_live).filter_map(|(row, live)| live.then_some(row)))
        };
        std::iter::from_fn(next_row_of_tiles).flatten()
    }

    /// The stretches of live cells in one row, from left to right.
    pub(crate) fn runs(&self, row: i64) -> impl Iterator<Item = Range<i64>> {
        let whole_row = Rect::new(row..row.saturating_add(1), Rect::PLANE.cols());
        let mut pieces = self
            .live_words(whole_row)
            .flat_map(|(first, mut word)| {
                std::iter::from_fn(move || {
                    let start = (word != 0).then(|| word.trailing_zeros())?;
                    let end = start + (word >> start).trailing_ones();
                    word &= u64::MAX.unbounded_shl(end);
                    Some(first.col + i64::from(start)..first.col + i64::from(end))
                })
            })
            .peekable();
        std::iter::from_fn(move || {
            let mut run = pieces.next()?;
            while let Some(more) = pieces.next_if(|more| more.start == run.end) {
                run.end = more.end;
            }
            Some(run)
        })
    }

    /// The population of each square of `side` cells, a power of two, row by row and up to
    /// `u32::MAX`. `squares` counts in squares from cell (0, 0).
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
        for (corner, part, tile) in self.live_parts(rect) {
            let (span, rows) = tile.rows().within(&(part.top as usize..part.bottom as usize));
            let cols = part.left as usize..part.right as usize;
            let index = |row: usize, col: usize| index(corner + Cell::new(row as i64, col as i64));
            if rows.is_empty() {
                continue;
            } else if side >= GROUP as i64 {
                for row in (span.start / GROUP * GROUP..span.end).step_by(GROUP) {
                    let line = &tile.squares()[row / GROUP];
                    for col in cols.clone().step_by(GROUP) {
                        let count = &mut counts[index(row, col)];
                        *count = count.saturating_add(line[col / GROUP].into());
                    }
                }
                continue;
            }
            let mask = u8::MAX >> (8 - side);
            for (row, cells) in span.zip(rows) {
                let bytes = cells.bytes();
                let line = &mut counts[index(row, cols.start)..];
                for (count, col) in line.iter_mut().zip(cols.clone().step_by(side as usize)) {
                    *count +=
                        u32::from(BITS_IN_BYTE[usize::from(bytes[col / 8] >> (col % 8) & mask)]);
                }
            }
        }
        counts
    }

    /// Equal for equal cells in equal places, and almost never otherwise.
    pub(crate) fn hash(&self) -> u64 {
        self.cells
            .iter()
            .fold(0, |hash, (place, tile)| FixedHasher.hash_one((hash, place, tile.hash())))
    }

    /// Whether two worlds hold the same cells in the same places, whatever their sizes and edges.
    pub(crate) fn same_cells(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.cells.iter(), other.cells.iter());
        ours.len() == theirs.len()
            && ours.zip(theirs).all(|((here, a), (there, b))| {
                here == there && (std::ptr::eq(a, b) || a.rows() == b.rows())
            })
    }
}

/// The portable build cannot count on a population-count instruction.
const BITS_IN_BYTE: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    table
};
