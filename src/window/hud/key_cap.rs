//! While the window is filmed, or plays a take, each key shows in the board's corner.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    capture::{KEY_SECONDS, LiveRecorder},
    scene::{Row, key_cap},
    window::{
        input::{KeyUsed, ShowKey},
        lifetimes::Expires,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show).add_observer(show_if_filmed);
}

#[derive(Component)]
struct KeyCap;

fn show_if_filmed(key: On<KeyUsed>, recorder: Res<LiveRecorder>, mut commands: Commands) {
    if recorder.is_recording() {
        commands.trigger(ShowKey(key.0.to_owned()));
    }
}

fn show(
    key: On<ShowKey>,
    time: Res<Time<Real>>,
    rows: Query<(Entity, &Row)>,
    caps: Query<Entity, With<KeyCap>>,
    mut commands: Commands,
) {
    caps.iter().for_each(|cap| commands.entity(cap).try_despawn());
    let Some((board, _)) = rows.iter().find(|&(_, &row)| row == Row::Board) else { return };
    commands.spawn((
        (KeyCap, Expires(time.elapsed() + Duration::from_secs_f64(KEY_SECONDS)), ChildOf(board)),
        key_cap(&key.0, Node { left: px(18), bottom: px(18), ..default() }),
    ));
}
