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
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [u32; Row::WORDS]);

impl Row {
    pub const WORDS: usize = 16;
    pub const DEAD: Self = Self([0; Self::WORDS]);
    pub const FULL: Self = Self([!0; Self::WORDS]);
    pub const WITHOUT_HALO: Self = {
        let mut row = Self::FULL;
        (row.0[0], row.0[Self::WORDS - 1]) = (!0 << GROUP, !0 >> GROUP);
        row
    };

    /// The row whose live cells are `cols`, where -16 to -1 and 480 to 495 are the halo.
    #[inline(always)]
    pub fn spanning(cols: Range<i64>) -> Self {
        let [start, end] =
            [cols.start, cols.end].map(|col| (col + GROUP as i64).clamp(0, 512) as u32);
        let mut row = Self::DEAD;
        for (word, first) in row.0.iter_mut().zip((0..).step_by(32)) {
            let from = |bit: u32| u32::MAX.unbounded_shl(bit.saturating_sub(first));
            *word = from(start) & !from(end);
        }
        row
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

    /// The columns that are live in any of `rows`.
    #[inline(always)]
    pub fn union(rows: &[Self]) -> Self {
        rows.iter().fold(Self::DEAD, |any, row| any.zip(row, |a, b| a | b))
    }

    /// Eight of the row's 512 bits, from `bit` on.
    #[inline(always)]
    pub fn byte_at(&self, bit: usize) -> u64 {
        let high = self.0.get(bit / 32 + 1).copied().unwrap_or(0);
        (u64::from(self.0[bit / 32]) | u64::from(high) << 32) >> (bit % 32) & 0xff
    }

    /// 64 cells from a column on. Those beyond the row are dead.
    #[inline]
    pub fn word_at(&self, col: usize) -> u64 {
        let (words, bit): (&[u64; 8], _) = (bytemuck::cast_ref(self), col + GROUP);
        let high = words.get(bit / 64 + 1).copied().unwrap_or(0);
        words[bit / 64] >> (bit % 64) | high.unbounded_shl(64 - bit as u32 % 64)
    }

    /// Makes `cells` the only live ones of the row's 512 bits, from `bit` on and as far as they fit.
    #[inline(always)]
    pub fn replace_with(&mut self, cells: u64, bit: usize) {
        *self = Self::DEAD;
        let words: &mut [u64; 8] = bytemuck::cast_mut(self);
        words[bit / 64] = cells << (bit % 64);
        if let Some(next) = words.get_mut(bit / 64 + 1) {
            *next = cells.unbounded_shr(64 - bit as u32 % 64);
        }
    }

    /// The row in eight words, each with the column of its lowest bit.
    pub fn words(self) -> impl Iterator<Item = (i64, u64)> {
        (-(GROUP as i64)..).step_by(64).zip(bytemuck::cast::<_, [u64; 8]>(self))
    }

    /// From the first live one of the row's 512 bits to the last, unless the row is dead.
    #[inline(always)]
    pub fn live_bits(&self) -> Option<Range<usize>> {
        let words: &[u64; 8] = bytemuck::cast_ref(self);
        let live = words.iter().rev().fold(0u8, |live, &word| live << 1 | u8::from(word != 0));
        let (last, first) = (live.checked_ilog2()? as usize, live.trailing_zeros() as usize);
        let start = 64 * first + words[first].trailing_zeros() as usize;
        Some(start..64 * (last + 1) - words[last].leading_zeros() as usize)
    }

    /// From the first live column to the last, unless the row is dead.
    #[inline(always)]
    pub fn extent(&self) -> Option<Range<i64>> {
        self.live_bits()
            .map(|bits| bits.start as i64 - GROUP as i64..bits.end as i64 - GROUP as i64)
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

/// A bit for each byte of 0 or 1. The multiplication adds eight of them up in its top byte.
#[inline(always)]
pub fn packed(bytes: &[u8; 64]) -> u64 {
    let eights = bytes.as_chunks().0.iter().rev().map(|&eight| u64::from_le_bytes(eight));
    eights.fold(0, |word, eight| word << 8 | eight.wrapping_mul(0x0102_0408_1020_4080) >> 56)
}
