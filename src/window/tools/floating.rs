//! Steering the piece that floats over the world, and putting it down.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    files::Seed,
    game::{GameAction, Timeline, WorldAction},
    life::{Cell, Grid},
    platform::by_keys,
    scene::{SceneSystems, Viewport},
    window::{
        commands::{PieceCommand, Tool},
        input::Pointing,
        notice::Notice,
        piece::{Floating, Piece, Selection},
    },
    words,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastPutDown>().add_observer(float).add_observer(obey).add_systems(
        Update,
        (drop_if_outdated, float_again, follow_pointer)
            .chain()
            .after(SceneSystems::Arrange)
            .before(SceneSystems::Draw),
    );
}

/// Floats these cells under the pointer, or else in the middle of the view.
#[derive(Event)]
pub struct Float(pub Grid);

/// The last piece that came from outside the world, to float again if it is taken back.
#[derive(Resource, Default)]
struct LastPutDown(Option<PutDown>);

struct PutDown {
    piece: Piece,
    /// The revisions of the run without it, and with it once that is known.
    before: Option<u64>,
    after: Option<u64>,
}

fn float(
    float: On<Float>,
    pointing: Res<Pointing>,
    viewport: Res<Viewport>,
    mut floating: ResMut<Floating>,
    mut selection: ResMut<Selection>,
    mut commands: Commands,
) {
    match Piece::new(float.0.clone(), pointing.cell_or_middle(&viewport)) {
        Some(piece) => {
            (floating.0, selection.0) = (Some(piece), None);
            commands.write_message(GameAction::Pause);
        }
        None => commands.trigger(Notice::Status("That pattern has no live cells".to_owned())),
    }
}

fn obey(
    command: On<PieceCommand>,
    grid: Res<Grid>,
    tool: Res<State<Tool>>,
    pointing: Res<Pointing>,
    viewport: Res<Viewport>,
    mut floating: ResMut<Floating>,
    mut selection: ResMut<Selection>,
    timeline: Res<Timeline>,
    mut last: ResMut<LastPutDown>,
    mut commands: Commands,
) {
    let Some(mut piece) = floating.0.take() else { return };
    match *command {
        PieceCommand::Nudge(by) => piece.nudge(by),
        PieceCommand::Orient(orientation) => piece.orient(orientation),
        PieceCommand::Advance => piece.advance(),
        PieceCommand::Hold(true) => piece.take_hold(pointing.cell(&viewport)),
        PieceCommand::Hold(false) => piece.let_go(),
        PieceCommand::Cancel => return,
        PieceCommand::PutDown if piece.is_as_lifted(&grid) => return,
        PieceCommand::PutDown => {
            // Cells that were only moved would seem not to have gone back.
            last.0 = piece.source.is_none().then(|| {
                let mut piece = piece.clone();
                piece.nudge(Cell::default());
                PutDown { piece, before: timeline.history().revision(), after: None }
            });
            if let lost @ 1.. = piece.trim(&grid) {
                let cells = words::counted(lost, "cell");
                let remedy =
                    by_keys("Ctrl+Z takes it back, and w makes more room", "Undo takes it back");
                commands.trigger(Notice::Show(format!("{cells} fell outside the world. {remedy}")));
            }
            // It stays selected, to be moved again.
            let place = piece.kept(&grid);
            selection.0 = (*tool == Tool::Select && !place.is_empty()).then_some(place);
            let change = piece.put_down(&grid);
            commands.write_message(WorldAction::Edit { change, continues: false });
            return;
        }
    }
    floating.0 = Some(piece);
}

/// A lifted piece would erase other cells than its own once the world has changed under it.
fn drop_if_outdated(
    grid: Res<Grid>,
    timeline: Res<Timeline>,
    seed: Res<Seed>,
    mut floating: ResMut<Floating>,
    mut seen: Local<(u64, Option<u64>)>,
) {
    let now = (grid.tick(), timeline.history().revision());
    let has_changed = std::mem::replace(&mut *seen, now) != now;
    let is_outdated = |piece: &Piece| {
        seed.is_changed()
            || piece.cells.rule() != grid.rule()
            || has_changed && piece.source.is_some()
    };
    if floating.0.as_ref().is_some_and(is_outdated) {
        floating.0 = None;
    }
}

fn float_again(
    timeline: Res<Timeline>,
    seed: Res<Seed>,
    mut last: ResMut<LastPutDown>,
    mut floating: ResMut<Floating>,
    mut seen: Local<Option<u64>>,
    mut is_afloat_again: Local<bool>,
) {
    let now = timeline.history().revision();
    let was = std::mem::replace(&mut *seen, now);
    *is_afloat_again &= floating.is_some();
    if seed.is_changed() {
        last.0 = None;
    }
    let Some(put) = last.0.as_mut().filter(|_| was != now) else { return };
    if std::mem::take(&mut *is_afloat_again) {
        // A redo, or a further undo.
        floating.0 = None;
    } else if put.after.is_none() {
        put.after = now;
    } else if (was, now) == (put.after, put.before) && floating.is_none() {
        (floating.0, *is_afloat_again) = (Some(put.piece.clone()), true);
    }
}

fn follow_pointer(
    pointing: Res<Pointing>,
    viewport: Res<Viewport>,
    time: Res<Time<Real>>,
    mut floating: ResMut<Floating>,
    mut last: Local<(Option<Cell>, Duration)>,
) {
    const LINGERING: Duration = Duration::from_millis(350);
    let pointed = pointing.cell(&viewport);
    if last.0 == pointed {
        return;
    }
    let (_, since) = std::mem::replace(&mut *last, (pointed, time.elapsed()));
    // Only a piece that is there counts as a change.
    if floating.is_some()
        && let Some(piece) = &mut floating.0
    {
        piece.follow(pointed, time.elapsed() - since >= LINGERING);
    }
}
