//! Over a button of the bar: what it does, and its key.

use bevy::{
    picking::hover::Hovered,
    prelude::*,
    ui_widgets::popover::{Popover, PopoverAlign, PopoverPlacement, PopoverSide},
};

use crate::{
    capture::LiveRecorder,
    platform::has_keys,
    scene::{Fill, HAIRLINE, SceneSystems, Stroke, Tone, bold, text},
    window::{bindings::Binding, buttons::Gives, layers},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show.after(SceneSystems::Draw));
}

#[derive(Component)]
pub struct HasTooltip;

#[derive(Component)]
struct Tooltip;

/// A box that stands above its parent, and inside the window.
pub fn popup(node: Node) -> impl Bundle {
    let above = |align| PopoverPlacement { side: PopoverSide::Top, align, gap: 9.0 };
    let positions =
        [PopoverAlign::Center, PopoverAlign::Start, PopoverAlign::End].map(above).into();
    let node = Node {
        position_type: PositionType::Absolute,
        border: HAIRLINE,
        border_radius: BorderRadius::all(px(9)),
        ..node
    };
    let look = (Fill(Tone::Raised(0.08)), Stroke(Tone::Border), layers::POPUP);
    (Popover { positions, window_margin: 4.0 }, node, look)
}

fn show(
    buttons: Query<(Entity, Ref<Hovered>, Ref<Gives>), With<HasTooltip>>,
    tooltips: Query<Entity, With<Tooltip>>,
    recorder: Res<LiveRecorder>,
    mut commands: Commands,
) {
    // It would stand in a film's picture, and it names a key.
    let is_allowed = !recorder.is_capturing() && has_keys();
    if is_allowed
        && !buttons.iter().any(|(_, hovered, gives)| hovered.is_changed() || gives.is_changed())
    {
        return;
    }
    tooltips.iter().for_each(|tooltip| commands.entity(tooltip).despawn());
    if let Some((button, _, gives)) =
        buttons.iter().find(|(_, hovered, _)| hovered.get() && is_allowed)
        && let Some(binding) = Binding::of(&gives.0)
    {
        commands.spawn((
            (Tooltip, ChildOf(button)),
            popup(Node { padding: UiRect::axes(px(10), px(5)), column_gap: px(10), ..default() }),
            children![text(binding.does, 14.5, Tone::Text), bold(binding.keys, 14.5, Tone::Accent)],
        ));
    }
}
