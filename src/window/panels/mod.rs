//! Panels over the board. Each is spawned on entering its [`Panel`](super::commands::Panel) state.

mod card;
mod help;
mod navigation;
mod seeds;

use bevy::prelude::*;

pub use self::card::Overlay;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((card::plugin, navigation::plugin, help::plugin, seeds::plugin));
}
