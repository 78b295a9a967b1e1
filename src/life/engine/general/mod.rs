//! The engine for all that the bit engines do not play: tables, wide rules and the rarer surfaces.
//! It keeps a byte for each cell.
//!
//! - `block`: some cells with all their neighbours, and what a tick makes of them.
//! - `near` and `wide`: that tick, for a range of 1 and for rules that count further.
//! - `squares`: a world's cells in bytes, and the way back to its tiles.
//! - `stepper`: ticks of a whole world, which visit only where something has changed.

mod block;
mod near;
mod squares;
mod stepper;
mod wide;

pub use block::Block;
pub use near::Memo;
pub use stepper::General;
