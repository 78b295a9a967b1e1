//! The game, with no drawing: the four states, the fixed step, actions and the timeline.
//!
//! Views send [`GameAction`] messages and read the resources. Only this module changes the world.

mod actions;
mod clock;
mod flow;
mod loads;
mod speed;
mod strides;
mod take;
#[cfg(test)]
mod tests;
mod timeline;

use bevy::{
    app::RunFixedMainLoopSystems::AfterFixedMainLoop, prelude::*, state::app::StatesPlugin,
};

#[cfg(target_family = "wasm")]
pub(crate) use self::flow::Stage;
pub use self::{actions::GameAction, flow::Phase};
pub(crate) use self::{
    actions::{GameNews, WorldAction},
    clock::{Leash, SeekRefused, is_catching_up, time_to_next_frame},
    flow::{AtEnd, Ending, Flow, Settings},
    speed::{Speed, Timing},
    take::{Act, Aid, Deed, Look, Move, Performer, Rehearsal, Take},
    timeline::{Conclusion, Graph, History, Timeline, Verdict},
};
use crate::{
    error::Error,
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

/// The game's systems, for ordering yours against. All have run by `Update`, so a view needs no
/// ordering to read this frame's [`Grid`](crate::Grid).
///
/// ```
/// use bevy::prelude::*;
/// use cgol::{GameAction, GamePlugin, GameSystems};
///
/// fn always_agree(mut actions: MessageWriter<GameAction>) {
///     actions.write(GameAction::Yes);
/// }
///
/// App::new()
///     .add_plugins((MinimalPlugins, GamePlugin::new("glider")?))
///     .add_systems(PreUpdate, always_agree.before(GameSystems));
/// # Ok::<(), cgol::Error>(())
/// ```
///
/// | Schedule | What the set does there |
/// |---|---|
/// | `PreUpdate` | Applies each [`GameAction`]. One that is written later waits for the next frame |
/// | `FixedUpdate` | Makes the ticks that are due |
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameSystems;

impl GamePlugin {
    /// Takes a SEED as the command line does: a file, a bundled seed or a generator.
    ///
    /// # Errors
    /// If there is no such seed, or it cannot be read.
    pub fn new(seed: impl AsRef<std::ffi::OsStr>) -> Result<Self, Error> {
        Seed::open(seed.as_ref(), &WorldOptions::default()).map(Self::of)
    }

    pub(crate) fn of(seed: Seed) -> Self {
        Self { seed, settings: Settings::default(), speed: Speed::NORMAL }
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
        let loads::StoredGame { seed, grid, timeline, flow } =
            loads::StoredGame::new(self.seed.clone(), self.settings, self.settings.from);
        let follow = || (clock::collect_verdict, flow::publish_phase, take::follow_game).chain();
        app.insert_resource(grid)
            .insert_resource(timeline)
            .insert_resource(flow)
            .insert_resource(seed)
            .insert_resource(self.speed)
            .init_resource::<clock::Frame>()
            .init_resource::<strides::Strides>()
            .init_resource::<loads::Loads>()
            .init_state::<Phase>()
            .add_message::<GameAction>()
            .add_message::<WorldAction>()
            .add_message::<GameNews>()
            .add_message::<SeekRefused>()
            .add_systems(
                PreUpdate,
                (actions::apply, clock::hurry, follow()).chain().in_set(GameSystems),
            )
            .add_systems(FixedUpdate, (clock::step, follow()).chain().in_set(GameSystems))
            .add_systems(RunFixedMainLoop, clock::set_timestep.in_set(AfterFixedMainLoop));
    }
}
