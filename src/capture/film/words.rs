//! The title, the counter and the captions of a directed film.

use bevy::prelude::*;

use crate::{
    capture::storyboard::{Moment, Storyboard, Zones},
    scene::{
        Opacity, SceneSystems, Theme, Tone, bold, image_of, placed, set_text, size_to_fit, text,
    },
    words,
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

#[derive(Component)]
struct CaptionVeil;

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

/// Words that would need smaller type than this gives wrap instead.
pub fn fitting_size(words: &str, largest: f32, width: f32) -> f32 {
    size_to_fit(words, largest, FontWeight::SEMIBOLD, width).max((0.6 * largest).round())
}

pub fn wrapping(words: &str, size: f32, tone: Tone, justify: Justify) -> impl Bundle + use<> {
    let (text, font, _, ink) =
        if tone == Tone::Text { bold(words, size, tone) } else { text(words, size, tone) };
    (text, font, TextLayout::new(justify, LineBreak::WordOrCharacter), ink)
}

pub fn fitted(
    words: &str,
    largest: f32,
    width: f32,
    tone: Tone,
    justify: Justify,
) -> impl Bundle + use<> {
    wrapping(words, fitting_size(words, largest, width), tone, justify)
}

pub fn add(app: &mut App, board: &Storyboard, resolution: UVec2) {
    let zones = Zones::of(resolution);
    app.add_systems(Update, follow_the_moment.in_set(SceneSystems::Draw));
    let world = app.world_mut();
    let width = zones.heading.width() * zones.frame.x * 720.0;
    let heading_veil = veil(world, zones.heading, resolution);
    world.spawn(heading_veil);
    let caption_veil = veil(world, zones.caption, resolution);
    world.spawn((CaptionVeil, caption_veil));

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

/// A band across the frame that hides the cells which stray under a zone's words. It is a sprite, since
/// on a software driver a UI gradient costs as much as all the rest of the picture.
fn veil(world: &mut World, zone: Rect, resolution: UVec2) -> impl Bundle + use<> {
    let (frame, edge) = (resolution.as_vec2(), VEIL_EDGE * resolution.min_element() as f32);
    let (top, bottom) = (zone.min.y * frame.y - edge, zone.max.y * frame.y + edge);
    // Near the frame's edge it goes on past it, and leaves no sliver of cells there.
    let top = if top < edge { -edge } else { top };
    let bottom = if bottom > frame.y - edge { frame.y + edge } else { bottom };
    let band = Rect::new(0.0, top, frame.x, bottom);
    let height = band.height().round();
    let pixel = |y: u32| {
        let depth = ((y as f32 + 0.5).min(height - y as f32 - 0.5) / edge).min(1.0);
        Srgba::WHITE.with_alpha(hiding(depth)).to_u8_array()
    };
    let image = image_of(UVec2::new(1, height as u32), (0..height as u32).map(pixel).collect());
    let color = world.resource::<Theme>().board.into();
    let sprite = Sprite {
        image: world.add_asset(image),
        color,
        custom_size: Some(band.size()),
        ..default()
    };
    (sprite, placed(band, 2.0))
}

/// The alpha that looks this opaque. Blending is in linear light, where the little that shows through looks like much.
fn hiding(opacity: f32) -> f32 {
    1.0 - (1.0 - opacity).powi(2)
}

fn follow_the_moment(
    now: Res<Now>,
    timed: Query<(Entity, &Timed)>,
    children: Query<&Children>,
    mut opacities: Query<&mut Opacity>,
    mut counters: Query<&mut Text, With<Counter>>,
    mut veils: Query<&mut Sprite, With<CaptionVeil>>,
) {
    let Now(moment, tick) = *now;
    counters
        .iter_mut()
        .for_each(|mut counter| set_text(&mut counter, &format!("tick {}", words::number(tick))));
    for mut veil in &mut veils {
        veil.color.set_alpha(hiding(moment.caption.map_or(0.0, |(_, opacity)| opacity)));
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
