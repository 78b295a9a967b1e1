//! The pictures of a storyboard whose ticks come as they do in the window: evenly, each with its fade.

use bevy::math::Vec2;

use super::{board::Storyboard, cues::Cue};
use crate::{
    capture::destination::Medium,
    console,
    game::Speed,
    scene::{Easing, Framing, View},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EvenPace {
    /// The first and the last tick filmed.
    pub first: u64,
    pub last: u64,
    pub speed: f64,
    /// Seconds that the first and the last picture last.
    pub first_hold: f64,
    pub last_hold: f64,
}

impl EvenPace {
    /// The second at which a tick appears.
    fn second_of(self, tick: u64) -> f64 {
        if tick == self.first {
            0.0
        } else {
            self.first_hold + (tick - self.first - 1) as f64 / self.speed
        }
    }

    /// The length of the film if it ends on `tick`.
    pub fn length_to(self, tick: u64) -> f64 {
        self.second_of(tick) + self.last_hold
    }

    /// The pictures that differ, in order. `stage` is the pixels that the storyboard's frame stands for.
    pub fn cues(
        self,
        board: &Storyboard,
        medium: Medium,
        fps: u32,
        stage: Vec2,
    ) -> Box<dyn Iterator<Item = Cue> + '_> {
        let first = &board.keys[0];
        let moves =
            board.keys.iter().any(|key| (key.centre, key.span) != (first.centre, first.span));
        // A camera that stands still is crisp, as is every picture of a GIF.
        let framed: fn(View) -> Framing = if moves && matches!(medium, Medium::Video(_)) {
            Framing::Moving
        } else {
            Framing::Still
        };
        let cue = move |second: f64, tick: u64, progress: f32| {
            let framing =
                board.fixed.unwrap_or_else(|| framed(board.at(second).camera.view(stage)));
            let easing = Easing { progress };
            let length_if_last = easing.is_over().then(|| self.length_to(tick));
            Cue { second, tick, easing, framing, moment: board.at(second), past: 0, length_if_last }
        };
        let whole = move |tick| cue(self.second_of(tick), tick, 1.0);
        match medium {
            Medium::Still => Box::new(std::iter::once(whole(self.last))),
            Medium::Video(_) => {
                let mut cues = self
                    .video_frames(board, fps)
                    .map(move |(second, tick, progress)| cue(second, tick, progress));
                let mut last = None;
                Box::new(std::iter::from_fn(move || {
                    cues.find(|&Cue { tick, easing, framing, .. }| {
                        board.is_tower()
                            || last.replace((tick, easing, framing))
                                != Some((tick, easing, framing))
                    })
                }))
            }
            Medium::Gif | Medium::Apng => {
                let rate = medium.picture_rate(fps);
                let stride = (self.speed / rate).ceil() as u64;
                if stride > 1 {
                    console::note(format!(
                        "this format holds at most {rate} pictures a second, so it shows one tick in {stride}"
                    ));
                }
                // The last picture is always shown, and the one before it still gets a full stride.
                let ticks = (self.first..self.last)
                    .step_by(stride as usize)
                    .filter(move |&tick| tick == self.first || tick + stride <= self.last);
                Box::new(ticks.chain([self.last]).map(whole))
            }
        }
    }

    /// Each frame's second, its tick, and how far that has faded in.
    fn video_frames(self, board: &Storyboard, fps: u32) -> impl Iterator<Item = (f64, u64, f32)> {
        let fps = f64::from(fps);
        if self.speed > fps {
            console::note(format!(
                "at {fps} pictures a second, not every tick is shown; --fps raises that"
            ));
        }
        let easing_length = Easing::length(Speed::Hertz(self.speed)).as_secs_f64();
        let frames = ((self.length_to(self.last) * fps).round() as u64).max(1);
        (0..frames).map(move |frame| {
            let second = frame as f64 / fps;
            let is_last = frame + 1 == frames && !board.is_loop;
            let tick = if is_last { self.last } else { board.at(second).tick.min(self.last) };
            // A frame shows how things stand when it ends, so that each tick gets a finished picture.
            let elapsed = second + 1.0 / fps - self.second_of(tick);
            let is_done = tick == self.first && !board.is_loop
                || elapsed >= easing_length - 1e-9
                || elapsed + 1.0 / fps > 1.0 / self.speed;
            (second, tick, if is_done { 1.0 } else { (elapsed / easing_length) as f32 })
        })
    }
}
