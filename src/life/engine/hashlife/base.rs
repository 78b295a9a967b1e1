//! The base case: what the middle of 32x32 cells becomes, worked out in vector registers.

use super::leaf::Leaf;
use crate::life::engine::kernel::{Circuit, Lanes, Logic, Sum, Vectorized, with_logic};

const ROWS: usize = 2 * Leaf::SIDE;

/// Each square is four leaves in reading order.
pub struct BaseCase<'a> {
    pub circuit: &'a Circuit,
    /// At most 8, which leave the middle untouched by what lies outside.
    pub ticks: u64,
    pub squares: &'a [[&'a Leaf; 4]],
    pub middles: &'a mut [Leaf],
}

impl Vectorized for BaseCase<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, l: L) {
        with_logic!(*self.circuit, |logic| self.run_logic(l, &logic));
    }
}

impl BaseCase<'_> {
    #[inline(always)]
    fn run_logic<L: Lanes>(self, l: L, logic: &impl Logic<L>) {
        for (square, middle) in self.squares.iter().zip(self.middles) {
            *middle = match L::WORDS {
                16 => middle_after::<L, 2>(l, logic, square, self.ticks),
                8 => middle_after::<L, 4>(l, logic, square, self.ticks),
                _ => middle_after::<L, 8>(l, logic, square, self.ticks),
            };
        }
    }
}

/// The rows are dealt to `N` vectors in turn, so the rows above a vector's are another whole vector,
/// and only the first and the last need lanes moved.
#[inline(always)]
fn middle_after<L: Lanes, const N: usize>(
    l: L,
    logic: &impl Logic<L>,
    [nw, ne, sw, se]: &[&Leaf; 4],
    ticks: u64,
) -> Leaf {
    let place = |row: usize| row % N * L::WORDS + row / N;
    let mut dealt = [0u32; ROWS];
    for row in 0..Leaf::SIDE {
        dealt[place(row)] = u32::from(nw.0[row]) | u32::from(ne.0[row]) << 16;
        dealt[place(row + Leaf::SIDE)] = u32::from(sw.0[row]) | u32::from(se.0[row]) << 16;
    }
    let mut cells = [l.splat(false); N];
    bytemuck::cast_slice_mut(&mut cells).copy_from_slice(&dealt);
    for _ in 0..ticks {
        let mut above = sum(l, l.rotate(cells[N - 1], 1));
        let (mut upper, last) = (sum(l, cells[0]), sum(l, l.rotate(cells[0], L::WORDS - 1)));
        for pair in 0..N / 2 {
            let lower = sum(l, cells[2 * pair + 1]);
            let below = if 2 * pair + 2 < N { sum(l, cells[2 * pair + 2]) } else { last };
            [cells[2 * pair], cells[2 * pair + 1]] =
                logic.next_two(l, [above, upper, lower, below]);
            (above, upper) = (lower, below);
        }
    }
    let dealt: &[u32] = bytemuck::cast_slice(&cells);
    let mut middle = Leaf::DEAD;
    for row in 0..Leaf::SIDE {
        middle.0[row] = (dealt[place(row + Leaf::SIDE / 2)] >> (Leaf::SIDE / 2)) as u16;
    }
    middle
}

#[inline(always)]
fn sum<L: Lanes>(l: L, cells: L::Bits) -> Sum<L> {
    let one = l.splat_word(1);
    Sum::of(l, l.shift_up(cells, one), cells, l.shift_down(cells, one))
}
