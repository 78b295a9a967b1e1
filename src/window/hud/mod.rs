//! What stands around and over the board all the time.

mod aim;
mod bar;
mod key_cap;
mod menus;
mod notices;
mod piece_buttons;
mod pointed_cell;
mod prompt;
mod timeline;
mod title;
mod tooltips;
#[cfg(any(target_family = "wasm", test))]
pub mod welcome;
mod workbench;

use bevy::prelude::*;

pub use self::prompt::filling_the_row;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((prompt::plugin, notices::plugin, key_cap::plugin, title::plugin))
        .add_plugins((bar::plugin, menus::plugin, timeline::plugin, tooltips::plugin))
        .add_plugins((workbench::plugin, aim::plugin, piece_buttons::plugin, pointed_cell::plugin));
}
