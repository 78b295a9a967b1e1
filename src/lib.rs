//! Conway's Game of Life as a program and as a Bevy plugin.
//!
//! [`GamePlugin`] is the game without any drawing. Send it [`GameAction`] messages, and read the
//! [`Grid`] resource and the [`Phase`] state:
//!
//! ```
//! use std::time::Duration;
//!
//! use bevy::{prelude::*, time::TimeUpdateStrategy};
//! use cgol::{GameAction, GamePlugin, Grid, Phase};
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, GamePlugin::new("glider")?.ticks_per_set(8)));
//! // A clock of our own, so that the example need not wait.
//! app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
//!
//! app.world_mut().write_message(GameAction::Yes);
//! while *app.world().resource::<State<Phase>>() != Phase::AwaitContinue {
//!     app.update();
//! }
//! let grid = app.world().resource::<Grid>();
//! assert_eq!((grid.tick(), grid.population()), (8, 5));
//! # Ok::<(), cgol::Error>(())
//! ```

#![cfg_attr(
    any(not(feature = "window"), target_family = "wasm"),
    allow(
        dead_code,
        unused_imports,
        reason = "the lower modules also serve the window or the command line, which is left out"
    )
)]

mod arguments;
#[cfg(feature = "window")]
mod capture;
mod classroom;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod console;
mod error;
mod files;
mod formats;
mod game;
mod life;
mod platform;
#[cfg(feature = "window")]
mod scene;
#[cfg(not(target_family = "wasm"))]
mod terminal;
#[cfg(all(feature = "window", any(target_family = "wasm", test)))]
mod web;
#[cfg(feature = "window")]
mod window;
mod words;

#[cfg(not(target_family = "wasm"))]
pub use cli::main;
pub use error::Error;
pub use game::{GameAction, GamePlugin, GameSystems, Phase};
pub use life::Grid;
#[cfg(target_family = "wasm")]
pub use web::main;
