//! A tile: up to 256 rows of 480 cells, the unit in which a world is stored, shared and stepped.

use std::{hash::BuildHasher, ops::Range, sync::OnceLock};

use bevy::platform::hash::FixedHasher;
use bytemuck::{Pod, Zeroable};

use crate::life::{Rect, engine::kernel::InstructionSet};

pub const TILE_ROWS: usize = 256;
pub const TILE_COLS: usize = 480;
/// Cells to a group. A row is 30 groups of cells between two groups of halo.
pub const GROUP: usize = 16;
pub const GROUPS: usize = TILE_COLS / GROUP;

const _: () =
    assert!(cfg!(target_endian = "little"), "rows are read as bytes, groups and words alike");

/// 512 bits, lowest first: a halo group, 480 cells, a halo group. The halo is filled only while
/// the kernel works on a copy; in a tile it is dead, as are cells beyond the world's last column.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [u32; Row::WORDS]);

impl Row {
    pub const WORDS: usize = 16;
    pub const DEAD: Self = Self([0; Self::WORDS]);
    pub const FULL: Self = Self([!0; Self::WORDS]);

    /// The row whose live cells are `cols`, where -16 to -1 and 480 to 495 are the halo.
    pub fn spanning(cols: Range<i64>) -> Self {
        Self(std::array::from_fn(|word| {
            let below = |col: i64| {
                ((1u64 << (col + GROUP as i64 - 32 * word as i64).clamp(0, 32)) - 1) as u32
            };
            below(cols.end) & !below(cols.start)
        }))
    }

    /// All 32 groups, the halo included.
    #[inline(always)]
    pub fn groups(&self) -> &[u16; GROUPS + 2] {
        bytemuck::cast_ref(self)
    }

    #[inline(always)]
    pub fn groups_mut(&mut self) -> &mut [u16; GROUPS + 2] {
        bytemuck::cast_mut(self)
    }

    /// The 480 cells, eight to a byte.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.groups()[1..=GROUPS])
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.groups_mut()[1..=GROUPS])
    }

    pub fn get(&self, col: usize) -> bool {
        self.bytes()[col / 8] >> (col % 8) & 1 == 1
    }

    #[inline(always)]
    pub fn is_dead(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn zip(&self, other: &Self, gate: impl Fn(u32, u32) -> u32) -> Self {
        let mut out = *self;
        for (word, &other) in out.0.iter_mut().zip(&other.0) {
            *word = gate(*word, other);
        }
        out
    }

    /// From the first live column to the last, unless the row is dead.
    pub fn extent(&self) -> Option<Range<i64>> {
        let first = self.0.iter().position(|&word| word != 0)?;
        let last = self.0.iter().rposition(|&word| word != 0)?;
        let start = 32 * first as i64 + i64::from(self.0[first].trailing_zeros());
        let end = 32 * (last as i64 + 1) - i64::from(self.0[last].leading_zeros());
        Some(start - GROUP as i64..end - GROUP as i64)
    }
}

/// Cells, and facts about them that are worked out when first asked for.
#[derive(Clone)]
pub struct Tile {
    rows: Box<[Row]>,
    population: OnceLock<u64>,
    live_box: OnceLock<Option<Rect>>,
    hash: OnceLock<u64>,
    squares: OnceLock<Box<[[u16; GROUPS]]>>,
}

impl Tile {
    pub fn new(rows: Box<[Row]>) -> Self {
        Self {
            rows,
            population: OnceLock::new(),
            live_box: OnceLock::new(),
            hash: OnceLock::new(),
            squares: OnceLock::new(),
        }
    }

    pub fn dead_rows(height: usize) -> Box<[Row]> {
        vec![Row::DEAD; height].into()
    }

    pub fn into_rows(self) -> Box<[Row]> {
        self.rows
    }

    #[inline(always)]
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn rows_mut(&mut self) -> &mut [Row] {
        *self = Self::new(std::mem::take(&mut self.rows));
        &mut self.rows
    }

    pub fn population(&self) -> u64 {
        let words: &[u64] = bytemuck::cast_slice(&self.rows);
        *self.population.get_or_init(|| {
            InstructionSet::chosen().speed_up(
                #[inline(always)]
                || words.iter().map(|word| u64::from(word.count_ones())).sum(),
            )
        })
    }

    /// The box of the live cells, measured from the tile's top left.
    pub fn live_box(&self) -> Option<Rect> {
        *self.live_box.get_or_init(|| {
            let top = self.rows.iter().position(|row| !row.is_dead())?;
            let bottom = self.rows.iter().rposition(|row| !row.is_dead())? + 1;
            let any = self.rows[top..bottom]
                .iter()
                .fold(Row::DEAD, |any, row| any.zip(row, |a, b| a | b));
            Some(Rect::new(top as i64..bottom as i64, any.extent()?))
        })
    }

    pub fn hash(&self) -> u64 {
        *self.hash.get_or_init(|| FixedHasher.hash_one(bytemuck::cast_slice::<_, u8>(&self.rows)))
    }

    /// The population of each square of 16x16 cells, row by row.
    pub fn squares(&self) -> &[[u16; GROUPS]] {
        self.squares.get_or_init(|| {
            let mut squares = vec![[0; GROUPS]; self.rows.len().div_ceil(GROUP)];
            InstructionSet::chosen().speed_up(
                #[inline(always)]
                || {
                    for (counts, rows) in squares.iter_mut().zip(self.rows.chunks(GROUP)) {
                        let mut sums = [0; GROUPS + 2];
                        for row in rows {
                            for (sum, group) in sums.iter_mut().zip(row.groups()) {
                                *sum += group.count_ones() as u16;
                            }
                        }
                        counts.copy_from_slice(&sums[1..=GROUPS]);
                    }
                },
            );
            squares.into()
        })
    }
}
