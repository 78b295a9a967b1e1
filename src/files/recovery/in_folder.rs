//! On a desktop, the copies are files in the user's state folder.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::{
    error::{Error, Result},
    files::{
        names::shown,
        output::{Output, Overwrite},
    },
    formats::Format,
};

const LOCK: &str = "lock";
/// Those that [`Format::holding`] chooses from.
const FORMATS: [Format; 2] = [Format::Rle, Format::Mc];

/// `drawing-N.rle` or `.mc`, with a locked `drawing-N.lock` beside it. The system releases the lock
/// however the program ends, which is how a later start tells a lost drawing from another window's.
pub struct RecoveryFile {
    /// The path of the lock. The copy has the same name, with its format's ending.
    path: PathBuf,
    _lock: File,
}

impl RecoveryFile {
    pub fn create(folder: &Path) -> Result<Self> {
        let path = folder.join(format!("drawing-{:08x}.{LOCK}", fastrand::u32(..)));
        let lock = || -> io::Result<File> {
            fs::create_dir_all(folder)?;
            let lock = File::create_new(&path)?;
            lock.lock().map(|()| lock)
        };
        let lock = lock().map_err(|error| {
            Error::new(
                format!("cannot keep a copy of your drawing in {}: {error}", shown(folder)),
                "save it with Ctrl+S",
            )
        })?;
        Ok(Self { path, _lock: lock })
    }

    /// `text` starts with a world in this format.
    pub fn write(&mut self, _name: &str, text: &str, format: Format) -> Result<()> {
        let path = self.path.with_extension(format.extension());
        Output::create(&path, Overwrite::Allow)?
            .write_with(|out| out.write_all(text.as_bytes()))?;
        copies(&self.path)
            .filter(|older| *older != path)
            .for_each(|older| _ = fs::remove_file(older));
        Ok(())
    }

    /// A window is never reloaded.
    pub fn keep_for_reload(_name: &str, _text: Option<&str>) {}

    /// Where the user can find it, once it has been written.
    pub fn place(&self) -> Option<String> {
        copies(&self.path).next().map(|copy| format!("as {}", shown(&copy)))
    }

    pub fn discard(self) {
        // A copy that cannot be removed is only mentioned once more than it need be.
        copies(&self.path).chain([self.path.clone()]).for_each(|path| _ = fs::remove_file(path));
    }

    /// Says where each drawing is whose window has gone. Each is told once, and stays the user's.
    pub fn notes_on_lost(folder: &Path) -> Vec<String> {
        let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let is_released = |lock: &PathBuf| {
            lock.extension().is_some_and(|extension| extension == LOCK)
                && File::open(lock).is_ok_and(|file| file.try_lock().is_ok())
        };
        let note = |lock: PathBuf| {
            let copy = copies(&lock).next()?;
            let _ = fs::remove_file(&lock);
            Some(format!("an unsaved drawing was kept as {}", shown(&copy)))
        };
        files.filter(is_released).filter_map(note).collect()
    }
}

/// The drawings that stand beside a lock.
fn copies(lock: &Path) -> impl Iterator<Item = PathBuf> {
    FORMATS
        .into_iter()
        .map(|format| lock.with_extension(format.extension()))
        .filter(|path| path.exists())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_in_another_format_replaces_the_last() {
        let folder = tempfile::tempdir().unwrap();
        let mut copy = RecoveryFile::create(folder.path()).unwrap();
        let lock = copy.path.clone();
        for format in FORMATS {
            copy.write("seed", "cells", format).unwrap();
            assert_eq!(
                copies(&lock).collect::<Vec<_>>(),
                [lock.with_extension(format.extension())]
            );
        }
        copy.discard();
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
