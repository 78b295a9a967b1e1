//! The generators: numbered 5x5 colonies, and worlds filled at random.

use super::{
    engine::{
        kernel::InstructionSet,
        row::{packed, set_bits},
    },
    grid::Grid,
    world::{Cell, Size},
};

pub const SOUP_SIDE: i64 = 5;
pub const SOUP_COUNT: u32 = 1 << 25;

/// The live cells of colony `number`, measured from its top left.
pub fn soup_cells(number: u32) -> impl Iterator<Item = Cell> {
    set_bits(number.into())
        .map(|bit| Cell::new(i64::from(bit) / SOUP_SIDE, i64::from(bit) % SOUP_SIDE))
}

/// The live cells of colony `number` in the middle of a world that is at least 5x5.
pub(super) fn centred_soup(number: u32, world: Size) -> impl Iterator<Item = Cell> {
    let corner = world.middle() - Size::new(SOUP_SIDE, SOUP_SIDE).middle();
    soup_cells(number).map(move |cell| corner + cell)
}

/// The `k`th soup of a hunt. The multiplier is odd, so every soup comes up once.
pub(super) fn nth_soup(k: u64) -> u32 {
    (k.wrapping_mul(20_737_779) % u64::from(SOUP_COUNT)) as u32
}

/// Gives each cell, row by row, one output of SplitMix64 started from `state`.
pub fn fill_randomly(grid: &mut Grid, state: u64, percent: u8) {
    const STEP: u64 = 0x9e37_79b9_7f4a_7c15;
    let cols = grid.size().cols;
    let limit = u32::try_from((u64::from(percent) << 32) / 100).unwrap_or(u32::MAX);
    grid.paint(|row, words| {
        InstructionSet::chosen().speed_up(
            #[inline(always)]
            || {
                // A long loop that makes a byte for each cell is what the compiler vectorises well.
                let mut state = state.wrapping_add(STEP.wrapping_mul((row * cols) as u64));
                let mut bytes = [[0u8; 64]; 16];
                for words in words.chunks_mut(bytes.len()) {
                    for byte in bytes[..words.len()].as_flattened_mut() {
                        state = state.wrapping_add(STEP);
                        *byte = u8::from(hundredths(mix(state)) < limit);
                    }
                    for (word, bytes) in words.iter_mut().zip(&bytes) {
                        *word = packed(bytes);
                    }
                }
                if let Some(last) = words.last_mut() {
                    *last &= u64::MAX >> (-cols).rem_euclid(64);
                }
            },
        );
    });
}

#[inline(always)]
fn mix(state: u64) -> u64 {
    let z = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

/// `value % 100` hundredths of 2^32, and less than half of one more. It needs no division, because
/// 2^20 and 2^40 both leave 76, and whole multiples of 2^32 wrap away.
#[inline(always)]
fn hundredths(value: u64) -> u32 {
    const LOW: u32 = (1 << 20) - 1;
    let of_all = |hundredths: u64| (hundredths << 32).div_ceil(100) as u32;
    let (low, high) =
        (value as u32 & LOW, ((value >> 20) as u32 & LOW) + ((value >> 32) as u32 >> 8));
    low.wrapping_mul(of_all(1)).wrapping_add(high.wrapping_mul(of_all(76)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Edges, Rule};

    #[test]
    fn a_random_world_is_splitmix64_row_by_row() {
        for (rows, cols, percent) in
            [(300, 531, 37), (9, 2048, 99), (9, 1100, 1), (3, 64, 100), (3, 9, 0)]
        {
            let mut grid = Grid::new(Size::new(rows, cols), Rule::CONWAY, Edges::Dead);
            fill_randomly(&mut grid, u64::MAX - 5, percent);
            let (mut state, mut population) = (u64::MAX - 5, 0);
            for cell in (0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col))) {
                state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
                assert_eq!(grid.get(cell), mix(state) % 100 < percent.into());
                population += u64::from(grid.get(cell));
            }
            assert_eq!(grid.population(), population);
        }
        let mut grid = Grid::new(Size::DEFAULT, Rule::CONWAY, Edges::Dead);
        fill_randomly(&mut grid, 1, 50);
        assert_eq!(grid.population(), 403);
    }
}
