//! The two panels: help, and the bundled seeds with their thumbnails.

use bevy::prelude::*;

use super::{
    bindings::{BINDINGS, Command},
    buttons::{Target, Ui},
    controls::{Controls, Panel, ViewAction},
};
use crate::{
    files::{BundledSeed, Seed, WorldOptions},
    life::{Cell, Size},
    scene::{Align, Widget, image_of},
};

const CLOSE: Command = Command::View(ViewAction::Dismiss);

pub fn draw(
    mut ui: Ui,
    controls: Res<Controls>,
    mut images: ResMut<Assets<Image>>,
    mut thumbnails: Local<Option<(Thumbnail, Vec<Handle<Image>>)>>,
) {
    match controls.panel {
        None => {}
        Some(Panel::Help) => help(&mut ui),
        Some(Panel::Seeds) => seeds(&mut ui, |style| {
            thumbnails.take_if(|(old, _)| *old != style);
            thumbnails
                .get_or_insert_with(|| {
                    (style, BundledSeed::all().map(|seed| images.add(style.of(seed))).collect())
                })
                .1
                .clone()
        }),
    }
}

/// Draws a card with room for a grid of `count` items of about `item` units each, and returns the
/// items' places, down the columns, and the unit that made them fit.
fn card(ui: &mut Ui, title: &str, count: usize, item: Vec2) -> (Vec<Rect>, f32) {
    const PADDING: f32 = 20.0;
    const TITLE: f32 = 40.0;
    let above_bar =
        Rect { max: ui.layout.canvas.max.with_y(ui.layout.bar.min.y), ..ui.layout.canvas };
    let room = above_bar.inflate(-22.0 * ui.layout.unit);
    let extent = |columns: usize| {
        Vec2::new(columns as f32, count.div_ceil(columns) as f32) * item
            + Vec2::new(0.0, TITLE)
            + 2.0 * PADDING
    };
    let unit =
        |columns: usize| (room.size() / extent(columns)).min_element().min(ui.layout.unit).max(0.1);
    let waste = |columns: usize| count.next_multiple_of(columns) - count;
    let columns = (1..=6)
        .rev()
        .max_by(|&a, &b| unit(a).total_cmp(&unit(b)).then(waste(b).cmp(&waste(a))))
        .unwrap_or(1);
    let (unit, rows) = (unit(columns), count.div_ceil(columns));

    let card = Rect::from_center_size(room.center(), extent(columns) * unit);
    let inside = card.inflate(-PADDING * unit);
    let theme = ui.theme.clone();
    ui.target(above_bar, Target::Commands(vec![CLOSE]));
    ui.widgets.add(Widget::new(above_bar).fill(theme.ground.with_alpha(0.94), 0.0));
    ui.target(card, Target::Commands(Vec::new()));
    ui.widgets.add(Widget::new(card).fill(theme.raised(0.06), 14.0 * unit).outline(theme.border));
    let heading = Rect::new(
        inside.min.x + 8.0 * unit,
        inside.min.y,
        inside.max.x - 8.0 * unit,
        inside.min.y + 30.0 * unit,
    );
    ui.widgets
        .add(Widget::new(heading).text(title, 22.0 * unit, theme.text).bold().align(Align::Left));
    ui.widgets
        .add(Widget::new(heading).text("Esc closes", 14.0 * unit, theme.muted).align(Align::Right));
    let place = |index: usize| {
        let corner = inside.min
            + (Vec2::new((index / rows) as f32, (index % rows) as f32) * item
                + Vec2::new(0.0, TITLE))
                * unit;
        Rect::from_corners(corner, corner + item * unit)
    };
    ((0..count).map(place).collect(), unit)
}

/// Makes an item close the panel and give a command, and lights it under the pointer.
fn offer(ui: &mut Ui, place: Rect, unit: f32, command: Command) {
    let closes_itself =
        matches!(command, Command::View(ViewAction::Dismiss | ViewAction::TogglePanel(_)));
    let commands = (!closes_itself).then_some(CLOSE).into_iter().chain([command]).collect();
    if ui.target(place, Target::Commands(commands)) {
        let glow = ui.theme.raised(0.15);
        ui.widgets.add(Widget::new(place).fill(glow, 6.0 * unit));
    }
}

fn help(ui: &mut Ui) {
    let (places, unit) = card(ui, "Controls", BINDINGS.len(), Vec2::new(400.0, 30.0));
    let (accent, ink) = (ui.theme.accent, ui.theme.text);
    for (binding, place) in BINDINGS.iter().zip(places) {
        if let Some(command) = &binding.command {
            offer(ui, place, unit, command.clone());
        }
        let column = |from: f32, to: f32| {
            Widget::new(Rect::new(
                place.min.x + from * unit,
                place.min.y,
                place.min.x + to * unit,
                place.max.y,
            ))
            .align(Align::Left)
        };
        ui.widgets.add(column(8.0, 135.0).text(binding.keys, 16.0 * unit, accent).bold());
        ui.widgets.add(column(135.0, 400.0).text(binding.does, 16.0 * unit, ink));
    }
}

fn seeds(ui: &mut Ui, thumbnails: impl FnOnce(Thumbnail) -> Vec<Handle<Image>>) {
    let (places, unit) = card(ui, "Seeds", BundledSeed::all().count(), Vec2::new(184.0, 136.0));
    let size = (Vec2::new(168.0, 96.0) * unit).round();
    let style = Thumbnail {
        size: size.as_uvec2().max(UVec2::ONE),
        board: ui.theme.board,
        cell: ui.theme.cells[ui.theme.cells.len() / 2],
    };
    let ink = ui.theme.text;
    for ((seed, place), image) in BundledSeed::all().zip(places).zip(thumbnails(style)) {
        offer(ui, place, unit, Command::View(ViewAction::OpenBundled(seed.name)));
        let corner = (place.min + 8.0 * unit).round();
        ui.widgets.add(
            Widget::new(Rect::from_corners(corner, corner + size))
                .fill(style.board, 6.0 * unit)
                .image(image),
        );
        ui.widgets.add(
            Widget::new(Rect { min: place.min.with_y(corner.y + size.y), ..place }).text(
                seed.name,
                15.0 * unit,
                ink,
            ),
        );
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Thumbnail {
    size: UVec2,
    board: Srgba,
    cell: Srgba,
}

impl Thumbnail {
    /// The seed's live cells, as large as fits.
    fn of(self, seed: BundledSeed) -> Image {
        let mut pixels = vec![self.board.to_u8_array(); self.size.element_product() as usize];
        let canvas = Size::new(self.size.y.into(), self.size.x.into());
        let grid = Seed::from_bytes(seed.name, seed.bytes.to_vec(), &WorldOptions::default())
            .map(|seed| seed.grid);
        if let Some((grid, live)) =
            grid.ok().and_then(|grid| grid.live_box().map(|live| (grid, live)))
        {
            let span = live.size();
            let pitch =
                (canvas.rows / (span.rows + 2).max(8)).min(canvas.cols / (span.cols + 2)).max(1);
            let corner = canvas.middle() - Size::new(span.rows * pitch, span.cols * pitch).middle();
            for cell in grid.live_cells(live).map(|cell| cell - live.corner()) {
                let side = (pitch - 1).max(1);
                let square = Size::new(side, side)
                    .at(corner + Cell::new(cell.row * pitch, cell.col * pitch))
                    .intersect(canvas.rect());
                for (y, x) in square.rows().flat_map(|y| square.cols().map(move |x| (y, x))) {
                    pixels[(y * canvas.cols + x) as usize] = self.cell.to_u8_array();
                }
            }
        }
        image_of(self.size, pixels)
    }
}
