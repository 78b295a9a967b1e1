//! Brief messages for the user. Any feature can trigger one, and `hud::notices` shows it.

use bevy::prelude::*;

use crate::{console, error::Error};

#[derive(Event)]
pub enum Notice {
    Show(String),
    /// Takes the place of the last one of its kind, as when a key is pressed several times.
    Status(String),
    DismissAll,
}

impl Notice {
    /// Also prints it, for after the window has gone.
    pub fn announce(text: String) -> Self {
        console::note(&text);
        Self::Show(text)
    }

    pub fn warn(error: &Error) -> Self {
        console::note(error);
        Self::Show(format!("{}\n{}", error.problem, error.help()))
    }
}
