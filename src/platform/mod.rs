//! All that differs between a desktop and a browser, or between one desktop and another.

pub mod cleanup;
#[cfg(feature = "window")]
pub mod clipboard;
pub mod clock;
#[cfg(feature = "window")]
pub mod dialogs;
pub mod interrupt;
mod memory;
pub mod process;
pub mod saving;
pub mod terminal;

pub use self::{memory::available_memory, process::silence_stderr, saving::state_folder};
