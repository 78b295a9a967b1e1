//! Entities that go away by themselves.

use std::time::Duration;

use bevy::prelude::*;

use super::wake::Wake;
use crate::scene::SceneSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, expire.before(SceneSystems::Arrange));
}

/// When to despawn it, on the real clock.
#[derive(Component)]
pub struct Expires(pub Duration);

fn expire(
    entities: Query<(Entity, &Expires)>,
    time: Res<Time<Real>>,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    for (entity, expires) in &entities {
        match expires.0.checked_sub(time.elapsed()) {
            Some(left) => wake.within(left),
            None => commands.entity(entity).try_despawn(),
        }
    }
}
