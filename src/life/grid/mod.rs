//! `Grid`, the one door to a world: its state and stepping, then its readers and its writers.

mod read;
mod state;
#[cfg(test)]
mod tests;
mod write;

pub use state::Grid;
