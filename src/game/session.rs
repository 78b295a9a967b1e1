//! The seed being played and its timeline, as resources.

use bevy::prelude::*;

use super::timeline::Timeline;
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
pub(super) fn publish_grid(timeline: Res<GameTimeline>, mut grid: ResMut<Grid>) {
    if timeline.is_changed() {
        *grid = timeline.grid().clone();
    }
}
