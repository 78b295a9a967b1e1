//! The mathematics: worlds, rules, stepping, fates, objects and soups. No systems, no I/O.

mod analysis;
mod engine;
pub(crate) mod explain;
mod grid;
mod hashed_soup;
mod hunt;
pub(crate) mod library;
#[cfg(test)]
pub(crate) mod naive;
mod soup;
mod world;

pub(crate) use analysis::*;
pub(crate) use engine::{
    kernel::{BATCH, Circuit},
    stepper::Limit,
};
pub(crate) use grid::Engine;
pub use grid::Grid;
pub(crate) use hashed_soup::SoupSymmetry;
pub(crate) use hunt::*;
pub(crate) use soup::{SOUP_COUNT, SOUP_SIDE, fill_randomly, soup_cells};
pub(crate) use world::*;

/// The plane as a tree, for the one format that holds it as such.
pub(crate) mod quadtree {
    pub(crate) use super::engine::hashlife::{Body, Leaf, Node, Square, States, Tree, address};
}
