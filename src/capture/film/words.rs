//! The title, the counter and the captions of a directed film.

use bevy::prelude::*;
use unicode_width::UnicodeWidthStr;

use crate::{
    capture::storyboard::{Moment, Storyboard, Zones},
    scene::{Opacity, SceneSystems, Theme, Tone, bold, set_text, text},
};

/// How far a veil reaches beyond its words, as a share of the frame's shorter side.
const VEIL_EDGE: f32 = 0.04;

/// The moment being drawn, and the tick that its cells are of.
#[derive(Resource)]
pub struct Now(pub Moment, pub u64);

/// Text that shows for a while. It and all under it fade together.
#[derive(Component, Clone, Copy)]
pub enum Timed {
    /// The caption of this key.
    Caption(usize),
    EndCard,
}

#[derive(Component)]
struct Counter;

/// The gradient behind the captions.
#[derive(Component)]
struct CaptionVeil(f32);

/// A node on a zone of the frame.
pub fn node_on(zone: Rect) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: percent(100.0 * zone.min.x),
        top: percent(100.0 * zone.min.y),
        width: percent(100.0 * zone.width()),
        height: percent(100.0 * zone.height()),
        ..default()
    }
}

/// Text that wraps, in the largest size up to `largest` at which it is likely to need only one line.
pub fn fitted(
    words: &str,
    largest: f32,
    width: f32,
    tone: Tone,
    justify: Justify,
) -> impl Bundle + use<> {
    /// The width of a usual letter, in ems.
    const LETTER: f32 = 0.56;
    let size =
        (width / (LETTER * words.width().max(1) as f32)).clamp(0.6 * largest, largest).round();
    let (text, font, _, ink) =
        if tone == Tone::Text { bold(words, size, tone) } else { text(words, size, tone) };
    (text, font, TextLayout::new(justify, LineBreak::WordOrCharacter), ink)
}

pub fn add(app: &mut App, board: &Storyboard, zones: &Zones) {
    app.add_systems(Update, follow_the_moment.in_set(SceneSystems::Draw));
    let world = app.world_mut();
    let width = zones.heading.width() * zones.frame.x * 720.0;
    let board_colour = world.resource::<Theme>().board;
    let edge = VEIL_EDGE / zones.frame.y;
    let behind = |zone: Rect| Rect::new(0.0, zone.min.y - edge, 1.0, zone.max.y + edge);
    let share = |zone: Rect| edge / behind(zone).height();
    world.spawn((node_on(behind(zones.heading)), veil(board_colour, share(zones.heading), 1.0)));
    let caption_veil = (CaptionVeil(share(zones.caption)), BackgroundGradient::default());
    world.spawn((node_on(behind(zones.caption)), caption_veil));

    let heading = Node { column_gap: px(20), ..node_on(zones.heading) };
    let titles = Node {
        flex_direction: FlexDirection::Column,
        flex_grow: 1.0,
        flex_basis: px(0),
        overflow: Overflow::clip_y(),
        ..default()
    };
    let room = width - if board.is_loop { 0.0 } else { 150.0 };
    world.spawn((heading, GlobalZIndex(1))).with_children(|heading| {
        heading.spawn(titles).with_children(|titles| {
            let line = Node { flex_shrink: 0.0, ..default() };
            if let Some(title) = &board.title {
                titles.spawn((fitted(title, 38.0, room, Tone::Text, Justify::Left), line.clone()));
            }
            if let Some(subtitle) = &board.subtitle {
                titles.spawn((fitted(subtitle, 20.0, room, Tone::Muted, Justify::Left), line));
            }
        });
        if !board.is_loop {
            heading.spawn((
                Counter,
                text("", 24.0, Tone::Muted),
                Node { margin: UiRect::top(px(10)), ..default() },
            ));
        }
    });

    // All are there from the start, so that their letters have been found before the first picture.
    for (index, key) in board.keys.iter().enumerate() {
        if let Some(caption) = &key.caption {
            let line = Node {
                justify_content: JustifyContent::Center,
                align_items: AlignItems::Center,
                ..node_on(zones.caption)
            };
            let words = fitted(caption, 34.0, width, Tone::Text, Justify::Center);
            world.spawn((Timed::Caption(index), line, GlobalZIndex(1), children![words]));
        }
    }
}

/// A band that hides the cells which stray under words. It thins out over the share `edge` at each side.
fn veil(colour: Srgba, edge: f32, opacity: f32) -> BackgroundGradient {
    // Blending is in linear light, so what shows through must fall with the square to look even.
    let alpha = |depth: f32| 1.0 - (1.0 - depth * opacity).powi(2);
    let depths = [0.0, 0.25, 0.5, 0.75, 1.0];
    let places = depths.map(|depth| (depth * edge, depth)).into_iter();
    let places = places.clone().chain(places.rev().map(|(place, depth)| (1.0 - place, depth)));
    let stops = places
        .map(|(place, depth)| ColorStop::percent(colour.with_alpha(alpha(depth)), 100.0 * place));
    let gradient = LinearGradient::to_bottom(stops.collect());
    LinearGradient { color_space: InterpolationColorSpace::LinearRgba, ..gradient }.into()
}

fn follow_the_moment(
    now: Res<Now>,
    theme: Res<Theme>,
    timed: Query<(Entity, &Timed)>,
    children: Query<&Children>,
    mut opacities: Query<&mut Opacity>,
    mut counters: Query<&mut Text, With<Counter>>,
    mut veils: Query<(&CaptionVeil, &mut BackgroundGradient)>,
) {
    let Now(moment, tick) = *now;
    counters.iter_mut().for_each(|mut counter| set_text(&mut counter, &format!("tick {tick}")));
    for (CaptionVeil(edge), mut gradient) in &mut veils {
        let opacity = moment.caption.map_or(0.0, |(_, opacity)| opacity);
        *gradient = if opacity > 0.0 { veil(theme.board, *edge, opacity) } else { default() };
    }
    for (entity, timed) in &timed {
        let opacity = match *timed {
            Timed::Caption(index) => moment
                .caption
                .filter(|&(shown, _)| shown == index)
                .map_or(0.0, |(_, opacity)| opacity),
            Timed::EndCard => moment.end_card,
        };
        let mut parts = opacities.iter_many_mut(children.iter_descendants(entity));
        while let Some(mut part) = parts.fetch_next() {
            // Blending is in linear light, where a little opacity already looks like much.
            part.set_if_neq(Opacity(opacity * opacity));
        }
    }
}
