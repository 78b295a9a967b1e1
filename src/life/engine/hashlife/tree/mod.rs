//! The cells of the plane as a quadtree whose nodes never change, and are shared where they can be.

mod densities;
mod edit;
mod node;
mod read;
mod states;
mod whole;

pub use node::{Body, Node, Square, address};
pub use states::States;
pub use whole::Tree;
