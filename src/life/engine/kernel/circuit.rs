//! Compiles a rule's births and survivals to a circuit.

use std::cell::RefCell;

use super::{
    diagram::Diagram,
    lanes::{Lanes, PORTABLE},
    logic::{Logic, Sum},
    wired::Wires,
};
use crate::life::world::Rule;

#[derive(Clone, Copy)]
pub enum Circuit {
    Conway,
    ByLowDigits(Wires<8>),
    ByCount(Wires<9>),
    ByArrangement(Wires<28>),
    ByDiagram(&'static Diagram),
}

/// Evaluates an expression with the [`Logic`] of a rule or a [`Circuit`], compiling it for each kind.
macro_rules! with_logic {
    ($circuit:expr, |$logic:ident| $body:expr) => {{
        use $crate::life::engine::kernel::{
            ByArrangement, ByCount, ByDiagram, Circuit, Conway, Functions,
        };
        match Circuit::from($circuit) {
            Circuit::Conway => {
                let $logic = Conway;
                $body
            }
            Circuit::ByLowDigits(wires) => {
                let functions = Functions::new();
                let $logic = ByCount::new(&wires, &functions);
                $body
            }
            Circuit::ByCount(wires) => {
                let functions = Functions::new();
                let $logic = ByCount::new(&wires, &functions);
                $body
            }
            Circuit::ByArrangement(wires) => {
                let functions = Functions::new();
                let $logic = ByArrangement::new(&wires, &functions);
                $body
            }
            Circuit::ByDiagram(diagram) => {
                let functions = Functions::new();
                let $logic = ByDiagram(diagram, &functions);
                $body
            }
        }
    }};
}
pub(crate) use with_logic;

/// For each place in a 3x3 block, row by row, the cells that 128 blocks have there.
type Blocks = [[u128; 3]; 3];

impl Circuit {
    /// Each thread remembers the last two that it compiled, since B0 plays two by turns.
    #[inline]
    pub fn of(rule: Rule) -> Self {
        type Known = [Option<(Rule, Circuit)>; 2];
        thread_local!(static LAST: RefCell<Known> = const { RefCell::new([None; 2]) });
        if rule == Rule::CONWAY {
            return Self::Conway;
        }
        LAST.with_borrow_mut(|last| {
            let known = last.iter().flatten().find(|(known, _)| *known == rule).map(|it| it.1);
            known.unwrap_or_else(|| {
                let circuit = Self::compile(rule);
                *last = [Some((rule, circuit)), last[0]];
                circuit
            })
        })
    }

    /// The smallest circuit that can play the rule.
    #[cold]
    fn compile(rule: Rule) -> Self {
        let wanted = outcomes(|block| rule.lives(block >= 256, block as u8));
        wire(wanted, Self::ByLowDigits)
            .or_else(|| wire(wanted, Self::ByCount))
            .or_else(|| wire(wanted, Self::ByArrangement))
            .unwrap_or_else(|| Self::ByDiagram(Diagram::of(rule)))
    }

    /// Which of the blocks' middle cells live in the next tick.
    pub fn next(self, blocks: Blocks) -> u128 {
        fn next<L: Lanes>(l: L, logic: impl Logic<L>, blocks: Blocks) -> u128 {
            let [above, row, below] = blocks.map(|row| {
                let [left, cell, right] = row.map(bytemuck::cast);
                Sum::of(l, left, cell, right)
            });
            bytemuck::cast(logic.next(l, above, row, below))
        }
        with_logic!(self, |logic| next(PORTABLE, logic, blocks))
    }
}

impl From<Rule> for Circuit {
    #[inline(always)]
    fn from(rule: Rule) -> Self {
        Self::of(rule)
    }
}

/// A bit for each of the 512 blocks. Its index is the block's neighbourhood, plus 256 if it lives.
type Outcomes = [u128; 4];

fn outcomes(lives: impl Fn(usize) -> bool) -> Outcomes {
    [0, 128, 256, 384].map(|first| (0..128).map(|bit| u128::from(lives(first + bit)) << bit).sum())
}

/// The `circuit` with the wires that give the `wanted` outcomes, if any do. Each bit of them flips
/// some outcomes, whatever the other bits are, so Gaussian elimination finds them.
fn wire<const TAPS: usize>(
    wanted: Outcomes,
    circuit: fn(Wires<TAPS>) -> Circuit,
) -> Option<Circuit> {
    let wired = |bits: u128| circuit(std::array::from_fn(|tap| (bits >> (4 * tap)) as u8 % 16));
    let places = [[0, 1, 2], [3, 8, 4], [5, 6, 7]];
    let cells = places.map(|row| row.map(|bit| outcomes(|block| block >> bit & 1 == 1)));
    let blocks = [0, 1, 2, 3].map(|part| cells.map(|row| row.map(|cells| cells[part])));

    let mut basis: Vec<(Outcomes, u128)> = Vec::new();
    let reduce = |basis: &[(Outcomes, u128)], start: (Outcomes, u128)| {
        basis.iter().fold(start, |(left, bits), (flipped, by)| {
            (left, bits).min((std::array::from_fn(|part| left[part] ^ flipped[part]), bits ^ by))
        })
    };
    for bit in (0..4 * TAPS).map(|bit| 1 << bit) {
        let flipped = blocks.map(|blocks| wired(bit).next(blocks));
        basis.extend(Some(reduce(&basis, (flipped, bit))).filter(|(left, _)| *left != [0; 4]));
    }
    let (left, bits) = reduce(&basis, (wanted, 0));
    (left == [0; 4]).then(|| wired(bits))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::naive::{Family, any_rule_of};

    #[test]
    fn a_circuit_agrees_with_its_rule_on_every_block() {
        let mut random = fastrand::Rng::with_seed(3);
        let rules = Family::of_circuits()
            .repeat(25)
            .into_iter()
            .map(|family| any_rule_of(family, &mut random));
        for rule in rules.chain([Rule::CONWAY]) {
            for (alive, around) in
                (0..=u8::MAX).flat_map(|around| [(false, around), (true, around)])
            {
                let mut block = [[alive.into(); 3]; 3];
                for (bit, cell) in Rule::AROUND.into_iter().enumerate() {
                    block[(1 + cell.row) as usize][(1 + cell.col) as usize] =
                        (around >> bit & 1).into();
                }
                let lives = Circuit::of(rule).next(block) & 1 == 1;
                assert_eq!(lives, rule.lives(alive, around), "{rule}: {alive} {around:08b}");
            }
        }
    }
}
