//! On a desktop, the copies are files in the user's state folder.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use crate::{
    error::{Error, Result},
    files::{
        names::shown,
        output::{Output, Overwrite},
    },
    formats::Format,
    life::Grid,
};

const LOCK: &str = "lock";
/// Those that [`Format::holding`] chooses from.
const FORMATS: [Format; 2] = [Format::Rle, Format::Mc];

/// `drawing-N.rle` or `.mc`, with a locked `drawing-N.lock` beside it. The system releases the lock
/// however the program ends, which is how a later start tells a lost drawing from another window's.
pub struct RecoveryFile {
    /// The lock's.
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

    pub fn write(&self, drawing: &Grid) -> Result<()> {
        let format = Format::holding(drawing);
        let path = self.path.with_extension(format.extension());
        Output::create(&path, Overwrite::Allow)?.save(drawing, format)?;
        copies(&self.path)
            .filter(|older| *older != path)
            .for_each(|older| _ = fs::remove_file(older));
        Ok(())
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
    use crate::files::{placement::WorldOptions, seed::Seed};

    #[test]
    fn a_copy_takes_the_format_that_holds_the_drawing() {
        let levels: String =
            (4..=23).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
        let [small, vast] =
            ["2o$2o!".to_owned(), format!("[M2]\n$$..**$..**$\n{levels}")].map(|text| {
                Seed::from_bytes("test", text.into(), &WorldOptions::default()).unwrap().grid
            });
        let folder = tempfile::tempdir().unwrap();
        let copy = RecoveryFile::create(folder.path()).unwrap();
        let lock = copy.path.clone();
        for (drawing, extension) in [(&small, "rle"), (&vast, "mc")] {
            copy.write(drawing).unwrap();
            assert_eq!(copies(&lock).collect::<Vec<_>>(), [lock.with_extension(extension)]);
        }
        let kept = Seed::from_file(&lock.with_extension("mc"), &WorldOptions::default()).unwrap();
        assert!(kept.grid.same_cells(&vast));
        copy.discard();
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
