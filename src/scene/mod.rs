//! What is seen and filmed: the board, its cells and the captions, on any render target.
//!
//! Everything is measured in physical pixels from the top left, so that cells stay crisp.

mod board;
mod captions;
mod graph;
mod labels;
mod layout;
mod shades;
mod sprites;
mod startup;
mod theme;
mod viewport;
mod widgets;

use bevy::{
    asset::RenderAssetUsages,
    camera::{RenderTarget, ScalingMode},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

pub(crate) use self::{
    layout::Layout,
    shades::Easing,
    startup::{Readiness, engine},
    theme::Theme,
    viewport::{Framing, Viewport},
    widgets::{Align, Widget, Widgets},
};
use crate::game::GameSystems;

/// The scene, drawn to `target`.
pub(crate) struct ScenePlugin {
    pub target: RenderTarget,
    pub canvas: Canvas,
    pub theme: Theme,
    pub extras: Extras,
}

/// The surface drawn on.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct Canvas {
    pub size: UVec2,
    /// Whether to leave room for a prompt and a bar.
    pub has_controls: bool,
}

/// The parts of the scene that can be turned on and off.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Extras {
    pub labels: bool,
    pub graph: bool,
    /// The tick and the population.
    pub counters: bool,
}

/// The order of [`GameSystems::View`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SceneSystems {
    Arrange,
    Draw,
    /// Widgets that the window lays over the scene.
    Overlay,
    Present,
}

impl Plugin for ScenePlugin {
    fn build(&self, app: &mut App) {
        use SceneSystems::*;
        app.insert_resource(self.canvas)
            .insert_resource(self.theme.clone())
            .insert_resource(self.extras)
            .add_plugins((startup::plugin, widgets::plugin))
            .init_resource::<Framing>()
            .init_resource::<Layout>()
            .init_resource::<Viewport>()
            .init_resource::<shades::Shades>()
            .init_resource::<Easing>()
            .configure_sets(
                Update,
                (Arrange, Draw, Overlay, Present).chain().in_set(GameSystems::View),
            )
            .add_systems(
                Update,
                (fit_camera, layout::arrange, shades::read_world).chain().in_set(Arrange),
            )
            .add_systems(
                Update,
                (board::paint, sprites::place, captions::write, graph::draw, labels::write)
                    .chain()
                    .in_set(Draw),
            );
        app.world_mut().spawn((
            Name::new("Camera"),
            Camera2d,
            Msaa::Off,
            IsDefaultUiCamera,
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

/// Where a sprite goes to be centred on a rectangle of pixels.
fn placed(rect: Rect, depth: f32) -> Transform {
    Transform::from_xyz(rect.center().x, -rect.center().y, depth)
}

/// An image of sRGB pixels with alpha, row by row.
pub(crate) fn image_of(size: UVec2, pixels: Vec<[u8; 4]>) -> Image {
    let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    Image::new(
        extent,
        TextureDimension::D2,
        pixels.into_flattened(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

/// Puts `image` behind a handle that is kept from frame to frame.
fn replace_image(
    images: &mut Assets<Image>,
    handle: &mut Option<Handle<Image>>,
    image: Image,
) -> Handle<Image> {
    let handle = handle.get_or_insert_with(|| images.reserve_handle());
    // This fails only for a handle that has been dropped.
    let _ = images.insert(&*handle, image);
    handle.clone()
}
