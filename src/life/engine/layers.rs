//! The states of a world's cells, as layers of one bit a cell.
//!
//! | Layer | Holds |
//! |---|---|
//! | 0 | The live cells. A world with two states has no other layer |
//! | 1 | The dying cells |
//! | 2 and on | The binary digits of a dying cell's age, which is its state less 2 |

use std::ops::{Deref, DerefMut};

use super::tiles::Tiles;
use crate::life::world::{Edges, Size};

#[derive(Clone)]
pub struct Layers(Vec<Tiles>);

impl Layers {
    pub fn new(size: Size, edges: Edges, states: u16) -> Self {
        let count = layers_of((states - 1) as u8).ilog2() as usize + 1;
        Self(vec![Tiles::new(size, edges); count])
    }

    /// The layers that between them hold each cell that is not dead, once.
    pub fn occupied(&self) -> &[Tiles] {
        &self[..self.len().min(2)]
    }
}

impl Deref for Layers {
    type Target = [Tiles];

    fn deref(&self) -> &[Tiles] {
        &self.0
    }
}

impl DerefMut for Layers {
    fn deref_mut(&mut self) -> &mut [Tiles] {
        &mut self.0
    }
}

/// A bit for each layer that holds a cell in this state.
pub fn layers_of(state: u8) -> u16 {
    match state.checked_sub(2) {
        Some(age) => u16::from(age) << 2 | 0b10,
        None => state.into(),
    }
}

/// The state of a cell that these layers hold.
pub fn state_in(layers: u16) -> u8 {
    ((layers & 0b11) + (layers >> 2)) as u8
}
