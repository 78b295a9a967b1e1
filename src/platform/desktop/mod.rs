//! A process on Linux, Windows or macOS.

#[cfg(feature = "window")]
pub mod alarm;
pub mod background;
pub mod cleanup;
#[cfg(feature = "window")]
pub mod clipboard;
#[cfg(feature = "window")]
pub mod dialogs;
pub mod interrupt;
mod memory;
pub mod process;
pub mod saving;
pub mod terminal;

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

pub use self::{memory::available_memory, process::silence_stderr, saving::state_folder};

/// The most text that a pattern may be, in bytes and in words.
pub const MOST_TEXT: (u64, &str) = (1 << 30, "1 GiB");

pub fn open_file(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

/// Lets other threads go before this one. Only on Linux is a priority the thread's own.
pub fn lower_thread_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}

/// Where notes go. It drops colours unless they will be seen.
pub fn notes() -> impl io::Write {
    anstream::stderr()
}
