//! Where the camera looks while a script plays.

use bevy::math::Vec2;

use super::ticks::{Script, Subject};
use crate::{
    capture::{
        director::{Area, Interest, Track},
        looping::Frame,
        storyboard::{Camera, Key, Storyboard},
    },
    life::{Grid, Rect, Stop, Stopped},
    platform::interrupt,
    scene::{self, Framing},
};

/// A film's ticks and camera. Between walls the camera stands still, and `fixed` takes its place.
pub struct Shots {
    pub(super) board: Storyboard,
    fixed: Option<Framing>,
    /// The pixels that the storyboard's frame stands for.
    stage: Vec2,
}

impl Script {
    /// An even pace, with a camera for a stage of this size. `world` is at the first tick or before it.
    pub fn shots(&self, world: Grid, stage: Vec2, stop: Stop) -> Result<Shots, Stopped> {
        /// Seconds between the keys of a camera that follows, and the most keys.
        const KEY_SPACING: f64 = 0.25;
        const MOST_KEYS: u64 = 2000;
        let (frame, has_walls) = (self.frame(world.clone()), world.bounds().is_some());
        // One tick more lets a loop's camera keep moving through its last.
        let ticks = self.last + u64::from(self.is_loop) - self.first;
        let second_of = |ticks: u64| self.first_hold + (ticks as f64 - 1.0) / self.speed;
        let shape = stage / stage.min_element();
        let zone = |margin: f32| bevy::math::Rect::new(margin, margin, 1.0 - margin, 1.0 - margin);

        let (stride, camera): (u64, Box<dyn Fn(u64) -> Camera>) = if frame.is_some() || has_walls {
            let Frame { rect, drift } = frame.unwrap_or(Frame::fixed(world.size().rect()));
            let camera = move |ticks: u64| {
                let area = Area::of(rect).moved(drift.as_dvec2() * ticks as f64);
                area.camera(area.span(zone(0.0), shape), zone(0.0), shape)
            };
            (u64::MAX, Box::new(camera))
        } else {
            let tick_at = |second: f64| {
                self.first + (((second - second_of(0)) * self.speed) as u64).min(ticks)
            };
            let colony = Interest::Colony(self.verdict.as_ref().map(|verdict| verdict.fate));
            let track =
                Track::of(world, colony, second_of(ticks), tick_at, (zone(0.1), shape), stop)?;
            let camera = move |ticks: u64| {
                let camera = track.camera(second_of(ticks), self.first + ticks);
                // No closer than the window would be.
                Camera { span: camera.span.max(20.0), ..camera }
            };
            (((KEY_SPACING * self.speed).ceil() as u64).max(ticks / MOST_KEYS), Box::new(camera))
        };
        let marks =
            (0..ticks).step_by(usize::try_from(stride).unwrap_or(usize::MAX)).chain([ticks]);
        let keys = marks
            .map(|ticks| Key::new(second_of(ticks), self.first + ticks, camera(ticks)))
            .collect();
        let fixed =
            has_walls.then(|| frame.map_or(Framing::Whole, |frame| Framing::Crop(frame.rect)));
        Ok(Shots { board: Storyboard { keys, ..Storyboard::default() }, fixed, stage })
    }

    /// What to frame, or `None` for the whole of a world with edges and the colony on the plane.
    /// `world` is at the first tick or before it.
    pub(super) fn frame(&self, mut world: Grid) -> Option<Frame> {
        match self.subject {
            Subject::Usual => None,
            Subject::Given(frame) => Some(frame),
            Subject::LiveCells => {
                let ticks = (self.first..=self.last).take_while(|_| !interrupt::requested());
                let boxes = ticks.filter_map(|tick| {
                    world.advance_to(tick);
                    world.live_box()
                });
                let live = boxes.reduce(Rect::union)?;
                Some(Frame::fixed(live.grown(1).intersect(world.bounds().unwrap_or(Rect::PLANE))))
            }
        }
    }
}

impl Shots {
    /// `in_motion` frames a camera that moves during the film. One that does not is crisp.
    pub(super) fn framing(&self, second: f64, in_motion: fn(scene::View) -> Framing) -> Framing {
        let (first, view) = (&self.board.keys[0], self.board.at(second).camera.view(self.stage));
        let moves =
            self.board.keys.iter().any(|key| (key.centre, key.span) != (first.centre, first.span));
        self.fixed.unwrap_or(if moves { in_motion(view) } else { Framing::Still(view) })
    }
}
