//! What describes a world: places, edges and rules.

mod edges;
mod geometry;
mod orientation;
mod rule;
mod topology;

pub use edges::{Edges, Pair};
pub use geometry::{Cell, MAX_SIDE, Rect, Size};
pub use orientation::Orientation;
pub use rule::{NamedRule, Rule, RuleError, Showcase, Table, Wide, find_named_rule, forever};
pub use topology::Topology;
