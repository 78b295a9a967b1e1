//! Reading a world: counts, boxes and cells by region. Empty tiles cost nothing.

use std::{hash::BuildHasher, ops::Range, sync::Arc};

use bevy::platform::hash::FixedHasher;

use super::{
    Cell, Grid, Rect,
    engine::tile::{GROUP, Row, TILE_COLS, Tile},
};

impl Grid {
    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.cells.live_tiles().map(|(_, tile)| tile.population()).sum()
    }

    /// The smallest rectangle that holds every live cell.
    pub(crate) fn live_box(&self) -> Option<Rect> {
        self.cells
            .live_tiles()
            .filter_map(|(index, tile)| {
                Some(tile.live_box()?.moved(self.cells.area(index).corner()))
            })
            .reduce(Rect::union)
    }

    /// Each tile with live cells that overlaps `rect`: its corner, and the overlap measured from there.
    fn live_parts(&self, rect: Rect) -> impl Iterator<Item = (Cell, Rect, &Tile)> {
        self.cells.overlapping(rect).filter_map(move |index| {
            let tile = self.cells.tiles[index].as_deref()?;
            let area = self.cells.area(index);
            Some((area.corner(), rect.intersect(area).moved(Cell::default() - area.corner()), tile))
        })
    }

    pub(crate) fn any_alive(&self, rect: Rect) -> bool {
        self.live_parts(rect).any(|(_, part, tile)| {
            let columns = Row::spanning(part.cols());
            part.rows().any(|row| !tile.rows()[row as usize].zip(&columns, |a, b| a & b).is_dead())
        })
    }

    /// The live cells of `rect`, in no particular order.
    pub(crate) fn live_cells(&self, rect: Rect) -> impl Iterator<Item = Cell> {
        self.live_parts(rect).flat_map(|(corner, part, tile)| {
            let columns = Row::spanning(part.cols());
            part.rows()
                .map(move |row| (row, tile.rows()[row as usize].zip(&columns, |a, b| a & b)))
                .filter(|(_, cells)| !cells.is_dead())
                .flat_map(move |(row, cells)| {
                    bytemuck::cast::<_, [u64; 8]>(cells)
                        .into_iter()
                        .zip((-(GROUP as i64)..).step_by(64))
                        .flat_map(move |(word, first)| {
                            set_bits(word)
                                .map(move |bit| corner + Cell::new(row, first + i64::from(bit)))
                        })
                })
        })
    }

    /// The stretches of live cells in one row, from left to right.
    pub(crate) fn runs(&self, row: i64) -> impl Iterator<Item = Range<i64>> + use<> {
        let mut words = vec![0u64; self.cells.across * TILE_COLS / 64 + 2];
        let pieces = bytemuck::cast_slice_mut::<_, u8>(&mut words).chunks_exact_mut(TILE_COLS / 8);
        for (tile, piece) in pieces.take(self.cells.across).enumerate() {
            piece.copy_from_slice(self.cells.row(row as usize, tile * TILE_COLS).bytes());
        }
        let mut carry = 0;
        let mut turns =
            words.into_iter().zip((0..).step_by(64)).flat_map(move |(word, first): (u64, i64)| {
                let differs_from_left = word ^ (word << 1 | carry);
                carry = word >> 63;
                set_bits(differs_from_left).map(move |bit| first + i64::from(bit))
            });
        std::iter::from_fn(move || Some(turns.next()?..turns.next()?))
    }

    /// The population of each square of `side` cells, a power of two, row by row. `squares` counts
    /// in squares from the world's top left.
    pub(crate) fn densities(&self, squares: Rect, side: i64) -> Vec<u32> {
        let mut counts = vec![0; squares.size().area() as usize];
        let width = squares.size().cols;
        let shift = side.ilog2();
        let rect = Rect::new(
            squares.top * side..squares.bottom * side,
            squares.left * side..squares.right * side,
        );
        let place = |cell: Cell| {
            (((cell.row >> shift) - squares.top) * width + (cell.col >> shift) - squares.left)
                as usize
        };
        let group = GROUP as i64;
        for (corner, part, tile) in self.live_parts(rect) {
            if side >= group {
                for row in part.rows().step_by(GROUP) {
                    let line = &tile.squares()[(row / group) as usize];
                    for col in part.cols().step_by(GROUP) {
                        counts[place(corner + Cell::new(row, col))] +=
                            u32::from(line[(col / group) as usize]);
                    }
                }
                continue;
            }
            let mask = u8::MAX >> (8 - side);
            for row in part.rows() {
                let bytes = tile.rows()[row as usize].bytes();
                let line = &mut counts[place(corner + Cell::new(row, part.left))..];
                for (count, col) in line
                    .iter_mut()
                    .zip((part.left as usize..part.right as usize).step_by(side as usize))
                {
                    *count +=
                        u32::from(BITS_IN_BYTE[usize::from(bytes[col / 8] >> (col % 8) & mask)]);
                }
            }
        }
        counts
    }

    /// Equal for equal cells, and almost never otherwise.
    pub(crate) fn hash(&self) -> u64 {
        self.cells
            .live_tiles()
            .fold(0, |hash, (index, tile)| FixedHasher.hash_one((hash, index, tile.hash())))
    }

    /// Whether two worlds of one size hold the same cells.
    pub(crate) fn same_cells(&self, other: &Self) -> bool {
        self.cells.tiles.iter().zip(&other.cells.tiles).all(|pair| match pair {
            (Some(a), Some(b)) => Arc::ptr_eq(a, b) || a.rows() == b.rows(),
            (a, b) => a.is_none() && b.is_none(),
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

/// The places of the bits that are set, lowest first.
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}
