//! A tile: 256 rows of 480 cells, the unit in which a world is stored, shared and stepped.

use std::{hash::BuildHasher, ops::Range, sync::OnceLock};

use bevy::platform::hash::FixedHasher;

use super::{
    kernel::InstructionSet,
    row::{GROUP, GROUPS, Row, TILE_ROWS, overlap},
};
use crate::life::world::Rect;

/// Consecutive rows of a tile. Those above and below them are dead, and take no memory.
#[derive(Clone, Default, PartialEq)]
pub struct TileRows {
    top: usize,
    rows: Vec<Row>,
}

pub static NO_ROWS: TileRows = TileRows { top: 0, rows: Vec::new() };

impl TileRows {
    pub fn with_capacity(rows: usize) -> Self {
        Self { top: 0, rows: Vec::with_capacity(rows) }
    }

    pub fn capacity(&self) -> usize {
        self.rows.capacity()
    }

    /// Which of the tile's rows are stored.
    #[inline(always)]
    pub fn span(&self) -> Range<usize> {
        self.top..self.top + self.rows.len()
    }

    #[inline(always)]
    pub fn stored(&self) -> &[Row] {
        &self.rows
    }

    /// The stored rows among `wanted`, and which they are.
    #[inline(always)]
    pub fn within(&self, wanted: &Range<usize>) -> (Range<usize>, &[Row]) {
        let span = overlap(wanted, &self.span());
        let rows = self.rows.get(span.start - self.top..span.end - self.top).unwrap_or_default();
        (span, rows)
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &Row {
        self.rows.get(row.wrapping_sub(self.top)).unwrap_or(&Row::DEAD)
    }

    /// The first of `wanted`, stored or dead, and as many after it as are the same in that.
    #[inline(always)]
    pub fn rows_from(&self, wanted: &Range<usize>) -> &[Row] {
        static DEAD: [Row; TILE_ROWS] = [Row::DEAD; TILE_ROWS];
        let rows = match wanted.start.checked_sub(self.top) {
            Some(index) if index < self.rows.len() => &self.rows[index..],
            Some(_) => &DEAD,
            None => &DEAD[wanted.start..self.top],
        };
        &rows[..rows.len().min(wanted.len())]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut Row {
        if self.rows.is_empty() || row >= self.span().end {
            self.skip_to(row);
            self.rows.push(Row::DEAD);
        } else if row < self.top {
            self.rows.splice(..0, std::iter::repeat_n(Row::DEAD, self.top - row));
            self.top = row;
        }
        &mut self.rows[row - self.top]
    }

    pub fn clear(&mut self) {
        self.rows.clear();
    }

    /// Makes `row`, which lies below those stored, the next to be added.
    #[inline(always)]
    fn skip_to(&mut self, row: usize) {
        if self.rows.is_empty() {
            self.top = row;
        } else {
            self.rows.resize(row - self.top, Row::DEAD);
        }
    }

    /// Adds `rows`, which lie below those stored. Dead ones above the first live one are left out.
    #[inline(always)]
    pub fn append(&mut self, mut rows: Range<usize>, cells: impl Fn(usize) -> Row) {
        while self.rows.is_empty() && !rows.is_empty() && cells(rows.start).is_dead() {
            rows.start += 1;
        }
        self.skip_to(rows.start);
        self.rows.reserve(rows.len());
        // `extend` is not inlined, and so not vectorized. The assertion spares the loop a call.
        for row in rows {
            assert!(self.rows.len() < self.rows.capacity());
            self.rows.push(cells(row));
        }
    }

    /// Copies `rows`, which lie below those stored, from another tile.
    #[inline(always)]
    pub fn append_from(&mut self, source: &Self, rows: Range<usize>) {
        let (span, rows) = source.within(&rows);
        if !rows.is_empty() {
            self.skip_to(span.start);
            self.rows.extend_from_slice(rows);
        }
    }

    /// Drops the dead rows at both ends.
    #[inline(always)]
    pub fn trim(&mut self) {
        while self.rows.last().is_some_and(Row::is_dead) {
            self.rows.pop();
        }
        let dead = self.rows.iter().take_while(|row| row.is_dead()).count();
        if dead > 0 {
            self.rows.drain(..dead);
            self.top += dead;
        }
    }

    /// Trims, and gives back the memory that is left over.
    pub fn compacted(mut self) -> Self {
        self.trim();
        self.rows.shrink_to_fit();
        self
    }
}

/// Rows of which the first and last are live, and facts about them that are worked out when first
/// asked for.
pub struct Tile {
    rows: TileRows,
    population: OnceLock<u64>,
    live_box: OnceLock<Rect>,
    hash: OnceLock<u64>,
    squares: OnceLock<Box<[[u16; GROUPS]; TILE_ROWS / GROUP]>>,
}

impl Tile {
    pub fn new(rows: TileRows) -> Self {
        debug_assert!(
            [rows.rows.first(), rows.rows.last()]
                .iter()
                .all(|end| end.is_some_and(|row| !row.is_dead()))
        );
        Self {
            rows,
            population: OnceLock::new(),
            live_box: OnceLock::new(),
            hash: OnceLock::new(),
            squares: OnceLock::new(),
        }
    }

    /// The memory that a tile with room for so many rows takes, with its share of the map of tiles.
    pub const fn bytes_for(rows: usize) -> usize {
        rows * size_of::<Row>() + 2 * size_of::<Self>()
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.rows.capacity())
    }

    pub fn into_rows(self) -> TileRows {
        self.rows
    }

    #[inline(always)]
    pub fn rows(&self) -> &TileRows {
        &self.rows
    }

    pub fn population(&self) -> u64 {
        let words: &[u64] = bytemuck::cast_slice(self.rows.stored());
        *self.population.get_or_init(|| {
            InstructionSet::chosen().speed_up(
                #[inline(always)]
                || words.iter().map(|word| u64::from(word.count_ones())).sum(),
            )
        })
    }

    /// The box of the live cells, measured from the tile's top left.
    pub fn live_box(&self) -> Rect {
        *self.live_box.get_or_init(|| {
            let any = Row::union(self.rows.stored());
            let span = self.rows.span();
            Rect::new(span.start as i64..span.end as i64, any.extent().unwrap_or_default())
        })
    }

    pub fn hash(&self) -> u64 {
        let bytes: &[u8] = bytemuck::cast_slice(self.rows.stored());
        *self.hash.get_or_init(|| FixedHasher.hash_one((self.rows.top, bytes)))
    }

    /// The population of each square of 16x16 cells, row by row.
    pub fn squares(&self) -> &[[u16; GROUPS]; TILE_ROWS / GROUP] {
        self.squares.get_or_init(|| {
            let mut squares = Box::new([[0; GROUPS]; TILE_ROWS / GROUP]);
            InstructionSet::chosen().speed_up(
                #[inline(always)]
                || {
                    for (counts, top) in squares.iter_mut().zip((0..).step_by(GROUP)) {
                        let mut sums = [0; GROUPS + 2];
                        for row in self.rows.within(&(top..top + GROUP)).1 {
                            for (sum, group) in sums.iter_mut().zip(row.groups()) {
                                *sum += group.count_ones() as u16;
                            }
                        }
                        counts.copy_from_slice(&sums[1..=GROUPS]);
                    }
                },
            );
            squares
        })
    }
}
