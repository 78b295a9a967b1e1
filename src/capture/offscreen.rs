//! `cgol record`: the window's own scene, drawn off screen one picture at a time.

use bevy::{
    prelude::*,
    render::{
        RenderApp,
        render_asset::RenderAssets,
        render_resource::{
            BufferDescriptor, BufferUsages, MapMode, PollType, TexelCopyBufferInfo,
            TexelCopyBufferLayout, TextureFormat, TextureUsages,
        },
        renderer::{RenderDevice, RenderQueue},
        texture::GpuImage,
    },
};

use super::{
    Destination, Medium,
    encoder::{Encoding, Repeats, Shot},
    picture::Picture,
    script::{Request, Script},
};
use crate::{
    console::{self, Progress},
    error::{Error, Result},
    files::Seed,
    game::{GameAction, GamePlugin, Outcome, Pace, Settings, Speed},
    life::{Grid, Story},
    platform::interrupt,
    scene::{self, Canvas, Easing, Framing, Readiness, ScenePlugin},
};

/// A renderer that has not drawn after this many frames never will.
const MOST_WARM_UP_FRAMES: usize = 2000;

/// Returns the line that describes the film, unless Ctrl-C came before its first picture.
pub fn record(
    mut seed: Seed,
    request: Request,
    destination: Destination,
) -> Result<Option<String>> {
    let mut app = scene::engine(None)?;
    let script = Script::write(&seed.grid, &request)?;
    let mut cues = script.cues(destination.medium, request.fps).peekable();

    // Play starts a little early, so that the first picture has its trails and ages; and a still's
    // graph needs all of the film.
    let first_shown = cues.peek().map_or(script.first, |cue| cue.tick);
    let run_up = first_shown
        .saturating_sub(if request.theme.has_memory() { Easing::MEMORY } else { 1 })
        .max(seed.grid.tick());
    let start = run_up.min(script.first);
    let progress = Progress::new(start - seed.grid.tick(), "ticks skipped");
    seed.grid =
        Story::of_ticks(seed.grid.clone(), start - seed.grid.tick(), |made| progress.reach(made))
            .end;
    drop(progress);
    let crop = request.crop.then(|| script.live_box(seed.grid.clone())).flatten();
    if interrupt::requested() {
        console::note("interrupted before the first picture; nothing was saved");
        return Ok(None);
    }

    let mut target = Image::new_target_texture(
        request.resolution.x,
        request.resolution.y,
        TextureFormat::Rgba8UnormSrgb,
        None,
    );
    target.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    let target = app.world_mut().resource_mut::<Assets<Image>>().add(target);
    let canvas = Canvas { size: request.resolution, has_controls: false };
    app.add_plugins(GamePlugin {
        seed,
        settings: Settings { pace: Pace::Exact, ..default() },
        speed: Speed::Hertz(request.speed),
    });
    app.add_plugins(ScenePlugin {
        target: target.clone().into(),
        canvas,
        theme: request.theme.clone(),
        extras: request.extras,
    });
    app.insert_resource(crop.map(Framing::cropped).unwrap_or_default());
    app.insert_resource(script.verdict.clone().map(Outcome::foreseen).unwrap_or_default());
    let mut studio = Studio::open(app, target)?;
    for tick in run_up..first_shown {
        studio.show(tick, 1.0);
    }

    let (medium, mut last) = (destination.medium, script.first);
    let (shots, encoding) = Encoding::start(destination, request.fps, Repeats::Keep);
    let progress = Progress::new(script.last - script.first, "ticks");
    for cue in cues {
        studio.show(cue.tick, cue.easing);
        last = cue.tick;
        // If the encoder has stopped, it has an error to tell.
        let is_taken = shots.send(Shot::Picture(studio.take_picture()?, cue.second)).is_ok();
        let is_cut = progress.reach(cue.tick - script.first).is_break()
            && (cue.easing == 1.0 || medium == Medium::Still);
        if !is_taken || is_cut {
            break;
        }
    }
    let _ = shots.send(Shot::End(script.length_to(if interrupt::requested() {
        last
    } else {
        script.last
    })));
    encoding.wait().map(Some)
}

/// An app that draws only when told to.
struct Studio {
    app: App,
    target: Handle<Image>,
}

impl Studio {
    fn open(mut app: App, target: Handle<Image>) -> Result<Self> {
        app.finish();
        app.cleanup();
        for _ in 0..MOST_WARM_UP_FRAMES {
            app.update();
            if app.world().resource::<Readiness>().is_ready() {
                return Ok(Self { app, target });
            }
        }
        Err(renderer_failed())
    }

    fn show(&mut self, tick: u64, easing: f32) {
        let world = self.app.world_mut();
        if world.resource::<Grid>().tick() != tick {
            world.write_message(GameAction::Seek(tick));
        }
        world.resource_mut::<Easing>().set_if_neq(Easing(easing));
        self.app.update();
    }

    /// Waits for the frame just drawn, so that no picture can be late, lost or out of order.
    fn take_picture(&self) -> Result<Picture> {
        let world = self.app.sub_app(RenderApp).world();
        let (device, queue) = (world.resource::<RenderDevice>(), world.resource::<RenderQueue>());
        let image = world
            .resource::<RenderAssets<GpuImage>>()
            .get(&self.target)
            .filter(|_| self.app.should_exit().is_none())
            .ok_or_else(renderer_failed)?;
        let (size, extent) = (image.size_2d(), image.texture_descriptor.size);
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
            image.texture.as_image_copy(),
            TexelCopyBufferInfo { buffer: &buffer, layout },
            extent,
        );
        queue.submit([commands.finish()]);
        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.slice(..).map_async(MapMode::Read, move |result| drop(sender.send(result)));
        device
            .poll(PollType::wait_indefinitely())
            .ok()
            .and_then(|_| mapped.recv().ok()?.ok())
            .ok_or_else(renderer_failed)?;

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
