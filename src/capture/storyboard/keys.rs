//! A storyboard, and the pure function from a time to a tick, a camera and a caption.

use bevy::math::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{even::EvenPace, label::Label};
use crate::scene::{Framing, Staging, View};

/// In seconds.
pub const LONGEST_FILM: f64 = 3600.0;
const USUAL_CAPTION: f64 = 2.5;
const FADE: f64 = 0.25;

/// The field names are the keys of its file. The command line's options win over those before `key`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Storyboard {
    #[serde(default)]
    pub version: Version,
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub resolution: Option<[u32; 2]>,
    pub fps: Option<u32>,
    pub theme: Option<String>,
    /// Whether to leave out all words.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bare: bool,
    /// Whether the last key comes round to the first, so that there is no counter.
    #[serde(default, rename = "loop", skip_serializing_if = "std::ops::Not::not")]
    pub is_loop: bool,
    /// The three parts of its [`Staging`].
    #[serde(default, rename = "turn", skip_serializing_if = "std::ops::Not::not")]
    pub is_turned: bool,
    #[serde(default, rename = "tile", skip_serializing_if = "std::ops::Not::not")]
    pub is_tiled: bool,
    pub marks: Option<u32>,
    /// What the end card says in place of the way to play the seed.
    pub card: Option<String>,
    /// The second at which the end card appears.
    pub end_card: Option<f64>,
    /// The most ticks of the story that the end card knows of.
    pub ticks: Option<u64>,
    /// For `cgol record`, which saves no storyboard: its pace, and between walls its one frame.
    #[serde(skip)]
    pub even: Option<EvenPace>,
    #[serde(skip)]
    pub fixed: Option<Framing>,
    #[serde(default, rename = "label", skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<Label>,
    /// Never empty; in order of time, with ticks that go back only at a cut.
    #[serde(rename = "key")]
    pub keys: Vec<Key>,
}

/// A storyboard's camera leaves room for the words, so they must stay where its version had them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub enum Version {
    #[default]
    First = 1,
    /// A tall film has all its words above the cells.
    Second = 2,
}

impl TryFrom<i64> for Version {
    type Error = &'static str;

    fn try_from(number: i64) -> Result<Self, Self::Error> {
        let known = [Self::First, Self::Second].into_iter().find(|&known| known as i64 == number);
        known.ok_or("this cgol knows versions 1 and 2")
    }
}

impl From<Version> for i64 {
    fn from(version: Version) -> Self {
        version as Self
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key {
    /// In seconds.
    pub at: f64,
    pub tick: u64,
    /// The row and column in the middle of the frame.
    pub centre: [f64; 2],
    /// Cells across the frame's shorter side.
    pub span: f64,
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
        Self {
            at,
            tick,
            centre: [centre.y, centre.x],
            span,
            is_cut: false,
            caption: None,
            caption_seconds: None,
        }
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
    /// The key whose caption shows, and its opacity.
    pub caption: Option<(usize, f32)>,
    /// The end card's opacity.
    pub end_card: f32,
}

impl Storyboard {
    pub fn length(&self) -> f64 {
        self.keys[self.keys.len() - 1].at
    }

    pub fn last_tick(&self) -> u64 {
        self.keys[self.keys.len() - 1].tick
    }

    pub fn staging(&self) -> Staging {
        Staging { is_turned: self.is_turned, is_tiled: self.is_tiled, marks: self.marks }
    }

    /// Before the first key and after the last, things stand as they do there.
    pub fn at(&self, second: f64) -> Moment {
        let from = self.keys.partition_point(|key| key.at <= second).saturating_sub(1);
        // Counted from this key, since a float cannot hold every tick.
        let base = self.keys[from].tick;
        let (ticks, ticks_per_second) =
            self.curve(from, second, |key| key.tick.wrapping_sub(base) as i64 as f64);
        let whole = (ticks + 1e-6).floor();
        let value = |of: fn(&Key) -> f64| self.curve(from, second, of).0;
        Moment {
            second,
            tick: base + whole as u64,
            part: (ticks - whole).max(0.0),
            ticks_per_second,
            camera: Camera {
                centre: DVec2::new(value(|key| key.centre[1]), value(|key| key.centre[0])),
                span: self.keys[from].span
                    * self
                        .curve(from, second, |key| (key.span / self.keys[from].span).ln())
                        .0
                        .exp(),
            },
            caption: self.caption(from, second),
            end_card: self.end_card.map_or(0.0, |at| faded_in((second - at) / 2.0)),
        }
    }

    /// A value and its rate after key `from`, on a monotone cubic (Fritsch and Butland's): smooth, and
    /// never beyond the keys on either side.
    fn curve(&self, from: usize, second: f64, of: impl Fn(&Key) -> f64) -> (f64, f64) {
        let start = &self.keys[from];
        let Some(end) = self.keys.get(from + 1).filter(|end| second >= start.at && !end.is_cut)
        else {
            return (of(start), 0.0);
        };
        let secant = |index: usize| {
            let (a, b) = (self.keys.get(index)?, self.keys.get(index + 1)?);
            (!b.is_cut).then(|| ((of(b) - of(a)) / (b.at - a.at), b.at - a.at))
        };
        let (width, mean) = (end.at - start.at, (of(end) - of(start)) / (end.at - start.at));
        let slope = |neighbour: Option<(f64, f64)>| match neighbour {
            None => mean,
            Some((other, _)) if other * mean <= 0.0 => 0.0,
            Some((other, other_width)) => {
                let (own_weight, other_weight) =
                    (width + 2.0 * other_width, 2.0 * width + other_width);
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

    fn caption(&self, from: usize, second: f64) -> Option<(usize, f32)> {
        let index = self.keys[..=from].iter().rposition(|key| key.caption.is_some())?;
        let key = &self.keys[index];
        let next =
            self.keys[index + 1..].iter().find(|key| key.caption.is_some()).map(|key| key.at);
        let own_end = key.at + key.caption_seconds.unwrap_or(USUAL_CAPTION);
        let end = next
            .into_iter()
            .chain(self.end_card)
            .filter(|&end| end > key.at)
            .fold(own_end, f64::min);
        // The first picture is often a film's thumbnail, so it has its caption whole. So does a cut.
        let rising = if key.at > 0.0 && !key.is_cut { faded_in(second - key.at) } else { 1.0 };
        let falling = if end < self.length() { faded_in(end - second) } else { 1.0 };
        Some((index, rising.min(falling))).filter(|&(_, opacity)| opacity > 0.0)
    }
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
                let spans = start.span.min(end.span) - 1e-9..=start.span.max(end.span) + 1e-9;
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
            .map(|second| (board.at(second).tick, board.at(second).caption));
        let shown = Some((0, 1.0));
        assert_eq!(seen, [(10, shown), (11, shown), (18, shown), (20, None), (50, None)]);
    }
}
