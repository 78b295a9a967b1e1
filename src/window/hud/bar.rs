//! The slim bar along the bottom: the controls for the mouse.

use bevy::prelude::*;

use super::{menus, timeline, tooltips::HasTooltip};
use crate::{
    capture::LiveRecorder,
    game::{Flow, GameAction, Speed},
    life::Grid,
    platform::IS_BROWSER,
    scene::{Fill, Layout, SceneSystems, Theme, Tone, colour_of_state, set_shown, set_text},
    window::{
        buttons::{Face, Gives, Style, button},
        commands::{Command, FilmCommand, PageCommand, Panel, PencilCommand, Tool},
        layers,
        tools::{Lead, Mirror},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (arrange, relabel).in_set(SceneSystems::Draw));
    let tool = |label: &str, command| (button(Style::Quiet, label), Gives(command), HasTooltip);
    let game = |label, action| tool(label, Command::Game(action));
    let group = |group: Group| (group, Node { column_gap: px(2), ..default() });
    let dot = Node {
        width: px(11),
        height: px(11),
        margin: UiRect::left(px(6)),
        border_radius: BorderRadius::MAX,
        align_self: AlignSelf::Center,
        ..default()
    };
    app.world_mut().spawn((
        (Bar, Node::default(), Fill(Tone::Raised(0.045)), Pickable::default(), layers::BAR),
        children![
            game("↺", GameAction::Restart),
            game("←", GameAction::StepBack),
            (Changing::Play, game("Play", GameAction::TogglePause)),
            game("→", GameAction::StepForward),
            timeline::slider(),
            (
                group(Group::Speed),
                children![
                    game("−", GameAction::Slower),
                    (Changing::Speed, game("", GameAction::NormalSpeed)),
                    game("+", GameAction::Faster),
                ],
            ),
            (
                group(Group::Lead),
                children![
                    (Swatch, dot.clone(), BackgroundColor::DEFAULT),
                    (Changing::Lead, tool("", Command::Pencil(PencilCommand::OtherState(1)))),
                ],
            ),
            (Group::Mirror, Changing::Mirror, tool("", Command::Pencil(PencilCommand::NextMirror))),
            (
                group(Group::Recording),
                children![
                    (dot, Fill(Tone::Recording)),
                    tool("Stop", Command::Film(FilmCommand::ToggleRecording)),
                ],
            ),
            (
                group(Group::Menus),
                children![
                    tool("Draw", Command::ToggleTool(Tool::Pencil)),
                    tool("Select", Command::ToggleTool(Tool::Select)),
                    menus::menu(&menus::WORLD),
                    menus::menu(&menus::EDIT),
                    menus::menu(&menus::VIEW),
                    menus::menu(&menus::FILM),
                    (Group::Share, tool("Share", Command::Page(PageCommand::Share))),
                ],
            ),
            (Group::Help, tool("Help", Command::TogglePanel(Panel::Help))),
            (
                group(Group::Compact),
                children![
                    tool("Draw", Command::ToggleTool(Tool::Pencil)),
                    tool("Menu", Command::TogglePanel(Panel::Help)),
                ],
            ),
        ],
    ));
}

#[derive(Component)]
struct Bar;

/// The colour that the pencil draws in.
#[derive(Component)]
struct Swatch;

/// Buttons that are not always there.
#[derive(Component)]
enum Group {
    Speed,
    Lead,
    Mirror,
    Menus,
    Recording,
    Share,
    Help,
    /// In place of the menus and Help.
    Compact,
}

/// Buttons whose label changes.
#[derive(Component)]
enum Changing {
    Play,
    Speed,
    Lead,
    Mirror,
}

fn arrange(
    layout: Res<Layout>,
    recorder: Res<LiveRecorder>,
    tool: Res<State<Tool>>,
    grid: Res<Grid>,
    mut bar: Single<&mut Node, With<Bar>>,
    mut groups: Query<(&Group, &mut Node), Without<Bar>>,
) {
    bar.set_if_neq(Node {
        display: if layout.bar.is_empty() { Display::None } else { Display::Flex },
        flex_wrap: if layout.is_upright_phone { FlexWrap::Wrap } else { FlexWrap::NoWrap },
        align_items: AlignItems::Center,
        align_content: AlignContent::SpaceEvenly,
        column_gap: px(2),
        padding: UiRect::horizontal(px(8)),
        ..layout.node_at(layout.bar)
    });
    // In a narrow window tools give way to the timeline. Help then serves as the menu.
    let width = layout.bar.width() / layout.unit - if IS_BROWSER { 60.0 } else { 0.0 };
    let has_lead = *tool == Tool::Pencil && grid.rule().has_many_states() && width >= 770.0;
    let width = width - if has_lead { 130.0 } else { 0.0 };
    let (has_mirror, is_phone) = (*tool == Tool::Pencil && width >= 750.0, layout.is_upright_phone);
    for (group, mut node) in &mut groups {
        let is_shown = match group {
            Group::Speed if is_phone => !recorder.is_recording(),
            Group::Speed => {
                width
                    >= if layout.has_menus { 810.0 } else { 520.0 }
                        + if has_mirror { 110.0 } else { 0.0 }
            }
            Group::Lead => has_lead,
            Group::Mirror => has_mirror,
            Group::Compact => !layout.has_menus,
            Group::Menus => layout.has_menus,
            Group::Recording => recorder.is_recording(),
            Group::Share => IS_BROWSER,
            // It lists keys.
            Group::Help => layout.has_menus && !is_phone,
        };
        set_shown(&mut node, is_shown);
        // On a phone the menus have a row of their own.
        if matches!(group, Group::Menus) && layout.is_changed() {
            node.width = if is_phone { percent(100) } else { auto() };
            node.justify_content = JustifyContent::SpaceBetween;
        }
    }
}

fn relabel(
    flow: Res<Flow>,
    speed: Res<Speed>,
    mirror: Res<Mirror>,
    lead: Res<Lead>,
    grid: Res<Grid>,
    theme: Res<Theme>,
    mut swatch: Single<&mut BackgroundColor, With<Swatch>>,
    mut buttons: Query<(&Changing, &mut Gives, &mut Node, &Children)>,
    mut faces: Query<&mut Text, With<Face>>,
) {
    let rule = grid.rule();
    swatch.set_if_neq(BackgroundColor(colour_of_state(&theme, rule, lead.state(rule)).into()));
    for (changing, mut gives, node, children) in &mut buttons {
        // Each has the width of its longest label, so that its neighbours stay put.
        let (label, width) = match changing {
            Changing::Play => {
                let is_asking = flow.phase().prompt().is_some();
                let action = if is_asking { GameAction::Yes } else { GameAction::TogglePause };
                gives.set_if_neq(Gives(Command::Game(action)));
                (if flow.is_playing() { "Pause" } else { "Play" }.to_owned(), 60)
            }
            Changing::Speed => (speed.to_string(), 76),
            Changing::Lead => (lead.name(rule).chars().take(12).collect(), 110),
            Changing::Mirror => (mirror.kind.name().to_owned(), 110),
        };
        node.map_unchanged(|node| &mut node.min_width).set_if_neq(px(width));
        if let Some(mut face) = faces.iter_many_mut(children).fetch_next() {
            set_text(&mut face, &label);
        }
    }
}
