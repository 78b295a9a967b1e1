//! What a storyboard lays over the cells, in a film or in the window.

use bevy::prelude::App;

use super::{hand, pointers, words};

pub fn plugin(app: &mut App) {
    app.add_plugins((words::plugin, pointers::plugin, hand::plugin));
}
