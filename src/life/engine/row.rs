//! One row of a tile: 480 cells, and room for 16 of the neighbours' on each side.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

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

    /// The row in eight words, each with the column of its lowest bit.
    pub fn words(self) -> impl Iterator<Item = (i64, u64)> {
        (-(GROUP as i64)..).step_by(64).zip(bytemuck::cast::<_, [u64; 8]>(self))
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

/// The places of the bits that are set, lowest first.
pub fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}

/// The rows that are in both. If there are none, the range is empty but never backwards.
#[inline(always)]
pub fn overlap(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    let start = a.start.max(b.start);
    start..a.end.min(b.end).max(start)
}

/// The shortest range that holds the rows of both.
#[inline(always)]
pub fn hull(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b.clone(),
        (_, true) => a.clone(),
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}
