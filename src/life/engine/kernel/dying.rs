//! The part of a tick that a Generations rule adds, on the layers that follow the live cells'.

use std::ops::Range;

use super::{
    buffers::{Buffer, Buffers},
    lanes::Lanes,
    sizes::BUFFER,
};
use crate::life::engine::{layers::layers_of, row::Row};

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
            for word in (0..Row::WORDS).step_by(L::WORDS) {
                let was_dying = l.load(&dying.rows[row].0[word..]);
                let lives = l.and_not(l.load(&live.rows[to + row].0[word..]), was_dying);
                l.store(&mut live.rows[to + row].0[word..], lives);

                // Counting up, the first age with all the 1s of the oldest is the oldest.
                let mut is_oldest = was_dying;
                for (place, digit) in digits.iter().enumerate() {
                    if self.oldest >> place & 1 == 1 {
                        is_oldest = l.and(is_oldest, l.load(&digit.rows[row].0[word..]));
                    }
                }
                let stays = l.xor(was_dying, is_oldest);
                let mut carry = stays;
                for digit in &mut *digits {
                    let old = l.load(&digit.rows[row].0[word..]);
                    l.store(&mut digit.rows[row].0[word..], l.and(l.xor(old, carry), stays));
                    carry = l.and(carry, old);
                }
                let died = l.and_not(l.load(&live.rows[from + row].0[word..]), lives);
                l.store(&mut dying.rows[row].0[word..], l.or(stays, died));
            }
        }
    }
}
