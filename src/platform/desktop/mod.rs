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
pub mod pty;
pub mod saving;
pub mod terminal;

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

pub use self::{memory::available_memory, process::silence_stderr, saving::state_folder};

/// The most text that a pattern may be, in bytes and in words.
pub const MOST_TEXT: (u64, &str) = (1 << 30, "1 GiB");

pub fn open_file(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

/// Where an installed Golly keeps its user's rule tables, and then its own.
pub fn rule_folders_of_golly() -> Vec<PathBuf> {
    let own =
        [(dirs::home_dir(), ".golly"), (dirs::data_dir(), "golly"), (dirs::data_dir(), "Golly")];
    let own = own.into_iter().filter_map(|(folder, name)| Some(folder?.join(name)));
    let shared = ["/usr/local/share/golly", "/usr/share/golly"].map(PathBuf::from);
    own.chain(shared).map(|folder| folder.join("Rules")).collect()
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

/// The columns of the terminal that notes go to, or 0 if a line there cannot be rewritten.
pub fn notes_width() -> usize {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    #[cfg(windows)]
    let is_dumb = is_dumb || !crossterm::ansi_support::supports_ansi();
    if is_dumb || !io::IsTerminal::is_terminal(&io::stderr()) {
        return 0;
    }
    crossterm::terminal::size().ok().filter(|size| size.0 > 0).map_or(80, |size| size.0.into())
}

pub fn has_keys() -> bool {
    true
}

/// No desktop says so in a way that the others share.
pub fn wants_less_motion() -> bool {
    false
}

/// Room for what is too large to hold in memory.
#[cfg(feature = "window")]
pub fn scratch() -> std::io::Result<Scratch> {
    tempfile::tempfile()
}

#[cfg(feature = "window")]
pub type Scratch = std::fs::File;
