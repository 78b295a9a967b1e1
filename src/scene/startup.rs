//! Starting Bevy's renderer, and knowing when it has begun to draw.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use bevy::{
    material::descriptor::PipelineDescriptor,
    prelude::*,
    render::{
        Render, RenderApp, RenderStartup, RenderSystems,
        render_resource::{CachedPipeline, CachedPipelineState, PipelineCache},
        renderer::{RenderAdapter, RenderAdapterInfo, RenderDevice, RenderInstance, RenderQueue},
        settings::{RenderCreation, RenderResources},
    },
    winit::{EventLoopProxyWrapper, WinitPlugin},
};

use super::plugins::bevy_plugins;
use crate::{
    error::{Error, Result},
    platform,
};

/// A page has one graphics context, the window's, which a film must borrow.
static CONTEXT_OF_PAGE: OnceLock<RenderResources> = OnceLock::new();

pub(super) fn plugin(app: &mut App) {
    let readiness = Readiness::default();
    app.insert_resource(readiness.clone());
    match app.get_sub_app_mut(RenderApp) {
        Some(renderer) => {
            renderer
                .insert_resource(readiness)
                .add_systems(RenderStartup, lend_context.run_if(|| platform::IS_BROWSER))
                .add_systems(Render, count_complete_frames.in_set(RenderSystems::Cleanup));
        }
        None => readiness.0.store(Readiness::COMPLETE_FRAMES, Relaxed),
    }
}

fn lend_context(
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    info: Res<RenderAdapterInfo>,
    adapter: Res<RenderAdapter>,
    instance: Res<RenderInstance>,
) {
    CONTEXT_OF_PAGE.get_or_init(|| {
        RenderResources(
            device.clone(),
            queue.clone(),
            info.clone(),
            adapter.clone(),
            instance.clone(),
        )
    });
}

/// An app with a renderer, and a window if one is given.
pub fn engine(window: Option<Window>) -> Result<App> {
    let has_window = window.is_some();
    let context = CONTEXT_OF_PAGE.get().cloned().map_or_else(default, RenderCreation::Manual);
    let plugins = bevy_plugins(window, context);
    let mut app = App::new();
    // Drivers write their own remarks as they start. Those are for `--verbose`.
    let is_verbose = bevy::log::tracing::enabled!(bevy::log::Level::ERROR);
    // On another thread, silence would also swallow what the window has to say meanwhile.
    let is_main = std::thread::current().name() == Some("main");
    let _silence = (is_main && !is_verbose).then(platform::silence_stderr);
    // Bevy has no way to report a missing display, library or driver but to panic.
    let started = panic::catch_unwind(AssertUnwindSafe(|| {
        app.add_plugins(if has_window { plugins } else { plugins.disable::<WinitPlugin>() });
    }));
    // A plugin counts as added even if it failed, so look for what it makes.
    let has_display = app.world().contains_resource::<EventLoopProxyWrapper>();
    match started {
        Ok(()) => Ok(app),
        Err(_) if !has_window || has_display => Err(Error::new(
            "no graphics driver was found",
            if cfg!(target_os = "linux") {
                "install one with Vulkan; on Debian or Ubuntu, mesa-vulkan-drivers and libvulkan1 work without a GPU"
            } else {
                "install the newest one for this computer's graphics, or play with --terminal"
            },
        )),
        Err(_) => Err(Error::new(
            "no display could be opened",
            "run cgol on a desktop; X11 also needs libxkbcommon-x11-0, libx11-xcb1, libxcursor1 and libxi6",
        )),
    }
}

/// Shaders load over the first few frames, which come out blank or in part.
#[derive(Resource, Clone, Default)]
pub struct Readiness(Arc<AtomicU32>);

impl Readiness {
    const COMPLETE_FRAMES: u32 = 2;

    /// Whether a whole picture has been drawn. Being ready takes one more.
    #[cfg(target_family = "wasm")]
    pub fn has_drawn(&self) -> bool {
        self.0.load(Relaxed) > 0
    }

    pub fn is_ready(&self) -> bool {
        self.0.load(Relaxed) >= Self::COMPLETE_FRAMES
    }
}

fn count_complete_frames(readiness: Res<Readiness>, pipelines: Res<PipelineCache>) {
    if !readiness.is_ready() {
        // Without compute shaders, as in a browser, one of Bevy's own waits for ever.
        let is_for_drawing = |pipeline: &&CachedPipeline| {
            matches!(pipeline.descriptor, PipelineDescriptor::RenderPipelineDescriptor(_))
        };
        let mut needed = pipelines.pipelines().filter(is_for_drawing).peekable();
        let is_complete = needed.peek().is_some()
            && needed.all(|pipeline| matches!(pipeline.state, CachedPipelineState::Ok(_)));
        readiness.0.store(if is_complete { readiness.0.load(Relaxed) + 1 } else { 0 }, Relaxed);
    }
}
