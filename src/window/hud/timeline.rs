//! The slider that goes to any tick played so far.

use bevy::{
    prelude::*,
    ui_widgets::{Slider, SliderThumb, SliderValue, TrackClick, ValueChange, observe},
};

use crate::{
    game::{GameAction, Timeline},
    life::Grid,
    scene::{Fill, SceneSystems, Tone},
    window::commands::Command,
};

const KNOB: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow_game.in_set(SceneSystems::Draw));
}

/// The part of the rail that has been played.
#[derive(Component)]
struct Played;

pub fn slider() -> impl Bundle {
    let rounded = Node { border_radius: BorderRadius::MAX, ..default() };
    let knob = Node {
        position_type: PositionType::Absolute,
        right: px(-KNOB / 2.0),
        top: px(2.0 - KNOB / 2.0),
        width: px(KNOB),
        height: px(KNOB),
        ..rounded.clone()
    };
    (
        Slider { track_click: TrackClick::Snap, ..default() },
        Node {
            flex_grow: 1.0,
            align_self: AlignSelf::Stretch,
            margin: UiRect::horizontal(px(8)),
            padding: UiRect::horizontal(px(KNOB / 2.0)),
            align_items: AlignItems::Center,
            ..default()
        },
        Pickable::default(),
        observe(seek),
        children![(
            Node { flex_grow: 1.0, height: px(4), ..rounded.clone() },
            Fill(Tone::Raised(0.18)),
            children![(
                Played,
                rounded,
                Fill(Tone::Muted),
                children![(SliderThumb, knob, Fill(Tone::Text))]
            )],
        )],
    )
}

fn seek(change: On<ValueChange<f32>>, timeline: Res<Timeline>, mut commands: Commands) {
    let (first, furthest) = (timeline.history().first_tick(), timeline.history().furthest());
    let tick = first + (f64::from(change.value) * (furthest - first) as f64).round() as u64;
    // A drag is measured from this value, which is finer than a tick.
    commands.entity(change.source).insert(SliderValue(change.value));
    commands.trigger(Command::Game(GameAction::Seek(tick)));
}

fn follow_game(grid: Res<Grid>, timeline: Res<Timeline>, played: Single<&mut Node, With<Played>>) {
    let (first, furthest) = (timeline.history().first_tick(), timeline.history().furthest());
    let share = (timeline.target_tick(&grid) - first) as f32 / (furthest - first).max(1) as f32;
    let width = percent(100.0 * share.min(1.0));
    played.into_inner().map_unchanged(|node| &mut node.width).set_if_neq(width);
}
