//! `Grid`, the one door to a world.
//!
//! - `state`: what a world is. `cells`: its cells, as tiles or as a tree.
//! - `stepping`: ticks on either engine. `choice`: when to try the other one.
//! - `read`, `write` and `pieces`: its readers and writers, with their work on tiles in `on_tiles`.

mod cells;
mod choice;
mod on_tiles;
mod pieces;
mod read;
mod rounds;
mod state;
mod stepping;
#[cfg(test)]
mod tests;
mod write;

pub use choice::Engine;
pub use state::Grid;
