//! The arithmetic of a tick, on many cells at once.
//!
//! - `lanes`: a vector of bits on each instruction set, and the choice among them at run time.
//! - `logic`: neighbour counts and rules as logic gates on such vectors.
//! - `ticks`: the work asked of a strip.
//! - `strip`: several ticks on one tile's rows while they sit in the processor's nearest cache.
//! - `weave`: a layout that makes a strip's ticks cheaper on vectors of 256 bits.

mod lanes;
mod logic;
mod strip;
mod ticks;
mod weave;

pub(in crate::life) use lanes::{InstructionSet, Lanes, Vectorized};
pub(in crate::life) use logic::{AnyRule, Conway, Logic, Sum};
pub(in crate::life) use strip::Strip;
pub(in crate::life) use ticks::{FIRST_ROW, Ticks, Upcoming};

/// The most ticks made in one visit to a tile. News travels one cell a tick, so this is also the
/// width of the halo: the neighbours' cells that a tile must see to get its own right.
pub const BATCH: u64 = 16;
