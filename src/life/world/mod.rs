//! What describes a world: places, edges and rules.

mod geometry;
mod orientation;
mod rule;
mod topology;

pub use geometry::{Cell, MAX_SIDE, Rect, Size};
pub use orientation::Orientation;
pub use rule::{NamedRule, Rule, Showcase, find_named_rule};
pub use topology::{Edges, Topology};
