//! Panels over the board. Each is spawned on entering its [`Panel`](super::commands::Panel) state.

mod about;
mod card;
mod files;
mod find;
mod findings;
mod form;
mod help;
mod jump;
mod library;
mod navigation;
mod wishes;
mod world;

use bevy::prelude::*;

pub use self::{card::Overlay, files::SystemDialog};

#[cfg(target_family = "wasm")]
pub use self::form::ask_for_text;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((card::plugin, navigation::plugin, form::plugin, help::plugin)).add_plugins((
        library::plugin,
        find::plugin,
        world::plugin,
        jump::plugin,
        about::plugin,
        files::plugin,
    ));
}
