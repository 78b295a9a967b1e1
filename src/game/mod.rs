//! The game, with no drawing: the four states, the fixed step, actions and history.
//!
//! Views send [`GameAction`] messages and read the resources. Only this module changes the world.

mod actions;
mod clock;
mod flow;
mod history;
mod outcome;
#[cfg(test)]
mod tests;

use bevy::{prelude::*, state::app::StatesPlugin};

pub use self::{actions::GameAction, flow::Phase};
pub(crate) use self::{
    actions::LoadSeed,
    clock::{Pace, Speed, time_to_next_step},
    flow::{Ending, Playback, Replay, Session},
    history::History,
    outcome::{Outcome, Verdict},
};
use crate::{
    Error,
    files::{Seed, WorldOptions},
};

/// Plays one world by the y/n flow, and draws nothing. It needs Bevy's `TimePlugin`, and sets the
/// timestep of `FixedUpdate` to the length of a tick.
#[derive(Clone)]
pub struct GamePlugin {
    pub(crate) seed: Seed,
    pub(crate) settings: Settings,
    pub(crate) speed: Speed,
}

#[derive(Resource, Clone, Copy)]
pub(crate) struct Settings {
    pub ticks_per_set: u64,
    /// Whether every prompt is answered with y.
    pub always_yes: bool,
    pub max_ticks: Option<u64>,
    pub pace: Pace,
}

impl Default for Settings {
    fn default() -> Self {
        Self { ticks_per_set: 50, always_yes: false, max_ticks: None, pace: Pace::Responsive }
    }
}

/// The order of a frame's `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GameSystems {
    /// Keys, clicks and lines become messages.
    Input,
    /// Messages change the game.
    Act,
    /// Views read it.
    View,
}

impl GamePlugin {
    /// Takes a SEED as the command line does: a file, a bundled seed or a generator.
    ///
    /// # Errors
    /// If there is no such seed, or it cannot be read.
    pub fn new(seed: impl AsRef<std::ffi::OsStr>) -> Result<Self, Error> {
        Ok(Self {
            seed: Seed::open(seed.as_ref(), &WorldOptions::default())?,
            settings: Settings::default(),
            speed: Speed::NORMAL,
        })
    }

    /// The ticks played after each [`GameAction::Yes`]: 50 unless set, and at least 1.
    #[must_use]
    pub fn ticks_per_set(mut self, ticks: u64) -> Self {
        self.settings.ticks_per_set = ticks.max(1);
        self
    }
}

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<StatesPlugin>() {
            app.add_plugins(StatesPlugin);
        }
        app.insert_resource(self.settings)
            .insert_resource(self.speed)
            .insert_resource(self.seed.grid.clone())
            .insert_resource(Session::new(&self.seed, &self.settings))
            .insert_resource(History::new(self.seed.grid.clone()))
            .init_resource::<Outcome>()
            .init_resource::<Replay>()
            .init_resource::<clock::FrameWork>()
            .init_state::<Phase>()
            .add_sub_state::<Playback>()
            .add_message::<GameAction>()
            .add_message::<LoadSeed>()
            .configure_sets(
                Update,
                (GameSystems::Input, GameSystems::Act, GameSystems::View).chain(),
            )
            .add_systems(FixedUpdate, clock::step.run_if(in_state(Playback::Playing)))
            .add_systems(
                Update,
                (
                    actions::apply,
                    clock::use_rest_of_frame,
                    outcome::collect,
                    apply_transitions,
                    clock::set_timestep,
                )
                    .chain()
                    .in_set(GameSystems::Act),
            );
    }
}

/// Bevy would wait for the next frame, and show this one's world with the last one's prompt.
fn apply_transitions(world: &mut World) {
    world.run_schedule(StateTransition);
}
