//! All that differs between a desktop and a browser, or between one desktop and another.
//!
//! `desktop` and `browser` offer the player the same names. Each adds what only its front door needs.

#[cfg(target_family = "wasm")]
mod browser;
pub mod clock;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod job;

#[cfg(target_family = "wasm")]
pub use self::browser::*;
#[cfg(not(target_family = "wasm"))]
pub use self::desktop::*;
pub use self::job::Job;

/// For the few words and choices that differ too.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// The first wording names a key, which a phone does not have.
pub fn by_keys<T>(with: T, without: T) -> T {
    if has_keys() { with } else { without }
}
