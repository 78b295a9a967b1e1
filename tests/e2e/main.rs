//! The built program, used as people use it. One binary, so that Bevy is linked once.
//!
//! Tests that need more than Rust are `#[ignore]`d; `tests/run` installs what they need and runs them.

#[cfg(all(feature = "window", unix))]
mod browser;
mod classroom;
mod courses;
#[cfg(feature = "window")]
mod directed;
mod embedding;
mod families;
mod fates;
#[cfg(feature = "window")]
mod films;
mod golly;
#[cfg(target_os = "linux")]
mod grading;
mod hashlife;
#[cfg(all(feature = "window", target_os = "linux"))]
mod hosts;
mod hunt;
#[cfg(feature = "window")]
mod journeys;
mod library;
#[cfg(unix)]
mod outputs;
#[cfg(all(feature = "window", unix))]
mod page;
mod rules;
mod run;
mod sheets;
#[cfg(target_os = "linux")]
mod signals;
#[cfg(feature = "window")]
mod sound;
mod soups;
mod support;
#[cfg(feature = "window")]
mod survival;
#[cfg(feature = "window")]
mod takes;
mod terminal;
#[cfg(feature = "window")]
mod tower;
#[cfg(feature = "window")]
mod window;
#[cfg(feature = "window")]
mod workbench;
