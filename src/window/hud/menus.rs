//! The bar's menus. Each entry takes its words and its key from the table of bindings.

use bevy::{
    input_focus::tab_navigation::{NavAction, TabIndex},
    prelude::*,
    ui_widgets::{MenuAction, MenuButton, MenuEvent, MenuFocusState, MenuItem, MenuPopup, observe},
};

use super::tooltips::popup;
use crate::{
    game::GameAction,
    platform::by_keys,
    scene::{Extras, SceneSystems, Tone, text},
    window::{
        bindings::Binding,
        buttons::{Face, Gives, IsOn, Style, button},
        commands::{
            CameraCommand, Command, DocumentCommand, FilmCommand, PageCommand, Panel,
            PencilCommand, SelectionCommand, Tool, ViewCommand,
        },
        tools::{CameraControl, Mirror, MirrorKind},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, light_switches.in_set(SceneSystems::Draw));
}

pub struct Menu {
    title: &'static str,
    entries: &'static [Command],
}

pub static WORLD: Menu = Menu {
    title: "World",
    entries: &[
        Command::TogglePanel(Panel::Library),
        Command::Document(DocumentCommand::FreshSoup),
        Command::TogglePanel(Panel::Find),
        Command::Document(DocumentCommand::New),
        Command::TogglePanel(Panel::Open),
        Command::Page(PageCommand::ListKeptDrawings),
        Command::Document(DocumentCommand::Save),
        Command::TogglePanel(Panel::SaveAs),
        Command::Page(PageCommand::Share),
        Command::TogglePanel(Panel::World),
        Command::RemoveWalls,
        Command::TogglePanel(Panel::Jump),
        Command::TogglePanel(Panel::About),
        Command::Game(GameAction::Quit),
    ],
};
pub static EDIT: Menu = Menu {
    title: "Edit",
    entries: &[
        Command::Game(GameAction::Undo),
        Command::Game(GameAction::Redo),
        Command::Selection(SelectionCommand::All),
        Command::Selection(SelectionCommand::Lift),
        Command::Selection(SelectionCommand::Copy),
        Command::Selection(SelectionCommand::Cut),
        Command::Document(DocumentCommand::Paste),
        Command::Selection(SelectionCommand::Clear),
        Command::Pencil(PencilCommand::NextMirror),
        Command::Pencil(PencilCommand::OtherState(1)),
        Command::Page(PageCommand::Check),
        Command::Page(PageCommand::Handout),
    ],
};
pub static VIEW: Menu = Menu {
    title: "View",
    entries: &[
        Command::Camera(CameraCommand::Fit),
        Command::Camera(CameraCommand::ToggleFollowing),
        Command::View(ViewCommand::ToggleExplaining),
        Command::View(ViewCommand::ToggleTower),
        Command::View(ViewCommand::ToggleGraph),
        Command::View(ViewCommand::ToggleLabels),
        Command::View(ViewCommand::NextTheme),
        Command::View(ViewCommand::ToggleFullscreen),
        Command::Tour,
    ],
};
pub static FILM: Menu = Menu {
    title: "Film",
    entries: &[
        Command::Film(FilmCommand::ToggleRecording),
        Command::Film(FilmCommand::ToggleVideo),
        Command::Film(FilmCommand::Direct),
        Command::Film(FilmCommand::Replay),
        Command::Page(PageCommand::ShareTake),
        Command::Film(FilmCommand::Screenshot),
    ],
};

#[derive(Component)]
struct Entries(&'static [Command]);

/// A button that opens the menu above itself.
pub fn menu(menu: &'static Menu) -> impl Bundle {
    let title = (MenuButton, button(Style::Quiet, menu.title));
    (Entries(menu.entries), Node::default(), observe(open_or_close), children![title])
}

fn open_or_close(
    mut event: On<MenuEvent>,
    menus: Query<(&Entries, &Children)>,
    popups: Query<Entity, With<MenuPopup>>,
    mut commands: Commands,
) {
    event.propagate(false);
    let Ok((entries, children)) = menus.get(event.source) else { return };
    match (event.action, popups.iter_many(children).next()) {
        (MenuAction::Toggle | MenuAction::CloseAll, Some(open)) => {
            commands.entity(open).try_despawn()
        }
        (MenuAction::Toggle | MenuAction::Open(_), None) => {
            let list =
                Node { flex_direction: FlexDirection::Column, padding: px(5).all(), ..default() };
            let entries = entries.0.iter().filter_map(entry);
            commands.spawn((
                (MenuPopup::default(), MenuFocusState::Opening(NavAction::First)),
                (popup(list), Pickable::default(), ChildOf(event.source)),
                Children::spawn(SpawnIter(entries)),
            ));
        }
        // The bar's buttons never hold the focus, so that Space and the arrows stay the game's.
        (MenuAction::FocusRoot, _)
        | (MenuAction::CloseAll, None)
        | (MenuAction::Open(_), Some(_)) => {}
    }
}

fn entry(command: &Command) -> Option<impl Bundle + use<>> {
    let binding = Binding::of(command)?;
    let node = Node {
        height: px(30),
        padding: UiRect::horizontal(px(10)),
        column_gap: px(28),
        border_radius: BorderRadius::all(px(6)),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::SpaceBetween,
        ..default()
    };
    let words = children![
        (Face, text(binding.does, 15.0, Tone::Text)),
        text(by_keys(binding.keys, ""), 14.5, Tone::Muted)
    ];
    Some((MenuItem, TabIndex(0), Style::Entry, Gives(command.clone()), node, words))
}

/// Lights every button, in a menu or not, whose setting is on.
fn light_switches(
    extras: Res<Extras>,
    camera: Res<CameraControl>,
    mirror: Res<Mirror>,
    tool: Res<State<Tool>>,
    panel: Res<State<Panel>>,
    mut buttons: Query<(&Gives, &mut IsOn)>,
) {
    let switches = [
        (Command::View(ViewCommand::ToggleTower), extras.tower),
        (Command::View(ViewCommand::ToggleGraph), extras.graph),
        (Command::View(ViewCommand::ToggleLabels), extras.labels),
        (Command::Camera(CameraCommand::ToggleFollowing), camera.is_following()),
        (Command::View(ViewCommand::ToggleExplaining), extras.explain),
        (Command::Pencil(PencilCommand::NextMirror), mirror.kind != MirrorKind::Off),
        (Command::ToggleTool(**tool), true),
        (Command::TogglePanel(**panel), true),
    ];
    for (gives, mut is_on) in &mut buttons {
        is_on.set_if_neq(IsOn(
            switches.iter().any(|(command, is_on)| *is_on && *command == gives.0),
        ));
    }
}
