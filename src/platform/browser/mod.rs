//! A page in a browser: one thread, no files, and no way out. `web/page.js` is the other half.

pub mod alarm;
pub mod background;
pub mod clipboard;
pub mod dialogs;
pub mod page;
pub mod saving;

use std::{
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
};

pub use self::page::{has_keys, wants_less_motion};

pub type Scratch = Cursor<Vec<u8>>;

pub fn scratch() -> io::Result<Scratch> {
    Ok(Scratch::default())
}

/// The most text that a pattern may be, in bytes and in words. Reading takes several times as much.
pub const MOST_TEXT: (u64, &str) = (64 << 20, "64 MiB");

/// A tab cannot ask. It has 4 GiB of addresses, and a phone ends it well before that.
pub fn available_memory() -> Option<u64> {
    Some(1 << 30)
}

/// The only file there is is the one that was last chosen or dropped.
pub fn open_file(path: &Path) -> io::Result<impl Read + use<>> {
    let bytes = page::uploaded(&path.to_string_lossy());
    bytes.map(Cursor::new).ok_or_else(|| io::Error::other("this page has no such file"))
}

pub fn rule_folders_of_golly() -> Vec<PathBuf> {
    Vec::new()
}

/// The tab's own storage, which has no folders.
pub fn state_folder() -> Option<PathBuf> {
    Some(PathBuf::new())
}

/// Where notes go: to the browser's console, and to screen readers.
pub fn notes() -> impl io::Write {
    struct Notes;
    impl io::Write for Notes {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            page::note(&anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string());
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    Notes
}

/// There is no terminal to show progress on.
pub fn notes_width() -> usize {
    0
}

/// There is no other thread to go first.
pub fn lower_thread_priority() {}

/// There is no standard error for a driver to write to.
pub fn silence_stderr() {}

/// A page gets no signals.
pub mod interrupt {
    pub struct Hold;

    pub fn requested() -> bool {
        false
    }

    pub fn hold() -> Hold {
        Hold
    }
}
