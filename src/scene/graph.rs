//! The population over time, as a strip under the board.

use bevy::prelude::*;

use super::{Align, Layout, Theme, Widget, Widgets, image_of, replace_image};
use crate::{game::History, life::Grid, words};

/// The graph spans at least this many ticks, so that the first few do not fill it.
const SHORTEST_SPAN: u64 = 50;

pub(super) fn draw(
    layout: Res<Layout>,
    theme: Res<Theme>,
    grid: Res<Grid>,
    history: Res<History>,
    mut widgets: ResMut<Widgets>,
    mut images: ResMut<Assets<Image>>,
    mut image: Local<Option<Handle<Image>>>,
) {
    if layout.graph.is_empty() {
        return;
    }
    let samples = history.populations();
    let peak = samples.iter().map(|&(_, population)| population).max().unwrap_or(0);
    // A fast or long run is only sampled, and may have peaked between two samples.
    let is_sampled = samples.windows(2).any(|pair| pair[1].0 > pair[0].0 + 1);
    let caption =
        format!("peak {}{}", words::grouped(peak), if is_sampled { " or more" } else { "" });
    let (size, top) = (13.0 * layout.unit.max(0.8), layout.graph.min.y);
    let plot = Rect { min: layout.graph.min.with_y((top + 1.3 * size).round()), ..layout.graph };
    widgets.add(
        Widget::new(Rect { max: layout.graph.max.with_y(plot.min.y), ..layout.graph })
            .text(&caption, size, theme.muted)
            .align(Align::Left),
    );

    if grid.is_changed() || layout.is_changed() || theme.is_changed() {
        let (width, height) = (plot.width() as usize, plot.height());
        let stroke = (1.6 * layout.unit).max(1.0);
        let ticks_per_pixel = (history.furthest() - history.first_tick()).max(SHORTEST_SPAN) as f64
            / (width - 1).max(1) as f64;
        let level = |x: usize| {
            population_at(samples, history.first_tick(), x as f64 * ticks_per_pixel)
                .map(|population| (height - stroke) * (1.0 - population / peak.max(1) as f32))
        };
        let now = ((grid.tick() - history.first_tick()) as f64 / ticks_per_pixel) as usize;

        let ink = theme.cells[theme.cells.len() / 2];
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
        replace_image(&mut images, &mut image, image_of(plot.size().as_uvec2(), pixels));
    }
    if let Some(image) = image.clone() {
        widgets.add(Widget::new(plot).image(image));
    }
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
