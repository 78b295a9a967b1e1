//! The card that ends a directed film: the outcome, the objects, and the command that plays it again.

use bevy::prelude::*;

use super::words::{Timed, fitted, fitting_size, node_on, wrapping};
use crate::{
    capture::{director::RunSummary, storyboard::Zones},
    files::Seed,
    life::{self, FateKind},
    scene::{Fill, Ink, Stroke, Tone, sketch, text, thumbnail},
    words::{self, WallRemedy},
};

const PADDING: f32 = 24.0;

pub fn add(
    world: &mut World,
    seed: &Seed,
    story: &RunSummary,
    command: Option<&str>,
    zones: &Zones,
    unit: f32,
) {
    // An empty world needs no room beside the card.
    let zone = match story.kind() {
        FateKind::Extinct => {
            let width = (620.0 / 720.0 / zones.frame.x).min(zones.heading.width());
            Rect::from_center_size(zones.cells.center(), Vec2::new(width, zones.cells.height()))
        }
        _ => zones.card,
    };
    let size = zone.size() * zones.frame * 720.0;
    let (width, is_column) = (size.x - 2.0 * PADDING, size.y > 450.0);
    let outcome = story
        .fate()
        .map_or_else(|| words::still_running(story.end.tick(), &[]), |fate| words::fate(&fate));
    let wall = story.wall_touch.filter(|_| !seed.walls_are_meant());

    let contents = contents(story, if is_column { 6 } else { 4 });
    let is_roomy = contents.len() <= if is_column { 3 } else { 1 };
    let side = match (is_column, is_roomy) {
        (true, true) => 104.0,
        (false, true) => 80.0,
        (_, false) => 50.0,
    };
    let room = if is_column || is_roomy { width } else { width / 2.0 };
    let entry = |(cells, words): (Vec<life::Cell>, String)| {
        let image = world.add_asset(thumbnail(&cells, UVec2::splat((side * unit).round() as u32)));
        let picture = Node { width: px(side), height: px(side), flex_shrink: 0.0, ..default() };
        (
            Node {
                width: px(room.floor() - 4.0),
                align_items: AlignItems::Center,
                column_gap: px(12),
                ..default()
            },
            children![
                (picture, ImageNode::new(image), Ink(Tone::Cell)),
                fitted(
                    &words,
                    if is_roomy { 30.0 } else { 25.0 },
                    room - side - 16.0,
                    Tone::Muted,
                    Justify::Left
                ),
            ],
        )
    };
    let entries: Vec<_> = contents.into_iter().map(entry).collect();

    let card = Node {
        width: percent(100),
        flex_direction: FlexDirection::Column,
        padding: UiRect::axes(px(PADDING), px(if is_column { PADDING } else { 14.0 })),
        row_gap: px(if is_column { 14 } else { 7 }),
        border: px(2).all(),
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
                34.0,
                width
                    * if is_column {
                        2.6
                    } else if is_roomy {
                        1.7
                    } else {
                        1.0
                    },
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
                // It wraps between options, and not inside one.
                let room = if is_column { 1.6 * width } else { width };
                let size = fitting_size(command, 24.0, room);
                let mut parts = command.split(" --");
                let first = parts.next().map(str::to_owned);
                let parts: Vec<_> =
                    first.into_iter().chain(parts.map(|option| format!("--{option}"))).collect();
                let part = move |part: String| wrapping(&part, size, Tone::Accent, Justify::Left);
                let line =
                    Node { flex_wrap: FlexWrap::Wrap, column_gap: px(0.3 * size), ..default() };
                card.spawn((
                    Node { flex_direction: FlexDirection::Column, ..default() },
                    children![
                        text("Play it yourself", 18.0, Tone::Muted),
                        (line, Children::spawn(SpawnIter(parts.into_iter().map(part)))),
                    ],
                ));
            }
        });
}

/// Up to `most` pictures with their words: the rarest object and the commonest, or else the seed.
fn contents(story: &RunSummary, most: usize) -> Vec<(Vec<life::Cell>, String)> {
    let Some(verdict) =
        story.verdict.as_ref().filter(|verdict| !verdict.counts.ranked().is_empty())
    else {
        let words = format!("It began as {}", words::counted(story.start.population(), "cell"));
        return vec![(sketch(&story.start, life::Rect::PLANE), words)];
    };
    let kinds = verdict.counts.with_rarest_among(1);
    let (named, others) = kinds.split_at(if kinds.len() > most { most - 1 } else { kinds.len() });
    let entry = |&(species, count): &(&life::Species, u64)| {
        let example =
            verdict.objects_at(story.end.tick()).find(|(_, object)| object.species() == species);
        (
            example.map_or_else(Vec::new, |(place, _)| sketch(&story.end, place)),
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
