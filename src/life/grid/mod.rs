//! `Grid`, the one door to a world: its state and stepping, then its readers and its writers.

#![allow(dead_code)]

mod choice;
mod pieces;
mod read;
mod state;
#[cfg(test)]
mod tests;
mod write;

pub use choice::Engine;
pub use state::Grid;
