//! An excerpt as a storyboard: where the camera looks while its ticks play.

use super::{
    excerpt::{Excerpt, Subject},
    request::{Request, Span},
};
use crate::{
    capture::{
        director::{Area, Interest, Track},
        looping::Frame,
        storyboard::{Camera, EvenPace, Key, Storyboard},
    },
    life::{Grid, Rect, Stop, Stopped},
    scene::{self, Canvas, Framing, Purpose},
};

impl Excerpt {
    /// `world` is at the first tick or before it.
    pub fn storyboard(
        &self,
        world: &Grid,
        request: &Request,
        stop: Stop,
    ) -> Result<Storyboard, Stopped> {
        /// Seconds between the keys of a camera that follows, and the most keys.
        const KEY_SPACING: f64 = 0.25;
        const MOST_KEYS: u64 = 2000;
        stop.begin("planning the camera");
        let (EvenPace { first, last, speed, first_hold, .. }, is_loop) =
            (self.pace, request.span == Span::Loop);
        let canvas =
            Canvas { size: request.resolution, scale_factor: 1.0, purpose: Purpose::Record };
        let stage = scene::arranged(&canvas, request.extras, &Framing::Whole, world)
            .1
            .stage
            .pixels()
            .size();
        let (frame, has_walls) = (self.frame(world.clone(), stop), world.bounds().is_some());
        // One tick more lets a loop's camera keep moving through its last.
        let ticks = last + u64::from(is_loop) - first;
        let second_of = |ticks: u64| first_hold + (ticks as f64 - 1.0) / speed;
        let shape = stage / stage.min_element();
        let zone = |margin: f32| bevy::math::Rect::new(margin, margin, 1.0 - margin, 1.0 - margin);

        let (stride, camera): (u64, Box<dyn Fn(u64) -> Camera>) = if frame.is_some() || has_walls {
            let Frame { rect, drift } = frame.unwrap_or(Frame::fixed(world.size().rect()));
            let rect = scene::upright(rect, world);
            let camera = move |ticks: u64| {
                let area = Area::of(rect).moved(drift.as_dvec2() * ticks as f64);
                area.camera(area.span(zone(0.0), shape), zone(0.0), shape)
            };
            (u64::MAX, Box::new(camera))
        } else {
            let tick_at =
                |second: f64| first + (((second - second_of(0)) * speed) as u64).min(ticks);
            let colony = Interest::Colony(self.verdict.as_ref().map(|verdict| verdict.fate));
            let track = Track::of(
                world.clone(),
                colony,
                second_of(ticks),
                tick_at,
                (zone(0.1), shape),
                stop,
            )?;
            let camera = move |ticks: u64| {
                let camera = track.camera(second_of(ticks), first + ticks, 0.0);
                // No closer than the window would be.
                Camera { span: camera.span.max(20.0), ..camera }
            };
            (((KEY_SPACING * speed).ceil() as u64).max(ticks / MOST_KEYS), Box::new(camera))
        };
        let marks =
            (0..ticks).step_by(usize::try_from(stride).unwrap_or(usize::MAX)).chain([ticks]);
        let keys =
            marks.map(|ticks| Key::new(second_of(ticks), first + ticks, camera(ticks))).collect();
        let fixed =
            has_walls.then(|| frame.map_or(Framing::Whole, |frame| Framing::Crop(frame.rect)));
        stop.check()?;
        let (even, tower) = (Some(self.pace), Some(request.extras.tower));
        Ok(Storyboard { keys, is_loop, even, fixed, tower, ..Storyboard::default() })
    }

    /// What to frame, or `None` for the whole of a world with edges and the colony on the plane.
    /// `world` is at the first tick or before it.
    pub(super) fn frame(&self, mut world: Grid, stop: Stop) -> Option<Frame> {
        match self.subject {
            Subject::Usual => None,
            Subject::Given(frame) => Some(frame),
            Subject::LiveCells => {
                let ticks = (self.pace.first..=self.pace.last).take_while(|_| stop.check().is_ok());
                let boxes = ticks.filter_map(|tick| {
                    world.advance_to(tick);
                    world.live_box()
                });
                let live = boxes.reduce(Rect::union)?;
                Some(Frame::fixed(live.grown(1).intersect(world.topology().region())))
            }
        }
    }
}
