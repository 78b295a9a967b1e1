//! The arithmetic of a tick, on many cells at once.
//!
//! - `lanes`: a vector of bits on each instruction set, and the choice among them at run time.
//! - `logic`: neighbour counts and B3/S23 as logic gates on such vectors.
//! - `wired`: the gates for every other isotropic rule, and `diagram`: those for the rest.
//! - `circuit`: how a rule is wired into them.
//! - `ticks`: the work asked of a strip, and `sizes`: the room that it takes.
//! - `strip`: several ticks on one tile's rows while they sit in the processor's nearest cache.
//! - `buffers`: one layer of them in whole rows, and `dying`: what Generations rules add.
//! - `memo`: their results for the smallest colonies, remembered.
//! - `patch`: a layout that makes them cheaper for a small colony.
//! - `weave`: a layout that makes a strip's ticks cheaper on vectors of 256 bits.
//! - `seam`: what one busy tile spares the tile below it.

mod buffers;
mod circuit;
mod diagram;
mod dying;
mod lanes;
mod logic;
mod memo;
mod patch;
mod seam;
mod sizes;
mod strip;
mod ticks;
mod weave;
mod wired;

pub use circuit::Circuit;
pub(crate) use circuit::with_logic;
pub use diagram::ByDiagram;
pub use lanes::{InstructionSet, Lanes, Vectorized};
pub use logic::{Conway, Logic, Sum, pairs};
pub use seam::{Link, Seam};
pub use sizes::{BATCH, FIRST_ROW};
pub use strip::{Output, Strip};
pub use ticks::{Input, Results, Ticks, Upcoming};
pub use weave::Weaving;
pub use wired::{ByArrangement, ByCount, Functions};
