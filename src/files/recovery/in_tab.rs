//! In a browser, the copy is text in the tab's own storage. Another tab, or the next user of a
//! classroom's computer, never sees it.

use std::path::Path;

use crate::{
    error::{Error, Result},
    formats::Format,
    life::Grid,
    platform::page,
};

pub struct RecoveryFile;

impl RecoveryFile {
    pub fn create(_: &Path) -> Result<Self> {
        Ok(Self)
    }

    pub fn write(&self, drawing: &Grid) -> Result<()> {
        let mut text = Vec::new();
        let is_written = Format::holding(drawing).write(drawing, &mut text).is_ok();
        if is_written && page::keep(Some(&String::from_utf8_lossy(&text))) {
            return Ok(());
        }
        Err(Error::new(
            "this browser cannot keep your drawing through a reload",
            "save it with Ctrl+S",
        ))
    }

    pub fn discard(self) {
        page::keep(None);
    }

    /// None: the page opens a kept drawing by itself.
    pub fn notes_on_lost(_: &Path) -> Vec<String> {
        Vec::new()
    }
}
