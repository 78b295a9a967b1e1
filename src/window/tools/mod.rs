//! What commands do: the camera, the pencil, files, captures and the look of the scene.

mod camera;
mod directing;
mod documents;
mod drawing;
mod fades;
mod filming;
mod pencil;
mod view;

use bevy::prelude::*;

pub use self::{
    camera::CameraControl,
    documents::{OpeningOptions, as_rle},
    drawing::{Drawing, RecoveryFolder},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((camera::plugin, view::plugin, fades::plugin, pencil::plugin)).add_plugins((
        directing::plugin,
        documents::plugin,
        drawing::plugin,
        filming::plugin,
    ));
}
