//! Where things go on a canvas of any shape: a column of rows around the board.

use bevy::prelude::*;

use super::{Canvas, Extras, Framing, Viewport};
use crate::life::Grid;

/// A film with a shorter side than this has no room for captions.
const SMALLEST_CAPTIONED: u32 = 320;

/// Rows of the canvas, in pixels. A row that is left out is empty.
#[derive(Resource, Default, PartialEq)]
pub struct Layout {
    /// The pixels that stand for one at 1280x720. Type and spacing are multiples of it.
    pub unit: f32,
    pub canvas: Rect,
    pub header: Rect,
    /// The border's outside.
    pub frame: Rect,
    pub footer: Rect,
    pub outcome: Rect,
    pub graph: Rect,
    pub prompt: Rect,
    pub bar: Rect,
}

pub(super) fn arrange(
    canvas: Res<Canvas>,
    extras: Res<Extras>,
    framing: Res<Framing>,
    grid: Res<Grid>,
    mut layout: ResMut<Layout>,
    mut viewport: ResMut<Viewport>,
) {
    let size = canvas.size.as_vec2();
    // With no bar to fit, an upright film can have larger type, which a phone needs.
    let units_across = if canvas.has_controls { 760.0 } else { 600.0 };
    let unit = (size.x / units_across).min(size.y / 720.0).max(0.6);
    let has_captions = canvas.size.min_element() >= SMALLEST_CAPTIONED;
    let height = |units: f32, is_shown: bool| if is_shown { (units * unit).round() } else { 0.0 };
    let (header, footer, outcome) =
        (height(38.0, has_captions), height(30.0, has_captions), height(26.0, has_captions));
    let graph = height(76.0, has_captions && extras.graph);
    let (prompt, bar) =
        (height(44.0, canvas.has_controls), height(36.0, canvas.has_controls && has_captions));
    let margin = if has_captions {
        Vec2::new(20.0, 12.0) * unit
    } else {
        Vec2::splat(size.min_element() / 40.0)
    }
    .round();
    // The border and the gap inside it.
    let rim = if has_captions { (6.0 * unit).round() } else { 3.0 };

    let below = footer + outcome + graph + prompt + bar;
    let corner = margin + Vec2::new(0.0, header) + rim;
    let stage =
        Rect { min: corner, max: (size - margin - Vec2::new(0.0, below) - rim).max(corner + 1.0) };
    viewport.set_if_neq(Viewport::new(stage, &framing, grid.size()));

    let frame = viewport.board.inflate(rim);
    let row = |top: f32, height: f32, least_width: f32| {
        let width = frame.width().max(least_width * unit).min(size.x - 2.0 * margin.x);
        let left = (frame.center().x - width / 2.0).round();
        Rect::new(left, top, left + width, top + height)
    };
    let mut top = frame.max.y;
    let mut next_row = |height: f32, least_width: f32| {
        top += height;
        row(top - height, height, least_width)
    };
    layout.set_if_neq(Layout {
        unit,
        canvas: Rect::from_corners(Vec2::ZERO, size),
        header: row(frame.min.y - header, header, 420.0),
        frame,
        footer: next_row(footer, 420.0),
        outcome: next_row(outcome, f32::MAX),
        graph: next_row(graph, 420.0),
        prompt: next_row(prompt, f32::MAX),
        bar: Rect::new(0.0, size.y - bar, size.x, size.y),
    });
}
