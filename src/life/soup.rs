//! The generators: numbered 5x5 colonies, and worlds filled at random.

use super::{
    engine::{kernel::InstructionSet, row::set_bits},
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
    grid.paint(|row, words| {
        InstructionSet::chosen().speed_up(
            #[inline(always)]
            || {
                for (word, first) in words.iter_mut().zip((0..).step_by(64)) {
                    let start =
                        state.wrapping_add(STEP.wrapping_mul((row * cols + first + 1) as u64));
                    for bit in 0..64 {
                        let output = mix(start.wrapping_add(STEP.wrapping_mul(bit)));
                        *word |= u64::from(modulo_100(output) < percent.into()) << bit;
                    }
                    *word &= u64::MAX >> (first + 64 - cols).max(0);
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

/// `value % 100` in a form that vectorises: 2^20 and 2^40 both leave 76.
#[inline(always)]
fn modulo_100(value: u64) -> u32 {
    const LOW: u64 = (1 << 20) - 1;
    ((value & LOW) + 76 * ((value >> 20 & LOW) + (value >> 40))) as u32 % 100
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Edges, Rule};

    #[test]
    fn a_random_world_is_splitmix64_row_by_row() {
        let mut grid = Grid::new(Size::new(300, 531), Rule::CONWAY, Edges::Dead);
        fill_randomly(&mut grid, u64::MAX - 5, 37);
        let mut state = u64::MAX - 5;
        for (row, col) in (0..300).flat_map(|row| (0..531).map(move |col| (row, col))) {
            state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
            assert_eq!(grid.is_alive(row, col), mix(state) % 100 < 37);
        }
        let mut grid = Grid::new(Size::DEFAULT, Rule::CONWAY, Edges::Dead);
        fill_randomly(&mut grid, 1, 50);
        assert_eq!(grid.population(), 403);
    }
}
