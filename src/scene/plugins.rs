//! The parts of Bevy that cgol uses. A page would download and start any other, even a disabled one.

use std::path::Path;

use bevy::{
    a11y::AccessibilityPlugin,
    app::PluginGroupBuilder,
    asset::io::embedded::EmbeddedAssetRegistry,
    camera::CameraPlugin,
    core_pipeline::{
        FullscreenShader, blit::BlitPlugin, core_2d::Core2dPlugin, schedule::camera_driver,
        tonemapping::TonemappingPlugin, upscaling::UpscalingPlugin,
    },
    diagnostic::FrameCountPlugin,
    input::InputPlugin,
    input_focus::{InputDispatchPlugin, InputFocusPlugin},
    mesh::MeshPlugin,
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        renderer::{PendingCommandBuffers, RenderGraph, RenderGraphSystems, RenderQueue},
        settings::RenderCreation,
    },
    sprite::SpritePlugin,
    sprite_render::SpriteRenderPlugin,
    state::app::StatesPlugin,
    text::TextPlugin,
    time::TimePlugin,
    ui::UiPlugin,
    ui_render::UiRenderPlugin,
    ui_widgets::{
        ButtonPlugin, EditableTextInputPlugin, MenuPlugin, ScrollAreaPlugin, ScrollbarPlugin,
        SliderPlugin, popover::PopoverPlugin,
    },
    window::ExitCondition,
    winit::WinitPlugin,
};

/// In the order of `DefaultPlugins`. Without its pipelined rendering, a frame shows the world of
/// its own update, and not of the one before.
pub fn bevy_plugins(window: Option<Window>, render_creation: RenderCreation) -> PluginGroupBuilder {
    PluginGroupBuilder::start::<DefaultPlugins>()
        .add(TaskPoolPlugin::default())
        .add(FrameCountPlugin)
        .add(TimePlugin)
        .add(TransformPlugin)
        .add(InputPlugin)
        .add(InputFocusPlugin)
        .add(InputDispatchPlugin)
        .add(WindowPlugin {
            primary_window: window,
            exit_condition: ExitCondition::DontExit,
            close_when_requested: false,
            ..default()
        })
        .add(AccessibilityPlugin)
        .add(AssetPlugin::default())
        .add(WinitPlugin::default())
        // Leaving while a shader compiles in the background can crash the software driver.
        .add(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() })
        .add(ImagePlugin::default_nearest())
        .add(MeshPlugin)
        .add(CameraPlugin)
        .add(flat_pipeline)
        .add(SpritePlugin)
        .add(SpriteRenderPlugin)
        .add(TextPlugin)
        .add(UiPlugin)
        .add(UiRenderPlugin)
        .add(StatesPlugin)
        .add(PopoverPlugin)
        .add(ButtonPlugin)
        .add(MenuPlugin)
        .add(ScrollAreaPlugin)
        .add(ScrollbarPlugin)
        .add(SliderPlugin)
        .add(EditableTextInputPlugin)
        .add_group(DefaultPickingPlugins)
}

/// What a 2D camera needs of `CorePipelinePlugin`, whose other parts read 40 long shaders as they start.
fn flat_pipeline(app: &mut App) {
    // `FullscreenShader` looks for it here.
    let path = Path::new("bevy_core_pipeline/fullscreen_vertex_shader/fullscreen.wgsl");
    let shader = include_bytes!("../../assets/shaders/fullscreen.wgsl");
    app.world().resource::<EmbeddedAssetRegistry>().insert_asset(path.to_owned(), path, shader);
    app.add_plugins((Core2dPlugin, BlitPlugin, TonemappingPlugin, UpscalingPlugin));
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer
            .init_resource::<FullscreenShader>()
            .add_systems(RenderGraph, camera_driver.in_set(RenderGraphSystems::Render))
            .add_systems(RenderGraph, submit.in_set(RenderGraphSystems::Submit));
    }
}

fn submit(mut pending: ResMut<PendingCommandBuffers>, queue: Res<RenderQueue>) {
    queue.submit(pending.take());
}
