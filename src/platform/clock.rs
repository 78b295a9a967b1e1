//! Time. The standard library's `Instant` panics in a browser, so the app uses this one.

pub use bevy::platform::time::Instant;
