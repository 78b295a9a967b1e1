//! The panel that lists every key. A row can be chosen, to do what its key does, so it is also the
//! menu of a screen that has no room for others.

use bevy::{ecs::spawn::SpawnWith, prelude::*};

use super::card::{self, List};
use crate::{
    platform::has_keys,
    scene::{Tone, bold, text},
    window::{
        bindings::{Effect, SECTIONS, Section},
        buttons::Face,
        commands::Panel,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Panel::Help), open);
}

fn open(world: &mut World) {
    let columns = SpawnWith(|list: &mut ChildSpawner| {
        // On a phone this is the menu, and the bar has most of the first pair.
        let pairs = SECTIONS.chunks(2);
        for pair in pairs.clone().cycle().skip(usize::from(!has_keys())).take(pairs.len()) {
            let column = Node { flex_direction: FlexDirection::Column, ..default() };
            list.spawn(column).with_children(|column| pair.iter().for_each(|one| add(column, one)));
        }
    });
    let list = List { entry_width: if has_keys() { 364.0 } else { 250.0 }, most_columns: 3 };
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
    for binding in
        section.bindings().filter(|it| has_keys() || matches!(it.effect, Effect::Gives(_)))
    {
        let mut row = column.spawn(node.clone());
        if has_keys() {
            let keys = Node { width: px(120), flex_shrink: 0.0, ..default() };
            row.with_child((bold(binding.keys, 16.0, Tone::Accent), keys));
        }
        row.with_child((Face, text(binding.does, 16.0, Tone::Text)));
        if let Effect::Gives(command) = &binding.effect {
            row.insert(card::choice(command.clone()));
        }
    }
}
