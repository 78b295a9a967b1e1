//! How many of the table's bits stand for a cell.
//!
//! Under a rule table, a cell is a square of 4x4 bits that holds its state, and a tick counts as
//! four. The recursion then runs as it does for Life, and only the base case knows better.

use super::{base::BaseCase, leaf::Leaf, tree::States};
use crate::life::{
    engine::{
        general::Memo,
        kernel::{Circuit, InstructionSet},
    },
    world::Rule,
};

/// The cells along a leaf of states.
const SIDE: usize = 4;

#[derive(Clone, Copy)]
pub enum Grain {
    Bits(Circuit),
    States(Rule),
}

impl Grain {
    pub fn of(rule: Rule) -> Self {
        if rule.is_near() { Self::Bits(Circuit::of(rule)) } else { Self::States(rule) }
    }

    /// The levels by which the table's squares are above those of the world.
    pub fn levels(&self) -> u32 {
        match self {
            Self::Bits(_) => 0,
            Self::States(_) => SIDE.ilog2(),
        }
    }

    /// The middle of each four leaves after up to 8 of the table's ticks.
    #[inline]
    pub fn step(
        &self,
        instructions: InstructionSet,
        ticks: u64,
        squares: &[[&Leaf; 4]],
        middles: &mut [Leaf],
    ) {
        match self {
            Self::Bits(circuit) => instructions.run(BaseCase { circuit, ticks, squares, middles }),
            Self::States(rule) => Memo::with(*rule, |memo| {
                for (square, middle) in squares.iter().zip(middles) {
                    *middle = middle_after(memo, square, ticks / SIDE as u64);
                }
            }),
        }
    }
}

fn middle_after(memo: &mut Memo, square: &[&Leaf; 4], ticks: u64) -> Leaf {
    let states: [u8; 64] = std::array::from_fn(|at| {
        let (row, col) = (at / 8, at % 8);
        state_in(square[row / SIDE * 2 + col / SIDE], row % SIDE, col % SIDE)
    });
    let (mut once, mut twice) = ([0; 36], [0; 16]);
    memo.step(&states, 8, &mut once);
    if ticks == 1 {
        return leaf_with(|row, col| once[6 * (row + 1) + col + 1]);
    }
    memo.step(&once, 6, &mut twice);
    leaf_with(|row, col| twice[SIDE * row + col])
}

#[inline(always)]
fn state_in(leaf: &Leaf, row: usize, col: usize) -> u8 {
    let half = |line: usize| (leaf.0[SIDE * row + line] >> (SIDE * col)) as u8 & 0xf;
    half(0) | half(1) << 4
}

#[inline(always)]
fn leaf_with(state: impl Fn(usize, usize) -> u8) -> Leaf {
    let mut leaf = Leaf::DEAD;
    for (row, col) in (0..SIDE * SIDE).map(|at| (at / SIDE, at % SIDE)) {
        let state = u16::from(state(row, col));
        leaf.0[SIDE * row] |= (state & 0xf) << (SIDE * col);
        leaf.0[SIDE * row + 1] |= state >> 4 << (SIDE * col);
    }
    leaf
}

/// A leaf of the world as the table's leaves, in reading order.
pub fn spread(states: &States) -> [Leaf; 16] {
    std::array::from_fn(|at| {
        leaf_with(|row, col| states.state(at / SIDE * SIDE + row, at % SIDE * SIDE + col))
    })
}

/// The other way.
pub fn gathered(leaves: [&Leaf; 16]) -> States {
    let mut states = States::default();
    for (row, col) in (0..Leaf::SIDE.pow(2)).map(|at| (at / Leaf::SIDE, at % Leaf::SIDE)) {
        let leaf = leaves[row / SIDE * SIDE + col / SIDE];
        states.add(row, 1 << col, state_in(leaf, row % SIDE, col % SIDE));
    }
    states
}
