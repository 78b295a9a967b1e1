//! What stands around and over the board all the time.

mod bar;
mod key_cap;
mod menus;
mod notices;
mod prompt;
mod timeline;
mod title;
mod tooltips;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((prompt::plugin, notices::plugin, key_cap::plugin, title::plugin))
        .add_plugins((bar::plugin, menus::plugin, timeline::plugin, tooltips::plugin));
}
