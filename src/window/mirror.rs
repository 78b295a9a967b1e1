//! Tells the page of every control and message, so that it can make real elements of them for a screen
//! reader and for the Tab key.

use bevy::{
    input_focus::InputFocus,
    prelude::*,
    text::EditableText,
    ui::UiStack,
    ui_widgets::{Activate, MenuAction, MenuButton, MenuEvent, MenuItem, MenuPopup},
};
use serde::Serialize;

use super::{
    bindings::Binding,
    buttons::{Face, Gives, IsOn, Style},
    commands::Panel,
    notice::Notice,
    panels::{Overlay, ask_for_text},
    wake::Wake,
};
use crate::{
    game::{Flow, GameSystems, Timeline},
    life::Grid,
    platform::page,
    scene::{Canvas, Row},
    words,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pass_on)
        .add_systems(PreUpdate, activate.before(GameSystems))
        .add_systems(Last, (list_controls, tell_standing, read_narration, read_panel));
}

#[derive(Serialize)]
struct Control {
    id: String,
    label: String,
    /// In the page's pixels: left, top, width and height.
    place: [f32; 4],
    kind: Kind,
    is_on: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Button,
    Menu,
    /// A part of the menu or the panel that is open.
    Entry,
}

fn list_controls(
    stack: Res<UiStack>,
    canvas: Res<Canvas>,
    panel: Res<State<Panel>>,
    controls: Query<
        (&ComputedNode, &UiGlobalTransform, Option<&Gives>, Option<&IsOn>, Has<MenuButton>),
        Or<(With<Style>, With<EditableText>)>,
    >,
    fields: Query<(&Name, &EditableText)>,
    texts: Query<(&Text, Has<Face>)>,
    popups: Query<(), Or<(With<MenuPopup>, With<Overlay>)>>,
    (parents, children): (Query<&ChildOf>, Query<&Children>),
    focus: Res<InputFocus>,
    mut told: Local<String>,
) {
    let control = |&entity: &Entity| {
        let (node, middle, gives, is_on, is_menu) = controls.get(entity).ok()?;
        let is_entry = parents.iter_ancestors(entity).any(|above| popups.contains(above));
        let mut words: Vec<_> = texts.iter_many(children.iter_descendants(entity)).collect();
        words.sort_by_key(|(_, is_face)| !is_face);
        let face = words.first().map(|(text, _)| text.0.clone());
        // A sign such as ↺ says nothing when it is read aloud.
        let meaning = gives.and_then(|gives| Binding::of(&gives.0)).map(|it| it.does.to_owned());
        let label = match fields.get(entity) {
            Ok((name, field)) => format!("{name}: {}", field.value()),
            Err(_) => face
                .clone()
                .filter(|face| face.contains(char::is_alphabetic))
                .or(meaning)
                .or(face)?,
        };
        let (corner, size) = (middle.translation - node.size / 2.0, node.size);
        let place =
            [corner.x, corner.y, size.x, size.y].map(|part| (part / canvas.scale_factor).round());
        let kind = if is_menu {
            Kind::Menu
        } else if is_entry {
            Kind::Entry
        } else {
            Kind::Button
        };
        // Arrow keys move the canvas's own focus, which the page knows nothing of.
        if is_entry && focus.is_changed() && focus.get() == Some(entity) {
            page::say("hints", &label);
        }
        let (id, is_on) = (entity.to_bits().to_string(), is_on.is_some_and(|it| it.0));
        (!node.is_empty() && (is_entry || *panel == Panel::None)).then_some(Control {
            id,
            label,
            place,
            kind,
            is_on,
        })
    };
    let controls: Vec<_> = stack.uinodes.iter().filter_map(control).collect();
    let listed = serde_json::to_string(&controls).unwrap_or_default();
    if *told != listed {
        page::mirror(&listed, *panel != Panel::None);
        *told = listed;
    }
}

fn activate(entries: Query<(), With<MenuItem>>, mut wake: ResMut<Wake>, mut commands: Commands) {
    let id = page::take_activated().and_then(|id| id.parse().ok());
    let Some(entity) = id.and_then(Entity::try_from_bits) else { return };
    commands.trigger(Activate { entity });
    commands.run_system_cached_with(ask_for_text, entity);
    if entries.contains(entity) {
        commands.trigger(MenuEvent { source: entity, action: MenuAction::CloseAll });
    }
    wake.at_once();
}

fn pass_on(notice: On<Notice>) {
    match notice.event() {
        Notice::Show(words) => page::say("notes", words),
        // Progress would never stop talking.
        Notice::Status(words) if words.contains('…') => {}
        Notice::Status(words) | Notice::Spoken(words) => page::say("hints", words),
        Notice::Fault(words) => page::show_error(Some(words)),
        Notice::DismissAll => page::show_error(None),
    }
}

/// Whenever the game stands still.
fn tell_standing(grid: Res<Grid>, flow: Res<Flow>, timeline: Res<Timeline>) {
    if !timeline.is_changed() && !flow.is_changed() || flow.is_playing() || timeline.is_replaying()
    {
        return;
    }
    let outcome = timeline.verdict(&grid).map(|verdict| format!("{}. ", verdict.sentence(3)));
    let state =
        flow.phase().prompt().unwrap_or(if flow.is_paused() { "Paused." } else { "Finished." });
    let (tick, cells) =
        (words::number(grid.tick()), words::counted(grid.population(), "live cell"));
    page::say("standing", &format!("Tick {tick}, {cells}. {}{state}", outcome.unwrap_or_default()));
}

fn read_narration(
    rows: Query<(Entity, &Row, &ComputedNode)>,
    children: Query<&Children>,
    texts: Query<(&Text, &InheritedVisibility), Without<Face>>,
) {
    let Some((row, _, node)) = rows.iter().find(|&(_, &row, _)| row == Row::Narration) else {
        return;
    };
    let shown = texts
        .iter_many(children.iter_descendants(row))
        .filter(|(_, visible)| visible.get() && !node.is_empty());
    page::say("narration", &shown.map(|(text, _)| text.replace('\n', " ")).collect::<String>());
}

/// All of the open panel but its controls: its title, its text and any complaint about a field.
fn read_panel(
    overlays: Query<Entity, With<Overlay>>,
    controls: Query<(), With<Style>>,
    (parents, children): (Query<&ChildOf>, Query<&Children>),
    texts: Query<(&Text, &InheritedVisibility, &ComputedNode)>,
) {
    let parts = overlays.iter().flat_map(|overlay| children.iter_descendants_depth_first(overlay));
    let plain =
        parts.filter(|&part| !parents.iter_ancestors(part).any(|above| controls.contains(above)));
    let shown =
        texts.iter_many(plain).filter(|(_, visible, node)| visible.get() && !node.is_empty());
    page::say("panel", &shown.map(|(text, ..)| text.as_str()).collect::<Vec<_>>().join("\n"));
}
