//! The clipboard, as far as a page may use it.

use bevy::clipboard::Clipboard;

use super::page;
use crate::error::{Error, Result};

/// Nothing yet: the user may have to agree first, and the text then arrives as a paste.
pub fn read(_: &mut Clipboard) -> Result<Option<String>> {
    page::ask_clipboard();
    Ok(None)
}

pub fn write(_: &mut Clipboard, text: String) -> Result<()> {
    page::copy(&text).then_some(()).ok_or_else(|| {
        Error::new("this browser does not let the page copy", "save the world as a file")
    })
}
