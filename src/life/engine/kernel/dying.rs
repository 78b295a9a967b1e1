//! The part of a tick that a Generations rule adds, on the layers that follow the live cells'.

use std::ops::Range;

use super::{
    buffers::{Buffer, Buffers},
    lanes::Lanes,
    sizes::BUFFER,
};
use crate::life::engine::{
    layers::layers_of,
    row::{Row, set_bits},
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
                is_oldest = zip(l, &is_oldest, &digits[place as usize].rows[row], L::and);
            }
            let stays = zip(l, &was_dying, &is_oldest, L::xor);
            let mut carry = stays;
            for digit in &mut *digits {
                let old = digit.rows[row];
                digit.rows[row] = zip(l, &zip(l, &old, &carry, L::xor), &stays, L::and);
                carry = zip(l, &carry, &old, L::and);
            }

            let lives = zip(l, &live.rows[to + row], &was_dying, L::and_not);
            let died = zip(l, &live.rows[from + row], &lives, L::and_not);
            (live.rows[to + row], dying.rows[row]) = (lives, zip(l, &stays, &died, L::or));
        }
    }
}

/// A gate on whole rows.
#[inline(always)]
fn zip<L: Lanes>(l: L, a: &Row, b: &Row, gate: impl Fn(L, L::Bits, L::Bits) -> L::Bits) -> Row {
    let mut out = Row::DEAD;
    for word in (0..Row::WORDS).step_by(L::WORDS) {
        l.store(&mut out.0[word..], gate(l, l.load(&a.0[word..]), l.load(&b.0[word..])));
    }
    out
}
