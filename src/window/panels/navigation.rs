//! An open panel takes the keyboard: the arrows and Tab move among its entries, and Enter chooses.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::{FocusCause, FocusedInput, InputFocus, tab_navigation::TabIndex},
    prelude::*,
    text::EditableText,
    ui_widgets::ScrollIntoView,
};

use super::card::Overlay;
use crate::window::{commands::Panel, input::Modifiers};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, hold_focus).add_observer(move_focus);
}

/// Keys go to the focused entity and then up through its parents, so the overlay must be among them.
/// A panel with a field starts there.
fn hold_focus(
    panel: Res<State<Panel>>,
    overlay: Single<Entity, With<Overlay>>,
    children: Query<&Children>,
    fields: Query<(), With<EditableText>>,
    mut focus: ResMut<InputFocus>,
) {
    let inside = || children.iter_descendants_depth_first(*overlay);
    if *panel == Panel::None {
        if focus.get() == Some(*overlay) {
            focus.clear();
        }
    } else if !inside().any(|entity| focus.get() == Some(entity)) {
        let first = inside().find(|&entity| fields.contains(entity)).unwrap_or(*overlay);
        if focus.get() != Some(first) {
            focus.set(first, FocusCause::Navigated);
        }
    }
}

fn move_focus(
    mut key: On<FocusedInput<KeyboardInput>>,
    overlay: Single<Entity, With<Overlay>>,
    children: Query<&Children>,
    fields: Query<(), With<EditableText>>,
    stops: Query<(Entity, &ComputedNode, &UiGlobalTransform), With<TabIndex>>,
    modifiers: Res<Modifiers>,
    mut focus: ResMut<InputFocus>,
    mut commands: Commands,
) {
    // A field passes on no arrow, though a single line has no use for these two.
    let leaves_field = fields.contains(key.focused_entity)
        && matches!(key.input.logical_key, Key::ArrowUp | Key::ArrowDown);
    if key.focused_entity != *overlay && !leaves_field || !key.input.state.is_pressed() {
        return;
    }
    let shown = stops.iter_many(children.iter_descendants_depth_first(*overlay));
    let places: Vec<_> = shown
        .filter(|(_, node, _)| !node.is_empty())
        .map(|(entity, node, at)| (entity, at.translation - node.size.with_y(0.0) / 2.0))
        .collect();
    let present = places.iter().position(|&(entity, _)| focus.get() == Some(entity));
    let last = places.len().saturating_sub(1);
    let towards = |direction: Vec2| {
        let Some(present) = present else { return 0 };
        // The nearest that way, where being out of line counts for more than being far.
        let cost = |index: usize| {
            let way = places[index].1 - places[present].1;
            (way.dot(direction) > 4.0)
                .then(|| way.dot(direction) + 8.0 * way.perp_dot(direction).abs())
        };
        let costs = (0..places.len()).filter_map(|index| Some((index, cost(index)?)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(present, |(index, _)| index)
    };
    let next = match key.input.logical_key {
        Key::ArrowUp => towards(Vec2::NEG_Y),
        Key::ArrowDown => towards(Vec2::Y),
        Key::ArrowLeft => towards(Vec2::NEG_X),
        Key::ArrowRight => towards(Vec2::X),
        Key::Tab if modifiers.shift => {
            present.and_then(|index| index.checked_sub(1)).unwrap_or(last)
        }
        Key::Tab => present.filter(|&index| index < last).map_or(0, |index| index + 1),
        Key::Home => 0,
        Key::End => last,
        _ => return,
    };
    key.propagate(false);
    if let Some(&(entity, _)) = places.get(next) {
        focus.set(entity, FocusCause::Navigated);
        commands.trigger(ScrollIntoView { entity });
    }
}
