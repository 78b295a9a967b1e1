//! Copies of unsaved drawings in the user's state folder, which outlive a program that is killed.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use super::{
    names::shown,
    output::{Output, Overwrite},
};
use crate::{
    error::{Error, Result},
    formats::Format,
    life::Grid,
};

const LOCK: &str = "lock";

/// `drawing-N.rle`, with a locked `drawing-N.lock` beside it. The system releases the lock however
/// the program ends, which is how a later start tells a lost drawing from another window's.
pub struct RecoveryFile {
    path: PathBuf,
    _lock: File,
}

impl RecoveryFile {
    pub fn create(folder: &Path) -> Result<Self> {
        let path = folder.join(format!("drawing-{:08x}.rle", fastrand::u32(..)));
        let lock = || -> io::Result<File> {
            fs::create_dir_all(folder)?;
            let lock = File::create_new(path.with_extension(LOCK))?;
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

    pub fn write(&self, drawing: &Grid) -> Result<()> {
        Output::create(&self.path, Overwrite::Allow)?.save(drawing, Format::Rle).map(drop)
    }

    pub fn discard(self) {
        // A copy that cannot be removed is only mentioned once more than it need be.
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(self.path.with_extension(LOCK));
    }

    /// Says where each drawing is whose window has gone. Each is told once, and stays the user's.
    pub fn notes_on_lost(folder: &Path) -> Vec<String> {
        let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let is_released = |lock: &PathBuf| {
            lock.extension().is_some_and(|extension| extension == LOCK)
                && lock.with_extension("rle").exists()
                && File::open(lock).is_ok_and(|file| file.try_lock().is_ok())
        };
        let note = |lock: PathBuf| {
            let _ = fs::remove_file(&lock);
            format!("an unsaved drawing was kept as {}", shown(&lock.with_extension("rle")))
        };
        files.filter(is_released).map(note).collect()
    }
}
