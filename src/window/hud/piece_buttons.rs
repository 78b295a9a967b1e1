//! While a piece floats, its controls take the prompt's place.

use bevy::prelude::*;

use super::{prompt::filling_the_row, tooltips::HasTooltip};
use crate::{
    life::{Cell, Orientation},
    scene::{Row, SceneSystems, set_shown},
    window::{
        buttons::{Gives, Style, button},
        commands::{Command, PieceCommand},
        piece::Floating,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(SceneSystems::Draw));
    let control = |style, label: &str, command| {
        (button(style, label), Gives(Command::Piece(command)), HasTooltip)
    };
    let quiet = |label, command| control(Style::Entry, label, command);
    let nudge = |label, row, col| quiet(label, PieceCommand::Nudge(Cell::new(row, col)));
    let row = Row::Prompt.entity(app.world_mut());
    app.world_mut().spawn((
        PieceButtons,
        Node {
            column_gap: px(2),
            flex_wrap: FlexWrap::Wrap,
            align_content: AlignContent::Center,
            ..filling_the_row()
        },
        ChildOf(row),
        children![
            nudge("←", 0, -1),
            nudge("↑", -1, 0),
            nudge("↓", 1, 0),
            nudge("→", 0, 1),
            quiet("Turn", PieceCommand::Orient(Orientation::QuarterTurn)),
            quiet("Flip ↔", PieceCommand::Orient(Orientation::LeftRight)),
            quiet("Flip ↕", PieceCommand::Orient(Orientation::TopBottom)),
            quiet("+1 tick", PieceCommand::Advance),
            control(Style::Primary, "Put down", PieceCommand::PutDown),
            quiet("Cancel", PieceCommand::Cancel),
        ],
    ));
}

#[derive(Component)]
struct PieceButtons;

fn show(floating: Res<Floating>, mut buttons: Single<&mut Node, With<PieceButtons>>) {
    set_shown(&mut buttons, floating.is_some());
}
