//! What the scene says about a run, beside the world on show. The window or a film keeps it up to date.

use std::sync::Arc;

use bevy::prelude::Resource;

use crate::game::{Graph, Verdict};

#[derive(Resource, Default)]
pub struct RunFacts {
    pub name: String,
    pub graph: Graph,
    /// The latest tick reached, which lies ahead after a rewind.
    pub furthest: u64,
    pub verdict: Option<Arc<Verdict>>,
    /// When the colony touched a wall that it was not drawn for.
    pub wall_touch: Option<u64>,
    /// Whether the tick on show changed nothing.
    pub is_at_stasis: bool,
    pub is_edited: bool,
}
