//! What describes a world: places, edges and rules.

mod geometry;
mod rule;

pub use geometry::{Cell, Edges, MAX_SIDE, Rect, Size};
pub use rule::Rule;
