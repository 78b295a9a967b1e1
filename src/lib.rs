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
    not(feature = "window"),
    allow(
        dead_code,
        unused_imports,
        reason = "the lower modules also serve the window, which is left out"
    )
)]

#[cfg(feature = "window")]
mod capture;
mod classroom;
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
mod terminal;
#[cfg(feature = "window")]
mod window;
mod words;

pub use cli::main;
pub use error::Error;
pub use game::{GameAction, GamePlugin, GameSystems, Phase};
pub use life::Grid;
