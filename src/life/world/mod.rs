//! What describes a world: places, edges and rules.

mod geometry;
mod orientation;
mod rule;

pub use geometry::{Cell, Edges, MAX_SIDE, Rect, Size};
pub use orientation::Orientation;
pub use rule::{NamedRule, Rule, Showcase, find_named_rule};
