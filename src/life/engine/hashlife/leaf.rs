//! The smallest square of a tree.

use bytemuck::{Pod, Zeroable};

use crate::life::{
    engine::row::set_bits,
    world::{Cell, Orientation, Rect, Size},
};

/// 16 rows of 16 cells, the leftmost in the lowest bit.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Leaf(pub [u16; Leaf::SIDE]);

impl Leaf {
    /// A square of level `n` has 2^n cells a side.
    pub const LEVEL: u32 = 4;
    pub const SIDE: usize = 1 << Self::LEVEL;
    pub const DEAD: Self = Self([0; Self::SIDE]);

    /// The leaf whose live cells are those of `rect`.
    pub(super) fn filling(rect: Rect) -> Self {
        let from = |col: i64| (u32::MAX << col.clamp(0, Self::SIDE as i64)) as u16;
        let cols = from(rect.left) & !from(rect.right);
        Self(std::array::from_fn(|row| if rect.rows().contains(&(row as i64)) { cols } else { 0 }))
    }

    /// The 16x16 cells of four leaves that start so far from their top left, up to 16 each way.
    #[inline(always)]
    pub(super) fn window([nw, ne, sw, se]: [&Self; 4], down: usize, along: usize) -> Self {
        let band = |left: &Self, right: &Self| {
            left.zip(right, |left, right| {
                left.unbounded_shr(along as u32) | right.unbounded_shl((Self::SIDE - along) as u32)
            })
        };
        let rows: [u16; 2 * Self::SIDE] = bytemuck::cast([band(nw, ne), band(sw, se)]);
        Self(std::array::from_fn(|row| rows[down + row]))
    }

    #[inline(always)]
    pub(super) fn zip(&self, other: &Self, gate: impl Fn(u16, u16) -> u16) -> Self {
        Self(std::array::from_fn(|row| gate(self.0[row], other.0[row])))
    }

    pub(super) fn population(&self) -> u64 {
        bytemuck::cast::<_, [u64; 4]>(*self).iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The box of the live cells, if there are any.
    pub(super) fn live_box(&self) -> Option<Rect> {
        let top = self.0.iter().position(|&row| row != 0)?;
        let last = self.0.iter().rposition(|&row| row != 0)?;
        let any = self.0.iter().fold(0, |any, row| any | row);
        let cols = any.trailing_zeros().into()..i64::from(any.ilog2()) + 1;
        Some(Rect::new(top as i64..last as i64 + 1, cols))
    }

    pub(super) fn oriented(&self, orientation: Orientation) -> Self {
        let (mut turned, size) = (Self::DEAD, Size::new(Self::SIDE as i64, Self::SIDE as i64));
        for (row, cells) in (0..).zip(self.0) {
            for col in set_bits(cells.into()) {
                let cell = orientation.within(Cell::new(row, col.into()), size);
                turned.0[cell.row as usize] |= 1 << cell.col;
            }
        }
        turned
    }
}
