//! The tiles of a world, once for each layer that its [states](super::states) need.

use std::ops::{Deref, DerefMut};

use super::{states::layers_of, tiles::Tiles};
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
