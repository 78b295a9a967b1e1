//! The panel that lists every key. A row can be chosen, to do what its key does.

use bevy::{ecs::spawn::SpawnWith, prelude::*};

use super::card::{self, List};
use crate::{
    scene::{Tone, bold, text},
    window::commands::{BINDINGS, Panel},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Panel::Help), open);
}

fn open(world: &mut World) {
    let rows = SpawnWith(|list: &mut ChildSpawner| {
        for binding in BINDINGS {
            let node = Node {
                height: px(30),
                padding: UiRect::horizontal(px(8)),
                border_radius: BorderRadius::all(px(6)),
                align_items: AlignItems::Center,
                ..default()
            };
            let keys = Node { width: px(120), flex_shrink: 0.0, ..default() };
            let words = children![
                (bold(binding.keys, 16.0, Tone::Accent), keys),
                text(binding.does, 16.0, Tone::Text),
            ];
            let mut row = list.spawn((node, words));
            if let Some(command) = &binding.command {
                row.insert(card::choice(command.clone()));
            }
        }
    });
    let list = List { entry_width: 372.0, most_columns: 2, flow: GridAutoFlow::Column };
    card::spawn(world, "Controls", list, rows);
}
