//! What a world becomes and what it holds: fates, objects and symmetry.

mod census;
mod checkpoints;
mod fate;
mod story;
mod symmetry;

pub use census::{Census, Object, Species, Tally, known_names};
pub use checkpoints::Checkpoints;
pub use fate::{Cycle, FateKind, RepeatWatch, pin_down};
pub use story::Story;
pub use symmetry::{Symmetry, symmetries};
