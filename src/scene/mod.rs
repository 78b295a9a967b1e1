//! What is seen and filmed: the board, its cells and the captions, on any render target.
//!
//! The board is measured in physical pixels from the top left, so that cells stay crisp. Text and
//! boxes are `bevy_ui` entities, whose `px` is a pixel at 1280x720.

mod board;
mod captions;
mod easing;
mod explain;
mod facts;
mod fitting;
mod following;
mod glow;
mod graph;
mod images;
mod joins;
mod labels;
mod layout;
mod overlays;
mod palette;
mod plugins;
mod recent;
mod shades;
mod sprites;
mod staging;
mod startup;
mod style;
mod theme;
mod tower;
mod viewport;

use bevy::{
    camera::{CameraOutputMode, RenderTarget, ScalingMode, visibility::RenderLayers},
    prelude::*,
};

#[cfg(test)]
pub(crate) use self::plugins::bevy_plugins;
pub(crate) use self::{
    captions::NameCaption,
    easing::Easing,
    explain::{Explained, LEAST_PITCH as LEAST_PITCH_TO_EXPLAIN, legend},
    facts::RunFacts,
    fitting::{FirstThatFits, SpareWidth},
    following::{followed, holding},
    images::{framed_thumbnail, image_of, replace_image, sketch, thumbnail},
    labels::pointer_line,
    layout::{Canvas, Extras, Layout, Purpose, Row, SceneSystems, arranged},
    overlays::{Overlays, silhouette},
    palette::colour_of_state,
    recent::Recent,
    shades::Marked,
    sprites::placed,
    staging::Staging,
    startup::{Readiness, engine},
    style::{
        Fill, HAIRLINE, Ink, Opacity, Stroke, Tone, bold, key_cap, paragraph, set_shown, set_text,
        text, width_in_ems,
    },
    theme::Theme,
    tower::{Angles, Lens, Raised, Rig, Stack, Tower, in_both_views},
    viewport::{Framing, View, Viewport, corners, upright},
};

/// The scene, drawn to `target`.
pub(crate) struct ScenePlugin {
    pub target: RenderTarget,
    pub canvas: Canvas,
    pub theme: Theme,
    pub extras: Extras,
}

impl Plugin for ScenePlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.canvas)
            .insert_resource(self.theme.clone())
            .insert_resource(self.extras)
            .init_resource::<RunFacts>()
            .add_plugins((startup::plugin, style::plugin, fitting::plugin, layout::plugin))
            .add_plugins((
                shades::plugin,
                board::plugin,
                sprites::plugin,
                joins::plugin,
                labels::plugin,
                explain::plugin,
                tower::plugin,
            ))
            .add_systems(Update, (fit_camera, choose_output).in_set(SceneSystems::Draw));
        match self.canvas.purpose {
            Purpose::Window | Purpose::Embedded | Purpose::Record => {
                app.add_plugins((captions::plugin, graph::plugin));
            }
            // It has words of its own.
            Purpose::Film(_) => {}
        }
        app.world_mut().spawn((
            Name::new("Camera"),
            Camera2d,
            Msaa::Off,
            RenderLayers::default(),
            IsDefaultUiCamera,
            UiPickingCamera,
            self.target.clone(),
        ));
    }
}

fn fit_camera(
    canvas: Res<Canvas>,
    theme: Res<Theme>,
    mut projection: Single<&mut Projection>,
    mut clear: ResMut<ClearColor>,
) {
    if canvas.is_changed() {
        let scaling_mode =
            ScalingMode::Fixed { width: canvas.size.x as f32, height: canvas.size.y as f32 };
        **projection = Projection::Orthographic(OrthographicProjection {
            scaling_mode,
            viewport_origin: Vec2::Y,
            ..OrthographicProjection::default_2d()
        });
    }
    if theme.is_changed() {
        clear.0 = theme.ground.into();
    }
}

/// On a software driver, each pass over all the pixels costs as much as a fifth of a picture.
fn choose_output(canvas: Res<Canvas>, raised: Res<Raised>, mut camera: Single<&mut Camera>) {
    if !canvas.is_changed() && !raised.is_changed() {
        return;
    }
    // A directed film's board covers all, and films are read from the camera's own texture. Bevy lets
    // a camera skip the copy to its target only if it clears nothing.
    (camera.clear_color, camera.output_mode) = match (canvas.purpose, &raised.0) {
        (Purpose::Film(_), None) => (ClearColorConfig::None, CameraOutputMode::Skip),
        _ => (
            default(),
            CameraOutputMode::Write { blend_state: None, clear_color: ClearColorConfig::None },
        ),
    };
}
