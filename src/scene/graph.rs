//! The population over time, as a strip under the board.

use bevy::prelude::*;

use super::{
    facts::RunFacts,
    images::{image_of, replace_image},
    layout::{Layout, Row, SceneSystems},
    style::{Tone, set_text, text},
    theme::Theme,
};
use crate::{life::Grid, words};

/// The graph spans at least this many ticks, so that the first few do not fill it.
const SHORTEST_SPAN: u64 = 50;
const CAPTION_HEIGHT: f32 = 18.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw.in_set(SceneSystems::Draw));
    let world = app.world_mut();
    let (row, image) = (Row::Graph.entity(world), world.add_asset(Image::transparent()));
    let pinned = Node { position_type: PositionType::Absolute, left: px(0), ..default() };
    world.entity_mut(row).insert(children![
        (Peak, text("", 14.0, Tone::Muted), Node { top: px(0), ..pinned.clone() }),
        (
            Plot,
            ImageNode::new(image).with_mode(NodeImageMode::Stretch),
            Node { bottom: px(0), ..pinned }
        ),
    ]);
}

#[derive(Component)]
struct Peak;

#[derive(Component)]
struct Plot;

fn draw(
    layout: Res<Layout>,
    theme: Res<Theme>,
    grid: Res<Grid>,
    facts: Res<RunFacts>,
    mut images: ResMut<Assets<Image>>,
    mut caption: Single<&mut Text, With<Peak>>,
    mut plot: Single<(&ImageNode, &mut Node), With<Plot>>,
) {
    if layout[Row::Graph].is_empty()
        || !facts.is_changed() && !layout.is_changed() && !theme.is_changed()
    {
        return;
    }
    let samples = &facts.graph.points;
    let peak = samples.iter().map(|&(_, population)| population).max().unwrap_or(0);
    // A fast or long run is only sampled, and may have peaked between two samples.
    let is_sampled = samples.windows(2).any(|pair| pair[1].0 > pair[0].0 + 1);
    let more = if is_sampled { " or more" } else { "" };
    set_text(&mut caption, &format!("peak {}{more}", words::grouped(peak)));

    let size = (layout[Row::Graph].size() - Vec2::new(0.0, CAPTION_HEIGHT * layout.unit)).round();
    (plot.1.width, plot.1.height) = (px(size.x / layout.unit), px(size.y / layout.unit));
    replace_image(
        &mut images,
        &plot.0.image,
        paint(&facts, grid.tick(), peak, size, layout.unit, &theme),
    );
}

fn paint(facts: &RunFacts, tick: u64, peak: u64, size: Vec2, unit: f32, theme: &Theme) -> Image {
    let (first, samples) = (facts.graph.first_tick, &facts.graph.points);
    let (width, height) = (size.x as usize, size.y);
    let stroke = (1.6 * unit).max(1.0);
    let ticks_per_pixel =
        (facts.furthest - first).max(SHORTEST_SPAN) as f64 / (width - 1).max(1) as f64;
    let level = |x: usize| {
        population_at(samples, first, x as f64 * ticks_per_pixel)
            .map(|population| (height - stroke) * (1.0 - population / peak.max(1) as f32))
    };
    let now = ((tick - first) as f64 / ticks_per_pixel) as usize;

    let ink = theme.usual_cell();
    let mut pixels = vec![theme.ground.to_u8_array(); width * height as usize];
    pixels[width * (height as usize - 1)..].fill(theme.border.to_u8_array());
    for (x, here) in (0..width).map_while(|x| Some((x, level(x)?))) {
        let next = level(x + 1).unwrap_or(here);
        // What lies ahead after a rewind is dimmed.
        let strength = if x <= now { 1.0 } else { 0.35 };
        for y in here.min(next) as usize..height as usize - 1 {
            let line = ((here.max(next) + stroke).min(y as f32 + 1.0)
                - here.min(next).max(y as f32))
            .clamp(0.0, 1.0);
            let area = if y as f32 > here { 0.16 } else { 0.0 };
            pixels[y * width + x] = theme
                .ground
                .mix(&ink, strength * ((line * 4.0).round() / 4.0).max(area))
                .to_u8_array();
        }
    }
    image_of(size.as_uvec2(), pixels)
}

/// The population `ticks` after `first`, between the samples around it.
fn population_at(samples: &[(u64, u64)], first: u64, ticks: f64) -> Option<f32> {
    let after = samples.partition_point(|&(tick, _)| ((tick - first) as f64) < ticks - 1e-6);
    let ((start, from), (end, to)) = (*samples.get(after.saturating_sub(1))?, *samples.get(after)?);
    Some(f32::lerp(
        from as f32,
        to as f32,
        ((ticks - (start - first) as f64) / (end - start).max(1) as f64) as f32,
    ))
}
