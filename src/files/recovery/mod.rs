//! Copies of unsaved drawings, which outlive a program that is killed or a page that is reloaded.

#[cfg(not(target_family = "wasm"))]
mod in_folder;
#[cfg(target_family = "wasm")]
mod in_tab;

#[cfg(not(target_family = "wasm"))]
pub use self::in_folder::RecoveryFile;
#[cfg(target_family = "wasm")]
pub use self::in_tab::RecoveryFile;
