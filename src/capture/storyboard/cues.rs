//! From a storyboard to the pictures of a film. Each depends on its moment alone, so a film is repeatable.

use bevy::math::Vec2;

use super::{board::Storyboard, keys::Moment};
use crate::{
    capture::destination::Medium,
    life::{Grid, Stop},
    scene::{Easing, Framing, Theme},
};

/// Pixels to a cell.
const FAR_PITCH: f64 = 0.2;
/// The pace at which trails go on fading once nothing changes.
const TICKS_A_SECOND: f64 = 4.0;
/// From this many ticks a second, a blinker would be a strobe.
const STROBING: f64 = 16.0;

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

    pub fn cues<'a>(&'a self, reel: Reel<'a>, stop: Stop<'a>) -> Cues<'a> {
        let Reel { medium, fps, stage, theme } = reel;
        if let Some(even) = self.even {
            let (mut cues, mut past) =
                (even.cues(self, medium, fps, stage), Easing::ticks_needed(theme));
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
        let first_tick = self.keys.iter().map(|key| key.tick).min().unwrap_or_default();
        let (mut reached, mut shown) = (first_tick, first_tick);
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
            let fading = self.fading_on(second).filter(|_| {
                theme.has_memory() && !self.is_tower() && *ends_static.get_or_insert_with(is_static)
            });
            let tick = fading.unwrap_or_else(|| self.in_step(moment, first_tick, rate));
            // A longer step may round to before the last picture's tick, but only a cut goes back.
            let has_gone_back = moment.tick < std::mem::replace(&mut reached, moment.tick);
            shown = if has_gone_back { tick } else { tick.max(shown) };
            let view = moment.camera.view(stage);
            // From afar a cell's past cannot be seen, and single ticks of a vast world are costly.
            let past = if view.pitch < FAR_PITCH { 0 } else { Easing::ticks_needed(theme) };
            Some(Cue {
                second: second_of(picture),
                tick: shown,
                easing: Easing::default(),
                framing: Framing::Moving(view),
                moment,
                past,
                length_if_last: Some(second_of(picture + 1)),
            })
        })
    }

    /// The one tick that a picture shows. Fast ticks go by in steps of 2 or 6, which hold the common
    /// oscillators still; the fastest in multiples of a power of two, in which HashLife is far quicker.
    fn in_step(&self, moment: Moment, first: u64, rate: f64) -> u64 {
        let step = match (moment.ticks_per_second / rate) as u64 {
            _ if moment.ticks_per_second < STROBING || moment.tick == self.last_tick() => 1,
            0..6 => 2,
            6..64 => 6,
            jump => 1 << (jump.ilog2() - 2),
        };
        moment.tick - (moment.tick - first) % step
    }

    /// Once the ticks have stopped, the tick that lets the trails of a still world go on fading.
    fn fading_on(&self, second: f64) -> Option<u64> {
        let held = self.keys.iter().rev().take_while(|key| key.tick == self.last_tick());
        let stopped = held.last()?.at;
        (second > stopped).then(|| self.last_tick() + ((second - stopped) * TICKS_A_SECOND) as u64)
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::DVec2;

    use super::*;
    use crate::{
        capture::storyboard::{Camera, Key},
        life::{Edges, Rule, Size},
    };

    #[test]
    fn each_picture_is_one_whole_tick_and_fast_ones_hold_a_blinker_still() {
        let (theme, world) = (Theme::usual(), Grid::new(Size::DEFAULT, Rule::CONWAY, Edges::None));
        for (speed, step) in [(3, 1), (7, 1), (15, 1), (17, 2), (31, 2), (95, 2), (200, 6)] {
            let key = |at, tick| Key::new(at, tick, Camera { centre: DVec2::ZERO, span: 9.0 });
            let keys = vec![key(0.0, 0), key(6.0, 6 * speed)];
            let board = Storyboard { keys, ..Storyboard::default() };
            let reel = Reel { medium: Medium::Gif, fps: 30, stage: Vec2::ONE, theme: &theme };
            let mut cues = board.cues(reel, Stop::NEVER);
            let cues: Vec<_> = std::iter::from_fn(|| cues(&world)).collect();
            assert!(cues.iter().all(|cue| cue.easing.is_over() && cue.tick % step == 0), "{speed}");
            assert!(cues.iter().all(|cue| cue.moment.tick - cue.tick < step), "{speed}");
        }
    }
}
