//! The title, the counters and the captions of a directed film.

use bevy::prelude::*;

use super::typeset::{self, LEADING, Line, node_at};
use crate::{
    capture::storyboard::{Caption, Label, Moment, Scene, Storyboard, Zones},
    life::Grid,
    scene::{
        Opacity, Raised, SceneSystems, Theme, Tone, bold, image_of, in_both_views, placed,
        set_text, text,
    },
    words,
};

/// How far a veil reaches beyond its words, as a share of the frame's shorter side.
const VEIL_EDGE: f32 = 0.04;
/// The size of the type under the title, and the width that the counters have of that line.
const SMALL: f32 = 21.0;
const COUNTERS: f32 = 250.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (count, fade, match_veils).run_if(resource_exists::<Now>);
    app.add_systems(Update, systems.in_set(SceneSystems::Draw));
}

/// A part of one scene's words, which the next scene takes away.
#[derive(Component, Default)]
pub struct OfScene;

/// For two worlds side by side: the cells in which they differ. It stands in for the population.
#[derive(Resource)]
pub struct Difference(pub u64);

/// The moment being drawn, and the tick that its cells are of.
#[derive(Resource)]
pub struct Now(pub Moment, pub u64);

/// Text that shows for a while. It and all under it fade together.
#[derive(Component, Clone)]
pub enum Timed {
    Caption(Caption),
    Label(Label),
    EndCard,
}

#[derive(Component, Clone, Copy)]
enum Counter {
    Population,
    Tick,
}

#[derive(Component)]
struct Veil;

#[derive(Component)]
struct CaptionVeil;

/// The title and the subtitle, and the place of the counters.
pub fn heading(board: &Storyboard, zones: &Zones) -> (Vec<Line>, Rect) {
    let zone = zones.in_px(zones.heading);
    let set = |words: &Option<String>, size, tone, room| {
        typeset::set(words.as_deref().unwrap_or_default(), size, tone, room, Vec2::ZERO)
    };
    let above = Rect { max: zone.max - Vec2::new(0.0, LEADING * SMALL + 3.0), ..zone };
    let mut lines = set(&board.title, 40.0, Tone::Text, above);
    let top = lines.last().map_or(zone.min.y, |line| line.place.max.y + 2.5);
    let divide = zone.max.x - if board.is_loop { 0.0 } else { COUNTERS };
    let row = |left, right| Rect::new(left, top, right, top + LEADING * SMALL + 0.4);
    lines.extend(set(&board.subtitle, SMALL, Tone::Muted, row(zone.min.x, divide)));
    (lines, row(divide, zone.max.x))
}

pub fn caption(words: &str, zones: &Zones) -> Vec<Line> {
    typeset::set(words, 34.0, Tone::Text, zones.in_px(zones.caption), Vec2::splat(0.5))
}

/// Lines under one entity, which covers the frame.
pub fn spawn<'a>(world: &'a mut World, lines: &[Line], layer: i32) -> EntityWorldMut<'a> {
    let whole = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..default()
    };
    let mut holder = world.spawn((OfScene, whole, GlobalZIndex(layer)));
    for line in lines {
        holder.with_child(line.bundle());
    }
    holder
}

pub fn add(world: &mut World, scene: &Scene, zones: &Zones, resolution: UVec2) {
    let board = &scene.board;
    // Above a tall film's heading, only a torus has anything to show.
    let top = if board.is_tiled { zones.heading.min } else { Vec2::ZERO };
    let heading_veil = veil(world, Rect { min: top, ..zones.heading }, resolution);
    world.spawn(heading_veil);
    let caption_veil = veil(world, zones.caption, resolution);
    world.spawn((CaptionVeil, caption_veil));

    let (lines, counters) = heading(board, zones);
    let mut heading = spawn(world, &lines, 1);
    if !board.is_loop {
        let tone = if scene.beside.is_some() { Tone::Accent } else { Tone::Cell };
        heading.with_child((
            Node { justify_content: JustifyContent::End, column_gap: px(14), ..node_at(counters) },
            children![
                (Counter::Population, bold("", SMALL, tone)),
                (Counter::Tick, text("", SMALL, Tone::Muted)),
            ],
        ));
    }
    // All are there from the start, so that their letters have been found before the first picture.
    for spoken in scene.captions() {
        spawn(world, &caption(&spoken.text, zones), 1).insert(Timed::Caption(spoken));
    }
}

/// A band across the frame that hides the cells which stray under a zone's words. It is a sprite, since
/// on a software driver a UI gradient costs as much as all the rest of the picture.
pub fn veil(world: &mut World, zone: Rect, resolution: UVec2) -> impl Bundle + use<> {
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
    (OfScene, Veil, sprite, placed(band, 5.0), in_both_views())
}

/// The alpha that looks this opaque. Blending is in linear light, where the little that shows through looks like much.
fn hiding(opacity: f32) -> f32 {
    1.0 - (1.0 - opacity).powi(2)
}

/// A tower stands on the ground, and not on the board.
fn match_veils(raised: Res<Raised>, theme: Res<Theme>, mut veils: Query<&mut Sprite, With<Veil>>) {
    let behind = if raised.0.is_some() { theme.ground } else { theme.board };
    veils.iter_mut().for_each(|mut veil| veil.color = behind.with_alpha(veil.color.alpha()).into());
}

fn count(
    now: Res<Now>,
    grid: Res<Grid>,
    difference: Option<Res<Difference>>,
    mut counters: Query<(&Counter, &mut Text, &mut TextFont)>,
) {
    let population = match difference.as_deref() {
        None => words::counted(grid.population(), "cell"),
        Some(Difference(1)) => "1 differs".to_owned(),
        Some(&Difference(cells)) => format!("{} differ", words::grouped(cells)),
    };
    let tick = format!("tick {}", words::number(now.1));
    let fitting = (COUNTERS - 20.0) / typeset::width(&format!("{population}{tick}"), 1.0);
    let size = FontSize::Px(fitting.floor().min(SMALL));
    for (counter, mut text, font) in &mut counters {
        set_text(&mut text, if let Counter::Tick = counter { &tick } else { &population });
        font.map_unchanged(|font| &mut font.font_size).set_if_neq(size);
    }
}

fn fade(
    now: Res<Now>,
    mut timed: Query<(Entity, &Timed, &mut Visibility)>,
    children: Query<&Children>,
    mut opacities: Query<&mut Opacity>,
    mut veils: Query<(&mut Sprite, &mut Visibility), (With<CaptionVeil>, Without<Timed>)>,
) {
    let Now(moment, _) = *now;
    // A software driver pays for what is wholly transparent too.
    let shown =
        |opacity: f32| if opacity > 0.0 { Visibility::Inherited } else { Visibility::Hidden };
    let mut spoken = 0.0f32;
    for (entity, timed, mut visibility) in &mut timed {
        let opacity = match timed {
            Timed::Caption(caption) => {
                spoken = spoken.max(caption.opacity(moment.second));
                caption.opacity(moment.second)
            }
            Timed::Label(label) => label.opacity(moment.second),
            Timed::EndCard => moment.end_card,
        };
        visibility.set_if_neq(shown(opacity));
        let mut parts = opacities.iter_many_mut(children.iter_descendants(entity));
        while let Some(mut part) = parts.fetch_next() {
            // Blending is in linear light, where a little opacity already looks like much.
            part.set_if_neq(Opacity(opacity * opacity));
        }
    }
    for (mut veil, mut visibility) in &mut veils {
        veil.color.set_alpha(hiding(spoken));
        visibility.set_if_neq(shown(spoken));
    }
}
