//! The title, the counter and the captions of a directed film.

use bevy::prelude::*;
use unicode_width::UnicodeWidthStr;

use crate::{
    capture::storyboard::{Moment, Storyboard, Zones},
    scene::{Opacity, SceneSystems, Theme, Tone, bold, set_text, text},
    words::grouped,
};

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
    let ground = world.resource::<Theme>().ground;

    // Cells that stray under the words fade out there.
    let above = Rect::new(0.0, 0.0, 1.0, zones.cells.min.y);
    let veil_edge = |zone: Rect| 100.0 * (1.0 - 0.035 / zone.height());
    world.spawn((node_on(above), veil(ground, LinearGradient::TO_BOTTOM, veil_edge(above), 1.0)));
    let below = Rect::new(0.0, zones.cells.max.y, 1.0, 1.0);
    world.spawn((node_on(below), CaptionVeil(veil_edge(below)), BackgroundGradient::default()));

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

/// The ground, which thins out to nothing from `edge` per cent of the way along.
fn veil(ground: Srgba, direction: f32, edge: f32, opacity: f32) -> BackgroundGradient {
    let stops = [(0.0, 0.8), (edge, 0.96), (100.0, 0.0)];
    let stops =
        stops.map(|(place, alpha)| ColorStop::percent(ground.with_alpha(alpha * opacity), place));
    LinearGradient::new(direction, stops.into()).into()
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
    counters
        .iter_mut()
        .for_each(|mut counter| set_text(&mut counter, &format!("tick {}", grouped(tick))));
    for (CaptionVeil(edge), mut gradient) in &mut veils {
        let opacity = moment.caption.map_or(0.0, |(_, opacity)| opacity);
        *gradient = veil(theme.ground, LinearGradient::TO_TOP, *edge, opacity);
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
