//! What the tools show on the board: the selection, the floating piece and the mirror's lines.

use bevy::prelude::*;

use crate::{
    capture::LiveRecorder,
    life::{self, Grid},
    scene::{Layout, Overlays, SceneSystems, Theme, Viewport, silhouette},
    window::{
        commands::Tool,
        piece::{Floating, Selection, wrappings},
        tools::{Mirror, MirrorKind},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw.in_set(SceneSystems::Draw));
}

#[derive(Component, Default)]
struct Part;

fn draw(
    selection: Res<Selection>,
    floating: Res<Floating>,
    mirror: Res<Mirror>,
    tool: Res<State<Tool>>,
    grid: Res<Grid>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
    theme: Res<Theme>,
    recorder: Res<LiveRecorder>,
    mut overlays: Overlays<Part>,
    mut is_for_still: Local<bool>,
) {
    let is_changed =
        std::mem::replace(&mut *is_for_still, recorder.is_taking_still()) != *is_for_still;
    let is_changed =
        is_changed || selection.is_changed() || floating.is_changed() || mirror.is_changed();
    if !is_changed && !tool.is_changed() && !viewport.is_changed() && !theme.is_changed() {
        return;
    }
    overlays.clear();
    let line = (1.5 * layout.unit).round().max(1.0);
    let copies = |cells: life::Rect| wrappings(&grid).into_iter().map(move |by| cells.moved(by));

    if let Some(piece) = &floating.0 {
        for source in piece.source.into_iter().flat_map(copies) {
            overlays.fill_cells(source, theme.board.with_alpha(0.92));
        }
        for place in copies(piece.kept(&grid)) {
            overlays.outline(place, line, theme.accent.with_alpha(0.45));
        }
        for by in wrappings(&grid) {
            if let Some((image, area)) = silhouette(
                &piece.cells,
                piece.shift(&grid) + by,
                piece.kept(&grid).moved(by),
                &viewport,
            ) {
                overlays.picture(image, area, theme.accent);
            }
        }
    } else if !*is_for_still {
        for place in selection.0.into_iter().flat_map(copies) {
            overlays.fill_cells(place, theme.accent.with_alpha(0.014));
            overlays.outline(place, line, theme.accent);
        }
    }

    if *tool == Tool::Pencil {
        let (middle, board) = (viewport.pixels_of(mirror.frame).center().round(), viewport.board);
        let upright = Rect::new(middle.x, board.min.y, middle.x + line, board.max.y);
        let level = Rect::new(board.min.x, middle.y, board.max.x, middle.y + line);
        let near_middle = Rect::from_center_size(middle, Vec2::splat(36.0 * layout.unit));
        let axes = match mirror.kind {
            MirrorKind::Off => Vec::new(),
            MirrorKind::LeftRight => vec![upright],
            MirrorKind::BothWays => vec![upright, level],
            MirrorKind::QuarterTurns => {
                [upright, level].map(|axis| axis.intersect(near_middle)).into()
            }
        };
        axes.into_iter().for_each(|axis| overlays.fill(axis, theme.accent.with_alpha(0.5)));
    }
}
