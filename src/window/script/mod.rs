//! A storyboard that plays in the window: a take, some scenes, or a tour that waits for its viewer.

mod narration;
mod show;
mod tasks;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        crate::capture::overlays_plugin,
        show::plugin,
        tasks::plugin,
        narration::plugin,
    ));
}
