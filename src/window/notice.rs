//! Brief messages for the user. Any feature can trigger one, and `hud::notices` shows it.

use bevy::prelude::*;

use crate::{
    console,
    error::{Error, for_a_page},
    platform::IS_BROWSER,
};

#[derive(Event)]
pub enum Notice {
    Show(String),
    /// Takes the place of the last one of its kind, as when a key is pressed several times.
    Status(String),
    /// An error with its row of a file. Only a page has type in which its caret stands true, and there
    /// it stays until it is dismissed.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    Fault(String),
    /// For a screen reader alone, since it is on show elsewhere.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    Spoken(String),
    DismissAll,
}

impl Notice {
    /// Also prints it, for after the window has gone.
    pub fn announce(text: String) -> Self {
        let text = if IS_BROWSER { for_a_page(&text) } else { text };
        console::note(&text);
        Self::Show(text)
    }

    pub fn warn(error: &Error) -> Self {
        console::note(error);
        match error.excerpt {
            Some(_) if IS_BROWSER => Self::Fault(error.to_string()),
            _ => Self::Show(format!("{}\n{}", error.problem, error.help())),
        }
    }
}
