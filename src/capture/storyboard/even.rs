//! The pictures that a script comes to in each medium.

use super::{shots::Shots, ticks::Script};
use crate::{
    capture::destination::Medium,
    console,
    game::Speed,
    scene::{Easing, Framing},
};

/// One picture of the film.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub tick: u64,
    pub easing: f32,
    pub second: f64,
    pub framing: Framing,
}

impl Script {
    /// The pictures that differ, in order.
    pub fn cues<'a>(&'a self, shots: &'a Shots) -> Box<dyn Iterator<Item = Cue> + 'a> {
        let whole = |tick| {
            let second = self.second_of(tick);
            Cue { tick, easing: 1.0, second, framing: shots.framing(second, Framing::Still) }
        };
        match self.medium {
            Medium::Still => Box::new(std::iter::once(whole(self.last))),
            Medium::Video(_) => Box::new(self.video_cues(shots)),
            Medium::Gif | Medium::Apng => {
                let rate = self.medium.picture_rate(self.fps);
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

    fn video_cues(&self, shots: &Shots) -> impl Iterator<Item = Cue> {
        let fps = f64::from(self.fps);
        if self.speed > fps {
            console::note(format!(
                "at {fps} pictures a second, not every tick is shown; --fps raises that"
            ));
        }
        let easing_length = Easing::length(Speed::Hertz(self.speed)).as_secs_f64();
        let frames = ((self.length_to(self.last) * fps).round() as u64).max(1);
        let mut previous = None;
        (0..frames).filter_map(move |frame| {
            let second = frame as f64 / fps;
            let is_last = frame + 1 == frames && !self.is_loop;
            let tick = if is_last { self.last } else { shots.board.at(second).tick.min(self.last) };
            let framing = shots.framing(second, Framing::Moving);
            // A frame shows how things stand when it ends, so that each tick gets a finished picture.
            let elapsed = second + 1.0 / fps - self.second_of(tick);
            let is_done = tick == self.first && !self.is_loop
                || elapsed >= easing_length - 1e-9
                || elapsed + 1.0 / fps > 1.0 / self.speed;
            let easing = if is_done { 1.0 } else { (elapsed / easing_length) as f32 };
            let is_new = previous.replace((tick, easing, framing)) != Some((tick, easing, framing));
            is_new.then_some(Cue { tick, easing, second, framing })
        })
    }
}
