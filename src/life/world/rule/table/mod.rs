//! Golly's `.rule` files, which say what becomes of a cell in any state.

mod file;
mod lines;
#[cfg(test)]
mod tests;
mod transitions;
mod tree;

pub use file::Table;
