//! The part of a tick that a Generations rule adds, on the layers that follow the live cells'.

use std::ops::Range;

use super::{
    buffers::{Buffer, Buffers},
    lanes::Lanes,
    sizes::BUFFER,
};
use crate::life::engine::{
    row::{Row, set_bits},
    states::layers_of,
};

/// The dying cells, then the digits of their ages. They age in place, in their first buffers.
#[derive(Default)]
pub struct Dying {
    pub layers: Vec<Buffers>,
    /// The age of the last state.
    oldest: u16,
}

impl Dying {
    pub fn new(states: u16) -> Self {
        let last = layers_of((states - 1) as u8);
        Self { layers: vec![Buffers::new(); last.ilog2() as usize], oldest: last >> 2 }
    }

    /// Must come before the last tick, which changes no other rows than these.
    #[inline(always)]
    pub fn remember(&mut self, rows: &Range<usize>) {
        for layer in &mut self.layers {
            layer.rows.copy_within(rows.clone(), BUFFER + rows.start);
            layer.results = Buffer::both(rows.clone());
            layer.results.reverse();
        }
    }

    /// Finishes a tick that took the live cells from one of their buffers to the other: undoes
    /// births on dying cells, ages those, and adds the cells that did not survive.
    #[inline(always)]
    pub fn age<L: Lanes>(
        &mut self,
        l: L,
        live: &mut Buffers,
        [from, to]: [usize; 2],
        rows: &Range<usize>,
    ) {
        let Some((dying, digits)) = self.layers.split_first_mut() else { return };
        for row in rows.clone() {
            let was_dying = dying.rows[row];
            // Counting up, the first age with all the 1s of the oldest is the oldest.
            let mut is_oldest = was_dying;
            for place in set_bits(self.oldest.into()) {
                is_oldest = zip(l, &is_oldest, &digits[place as usize].rows[row], Gate::And);
            }
            let stays = zip(l, &was_dying, &is_oldest, Gate::Xor);
            let mut carry = stays;
            for digit in &mut *digits {
                let old = digit.rows[row];
                digit.rows[row] = zip(l, &zip(l, &old, &carry, Gate::Xor), &stays, Gate::And);
                carry = zip(l, &carry, &old, Gate::And);
            }

            let lives = zip(l, &live.rows[to + row], &was_dying, Gate::AndNot);
            let died = zip(l, &live.rows[from + row], &lives, Gate::AndNot);
            (live.rows[to + row], dying.rows[row]) = (lives, zip(l, &stays, &died, Gate::Or));
        }
    }
}

/// Passed as a function instead, a gate may be compiled apart, without the instruction set.
#[derive(Clone, Copy)]
enum Gate {
    And,
    AndNot,
    Or,
    Xor,
}

/// A gate on whole rows.
#[inline(always)]
fn zip<L: Lanes>(l: L, a: &Row, b: &Row, gate: Gate) -> Row {
    let mut out = Row::DEAD;
    for word in (0..Row::WORDS).step_by(L::WORDS) {
        let (a, b) = (l.load(&a.0[word..]), l.load(&b.0[word..]));
        let bits = match gate {
            Gate::And => l.and(a, b),
            Gate::AndNot => l.and_not(a, b),
            Gate::Or => l.or(a, b),
            Gate::Xor => l.xor(a, b),
        };
        l.store(&mut out.0[word..], bits);
    }
    out
}
