//! Cells with their states, for the proofs that must tell dying cells apart.

use crate::life::{Cell, Grid, Rect, engine::row::set_bits};

impl Grid {
    /// The live and the dying cells of `rect`, in no particular order.
    pub(super) fn state_cells(&self, rect: Rect) -> impl Iterator<Item = (Cell, u8)> {
        self.state_words(rect).flat_map(|(first, word, state)| {
            set_bits(word).map(move |bit| (first + Cell::new(0, bit.into()), state))
        })
    }
}
