//! In a browser, the copies are entries of a list in the site's storage.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::Path,
};

use crate::{
    error::{Error, Result},
    formats::Format,
    platform::{by_keys, page},
};

/// An entry is named by its text. So reopening one makes no second, and two tabs that go on from the
/// same one never write over each other.
pub struct RecoveryFile(Option<String>);

impl RecoveryFile {
    pub fn create(_: &Path) -> Result<Self> {
        Ok(Self(None))
    }

    pub fn write(&mut self, name: &str, text: &str, _: Format) -> Result<()> {
        let key = format!("{:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(text));
        if !page::keep_in_list(&key, name, text, self.0.as_deref()) {
            return Err(Error::new("this browser cannot keep your drawing", "save it as a file"));
        }
        self.0 = Some(key);
        Ok(())
    }

    pub fn keep_for_reload(name: &str, text: Option<&str>) {
        page::keep_for_reload(name, text);
    }

    pub fn place(&self) -> Option<String> {
        self.0.as_ref().map(|_| "among the drawings that this browser keeps".to_owned())
    }

    pub fn discard(self) {
        self.0.iter().for_each(|key| page::forget(key));
    }

    /// It is told once that the list has work from a tab that was closed.
    pub fn notes_on_lost(_: &Path) -> Vec<String> {
        let note = by_keys(
            "A drawing from earlier is kept here: Shift+O opens the list",
            "A drawing from earlier is kept here: the menu has the list",
        );
        page::has_news_in_list().then(|| note.to_owned()).into_iter().collect()
    }
}
