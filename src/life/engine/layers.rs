//! The tiles of a world, once for each layer that its [states](super::states) need.

use std::ops::{Deref, DerefMut};

use super::{painter::Painter, states::layers_of, tiles::Tiles};
use crate::life::world::{Cell, Edges, Size};

#[derive(Clone)]
pub struct Layers(Vec<Tiles>);

impl Layers {
    pub fn new(size: Size, edges: Edges, states: u16) -> Self {
        Self(vec![Tiles::new(size, edges); Self::needed_for(states)])
    }

    pub fn needed_for(states: u16) -> usize {
        layers_of((states - 1) as u8).ilog2() as usize + 1
    }

    /// Puts the cells of each word in its state.
    pub fn paint(&mut self, words: impl Iterator<Item = (Cell, u64, u8)>) {
        let mut painters: Vec<_> = self.iter_mut().map(Painter::new).collect();
        words.for_each(|(first, word, state)| {
            for (layer, painter) in painters.iter_mut().enumerate() {
                painter.paint(first, word, layers_of(state) >> layer & 1 == 1);
            }
        });
        painters.into_iter().for_each(Painter::finish);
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
