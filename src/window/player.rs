//! The whole player as one plugin: the game, the scene, and a plugin for each feature around them.

use bevy::{camera::RenderTarget, prelude::*, window::PrimaryWindow};

use super::{
    buttons, commands::PlayScenes, hud, input, keeping, leaving, lifetimes, panels, script, tools,
    wake::Wake,
};
use crate::{
    capture::{self, Scene},
    game::{GamePlugin, Take},
    scene::{Canvas, Extras, Purpose, ScenePlugin, Theme},
};

/// It needs Bevy's default plugins and a primary `Window`, but neither a display nor a renderer.
pub struct PlayerPlugin {
    pub game: GamePlugin,
    /// What it plays by itself first, if anything.
    pub scenes: Vec<Scene>,
    pub theme: Theme,
    /// [`Purpose::Window`] or [`Purpose::Embedded`].
    pub purpose: Purpose,
    /// Whether the window stays open after stasis.
    pub stay: bool,
    pub folders: keeping::Folders,
}

impl Plugin for PlayerPlugin {
    fn build(&self, app: &mut App) {
        let scene = ScenePlugin {
            target: RenderTarget::default(),
            canvas: Canvas { size: UVec2::ONE, scale_factor: 1.0, purpose: self.purpose },
            theme: self.theme.clone(),
            extras: Extras { counters: true, ..default() },
        };
        app.init_resource::<Wake>()
            .insert_resource(Take::new(self.game.clone()))
            .insert_resource(leaving::Leaving::new(self.stay))
            .add_plugins((self.game.clone(), scene, capture::live_plugin))
            .add_plugins((input::plugin, buttons::plugin, lifetimes::plugin, tools::plugin))
            .add_plugins((
                panels::plugin,
                hud::plugin,
                keeping::plugin(self.folders.clone()),
                leaving::plugin,
                script::plugin,
            ))
            .add_systems(First, measure_window);
        if !self.scenes.is_empty() {
            app.world_mut().trigger(PlayScenes(self.scenes.clone()));
            app.world_mut().flush();
        }
    }
}

fn measure_window(window: Single<&Window, With<PrimaryWindow>>, mut canvas: ResMut<Canvas>) {
    // A minimised window has no size.
    if window.physical_size().min_element() > 0 {
        let (size, scale_factor) = (window.physical_size(), window.scale_factor());
        let measured = Canvas { size, scale_factor, ..*canvas };
        canvas.set_if_neq(measured);
    }
}
