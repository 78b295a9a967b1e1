//! The marks on the board, and the neighbours of the cell that is pointed at.

use bevy::{platform::collections::HashMap, prelude::*};

use super::marks;
use crate::{
    life::{
        Cell, Edges, Grid, Size,
        explain::{Explainer, Fortune, Outlook},
    },
    scene::{
        images::{Pixel, image_of},
        layout::{Extras, Layout, SceneSystems},
        overlays::{Overlays, area_of},
        palette::colour_of_state,
        sprites::Spacing,
        style::{Fill, HAIRLINE, Stroke, Tone, text},
        theme::Theme,
        viewport::{Viewport, depth_in_hexagon},
    },
};

/// A cell of fewer pixels than this cannot hold a figure.
pub const LEAST_PITCH: f64 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Explained>()
        .add_systems(Update, (mark_cells, outline_neighbours).in_set(SceneSystems::Draw));
}

/// The cell that is pointed at.
#[derive(Resource, Default, PartialEq)]
pub struct Explained(pub Option<Cell>);

#[derive(Component, Default)]
struct Marks;

#[derive(Component, Default)]
struct Outline;

fn mark_cells(
    extras: Res<Extras>,
    grid: Res<Grid>,
    viewport: Res<Viewport>,
    theme: Res<Theme>,
    mut overlays: Overlays<Marks>,
) {
    if !extras.is_changed() && !grid.is_changed() && !viewport.is_changed() && !theme.is_changed() {
        return;
    }
    overlays.clear_beneath();
    let is_legible = extras.explain && viewport.view.pitch >= LEAST_PITCH;
    let Some(area) = area_of(viewport.visible, &viewport).filter(|_| is_legible) else { return };
    let (cells, size) = (viewport.visible, area.size().as_ivec2());
    // A mark hides its cell's usual shape, and leaves the grid.
    let Spacing { line, gap, .. } = Spacing::of(&viewport);
    let pitch = viewport.view.pitch as f32;
    let inset = if viewport.is_hexagonal { (0.13 * pitch).ceil() } else { (gap / 2.0).floor() };
    let side = (pitch - line - 2.0 * inset) as i32;
    let mut pixels = vec![[0; 4]; size.element_product() as usize];
    let mut painted = HashMap::new();
    let rule = grid.next_rule();
    for (cell, outlook) in cells.cells().zip(Explainer::new(rule).within(&grid, cells)) {
        let Outlook { fortune, figure, next, .. } = outlook;
        let is_plain = match rule.table() {
            Some(_) => fortune != Fortune::Changes,
            None => fortune == Fortune::StaysDead && figure <= Some(0),
        };
        if is_plain {
            continue;
        }
        let mark = painted.entry((fortune as u8, figure)).or_insert_with(|| match fortune {
            Fortune::Changes => {
                marks::dot(colour_of_state(&theme, rule, next), side as usize, &theme)
            }
            _ => marks::paint(fortune, figure, side as usize, theme.board, &theme),
        });
        let place = viewport.pixels_of(Size::new(1, 1).at(cell));
        if viewport.is_hexagonal && fortune != Fortune::Changes {
            cover_hexagon(&mut pixels, size, place.center() - area.min, pitch, theme.board);
        }
        let corner = match viewport.is_hexagonal {
            true => place.center() - side as f32 / 2.0,
            false => place.min + line + inset,
        };
        let corner = (corner - area.min).round().as_ivec2();
        let (first, last) = (corner.max(IVec2::ZERO), (corner + side).min(size));
        for y in (first.y..last.y).filter(|_| first.x < last.x) {
            let (from, to) = ((y - corner.y) * side + first.x - corner.x, y * size.x + first.x);
            let length = (last.x - first.x) as usize;
            pixels[to as usize..][..length].copy_from_slice(&mark[from as usize..][..length]);
        }
    }
    overlays.picture(image_of(size.as_uvec2(), pixels), area, Srgba::WHITE);
}

/// Hides a hexagon's usual shape, in a picture of `size`.
fn cover_hexagon(pixels: &mut [Pixel], size: IVec2, middle: Vec2, pitch: f32, colour: Srgba) {
    let [first, last] =
        [-0.7, 0.7].map(|way| (middle + way * pitch).as_ivec2().clamp(IVec2::ZERO, size));
    for at in (first.y..last.y).flat_map(|y| (first.x..last.x).map(move |x| IVec2::new(x, y))) {
        let way = (at.as_vec2() + 0.5 - middle) / pitch;
        if depth_in_hexagon(way.as_dvec2()) as f32 * pitch > 0.9 {
            pixels[(at.y * size.x + at.x) as usize] = colour.to_u8_array();
        }
    }
}

fn outline_neighbours(
    extras: Res<Extras>,
    explained: Res<Explained>,
    grid: Res<Grid>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
    theme: Res<Theme>,
    mut overlays: Overlays<Outline>,
    mut commands: Commands,
) {
    let is_changed = extras.is_changed() || explained.is_changed() || grid.is_changed();
    if !is_changed && !viewport.is_changed() && !theme.is_changed() {
        return;
    }
    overlays.clear();
    let is_legible = extras.explain && viewport.view.pitch >= LEAST_PITCH;
    let Some(cell) = explained.0.filter(|_| is_legible) else { return };
    let one = |cell| Size::new(1, 1).at(cell);
    let width = (viewport.view.pitch as f32 / 26.0).round().max(1.0);
    if let Some(wide) = grid.rule().wide() {
        // They are too many to outline each.
        let rows = (-wide.range..=wide.range).map(|down| {
            Size::new(1, 2 * wide.reach(down) + 1).at(cell + Cell::new(down, -wide.reach(down)))
        });
        // A range that laps the world would only tint all of it, many times over.
        let room = grid.topology().region().size();
        let laps = 2 * wide.range >= room.rows.min(room.cols) && grid.edges() != Edges::Dead;
        for part in rows.filter(|_| !laps).flat_map(|row| grid.topology().parts(row)) {
            overlays.fill_cells(part.cells(), theme.accent.with_alpha(0.06));
        }
        return overlays.outline(one(cell), 2.0 * width, theme.accent);
    }
    for neighbour in Explainer::new(grid.rule()).neighbours(&grid, cell) {
        match neighbour.cell {
            Some(counted) if neighbour.is_alive => {
                overlays.outline(one(counted), 2.0 * width, theme.text)
            }
            Some(counted) => overlays.outline(one(counted), width, theme.muted),
            // It is UI, so that it hides the captions that it lies on.
            None => {
                let reach = viewport.board.inflate(40.0 * layout.unit).intersect(layout.canvas);
                let place =
                    viewport.pixels_of(one(neighbour.beside)).intersect(reach).inflate(-1.0);
                let node = Node {
                    align_items: AlignItems::Center,
                    justify_content: JustifyContent::Center,
                    border: HAIRLINE,
                    ..layout.node_at(place)
                };
                let cross = text("×", 0.9 * place.size().min_element() / layout.unit, Tone::Muted);
                let look = (Fill(Tone::Ground), Stroke(Tone::Border), ZIndex(1));
                commands.spawn((Outline, node, look, children![cross]));
            }
        }
    }
    overlays.outline(one(cell), 2.0 * width, theme.accent);
}
