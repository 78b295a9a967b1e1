//! The marks on the board, and the neighbours of the cell that is pointed at.

use bevy::{platform::collections::HashMap, prelude::*};

use super::marks;
use crate::{
    life::{
        Cell, Grid, Size,
        explain::{Explainer, Fortune},
    },
    scene::{
        images::image_of,
        layout::{Extras, Layout, SceneSystems},
        overlays::{Overlays, area_of},
        sprites::Spacing,
        style::{Fill, HAIRLINE, Stroke, Tone, text},
        theme::Theme,
        viewport::Viewport,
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
    let inset = (gap / 2.0).floor();
    let side = (viewport.view.pitch as f32 - line - 2.0 * inset) as i32;
    let mut pixels = vec![[0; 4]; size.element_product() as usize];
    let mut painted = HashMap::new();
    let places = cells.cells();
    for (cell, outlook) in places.zip(Explainer::new(grid.rule()).within(&grid, cells)) {
        if (outlook.fortune, outlook.count) == (Fortune::StaysDead, 0) {
            continue;
        }
        let mark = painted.entry((outlook.fortune as u8, outlook.count)).or_insert_with(|| {
            marks::paint(outlook.fortune, Some(outlook.count), side as usize, theme.board, &theme)
        });
        let corner = viewport.pixels_of(Size::new(1, 1).at(cell)).min + line + inset - area.min;
        let corner = corner.round().as_ivec2();
        let (first, last) = (corner.max(IVec2::ZERO), (corner + side).min(size));
        for y in (first.y..last.y).filter(|_| first.x < last.x) {
            let (from, to) = ((y - corner.y) * side + first.x - corner.x, y * size.x + first.x);
            let length = (last.x - first.x) as usize;
            pixels[to as usize..][..length].copy_from_slice(&mark[from as usize..][..length]);
        }
    }
    overlays.picture(image_of(size.as_uvec2(), pixels), area, Srgba::WHITE);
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
    let pixels = |cell| viewport.pixels_of(Size::new(1, 1).at(cell));
    let width = (viewport.view.pitch as f32 / 26.0).round().max(1.0);
    for neighbour in Explainer::new(grid.rule()).neighbours(&grid, cell) {
        match neighbour.cell {
            Some(counted) if neighbour.is_alive => {
                overlays.outline(pixels(counted), 2.0 * width, theme.text)
            }
            Some(counted) => overlays.outline(pixels(counted), width, theme.muted),
            // It is UI, so that it hides the captions that it lies on.
            None => {
                let reach = viewport.board.inflate(40.0 * layout.unit).intersect(layout.canvas);
                let place = pixels(neighbour.beside).intersect(reach).inflate(-1.0);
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
    overlays.outline(pixels(cell), 2.0 * width, theme.accent);
}
