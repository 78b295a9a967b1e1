//! The pencil: a stroke draws, or erases if it begins on a live cell.

use bevy::prelude::*;

use crate::{
    game::{Change, GameAction, WorldAction},
    life::{Cell, Grid},
    scene::Viewport,
    window::commands::{PencilCommand, Tool},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(draw);
}

#[derive(Default)]
struct Stroke {
    last: Cell,
    alive: bool,
}

fn draw(
    command: On<PencilCommand>,
    tool: Res<State<Tool>>,
    viewport: Res<Viewport>,
    grid: Res<Grid>,
    mut next_tool: ResMut<NextState<Tool>>,
    mut game: MessageWriter<GameAction>,
    mut edits: MessageWriter<WorldAction>,
    mut stroke: Local<Stroke>,
) {
    let (cell, continues) = match *command {
        PencilCommand::Toggle if *tool == Tool::Pencil => return next_tool.set(Tool::Pan),
        PencilCommand::Toggle => {
            game.write(GameAction::Pause);
            return next_tool.set(Tool::Pencil);
        }
        PencilCommand::BeginStroke(at) => (viewport.cell_at(at), false),
        PencilCommand::ContinueStroke(at) => (viewport.cell_at(at), true),
    };
    if !continues {
        *stroke = Stroke { last: cell, alive: !grid.get(cell) };
    } else if cell == stroke.last {
        return;
    }
    let cells = line(std::mem::replace(&mut stroke.last, cell), cell, viewport.view.pitch);
    let cells = cells.filter(|&cell| viewport.visible.contains(cell)).collect();
    edits.write(WorldAction::Edit {
        change: Change::Paint { cells, alive: stroke.alive },
        continues,
    });
}

/// The cells from one to the other. Each touches the last, so that a fast stroke has no gaps, unless
/// the plane is seen from so far that they would fill the memory.
fn line(from: Cell, to: Cell, pitch: f64) -> impl Iterator<Item = Cell> {
    const MOST_CELLS_TO_A_PIXEL: f64 = 128.0;
    let by = to - from;
    let length = by.row.abs().max(by.col.abs()) as f64;
    let steps = (length * (pitch * MOST_CELLS_TO_A_PIXEL).min(1.0)).max(1.0) as i64;
    let share =
        move |length: i64, step: i64| (length as f64 * step as f64 / steps as f64).round() as i64;
    (0..=steps).map(move |step| from + Cell::new(share(by.row, step), share(by.col, step)))
}
