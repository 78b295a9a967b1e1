//! The seed being played and its timeline, as resources.

use bevy::prelude::*;

use super::{flow::Flow, speed::Pace, timeline::Timeline};
use crate::{files::Seed, life::Grid};

/// The seed being played.
#[derive(Resource, Deref)]
pub struct Session(pub(super) Seed);

/// Views read it; only `game` can change it.
#[derive(Resource)]
pub struct GameTimeline(pub(super) Timeline);

impl std::ops::Deref for GameTimeline {
    type Target = Timeline;

    fn deref(&self) -> &Timeline {
        &self.0
    }
}

/// Keeps the `Grid` resource a copy of the world on show. The copy shares its cells.
pub(super) fn publish_grid(timeline: Res<GameTimeline>, flow: Res<Flow>, mut grid: ResMut<Grid>) {
    /// Freeing more holds up a frame, which must wait its turn at the allocator behind the next stride.
    const SLOW_TO_FREE: usize = 16 << 20;
    if !timeline.is_changed() {
        return;
    }
    let old = std::mem::replace(&mut *grid, timeline.grid().clone());
    if flow.settings.pace == Pace::Background && old.bytes() > SLOW_TO_FREE {
        rayon::spawn(move || drop(old));
    }
}
