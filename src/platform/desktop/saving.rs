//! Files that get their names once they are whole, on any file system.

pub use std::fs::File;
use std::{
    fs::{self, Metadata},
    io,
    path::{Path, PathBuf},
};

use super::cleanup::Cleanup;

/// Where cgol keeps what must outlive it. The folder may not exist yet.
pub fn state_folder() -> Option<PathBuf> {
    Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("cgol"))
}

/// Who may read a draft.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Usual,
    OwnerOnly,
}

/// A file that is being written.
pub struct Draft {
    file: File,
    path: PathBuf,
    removal: Option<Cleanup>,
}

impl Draft {
    /// A `.cgol-*` file, which is removed however the program ends unless it has been renamed.
    pub fn hidden(folder: &Path, access: Access) -> io::Result<Self> {
        let path = folder.join(format!(".cgol-{:016x}", fastrand::u64(..)));
        let (draft, removal) = Cleanup::after(|| {
            Ok((Self::lasting(&path, access)?, move || drop(fs::remove_file(path))))
        })?;
        Ok(Self { removal: Some(removal), ..draft })
    }

    /// A new file that stays if it is never finished.
    pub fn lasting(path: &Path, access: Access) -> io::Result<Self> {
        let mut options = File::options();
        options.read(true).write(true).create_new(true);
        if access == Access::OwnerOnly {
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        Ok(Self { file: options.open(path)?, path: path.to_owned(), removal: None })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn bytes(&self) -> u64 {
        self.file.metadata().map_or(0, |file| file.len())
    }

    /// Takes on another file's owner and mode, as far as the user and the file system can.
    pub fn copy_access(&self, other: &Metadata) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&self.file, None, Some(other.gid()));
            let _ = fchown(&self.file, Some(other.uid()), None);
        }
        let _ = self.file.set_permissions(other.permissions());
    }

    /// Puts the content on the disk and closes the file, which shared folders need before a rename.
    pub fn close(self) -> io::Result<Closed> {
        match self.file.sync_all() {
            Err(error) if !is_unsupported(&error) => Err(error),
            _ => Ok(Closed { path: self.path, _removal: self.removal }),
        }
    }
}

/// A whole file, under its draft's name.
pub struct Closed {
    path: PathBuf,
    _removal: Option<Cleanup>,
}

impl Closed {
    pub fn rename_over(&self, target: &Path) -> io::Result<()> {
        fs::rename(&self.path, target)
    }

    /// Fails with `AlreadyExists` if the name is taken.
    pub fn rename_to_new(&self, target: &Path) -> io::Result<()> {
        // A link tests and takes the name in one step. Without links, that takes two.
        if fs::hard_link(&self.path, target).is_ok() {
            let _ = fs::remove_file(&self.path);
            Ok(())
        } else if target.symlink_metadata().is_ok() {
            Err(io::ErrorKind::AlreadyExists.into())
        } else {
            self.rename_over(target)
        }
    }
}

#[cfg(unix)]
fn is_unsupported(error: &io::Error) -> bool {
    use rustix::io::Errno;
    [Errno::INVAL, Errno::NOSYS, Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::PERM]
        .iter()
        .any(|errno| error.raw_os_error() == Some(errno.raw_os_error()))
}

#[cfg(not(unix))]
fn is_unsupported(error: &io::Error) -> bool {
    const ERROR_INVALID_FUNCTION: i32 = 1;
    const ERROR_NOT_SUPPORTED: i32 = 50;
    matches!(error.raw_os_error(), Some(ERROR_INVALID_FUNCTION | ERROR_NOT_SUPPORTED))
}
