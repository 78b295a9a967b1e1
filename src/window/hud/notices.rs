//! The stack of notices, and where it can stand without covering any words.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    capture::LiveRecorder,
    error::for_a_page,
    files::Seed,
    game::{GameNews, SeekRefused},
    platform::IS_BROWSER,
    scene::{
        Fill, HAIRLINE, Layout, NameCaption, Row, SceneSystems, SpareWidth, Stroke, Tone,
        set_shown, text,
    },
    window::{commands::Panel, layers, lifetimes::Expires, notice::Notice, panels::Overlay},
    words,
};

const MOST_NOTICES: usize = 4;
/// In `px`: the least room that is worth standing in.
const LEAST_ROOM: Vec2 = Vec2::new(460.0, 90.0);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show)
        .add_systems(Startup, show_notes_on_seed)
        .add_systems(Update, (tell_news, place).chain().in_set(SceneSystems::Draw));
    let world = app.world_mut();
    let overlay = world.query_filtered::<Entity, With<Overlay>>().single(world);
    let stack = world.spawn((Stack, Node::default(), layers::NOTICES)).id();
    world.entity_mut(overlay.expect("the panels' plugin comes first")).insert_child(0, stack);
}

#[derive(Component)]
struct Stack;

#[derive(Component)]
struct Card {
    words: String,
    is_status: bool,
}

fn show_notes_on_seed(seed: Res<Seed>, mut commands: Commands) {
    // A generator's note only repeats the name above the board.
    for note in seed.notes.iter().filter(|_| !seed.source.is_generated()) {
        commands.trigger(Notice::Show(if IS_BROWSER { for_a_page(note) } else { note.clone() }));
    }
}

fn tell_news(
    mut refusals: MessageReader<SeekRefused>,
    mut news: MessageReader<GameNews>,
    mut commands: Commands,
) {
    for news in news.read() {
        let GameNews::OtherWorld { is_kept } = news else { continue };
        let words = if *is_kept {
            "It starts again in the world that you set"
        } else {
            "To keep every cell, it starts in the first world"
        };
        commands.trigger(Notice::Show(words.to_owned()));
    }
    for &SeekRefused { limit, tick } in refusals.read() {
        commands
            .trigger(Notice::Show(format!("That is too far: {}", words::out_of_room(limit, tick))));
    }
}

fn show(
    notice: On<Notice>,
    time: Res<Time<Real>>,
    stack: Single<(Entity, Option<&Children>), With<Stack>>,
    cards: Query<(Entity, &Card)>,
    mut commands: Commands,
) {
    let (stack, shown) = *stack;
    let (words, is_status) = match notice.event() {
        Notice::Show(words) => (words, false),
        Notice::Status(words) => (words, true),
        Notice::Fault(_) | Notice::Spoken(_) => return,
        Notice::DismissAll => {
            commands.entity(stack).despawn_children();
            return;
        }
    };
    let time_to_read = Duration::from_millis(1200 + 70 * words.len().min(150) as u64);
    let expires = Expires(time.elapsed() + time_to_read);
    if let Some((same, _)) = cards.iter().find(|(_, card)| is_status && card.words == *words) {
        commands.entity(same).try_insert(expires);
        return;
    }
    for (place, (entity, card)) in cards.iter_many(shown.into_iter().flatten()).enumerate() {
        if place + 1 >= MOST_NOTICES || card.words == *words || card.is_status && is_status {
            commands.entity(entity).try_despawn();
        }
    }
    let node = Node {
        max_width: percent(100),
        padding: UiRect::axes(px(12), px(3)),
        border: HAIRLINE,
        border_radius: BorderRadius::all(px(9)),
        flex_shrink: 0.0,
        ..default()
    };
    let (text, font, _, ink) = text(words, 15.0, Tone::Text);
    let wrapping = TextLayout::new(Justify::Center, LineBreak::WordOrCharacter);
    let card = commands.spawn((
        (Card { words: words.clone(), is_status }, expires),
        (node, Fill(Tone::Raised(0.12)), Stroke(Tone::Border)),
        children![(text, font, wrapping, ink)],
    ));
    let card = card.id();
    // The latest comes first, so it is the oldest that a lack of room cuts off.
    commands.entity(stack).insert_child(0, card);
}

fn place(
    layout: Res<Layout>,
    panel: Res<State<Panel>>,
    recorder: Res<LiveRecorder>,
    name: Single<(&ComputedNode, &SpareWidth), With<NameCaption>>,
    stack: Single<(&mut Node, Option<&Children>), With<Stack>>,
    mut cards: Query<&mut Node, (With<Card>, Without<Stack>)>,
) {
    let (mut node, shown) = stack.into_inner();
    let (unit, header, (name, spare)) = (layout.unit, layout[Row::Header], *name);
    let gap_end = header.min.x + name.size.x;
    let inside = layout[Row::Board].inflate(-layout.rim - 6.0 * unit);
    let across = |top: f32, bottom: f32| {
        Rect::new(12.0 * unit, top, layout.canvas.max.x - 12.0 * unit, bottom)
    };

    let is_in_bar = recorder.is_capturing();
    let wanted = if is_in_bar {
        // Captures leave the bar out.
        layout.node_at(across(layout.bar.min.y + 4.0 * unit, layout.bar.max.y))
    } else if *panel != Panel::None {
        // In the flow, above the panel, which makes room.
        Node { max_height: percent(35), max_width: percent(100), flex_shrink: 0.0, ..default() }
    } else if header.min.y >= LEAST_ROOM.y * unit {
        layout.node_at(across(12.0 * unit, header.min.y))
    } else if spare.0 >= LEAST_ROOM.x * unit {
        // The first stands between the name and the population, clear of the cells.
        let left = gap_end - spare.0 + 16.0 * unit;
        layout.node_at(Rect::new(left, header.min.y + 3.0 * unit, gap_end, inside.max.y))
    } else {
        layout.node_at(across(inside.min.y, inside.max.y))
    };
    node.set_if_neq(Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        row_gap: px(6),
        overflow: Overflow::clip(),
        ..wanted
    });
    for (place, &card) in shown.into_iter().flatten().enumerate() {
        if let Ok(mut card) = cards.get_mut(card) {
            set_shown(&mut card, !is_in_bar || place == 0 && !layout.bar.is_empty());
        }
    }
}
