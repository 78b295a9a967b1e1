//! The mouse: buttons, the timeline, zooming, panning and drawing.

use bevy::{
    input::mouse::MouseScrollUnit,
    prelude::*,
    window::{PrimaryWindow, WindowEvent},
};

use super::{
    bindings::Command,
    buttons::{Target, Targets},
    controls::{Controls, Dispatcher, ViewAction},
    input::Input,
};
use crate::{
    game::{GameAction, History},
    life::{Cell, Grid},
    scene::Viewport,
};

const ZOOM_PER_NOTCH: f64 = 1.25;
const PIXELS_PER_NOTCH: f32 = 50.0;

#[derive(Resource, Default)]
pub struct Pointer {
    /// In physical pixels, while it is over the window.
    pub position: Option<Vec2>,
    drag: Option<Drag>,
}

#[derive(Clone, Copy)]
enum Drag {
    Pan,
    Scrub(Rect),
    Draw { last: Cell, alive: bool },
}

pub fn read(
    input: Res<Input>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut pointer: ResMut<Pointer>,
    mut dispatcher: Dispatcher,
    targets: Res<Targets>,
    controls: Res<Controls>,
    viewport: Res<Viewport>,
    grid: Res<Grid>,
    history: Res<History>,
) {
    let paint = |from, to, alive, continues| {
        let cells = line(from, to)
            .filter(|&cell| viewport.visible.contains(cell))
            .map(|cell| (cell.row as u32, cell.col as u32));
        Command::Game(GameAction::Paint { cells: cells.collect(), alive, continues })
    };
    // Only where a frame's scrubbing ends up is worth going to.
    let mut scrubbed = None;
    for event in &input.events {
        match event {
            WindowEvent::CursorLeft(_) if pointer.drag.is_none() => pointer.position = None,
            WindowEvent::CursorMoved(moved) => {
                let position = moved.position * window.scale_factor();
                let before = pointer.position.replace(position).unwrap_or(position);
                match &mut pointer.drag {
                    Some(Drag::Pan) => {
                        dispatcher.send(Command::View(ViewAction::Pan(position - before)))
                    }
                    Some(Drag::Scrub(track)) => scrubbed = Some((*track, position)),
                    Some(Drag::Draw { last, alive }) if *last != viewport.cell_at(position) => {
                        let cell = viewport.cell_at(position);
                        dispatcher.send(paint(std::mem::replace(last, cell), cell, *alive, true));
                    }
                    _ => {}
                }
            }
            WindowEvent::MouseWheel(wheel) if controls.panel.is_none() => {
                let notches = if wheel.unit == MouseScrollUnit::Line {
                    wheel.y
                } else {
                    wheel.y / PIXELS_PER_NOTCH
                };
                let at = pointer
                    .position
                    .unwrap_or(viewport.board.center())
                    .clamp(viewport.board.min, viewport.board.max);
                dispatcher.send(Command::View(ViewAction::Zoom {
                    at,
                    factor: ZOOM_PER_NOTCH.powf(notches.into()),
                }));
            }
            WindowEvent::MouseButtonInput(click) if !click.state.is_pressed() => {
                pointer.drag = None
            }
            WindowEvent::MouseButtonInput(click) => {
                dispatcher.leaving.cancel_countdown();
                let Some(position) = pointer.position else { continue };
                let is_left = click.button == MouseButton::Left;
                match targets.at(position) {
                    Some((_, Target::Commands(commands))) if is_left => {
                        commands.iter().for_each(|command| dispatcher.send(command.clone()))
                    }
                    Some((track, Target::Timeline)) if is_left => {
                        (pointer.drag, scrubbed) =
                            (Some(Drag::Scrub(*track)), Some((*track, position)))
                    }
                    Some(_) => {}
                    None if is_left && controls.has_pencil && viewport.board.contains(position) => {
                        let cell = viewport.cell_at(position);
                        let alive = !grid.get(cell);
                        dispatcher.send(paint(cell, cell, alive, false));
                        pointer.drag = Some(Drag::Draw { last: cell, alive });
                    }
                    None => pointer.drag = Some(Drag::Pan),
                }
            }
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                dispatcher.send(Command::View(ViewAction::Open(path_buf.clone())))
            }
            _ => {}
        }
    }
    if let Some((track, position)) = scrubbed {
        let share = f64::from((position.x - track.min.x) / track.width()).clamp(0.0, 1.0);
        let tick = history.first_tick()
            + (share * (history.furthest() - history.first_tick()) as f64).round() as u64;
        dispatcher.send(Command::Game(GameAction::Seek(tick)));
    }
}

/// The cells from one to the other, each touching the last, so that a fast stroke has no gaps.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let by = to - from;
    let steps = by.row.abs().max(by.col.abs()).max(1);
    let share = move |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| from + Cell::new(share(by.row, step), share(by.col, step)))
}
