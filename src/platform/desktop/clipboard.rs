//! The system's clipboard, with errors that say whose fault they are.

use bevy::clipboard::{Clipboard, ClipboardError};

use crate::error::{Error, Result};

/// Always at once, unlike in a browser.
pub fn read(clipboard: &mut Clipboard) -> Result<Option<String>> {
    let text = clipboard.fetch_text().poll_result();
    text.unwrap_or(Err(ClipboardError::ClipboardOccupied)).map(Some).map_err(paste_failure)
}

pub fn write(clipboard: &mut Clipboard, text: String) -> Result<()> {
    clipboard.set_text(text).map_err(|error| {
        Error::new(format!("cannot copy: {error}"), "Ctrl+S saves the world as a file")
    })
}

fn paste_failure(error: ClipboardError) -> Error {
    let instead = "save the pattern as a file, and give that as the seed";
    match error {
        ClipboardError::ContentNotAvailable | ClipboardError::ConversionFailure => {
            Error::new("the clipboard holds no text", "copy a pattern first")
        }
        ClipboardError::ClipboardNotSupported => {
            Error::new("this desktop offers cgol no clipboard", instead)
        }
        _ => Error::new(format!("cannot read the clipboard: {error}"), instead),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_clipboard_is_not_the_users_fault() {
        let error = paste_failure(ClipboardError::ClipboardNotSupported).to_string();
        assert!(error.contains("no clipboard") && !error.contains("copy a pattern"), "{error}");
    }
}
