//! The card that ends a directed film: the outcome, the objects, and the command that plays it again.

use bevy::prelude::*;

use super::words::{Timed, fitted, node_on};
use crate::{
    capture::{director::Story, storyboard::Zones},
    files::{MadeFor, Seed},
    life::{self, FateKind, Grid},
    scene::{Fill, Ink, Stroke, Tone, text, thumbnail},
    words::{self, WallRemedy},
};

const PADDING: f32 = 22.0;
const PICTURE: f32 = 46.0;

pub fn add(
    world: &mut World,
    seed: &Seed,
    story: &Story,
    command: Option<&str>,
    zones: &Zones,
    unit: f32,
) {
    let is_column = zones.card.height() > 0.5;
    // An empty world needs no room beside the card.
    let zone = match story.kind() {
        FateKind::Extinct => Rect::from_center_size(zones.cells.center(), zones.card.size()),
        _ => zones.card,
    };
    let width = zone.width() * zones.frame.x * 720.0 - 2.0 * PADDING;
    let outcome = story
        .fate()
        .map_or_else(|| words::still_running(story.end.tick(), &[]), |fate| words::fate(&fate));
    let wall = story.wall_touch.filter(|_| seed.made_for != MadeFor::Walls);

    let entries: Vec<_> = contents(story, if is_column { 6 } else { 4 })
        .into_iter()
        .map(|(cells, words)| {
            let image =
                world.add_asset(thumbnail(&cells, UVec2::splat((PICTURE * unit).round() as u32)));
            let picture =
                Node { width: px(PICTURE), height: px(PICTURE), flex_shrink: 0.0, ..default() };
            let room = if is_column { width } else { width / 2.0 };
            (
                Node {
                    width: px(room.floor() - 2.0),
                    align_items: AlignItems::Center,
                    column_gap: px(10),
                    ..default()
                },
                children![
                    (picture, ImageNode::new(image), Ink(Tone::Cell)),
                    fitted(&words, 22.0, room - PICTURE - 10.0, Tone::Muted, Justify::Left),
                ],
            )
        })
        .collect();

    let card = Node {
        width: percent(100),
        flex_direction: FlexDirection::Column,
        padding: UiRect::axes(px(PADDING), px(if is_column { PADDING } else { 14.0 })),
        row_gap: px(if is_column { 14 } else { 7 }),
        border: px(1.5).all(),
        border_radius: BorderRadius::all(px(18)),
        ..default()
    };
    let holder = world
        .spawn((
            Timed::EndCard,
            Node { align_items: AlignItems::Center, ..node_on(zone) },
            GlobalZIndex(2),
        ))
        .id();
    world
        .spawn((ChildOf(holder), card, Fill(Tone::Raised(0.025)), Stroke(Tone::Raised(0.22))))
        .with_children(|card| {
            card.spawn(fitted(
                &outcome,
                32.0,
                if is_column { 1.8 * width } else { width },
                Tone::Text,
                Justify::Left,
            ));
            card.spawn((
                Node { flex_wrap: FlexWrap::Wrap, ..default() },
                Children::spawn(SpawnIter(entries.into_iter())),
            ));
            if let Some(tick) = wall {
                card.spawn(fitted(
                    &words::wall_note(tick, WallRemedy::Option),
                    17.0,
                    2.0 * width,
                    Tone::Muted,
                    Justify::Left,
                ));
            }
            if let Some(command) = command {
                card.spawn((
                    Node { flex_direction: FlexDirection::Column, ..default() },
                    children![
                        text("Play it yourself", 16.0, Tone::Muted),
                        fitted(command, 22.0, width, Tone::Accent, Justify::Left)
                    ],
                ));
            }
        });
}

/// Up to `most` pictures with their words: the rarest object and the commonest, or else the seed.
fn contents(story: &Story, most: usize) -> Vec<(Vec<life::Cell>, String)> {
    /// More cells than this make no better picture.
    const MOST_CELLS: usize = 1 << 16;
    let cells =
        |world: &Grid, place: life::Rect| world.live_cells(place).take(MOST_CELLS).collect();
    let Some(verdict) =
        story.verdict.as_ref().filter(|verdict| !verdict.counts.ranked().is_empty())
    else {
        let words = format!("It began as {}", words::counted(story.start.population(), "cell"));
        return vec![(cells(&story.start, life::Rect::PLANE), words)];
    };
    let mut kinds = verdict.counts.ranked();
    let rarest = (0..kinds.len()).max_by_key(|&index| kinds[index].0.rarity()).unwrap_or(0);
    kinds[..=rarest].rotate_right(1);
    let (named, others) = kinds.split_at(if kinds.len() > most { most - 1 } else { kinds.len() });
    let entry = |&(species, count): &(&life::Species, u64)| {
        let example =
            verdict.objects_at(story.end.tick()).find(|(_, object)| object.species() == species);
        (
            example.map_or_else(Vec::new, |(place, _)| cells(&story.end, place)),
            words::objects(&[(species, count)], 1),
        )
    };
    let rest: u64 = others.iter().map(|&(_, count)| count).sum();
    named
        .iter()
        .map(entry)
        .chain((rest > 0).then(|| (Vec::new(), format!("and {}", words::counted(rest, "other")))))
        .collect()
}
