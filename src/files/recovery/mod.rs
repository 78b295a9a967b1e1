//! Copies of unsaved work, which outlive a program that is killed or a page that is reloaded.

#[cfg(not(target_family = "wasm"))]
mod in_folder;
#[cfg(target_family = "wasm")]
mod in_tab;
mod log;

#[cfg(not(target_family = "wasm"))]
pub use self::in_folder::RecoveryFile;
#[cfg(target_family = "wasm")]
pub use self::in_tab::RecoveryFile;
pub use self::log::{KeptLog, kept_text};
