//! Golly's macrocell format: a quadtree, one square to a line, each after the squares it is made of.

mod read;
#[cfg(test)]
mod tests;
mod write;

pub use self::{read::read, write::write};
