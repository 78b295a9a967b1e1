//! What a page says to someone who has come with no link to any world.

use bevy::prelude::*;

use super::prompt::filling_the_row;
use crate::{
    scene::{Extras, FirstThatFits, Row, Tone},
    window::{
        buttons::{Gives, Style, button},
        commands::{Command, Panel, Tool},
    },
};

const WORDS: [&str; 3] = [
    "This is Conway's Game of Life: cells live and die by four simple rules. Say yes to watch these grow.",
    "Conway's Game of Life: cells live and die by four simple rules.",
    "This is Conway's Game of Life.",
];

#[derive(Component)]
struct Welcome;

/// It stays until the first command.
pub fn welcome(world: &mut World) {
    let line = Node {
        width: percent(100),
        height: px(28),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    };
    let words = FirstThatFits {
        wordings: WORDS.map(str::to_owned).into(),
        ..FirstThatFits::new(20.0, FontWeight::NORMAL, Tone::Text)
    };
    let offer = |label, command| (button(Style::Switch, label), Gives(command));
    let offers = children![
        offer("Take the tour", Command::Tour),
        offer("Open the library", Command::TogglePanel(Panel::Library)),
        offer("Draw", Command::ToggleTool(Tool::Pencil)),
    ];
    let column =
        Node { flex_direction: FlexDirection::Column, row_gap: px(5), ..filling_the_row() };
    let row = Row::Narration.entity(world);
    world.spawn((
        Welcome,
        column,
        ChildOf(row),
        children![(line, words), (Node { column_gap: px(8), ..default() }, offers)],
    ));
    world.resource_mut::<Extras>().narration = true;
    world.add_observer(end);
}

fn end(
    command: On<Command>,
    welcome: Single<Entity, With<Welcome>>,
    mut extras: ResMut<Extras>,
    mut commands: Commands,
) {
    if !matches!(*command, Command::Camera(_)) {
        commands.entity(*welcome).despawn();
        extras.narration = false;
    }
}
