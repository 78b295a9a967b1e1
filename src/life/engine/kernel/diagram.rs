//! A circuit for a rule that is not the same when turned or mirrored: a list of steps, each of which
//! chooses between two earlier ones by one of the nine cells.

use std::sync::Mutex;

use super::{
    lanes::Lanes,
    logic::{Logic, Sum},
    wired::Functions,
};
use crate::life::world::{Rule, forever};

/// No function of nine cells needs more than 141 steps. The first and the last place are constants.
const PLACES: usize = 143;

/// For each step: the cell, as its bit in a neighbourhood or 8 for the middle, and the places of
/// the results for when it is dead and when it is alive. Step `n` has place `n + 1`.
#[derive(PartialEq)]
pub struct Diagram {
    steps: Vec<[u8; 3]>,
    result: u8,
}

impl Diagram {
    pub fn of(rule: Rule) -> &'static Self {
        static KEPT: Mutex<Vec<&Diagram>> = Mutex::new(Vec::new());
        let constant = |block: usize| u8::from(rule.lives(block >= 256, block as u8));
        let mut places: Vec<_> =
            (0..512).map(|block| constant(block) * (PLACES as u8 - 1)).collect();
        let mut steps = Vec::new();
        for cell in 0..9 {
            let mut place_of = |&[dead, alive]: &[u8; 2]| {
                let step = [cell, dead, alive];
                if dead != alive && !steps.contains(&step) {
                    steps.push(step);
                }
                steps.iter().position(|known| *known == step).map_or(dead, |at| at as u8 + 1)
            };
            places = places.as_chunks().0.iter().map(&mut place_of).collect();
        }
        forever(&KEPT, Self { steps, result: places[0] })
    }
}

#[derive(Clone, Copy)]
pub struct ByDiagram<'a, L: Lanes>(pub &'a Diagram, pub &'a Functions<L, PLACES>);

impl<L: Lanes> Logic<L> for ByDiagram<'_, L> {
    const IS_LARGE: bool = true;
    const IS_ISOTROPIC: bool = false;

    #[inline(always)]
    fn next_two(&self, l: L, [above, upper, lower, below]: [Sum<L>; 4]) -> [L::Bits; 2] {
        let (Self(diagram, Functions(results)), mut place) = (self, 0);
        let blocks = [block(above, upper, lower), block(upper, lower, below)];
        for &[cell, dead, alive] in &diagram.steps {
            place += 1;
            for (row, block) in blocks.iter().enumerate() {
                let dead = results[usize::from(dead)][row].get();
                let differing = l.xor(dead, results[usize::from(alive)][row].get());
                results[place][row].set(l.xor(dead, l.and(differing, block[usize::from(cell)])));
            }
        }
        let [upper, lower] = &results[usize::from(diagram.result)];
        [upper.get(), lower.get()]
    }
}

#[inline(always)]
fn block<L: Lanes>(up: Sum<L>, row: Sum<L>, down: Sum<L>) -> [L::Bits; 9] {
    [up.left, up.cell, up.right, row.left, row.right, down.left, down.cell, down.right, row.cell]
}
