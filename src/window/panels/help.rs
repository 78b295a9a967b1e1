//! The panel that lists every key. A row can be chosen, to do what its key does.

use bevy::{ecs::spawn::SpawnWith, prelude::*};

use super::card::{self, List};
use crate::{
    scene::{Tone, bold, text},
    window::{
        bindings::{Effect, SECTIONS, Section},
        commands::Panel,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Panel::Help), open);
}

fn open(world: &mut World) {
    let columns = SpawnWith(|list: &mut ChildSpawner| {
        for pair in SECTIONS.chunks(2) {
            let column = Node { flex_direction: FlexDirection::Column, ..default() };
            list.spawn(column).with_children(|column| pair.iter().for_each(|one| add(column, one)));
        }
    });
    let list = List { entry_width: 364.0, most_columns: 3 };
    let list = card::scrolling(world, (list, Children::spawn(columns)));
    card::spawn(world, "Controls", &[list]);
}

fn add(column: &mut ChildSpawner, section: &Section) {
    let node = Node {
        height: px(26),
        padding: UiRect::horizontal(px(8)),
        border_radius: BorderRadius::all(px(6)),
        align_items: AlignItems::Center,
        ..default()
    };
    let heading = Node { align_items: AlignItems::End, ..node.clone() };
    column.spawn((heading, children![bold(section.title, 15.0, Tone::Muted)]));
    for binding in section.bindings() {
        let keys = Node { width: px(120), flex_shrink: 0.0, ..default() };
        let words = children![
            (bold(binding.keys, 16.0, Tone::Accent), keys),
            text(binding.does, 16.0, Tone::Text),
        ];
        let mut row = column.spawn((node.clone(), words));
        if let Effect::Gives(command) = &binding.effect {
            row.insert(card::choice(command.clone()));
        }
    }
}
