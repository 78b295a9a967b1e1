//! A storyboard's keys, and the pure function from a time to a tick and a camera.

use bevy::math::{Curve, DVec2, Vec2, curve::EaseFunction};
use serde::{Deserialize, Serialize};

use super::board::Storyboard;
use crate::scene::{Angles, View};

const FADE: f64 = 0.25;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key {
    /// In seconds.
    pub at: f64,
    pub tick: u64,
    /// The row and column in the middle of the frame.
    pub centre: Option<[f64; 2]>,
    /// Cells across the frame's shorter side.
    pub span: Option<f64>,
    /// For a tower: the parts of its [`Angles`].
    pub orbit: Option<f64>,
    pub tilt: Option<f64>,
    /// Whether the film jumps to this key, from a hold on the one before.
    #[serde(default, rename = "cut", skip_serializing_if = "std::ops::Not::not")]
    pub is_cut: bool,
    pub caption: Option<String>,
    /// How long the caption stays, unless the next comes sooner.
    pub caption_seconds: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// A column and a row.
    pub centre: DVec2,
    pub span: f64,
}

impl Camera {
    pub fn view(self, frame: Vec2) -> View {
        View { centre: self.centre, pitch: f64::from(frame.min_element()) / self.span }
    }
}

impl Key {
    pub fn new(at: f64, tick: u64, Camera { centre, span }: Camera) -> Self {
        Self { centre: Some([centre.y, centre.x]), span: Some(span), ..Self::timing(at, tick) }
    }

    /// One that leaves the camera to the director.
    pub fn timing(at: f64, tick: u64) -> Self {
        Self { at, tick, ..Self::default() }
    }

    pub fn has_camera(&self) -> bool {
        self.centre.is_some() && self.span.is_some()
    }

    /// What it leaves open is as in `usual`.
    pub fn camera_or(&self, usual: Camera) -> Camera {
        let centre = self.centre.map_or(usual.centre, |[row, col]| DVec2::new(col, row));
        Camera { centre, span: self.span.unwrap_or(usual.span) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub second: f64,
    /// The last tick reached, and how far it is to the next, from 0 to 1.
    pub tick: u64,
    pub part: f64,
    pub ticks_per_second: f64,
    pub camera: Camera,
    /// The end card's opacity.
    pub end_card: f32,
}

impl Storyboard {
    pub fn last_tick(&self) -> u64 {
        self.keys[self.keys.len() - 1].tick
    }

    /// Before the first key and after the last, things stand as they do there.
    pub fn at(&self, second: f64) -> Moment {
        // Counted from this key, since a float cannot hold every tick.
        let base = self.keys[key_before(&self.keys, second)].tick;
        let (ticks, ticks_per_second) =
            curve(&self.keys, second, |key| key.tick.wrapping_sub(base) as i64 as f64);
        let whole = (ticks + 1e-6).floor();
        Moment {
            second,
            tick: base + whole as u64,
            part: (ticks - whole).max(0.0),
            ticks_per_second,
            camera: camera_at(if self.path.is_empty() { &self.keys } else { &self.path }, second),
            end_card: self.end_card.map_or(0.0, |at| faded_in((second - at) / 2.0)),
        }
    }

    /// From where a tower is seen. Unless keys say otherwise, it is tilted up from flat and circled once, to its `best` side.
    pub fn angles(&self, second: f64, best: Angles) -> Angles {
        const DEGREES_A_SECOND: f32 = 6.0;
        let Angles { orbit, tilt } = best;
        if self.even.is_some() {
            return Angles { orbit: orbit + DEGREES_A_SECOND * second as f32, tilt };
        }
        let angle = |of: fn(&Key) -> Option<f64>, until: f64, last: f32| {
            let keys: Vec<_> = self.keys.iter().filter(|key| of(key).is_some()).cloned().collect();
            if keys.is_empty() {
                let share = ((second / self.length() - 0.1) / (until - 0.1)) as f32;
                return last * EaseFunction::SmoothStep.sample_clamped(share);
            }
            curve(&keys, second, |key| of(key).unwrap_or_default()).0 as f32
        };
        // A short scene has no time to go all the way round.
        let round = if self.length() >= 12.0 { 360.0 } else { 0.0 };
        Angles {
            orbit: angle(|key| key.orbit, 0.83, orbit + round),
            tilt: angle(|key| key.tilt, 0.32, tilt),
        }
    }
}

fn key_before(keys: &[Key], second: f64) -> usize {
    keys.partition_point(|key| key.at <= second).saturating_sub(1)
}

pub fn camera_at(keys: &[Key], second: f64) -> Camera {
    let of = |key: &Key| key.camera_or(Camera { centre: DVec2::ZERO, span: 1.0 });
    let [x, y] = [0, 1].map(|axis| curve(keys, second, |key| of(key).centre[axis]).0);
    let base = of(&keys[key_before(keys, second)]).span;
    let zoom = curve(keys, second, |key| (of(key).span / base).ln()).0;
    Camera { centre: DVec2::new(x, y), span: base * zoom.exp() }
}

/// A value and its rate, on a monotone cubic (Fritsch and Butland's): smooth, and never beyond the
/// keys on either side.
fn curve(keys: &[Key], second: f64, of: impl Fn(&Key) -> f64) -> (f64, f64) {
    let from = key_before(keys, second);
    let start = &keys[from];
    let Some(end) = keys.get(from + 1).filter(|end| second >= start.at && !end.is_cut) else {
        return (of(start), 0.0);
    };
    let secant = |index: usize| {
        let (a, b) = (keys.get(index)?, keys.get(index + 1)?);
        (!b.is_cut).then(|| ((of(b) - of(a)) / (b.at - a.at), b.at - a.at))
    };
    let (width, mean) = (end.at - start.at, (of(end) - of(start)) / (end.at - start.at));
    let slope = |neighbour: Option<(f64, f64)>| match neighbour {
        None => mean,
        Some((other, _)) if other * mean <= 0.0 => 0.0,
        Some((other, other_width)) => {
            let (own_weight, other_weight) = (width + 2.0 * other_width, 2.0 * width + other_width);
            (own_weight + other_weight) / (own_weight / mean + other_weight / other)
        }
    };
    let (first, last) = (slope(from.checked_sub(1).and_then(secant)), slope(secant(from + 1)));
    let (square, cube) = (3.0 * mean - 2.0 * first - last, first + last - 2.0 * mean);
    let share = (second - start.at) / width;
    (
        of(start) + width * share * (first + share * (square + share * cube)),
        first + share * (2.0 * square + 3.0 * share * cube),
    )
}

pub(super) fn faded_in(seconds: f64) -> f32 {
    (seconds / FADE).clamp(0.0, 1.0) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_keys_are_met_exactly_and_never_overshot() {
        let mut random = fastrand::Rng::with_seed(14);
        for _ in 0..200 {
            let (mut at, mut tick) = (0.0, random.u64(..1 << 61));
            let mut key = |_| {
                (at, tick) =
                    (at + 0.01 + 3.0 * random.f64(), tick + random.u64(..4).pow(random.u32(1..9)));
                let centre = DVec2::new(random.f64(), random.f64()) * 200.0 - 100.0;
                Key::new(at, tick, Camera { centre, span: 1.0 + 500.0 * random.f64() })
            };
            let board =
                Storyboard { keys: (0..6).map(&mut key).collect(), ..Storyboard::default() };
            for pair in board.keys.windows(2) {
                let (start, end) = (&pair[0], &pair[1]);
                let met = board.at(start.at);
                assert_eq!(Key::new(start.at, met.tick, met.camera), *start);
                let moments: Vec<_> = (0..=40)
                    .map(|step| board.at(start.at + (end.at - start.at) * f64::from(step) / 40.0))
                    .collect();
                assert!(
                    moments.is_sorted_by_key(|moment| moment.tick) && moments[40].tick == end.tick
                );
                let [start, end] = [start, end].map(|key| key.span.unwrap());
                let spans = start.min(end) - 1e-9..=start.max(end) + 1e-9;
                assert!(moments.iter().all(|moment| spans.contains(&moment.camera.span)));
            }
        }
    }

    #[test]
    fn a_cut_holds_the_key_before_it_and_then_jumps() {
        let key = |at, tick, span| Key::new(at, tick, Camera { centre: DVec2::ZERO, span });
        let cut = Key { is_cut: true, ..key(2.0, 0, 5.0) };
        let keys = vec![key(0.0, 100, 50.0), key(1.0, 110, 50.0), cut, key(3.0, 10, 5.0)];
        let board = Storyboard { keys, ..Storyboard::default() };
        let seen = [0.5, 1.99, 2.0, 2.5].map(|at| (board.at(at).tick, board.at(at).camera.span));
        assert_eq!(seen, [(105, 50.0), (110, 50.0), (0, 5.0), (5, 5.0)]);
    }

    #[test]
    fn two_keys_make_an_even_pace_and_a_caption_comes_and_goes() {
        let camera = Camera { centre: DVec2::ZERO, span: 9.0 };
        let first = Key { caption: Some("Hello".to_owned()), ..Key::new(0.0, 10, camera) };
        let board =
            Storyboard { keys: vec![first, Key::new(10.0, 50, camera)], ..Storyboard::default() };
        let seen = [0.0, 0.25, 2.0, 2.6, 99.0]
            .map(|second| (board.at(second).tick, board.spoken(&[])[0].opacity(second)));
        assert_eq!(seen, [(10, 1.0), (11, 1.0), (18, 1.0), (20, 0.0), (50, 0.0)]);
    }
}
