//! Draws a storyboard picture by picture. Each depends on its moment alone, so a film is repeatable.

use bevy::prelude::*;

use super::{defaults::USUAL_RESOLUTION, end_card, words};
use crate::{
    capture::{
        destination::{Destination, Medium},
        director::RunSummary,
        encoder::{Encoding, Repeats, Shot},
        offscreen::Offscreen,
        storyboard::{Moment, Storyboard, Zones},
    },
    error::Result,
    files::{Seed, stopped_by},
    life::{Grid, Stop},
    platform::background,
    scene::{Easing, Extras, Framing, Purpose, Recent, Theme},
};

/// Pixels to a cell.
const FAR_PITCH: f64 = 0.2;

/// All that goes into a directed film.
pub struct FilmJob<'a> {
    pub seed: &'a Seed,
    pub board: &'a Storyboard,
    /// Needed only for an end card.
    pub story: Option<&'a RunSummary>,
    /// The command that plays the seed, if there is one.
    pub command: Option<String>,
    pub theme: Theme,
    pub fps: u32,
}

impl FilmJob<'_> {
    /// Returns the line that describes the film, unless it was stopped before its first picture.
    /// Stopped later, it finishes a shorter film. `progress` hears the pictures made, and of how many.
    pub async fn render(
        self,
        destination: Destination,
        stop: Stop<'_>,
        progress: impl Fn(u64, u64),
    ) -> Result<Option<String>> {
        let (board, medium) = (self.board, destination.medium);
        let mut offscreen = self.open().await?;
        let rate = f64::from(self.fps).min(medium.picture_rate(self.fps));
        // Pictures are spread evenly over the length, so that a loop has no seam at any rate.
        let count = ((board.length() * rate).round() as u64).max(1);
        let second_of = |picture: u64| board.length() * picture as f64 / count as f64;

        let (mut world, mut encoder, mut destination) =
            (self.seed.grid.clone(), None, Some(destination));
        let (mut end, mut ends_static) = (board.length(), None);
        for picture in if medium == Medium::Still { count - 1 } else { 0 }..count {
            // The last picture is the last key's, unless that is the first one come round.
            let is_last = picture + 1 == count && !board.is_loop;
            let second = if is_last { board.length() } else { second_of(picture) };
            if self.show(&mut offscreen, &mut world, &mut ends_static, second, stop).is_none() {
                if let Some(limit) = world.limit_reached() {
                    return Err(stopped_by(limit, self.seed.name(), &world));
                }
                end = second_of(picture);
                break;
            }
            let shot = Shot::Picture(offscreen.take_picture().await?, second_of(picture));
            let started = destination
                .take()
                .map(|file| Encoding::start(file.with_capped_rate(), self.fps, Repeats::Keep));
            encoder = encoder.or(started);
            // If the encoder has stopped, it has an error to tell.
            if let Some((shots, _)) = &encoder
                && background::send(shots, shot).await.is_err()
            {
                break;
            }
            progress(picture + 1, count);
        }
        let Some((shots, encoding)) = encoder else { return Ok(None) };
        let _ = background::send(&shots, Shot::End(end)).await;
        encoding.outcome().await.map(Some)
    }

    fn resolution(&self) -> UVec2 {
        self.board.resolution.map_or(USUAL_RESOLUTION, UVec2::from)
    }

    async fn open(&self) -> Result<Offscreen> {
        let resolution = self.resolution();
        let mut offscreen = Offscreen::new()?;
        let app = &mut offscreen.app;
        app.insert_resource(self.seed.grid.clone())
            .insert_resource(words::Now(self.board.at(0.0), 0));
        offscreen.add_scene(resolution, Purpose::Film, self.theme.clone(), Extras::default());
        let (app, zones) = (&mut offscreen.app, Zones::of(resolution));
        app.insert_resource(Recent::since(self.seed.grid.tick()));
        if !self.board.bare {
            words::add(app, self.board, resolution);
            if let Some(story) = self.story.filter(|_| self.board.end_card.is_some()) {
                let unit = resolution.min_element() as f32 / 720.0;
                end_card::add(
                    app.world_mut(),
                    self.seed,
                    story,
                    self.command.as_deref(),
                    &zones,
                    unit,
                );
            }
        }
        offscreen.warm_up().await?;
        Ok(offscreen)
    }

    /// Draws the picture of a second, unless the world cannot be brought to it.
    fn show(
        &self,
        offscreen: &mut Offscreen,
        world: &mut Grid,
        ends_static: &mut Option<bool>,
        second: f64,
        stop: Stop,
    ) -> Option<()> {
        stop.check().ok()?;
        let moment = self.board.at(second);
        let (tick, easing) = blend(self.fading_on(moment, second, world, ends_static, stop));
        let tick = self.rounded(tick, moment);
        // A picture that slows down may ask for a tick that an earlier one has begun to fade into.
        let (tick, easing) = if tick < world.tick() {
            (world.tick(), Easing { progress: 0.0, ..easing })
        } else {
            (tick, easing)
        };
        let scene = offscreen.app.world_mut();
        let mut recent = scene.resource_mut::<Recent>();
        let view = moment.camera.view(self.resolution().as_vec2());
        // From afar neither a cell's past nor its flicker can be seen, and single ticks of a vast world are costly.
        let is_far = view.pitch < FAR_PITCH;
        let easing = if is_far { Easing::default() } else { easing };
        let longest =
            Easing { exposure: Easing::LONGEST_EXPOSURE, ..easing }.ticks_needed(&self.theme);
        let first = if is_far { tick } else { tick.saturating_sub(longest).max(world.tick()) };
        for past in first..=tick {
            world.advance_until(past, stop).ok()?;
            recent.push(world);
        }
        scene.insert_resource(world.clone());
        scene.insert_resource(easing);
        scene.insert_resource(Framing::Moving(view));
        scene.insert_resource(words::Now(
            moment,
            (tick - u64::from(easing.progress < 0.5)).min(self.board.last_tick()),
        ));
        offscreen.app.update();
        Some(())
    }

    /// At a high speed, HashLife is far quicker in jumps that are multiples of a large power of two.
    fn rounded(&self, tick: u64, moment: Moment) -> u64 {
        let (first, last) = (self.seed.grid.tick(), self.board.last_tick());
        let jump = (moment.ticks_per_second / f64::from(self.fps)) as u64;
        if jump < 64 || tick >= last {
            return tick;
        }
        let shift = jump.ilog2() - 2;
        first + ((tick - first) >> shift << shift)
    }

    /// A film that has stopped on a world that no longer changes lets its trails go on fading.
    /// `ends_static` remembers whether this is such a world, which takes a tick to find out.
    fn fading_on(
        &self,
        moment: Moment,
        second: f64,
        world: &Grid,
        ends_static: &mut Option<bool>,
        stop: Stop,
    ) -> Moment {
        const TICKS_A_SECOND: f64 = 4.0;
        let last_tick = self.board.last_tick();
        let stopped =
            self.board.keys.iter().find(|key| key.tick == last_tick).map_or(second, |key| key.at);
        let is_static = || {
            let mut last = world.clone();
            last.advance_until(last_tick, stop).is_ok() && last.advance(1)
        };
        if second <= stopped
            || !self.theme.has_memory()
            || !*ends_static.get_or_insert_with(is_static)
        {
            return moment;
        }
        let ticks = (second - stopped) * TICKS_A_SECOND;
        Moment {
            tick: last_tick + ticks as u64,
            part: ticks.fract(),
            ticks_per_second: TICKS_A_SECOND,
            ..moment
        }
    }
}

/// The latest tick in the picture, and how it blends with those before it. Slow ticks stand still
/// and then change quickly. Fast ones are averaged, since a blinker at 30 Hz is a strobe.
fn blend(Moment { tick, part, ticks_per_second, .. }: Moment) -> (u64, Easing) {
    const FADE_SECONDS: f64 = 0.16;
    let speed = ticks_per_second as f32;
    let exposure =
        if speed < 14.0 { 1.0 + (speed - 7.0) / 7.0 } else { 2.0 + (speed - 14.0) / 5.0 };
    let fade = (FADE_SECONDS * ticks_per_second).clamp(1e-3, 1.0);
    let progress = ((part - (1.0 - fade)) / fade) as f32;
    let exposure = exposure.clamp(1.0, Easing::LONGEST_EXPOSURE);
    if progress > 1e-4 {
        (tick + 1, Easing { progress, exposure })
    } else {
        (tick, Easing { progress: 1.0, exposure })
    }
}
