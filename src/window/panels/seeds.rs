//! The panel of bundled seeds, each with a picture.

use bevy::prelude::*;

use super::card::{self, List};
use crate::{
    files::{BundledSeed, Seed, WorldOptions},
    life,
    scene::{Fill, Ink, Layout, Tone, text, thumbnail},
    window::commands::{Command, DocumentCommand, Panel},
};

const PICTURE: Vec2 = Vec2::new(168.0, 96.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Panel::Seeds), open);
}

fn open(world: &mut World) {
    let pixels = (PICTURE * world.resource::<Layout>().unit).round().as_uvec2();
    let entry = |seed: BundledSeed| {
        let opened = Seed::bundled(seed, &WorldOptions::default());
        let cells: Vec<_> =
            opened.iter().flat_map(|seed| seed.grid.live_cells(life::Rect::PLANE)).collect();
        let image = ImageNode::new(world.add_asset(thumbnail(&cells, pixels)));
        let rounded = Node { border_radius: BorderRadius::all(px(6)), ..default() };
        let picture = Node { width: px(PICTURE.x), height: px(PICTURE.y), ..rounded.clone() };
        let node = Node {
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Center,
            padding: px(8).all(),
            row_gap: px(6),
            ..rounded
        };
        (
            card::choice(Command::Document(DocumentCommand::OpenBundled(seed.name))),
            node,
            children![
                (picture, image, Fill(Tone::Board), Ink(Tone::Cell)),
                text(seed.name, 15.0, Tone::Text),
            ],
        )
    };
    let entries: Vec<_> = BundledSeed::all().map(entry).collect();
    let list = List { entry_width: PICTURE.x + 16.0, most_columns: 6, flow: GridAutoFlow::Row };
    card::spawn(world, "Seeds", list, SpawnIter(entries.into_iter()));
}
