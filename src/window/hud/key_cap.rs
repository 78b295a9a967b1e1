//! While the window is filmed, each key that is pressed shows in the board's corner.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    capture::LiveRecorder,
    scene::{Fill, HAIRLINE, Row, Stroke, Tone, bold},
    window::{input::KeyUsed, lifetimes::Expires},
};

const SHOWN_FOR: Duration = Duration::from_millis(900);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show);
}

#[derive(Component)]
struct KeyCap;

fn show(
    key: On<KeyUsed>,
    recorder: Res<LiveRecorder>,
    time: Res<Time<Real>>,
    rows: Query<(Entity, &Row)>,
    caps: Query<Entity, With<KeyCap>>,
    mut commands: Commands,
) {
    caps.iter().for_each(|cap| commands.entity(cap).despawn());
    let Some((board, _)) = rows.iter().find(|&(_, &row)| row == Row::Board) else { return };
    if !recorder.is_recording() {
        return;
    }
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(18),
        bottom: px(18),
        min_width: px(44),
        height: px(44),
        padding: UiRect::horizontal(px(11)),
        border: HAIRLINE,
        border_radius: BorderRadius::all(px(9)),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    };
    commands.spawn((
        (KeyCap, Expires(time.elapsed() + SHOWN_FOR), ChildOf(board)),
        (node, Fill(Tone::Raised(0.16)), Stroke(Tone::Muted)),
        children![bold(key.0, 22.0, Tone::Text)],
    ));
}
