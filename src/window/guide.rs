//! While a storyboard asks things of its viewer, it has the stage, and the viewer answers to it.

use bevy::prelude::Resource;

use super::commands::{Command, SelectionCommand, ViewCommand};
use crate::game::GameAction;

/// It is there only during such a tour.
#[derive(Resource, Clone, Copy, PartialEq)]
pub enum Guide {
    Telling,
    /// It waits for a yes or a no.
    Asking,
    /// It waits for a drawing.
    Drawing,
}

impl Guide {
    /// Whether the command goes on to do what it always does.
    pub fn lets_through(self, command: &Command) -> bool {
        match command {
            Command::Pencil(_)
            | Command::Selection(SelectionCommand::Clear)
            | Command::Game(GameAction::Undo | GameAction::Redo) => self == Self::Drawing,
            Command::Camera(_)
            | Command::Film(_)
            | Command::View(ViewCommand::ToggleFullscreen | ViewCommand::NextTheme)
            | Command::Game(GameAction::Quit) => true,
            _ => false,
        }
    }
}
