//! The selection tool: a box of cells to lift, copy, cut or clear.

use bevy::{clipboard::Clipboard, prelude::*};

use super::documents::as_rle;
use crate::{
    files::Seed,
    game::{GameAction, WorldAction},
    life::{self, Cell, Change, Grid, Size},
    platform::by_keys,
    platform::clipboard,
    scene::Viewport,
    window::{
        commands::{Command, PieceCommand, SelectionCommand, Tool},
        input::Pointing,
        notice::Notice,
        piece::{Floating, Piece, Selection, wrappings},
    },
    words,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(choose_cells)
        .add_observer(use_cells)
        .add_observer(forget_on_undo)
        .add_systems(OnExit(Tool::Select), |mut selection: ResMut<Selection>| selection.0 = None)
        .add_systems(Update, forget_in_another_world);
}

#[derive(Default)]
enum Dragging {
    #[default]
    Nothing,
    Box {
        from: Cell,
    },
    Piece,
}

fn choose_cells(
    command: On<SelectionCommand>,
    grid: Res<Grid>,
    viewport: Res<Viewport>,
    pointing: Res<Pointing>,
    tool: Res<State<Tool>>,
    mut selection: ResMut<Selection>,
    mut floating: ResMut<Floating>,
    mut next_tool: ResMut<NextState<Tool>>,
    mut commands: Commands,
    mut dragging: Local<Dragging>,
) {
    let world = grid.topology().region();
    let in_world = |cells: life::Rect| Some(cells.intersect(world)).filter(|part| !part.is_empty());
    let fitted = |cells: life::Rect| {
        (grid.topology().kept(cells) == cells)
            .then(|| grid.topology().brought_in(cells, cells.corner()))
    };
    // The keys start a box where a pasted piece would appear.
    let first_cell = Size::new(1, 1).at(pointing.cell_or_middle(&viewport));
    let can_steer = *tool == Tool::Select && floating.is_none();
    match *command {
        SelectionCommand::All => {
            floating.0 = None;
            selection.0 = grid.bounds().or_else(|| grid.live_box());
            NextState::set_if_neq(&mut next_tool, Tool::Select);
        }
        SelectionCommand::BeginDrag(at) => {
            let cell = viewport.cell_at(at);
            let mut grips = wrappings(&grid).into_iter().map(|shift| cell - shift);
            let held = selection.0.filter(|_| viewport.board.contains(at));
            match held.and_then(|held| Some((held, grips.find(|&grip| held.contains(grip))?))) {
                Some((held, grip)) => {
                    (floating.0, *dragging) =
                        (Some(Piece::lifted(&grid, held, Some(grip))), Dragging::Piece);
                }
                None => (selection.0, *dragging) = (None, Dragging::Box { from: cell }),
            }
        }
        SelectionCommand::ContinueDrag(at) => {
            if let Dragging::Box { from } = *dragging {
                let dragged = life::Rect::around([from, viewport.cell_at(at)]);
                selection.set_if_neq(Selection(dragged.and_then(in_world)));
            }
        }
        SelectionCommand::EndDrag => {
            if matches!(std::mem::take(&mut *dragging), Dragging::Piece)
                && let Some(piece) = &mut floating.0
            {
                piece.let_go();
                // One that has not been moved was clicked, and goes on floating.
                if !piece.is_as_lifted(&grid) {
                    commands.trigger(PieceCommand::PutDown);
                }
            }
        }
        SelectionCommand::Resize(by) if can_steer => {
            let resized = |old: life::Rect| life::Rect {
                bottom: (old.bottom + by.row).max(old.top + 1),
                right: (old.right + by.col).max(old.left + 1),
                ..old
            };
            selection.0 = fitted(selection.0.map_or(first_cell, resized)).or(selection.0);
        }
        SelectionCommand::MoveBox(by) if can_steer => {
            let moved = selection.0.map_or(first_cell, |old| old.moved(by));
            selection.0 = fitted(moved).or(selection.0);
        }
        SelectionCommand::Lift if can_steer => {
            floating.0 = selection.0.map(|cells| Piece::lifted(&grid, cells, None));
        }
        _ => return,
    }
    commands.write_message(GameAction::Pause);
}

fn use_cells(
    command: On<SelectionCommand>,
    grid: Res<Grid>,
    selection: Res<Selection>,
    mut floating: ResMut<Floating>,
    mut system_clipboard: ResMut<Clipboard>,
    mut commands: Commands,
) {
    let (copies, clears) = match *command {
        SelectionCommand::Copy => (true, false),
        SelectionCommand::Cut => (true, true),
        SelectionCommand::Clear => (false, true),
        _ => return,
    };
    let is_whole_world = floating.is_none() && selection.is_none();
    if is_whole_world && copies && clears {
        let advice = by_keys(
            "Nothing is selected: m selects, and Ctrl+A selects all",
            "Nothing is selected",
        );
        return commands.trigger(Notice::Status(advice.to_owned()));
    }
    if copies {
        let piece = floating.0.as_ref().map(|piece| piece.cells.clone());
        let part = piece.or_else(|| Some(grid.part(selection.0?))).map(|mut part| {
            part.set_tick(0);
            part
        });
        let cells = part.as_ref().unwrap_or(&grid);
        match as_rle(cells).and_then(|text| clipboard::write(&mut system_clipboard, text)) {
            Ok(()) if is_whole_world => {
                commands.trigger(Notice::Status("Copied as RLE".to_owned()))
            }
            Ok(()) => {
                let count = words::counted(cells.population(), "cell");
                commands.trigger(Notice::Status(format!("Copied {count} as RLE")))
            }
            // What could not be copied is not cut.
            Err(error) => return commands.trigger(Notice::warn(&error)),
        }
    }
    if clears && is_whole_world {
        commands.write_message(GameAction::Clear);
    } else if clears {
        let erase = floating.0.take().map_or(selection.0, |piece| piece.source);
        if erase.is_some_and(|cells| grid.part(cells).population() > 0) {
            let change = Change::Stamp { erase, piece: None, by: Cell::default() };
            commands.write_message(WorldAction::Edit { change, continues: false });
        }
    }
}

/// The cells that it held may go back to where they were.
fn forget_on_undo(command: On<Command>, mut selection: ResMut<Selection>) {
    if matches!(*command, Command::Game(GameAction::Undo | GameAction::Redo)) {
        selection.set_if_neq(Selection(None));
    }
}

fn forget_in_another_world(
    grid: Res<Grid>,
    seed: Res<Seed>,
    mut selection: ResMut<Selection>,
    mut bounds: Local<Option<life::Rect>>,
) {
    if std::mem::replace(&mut *bounds, grid.bounds()) != grid.bounds() || seed.is_changed() {
        selection.0 = None;
    }
}
