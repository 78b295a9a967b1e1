//! Words set in lines that are sure to stay in their room. Lengths are in the UI's `px`.

use bevy::prelude::*;

use crate::{
    scene::{Tone, bold, text, width_in_ems},
    words::wrapped,
};

/// A line's height, in ems.
pub const LEADING: f32 = 1.2;
/// Type shrinks to this share of its size, and then words are left out.
const SMALLEST: f32 = 0.55;
/// Stands for a space at which no line may end.
const TIE: &str = "\u{a0}";

#[derive(Clone, Debug)]
pub struct Line {
    pub words: String,
    pub size: f32,
    pub tone: Tone,
    pub place: Rect,
    justify: JustifyContent,
}

impl Line {
    pub fn bundle(&self) -> impl Bundle + use<> {
        let style = if self.tone == Tone::Text { bold } else { text };
        let words = style(self.words.clone(), self.size, self.tone);
        (Node { justify_content: self.justify, ..node_at(self.place) }, children![words])
    }
}

pub fn node_at(place: Rect) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(place.min.x),
        top: px(place.min.y),
        width: px(place.width()),
        height: px(place.height()),
        ..default()
    }
}

/// With room for bold type, which is a little wider.
pub fn width(words: &str, size: f32) -> f32 {
    1.04 * size * width_in_ems(words)
}

/// In the largest type, up to `largest`, that fits. `anchor` is the share of the spare room that goes
/// to the left and above.
pub fn set(words: &str, largest: f32, tone: Tone, room: Rect, anchor: Vec2) -> Vec<Line> {
    let (words, mut size) = (tied(words), largest.min(room.height() / LEADING).floor().max(1.0));
    let most = |size: f32| ((room.height() / (LEADING * size)) as usize).max(1);
    let lines_at = |size: f32, room: f32| wrapped(&words, |line| width(line, size) <= room);
    let fits = |size: f32| {
        let lines = lines_at(size, room.width());
        lines.len() <= most(size) && lines.iter().all(|line| width(line, size) <= room.width())
    };
    while size > (SMALLEST * largest).max(1.0) && !fits(size) {
        size -= 1.0;
    }
    let lines = if fits(size) {
        // A colon is the best place to break. Failing that, the narrowest column that needs no more
        // lines leaves no word alone on the last.
        let count = lines_at(size, room.width()).len();
        let narrower = (10..=20).map(|share| lines_at(size, room.width() * (share as f32 / 20.0)));
        let halves = words.split_inclusive(": ").map(|half| half.trim_end().to_owned()).collect();
        let is_fit = |line: &String| width(line, size) <= room.width();
        let mut choices = std::iter::once::<Vec<_>>(halves).chain(narrower);
        choices.find(|lines| lines.len() == count && lines.iter().all(is_fit)).unwrap_or_default()
    } else {
        broken(&words, most(size), |line| width(line, size) <= room.width())
    };
    let top = room.min.y + anchor.y * (room.height() - LEADING * size * lines.len() as f32);
    let justify = if anchor.x > 0.0 { JustifyContent::Center } else { JustifyContent::Start };
    let line = |(index, words): (usize, &String)| {
        let extent = Vec2::new(width(words, size), LEADING * size);
        let left = room.min.x + anchor.x * (room.width() - extent.x);
        let corner = Vec2::new(left, top + extent.y * index as f32);
        let place = Rect::from_corners(corner, corner + extent);
        Line { words: words.replace(TIE, " "), size, tone, place, justify }
    };
    lines.iter().enumerate().filter(|(_, words)| !words.is_empty()).map(line).collect()
}

/// An option stays with its value, and a number with what it counts or names.
fn tied(words: &str) -> String {
    let (mut all, mut is_tied) = (String::new(), false);
    for word in words.split_whitespace() {
        let is_count = !is_tied && word.bytes().all(|byte| byte.is_ascii_digit());
        is_tied = is_count || word.starts_with("--") || ["tick", "period"].contains(&word);
        all.extend([word, if is_tied { TIE } else { " " }]);
    }
    all.trim_end().to_owned()
}

/// Up to `most` lines that end at any letter. The last says if some are left out.
fn broken(words: &str, most: usize, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for letter in words.chars() {
        if !fits(&format!("{line}{letter}…")) {
            if lines.len() + 1 == most {
                line.push('…');
                break;
            }
            lines.push(std::mem::take(&mut line));
        }
        line.push(letter);
    }
    lines.push(line);
    lines
}
