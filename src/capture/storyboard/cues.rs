//! From a storyboard to the pictures of a film. Each depends on its moment alone, so a film is repeatable.

use bevy::math::Vec2;

use super::keys::{Moment, Storyboard};
use crate::{
    capture::destination::Medium,
    life::{Grid, Stop},
    scene::{Easing, Framing, Theme},
};

/// Pixels to a cell.
const FAR_PITCH: f64 = 0.2;
/// The pace at which trails go on fading once nothing changes.
const TICKS_A_SECOND: f64 = 4.0;

/// One picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// When it appears.
    pub second: f64,
    pub tick: u64,
    pub easing: Easing,
    pub framing: Framing,
    pub moment: Moment,
    /// How many of the ticks just before it are needed too, whether they were shown or not.
    pub past: u64,
    /// How long the film is if it is cut short here, unless it cannot end on this picture.
    pub length_if_last: Option<f64>,
}

/// What the pictures are made for.
#[derive(Clone, Copy)]
pub struct Reel<'a> {
    pub medium: Medium,
    pub fps: u32,
    /// The pixels that the storyboard's frame stands for.
    pub stage: Vec2,
    pub theme: &'a Theme,
}

/// Gives each picture in turn, when it is shown the world of the one before.
pub type Cues<'a> = Box<dyn FnMut(&Grid) -> Option<Cue> + 'a>;

impl Storyboard {
    /// The film's seconds, with the hold on its last picture.
    pub fn running_time(&self) -> f64 {
        self.even.map_or(self.length(), |even| even.length_to(even.last))
    }

    pub fn cues<'a>(&'a self, first_tick: u64, reel: Reel<'a>, stop: Stop<'a>) -> Cues<'a> {
        let Reel { medium, fps, stage, theme } = reel;
        if let Some(even) = self.even {
            let (mut cues, mut past) =
                (even.cues(self, medium, fps, stage), Easing::default().ticks_needed(theme));
            return Box::new(move |_| {
                Some(Cue { past: std::mem::take(&mut past), ..cues.next()? })
            });
        }
        let rate = f64::from(fps).min(medium.picture_rate(fps));
        // Pictures are spread evenly over the length, so that a loop has no seam at any rate.
        let count = ((self.length() * rate).round() as u64).max(1);
        let second_of = move |picture: u64| self.length() * picture as f64 / count as f64;
        let (mut pictures, mut ends_static) =
            (if medium == Medium::Still { count - 1 } else { 0 }..count, None);
        Box::new(move |world| {
            let picture = pictures.next()?;
            // The last picture is the last key's, unless that is the first one come round.
            let second = if picture + 1 == count && !self.is_loop {
                self.length()
            } else {
                second_of(picture)
            };
            let is_static = || {
                let mut last = world.clone();
                last.advance_until(self.last_tick(), stop).is_ok() && last.advance(1)
            };
            let moment = self.at(second);
            let fading = self
                .fading_on(moment, second)
                .filter(|_| theme.has_memory() && *ends_static.get_or_insert_with(is_static));
            let (tick, easing) = blend(fading.unwrap_or(moment));
            let tick = self.rounded(tick, first_tick, moment.ticks_per_second / f64::from(fps));
            let view = moment.camera.view(stage);
            let longest = Easing { exposure: Easing::LONGEST_EXPOSURE, ..easing };
            let (easing, past) = match longest.ticks_needed(theme) {
                // From afar neither a cell's past nor its flicker can be seen, and single ticks of a vast world are costly.
                _ if view.pitch < FAR_PITCH => (Easing::default(), 0),
                // A picture that slows down may ask for a tick that an earlier one has begun to fade into.
                past if tick < world.tick() => (Easing { progress: 0.0, ..easing }, past),
                past => (easing, past),
            };
            let (tick, framing, length_if_last) =
                (tick.max(world.tick()), Framing::Moving(view), Some(second_of(picture + 1)));
            Some(Cue {
                second: second_of(picture),
                tick,
                easing,
                framing,
                moment,
                past,
                length_if_last,
            })
        })
    }

    /// At a high speed, HashLife is far quicker in jumps that are multiples of a large power of two.
    fn rounded(&self, tick: u64, first: u64, ticks_a_picture: f64) -> u64 {
        let jump = ticks_a_picture as u64;
        if jump < 64 || tick >= self.last_tick() {
            return tick;
        }
        let shift = jump.ilog2() - 2;
        first + ((tick - first) >> shift << shift)
    }

    /// Once the ticks have stopped, the moment that lets the trails of a still world go on fading.
    fn fading_on(&self, moment: Moment, second: f64) -> Option<Moment> {
        let stopped = self.keys.iter().find(|key| key.tick == self.last_tick())?.at;
        let ticks = (second - stopped) * TICKS_A_SECOND;
        let tick = self.last_tick() + ticks as u64;
        (second > stopped).then_some(Moment {
            tick,
            part: ticks.fract(),
            ticks_per_second: TICKS_A_SECOND,
            ..moment
        })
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
