//! Buttons: `bevy_ui_widgets` makes them work, and this gives them a look and a command.

use bevy::{
    input_focus::InputFocus,
    picking::hover::Hovered,
    prelude::*,
    ui_widgets::{Activate, Button},
};

use super::commands::Command;
use crate::{
    platform::has_keys,
    scene::{Fill, Ink, Layout, SceneSystems, Tone, bold, text},
};

pub(super) fn plugin(app: &mut App) {
    // Only what is marked `Pickable` takes the pointer, so captions never get in the board's way.
    app.insert_resource(UiPickingSettings { require_markers: true })
        .add_observer(give_command)
        .add_systems(Update, (restyle, size_for_fingers).after(SceneSystems::Draw));
}

/// The command that activating this entity gives.
#[derive(Component, PartialEq)]
pub struct Gives(pub Command);

#[derive(Component, Clone, Copy, PartialEq)]
#[require(Pickable, Hovered, IsOn, Fill(Tone::Clear))]
pub enum Style {
    /// Only a word, until the pointer is over it.
    Quiet,
    /// An entry of a menu or a panel.
    Entry,
    /// One of several choices in a panel.
    Switch,
    Solid,
    /// The button that most users will want, such as Yes.
    Primary,
}

/// Whether the setting that a button switches is on.
#[derive(Component, Default, PartialEq)]
pub struct IsOn(pub bool);

/// The child of a button whose ink follows the button's state.
#[derive(Component)]
pub struct Face;

pub fn button(style: Style, label: &str) -> impl Bundle + use<> {
    let (face, [width, height, padding]) = match style {
        Style::Quiet | Style::Entry => (text(label, 14.5, Tone::Muted), [30, 26, 8]),
        Style::Switch => (text(label, 15.0, Tone::Text), [30, 28, 10]),
        Style::Solid | Style::Primary => (bold(label, 17.0, Tone::Text), [72, 34, 14]),
    };
    let node = Node {
        min_width: px(width),
        height: px(height),
        padding: UiRect::horizontal(px(padding)),
        border_radius: BorderRadius::all(px(7)),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        flex_shrink: 0.0,
        ..default()
    };
    (Button, style, node, children![(Face, face)])
}

fn give_command(activate: On<Activate>, buttons: Query<&Gives>, mut commands: Commands) {
    if let Ok(Gives(command)) = buttons.get(activate.entity) {
        commands.trigger(command.clone());
    }
}

fn restyle(
    focus: Res<InputFocus>,
    mut buttons: Query<(Entity, &Style, &Hovered, &IsOn, &mut Fill, &Children)>,
    mut faces: Query<&mut Ink, With<Face>>,
) {
    for (entity, style, hovered, is_on, mut fill, children) in &mut buttons {
        let is_pointed_at = hovered.get() || focus.get() == Some(entity);
        let (ground, ink) = match (style, is_pointed_at) {
            (Style::Switch, false) if is_on.0 => (Tone::Accent, Tone::Ground),
            (Style::Switch, true) if is_on.0 => (Tone::BrightAccent, Tone::Ground),
            (Style::Quiet, false) if is_on.0 => (Tone::Raised(0.12), Tone::Accent),
            (Style::Quiet, false) => (Tone::Clear, Tone::Muted),
            (Style::Entry, false) => (Tone::Clear, Tone::Text),
            (Style::Switch | Style::Solid, false) => (Tone::Raised(0.12), Tone::Text),
            (Style::Quiet | Style::Entry | Style::Switch | Style::Solid, true) => {
                (Tone::Raised(0.2), Tone::Text)
            }
            (Style::Primary, false) => (Tone::Accent, Tone::Ground),
            (Style::Primary, true) => (Tone::BrightAccent, Tone::Ground),
        };
        fill.set_if_neq(Fill(ground));
        let mut faces = faces.iter_many_mut(children);
        while let Some(mut face) = faces.fetch_next() {
            face.set_if_neq(Ink(if is_on.0 && *style != Style::Switch {
                Tone::Accent
            } else {
                ink
            }));
        }
    }
}

fn size_for_fingers(layout: Res<Layout>, mut buttons: Query<(Ref<Style>, &mut Node)>) {
    for (style, node) in &mut buttons {
        if layout.is_changed() || style.is_added() {
            let least = match *style {
                Style::Entry if layout.is_low && !has_keys() => px(34),
                _ if !layout.is_upright_phone => auto(),
                Style::Entry | Style::Switch => px(38),
                Style::Quiet | Style::Solid | Style::Primary => px(42),
            };
            node.map_unchanged(|node| &mut node.min_height).set_if_neq(least);
        }
    }
}
