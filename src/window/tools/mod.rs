//! What commands do: the camera, the pencil, the selection, files, captures and the look of the scene.

mod camera;
mod directing;
mod documents;
mod facts;
mod fades;
mod filming;
mod floating;
mod pencil;
mod selection;
mod taking;
mod tower;
mod view;

use bevy::prelude::*;

#[cfg(target_family = "wasm")]
pub use self::directing::WayToPlay;
pub use self::{
    camera::CameraControl,
    documents::{Documents, Refused},
    pencil::{Lead, Mirror, MirrorKind},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((camera::plugin, view::plugin, facts::plugin, fades::plugin, tower::plugin))
        .add_plugins((pencil::plugin, selection::plugin, floating::plugin))
        .add_plugins((directing::plugin, documents::plugin, filming::plugin, taking::plugin));
}
