//! A world's cells, in the form that each engine steps.

use rayon::iter::Either;

use super::on_tiles::{self, Painter};
use crate::life::{
    engine::{hashlife::Tree, layers::Layers},
    world::{Cell, Edges, Rect, Size},
};

#[derive(Clone)]
pub enum Cells {
    Tiles(Layers),
    /// Only on the plane. It holds no dying cells.
    Tree(Tree),
}

impl Cells {
    pub fn live_words(&self, rect: Rect) -> impl Iterator<Item = (Cell, u64)> {
        match self {
            Self::Tiles(layers) => Either::Left(on_tiles::words(&layers[0], rect)),
            Self::Tree(tree) => Either::Right(tree.words(rect)),
        }
    }

    /// The live cells as a tree.
    pub fn to_tree(&self) -> Tree {
        match self {
            Self::Tiles(layers) => Tree::of_leaves(on_tiles::leaves(&layers[0])),
            Self::Tree(tree) => tree.clone(),
        }
    }
}

/// A tree's cells as tiles on the plane.
pub fn expanded(tree: &Tree, size: Size, states: u16) -> Layers {
    let mut layers = Layers::new(size, Edges::None, states);
    let mut painter = Painter::new(&mut layers[0]);
    tree.words(Rect::PLANE).for_each(|(first, word)| painter.paint(first, word, true));
    painter.finish();
    layers
}
