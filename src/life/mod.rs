//! The mathematics: worlds, rules, stepping, fates, objects and soups. No systems, no I/O.

mod census;
mod checkpoints;
mod fate;
mod geometry;
mod grid;
mod hunt;
mod kernel;
#[cfg(test)]
pub(crate) mod naive;
mod rule;
mod sieve;
mod soup;
mod stepper;
mod story;
mod survey;
mod symmetry;
mod tile;

pub(crate) use census::{Census, Object, Species, Tally, known_names};
pub(crate) use checkpoints::Checkpoints;
pub(crate) use fate::{Cycle, FateKind, RepeatWatch, pin_down};
pub(crate) use geometry::{Cell, Edges, MAX_SIDE, Rect, Size};
pub use grid::Grid;
pub(crate) use hunt::{Findings, Hunt, Ranking, SymmetricPeak};
pub(crate) use kernel::BATCH;
pub(crate) use rule::Rule;
pub(crate) use soup::{SOUP_COUNT, SOUP_SIDE, fill_randomly, soup_cells};
pub(crate) use story::Story;
pub(crate) use symmetry::{Symmetry, symmetries};
