//! An app with no window, which draws the scene only when told to.

use std::sync::mpsc::{self, TryRecvError};

use bevy::{
    app::PluginsState,
    prelude::*,
    render::{
        RenderApp,
        render_resource::{
            BufferDescriptor, BufferUsages, MapMode, PollType, TexelCopyBufferInfo,
            TexelCopyBufferLayout, TextureFormat,
        },
        renderer::{RenderDevice, RenderQueue},
        view::ViewTarget,
    },
};

use super::picture::Picture;
use crate::{
    error::{Error, Result},
    platform::{IS_BROWSER, background::give_way},
    scene::{self, Canvas, Extras, Purpose, Readiness, ScenePlugin, Theme},
};

/// A renderer that has not drawn after this many frames never will.
const MOST_WARM_UP_FRAMES: usize = 2000;

pub struct Offscreen {
    pub app: App,
}

impl Offscreen {
    /// Fails at once if there is no graphics driver.
    pub fn new() -> Result<Self> {
        Ok(Self { app: scene::engine(None)? })
    }

    pub fn add_scene(&mut self, size: UVec2, purpose: Purpose, theme: Theme, extras: Extras) {
        let target = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        let target = self.app.world_mut().resource_mut::<Assets<Image>>().add(target);
        let canvas = Canvas { size, scale_factor: 1.0, purpose };
        self.app.add_plugins(ScenePlugin { target: target.into(), canvas, theme, extras });
    }

    /// Draws until the shaders have loaded. No plugin can be added after this.
    pub async fn warm_up(&mut self) -> Result<()> {
        if self.app.plugins_state() != PluginsState::Cleaned {
            self.app.finish();
            self.app.cleanup();
        }
        // New words take a frame to find their letters.
        self.app.update();
        for _ in 0..MOST_WARM_UP_FRAMES {
            self.app.update();
            if self.app.world().resource::<Readiness>().is_ready() {
                return Ok(());
            }
            give_way().await;
        }
        Err(renderer_failed())
    }

    /// Waits for the frame just drawn, so that no picture can be late, lost or out of order.
    pub async fn take_picture(&self) -> Result<Picture> {
        let world = self.app.sub_app(RenderApp).world();
        let (device, queue) = (world.resource::<RenderDevice>(), world.resource::<RenderQueue>());
        let view = world.try_query::<&ViewTarget>().and_then(|mut views| views.iter(world).next());
        let view = view.filter(|_| self.app.should_exit().is_none()).ok_or_else(renderer_failed)?;
        let (texture, extent) = (view.main_texture(), view.main_texture().size());
        let size = UVec2::new(extent.width, extent.height);
        let row_bytes = RenderDevice::align_copy_bytes_per_row(4 * size.x as usize);
        let usage = BufferUsages::COPY_DST | BufferUsages::MAP_READ;
        let buffer = device.create_buffer(&BufferDescriptor {
            label: None,
            size: row_bytes as u64 * u64::from(size.y),
            usage,
            mapped_at_creation: false,
        });

        let mut commands = device.create_command_encoder(&default());
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(row_bytes as u32), ..default() };
        commands.copy_texture_to_buffer(
            texture.as_image_copy(),
            TexelCopyBufferInfo { buffer: &buffer, layout },
            extent,
        );
        queue.submit([commands.finish()]);
        let (sender, mapped) = mpsc::channel();
        buffer.slice(..).map_async(MapMode::Read, move |result| drop(sender.send(result)));
        // A browser answers only between its own tasks.
        let poll = if IS_BROWSER { PollType::Poll } else { PollType::wait_indefinitely() };
        let mapping = loop {
            device.poll(poll.clone()).map_err(|_| renderer_failed())?;
            match mapped.try_recv() {
                Err(TryRecvError::Empty) => give_way().await,
                answer => break answer,
            }
        };
        mapping.ok().and_then(Result::ok).ok_or_else(renderer_failed)?;

        let mut pixels = Vec::with_capacity(size.element_product() as usize);
        for row in buffer.slice(..).get_mapped_range().chunks_exact(row_bytes) {
            pixels.extend_from_slice(&row.as_chunks().0[..size.x as usize]);
        }
        Ok(Picture { size, pixels })
    }
}

fn renderer_failed() -> Error {
    Error::new(
        "the graphics driver could not draw the film",
        "try a smaller --resolution; --verbose shows what the driver said",
    )
}
