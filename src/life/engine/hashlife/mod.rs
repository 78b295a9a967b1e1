//! HashLife: the plane as a quadtree, and a table that remembers what each square becomes.
//!
//! A world's cells are a [`Tree`], which never changes and owes nothing to the table. So it can be
//! read and kept while other threads step, and the table is free to move or forget anything.
//!
//! - `leaf`: 16x16 cells.
//! - `tree`: the quadtree, its readers and its edits.
//! - `base`: up to 8 ticks on 32x32 cells, in vector registers.
//! - `grain`: how the table holds cells with more states than two, and their base case.
//! - `pages`, `set`, `bucket`: zeroed memory, the numbered records kept in it, and their index.
//! - `future`: the recursion.
//! - `table`: the sets within a cap on memory, and the collection of garbage.
//! - `links`: trees into the table and out of it.
//! - `memory`: one jump of a whole world. `jumper`: how far each jump goes.

mod base;
mod bucket;
mod future;
mod grain;
mod jumper;
mod leaf;
mod links;
mod memory;
mod pages;
mod set;
mod table;
mod tree;

pub use jumper::Jumper;
pub use leaf::Leaf;
pub use tree::{Body, Node, Square, States, Tree, address};
