//! A world's cells, in the form that each engine steps.

use rayon::iter::Either;

use super::on_tiles;
use crate::life::{
    engine::{hashlife::Tree, layers::Layers},
    world::{Cell, Edges, Rect, Size},
};

#[derive(Clone)]
pub enum Cells {
    Tiles(Layers),
    /// Only on the plane.
    Tree(Tree),
}

impl Cells {
    pub fn state_words(&self, rect: Rect) -> impl Iterator<Item = (Cell, u64, u8)> {
        match self {
            Self::Tiles(layers) => {
                let first = on_tiles::words(&layers[0], rect).map(|(first, word)| (first, word, 1));
                Either::Left(first.chain(on_tiles::later_words(&layers[1..], rect)))
            }
            Self::Tree(tree) => Either::Right(tree.words(rect)),
        }
    }

    pub fn to_tree(&self) -> Tree {
        match self {
            Self::Tiles(layers) if layers.len() > 1 => {
                Tree::of_words(self.state_words(Rect::PLANE))
            }
            Self::Tiles(layers) => {
                Tree::of_leaves(on_tiles::leaves(&layers[0]).map(|(at, leaf)| (at, leaf.into())))
            }
            Self::Tree(tree) => tree.clone(),
        }
    }
}

/// A tree's cells as tiles on the plane.
pub fn expanded(tree: &Tree, size: Size, states: u16) -> Layers {
    let mut layers = Layers::new(size, Edges::None, states);
    layers.paint(tree.words(Rect::PLANE));
    layers
}
