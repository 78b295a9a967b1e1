//! A scene's captions, wherever they were written, as one list in order of time.

use super::{board::Storyboard, keys::faded_in};
use crate::game::{Deed, Move};

/// In seconds. A move's caption also gets time for each of its letters.
const USUAL: f64 = 2.5;
const A_LETTER: f64 = 0.07;

#[derive(Clone)]
pub struct Caption {
    pub text: String,
    pub at: f64,
    pub until: f64,
    /// Whether it is whole from its first moment.
    is_sudden: bool,
}

impl Caption {
    pub fn opacity(&self, second: f64) -> f32 {
        let rising = if self.is_sudden && second >= self.at { 1.0 } else { second - self.at };
        faded_in(rising.min(self.until - second))
    }
}

impl Storyboard {
    /// Each gives way to the next, and to the end card.
    pub fn spoken(&self, moves: &[Move]) -> Vec<Caption> {
        // The first picture is often a film's thumbnail, so it has its caption whole. So does a cut.
        let caption = |text: &String, at: f64, seconds: f64, is_cut: bool| Caption {
            text: text.clone(),
            at,
            until: at + seconds,
            is_sudden: at == 0.0 || is_cut,
        };
        let of_keys = self.keys.iter().filter_map(|key| {
            let seconds = key.caption_seconds.unwrap_or(USUAL);
            Some(caption(key.caption.as_ref()?, key.at, seconds, key.is_cut))
        });
        let of_moves = moves.iter().filter_map(|one| {
            let Deed::Caption(text) = &one.deed else { return None };
            let to_read = USUAL.max(A_LETTER * text.chars().count() as f64);
            Some(caption(text, one.at, one.seconds.unwrap_or(to_read), false))
        });
        let share = self.length() / self.captions.len() as f64;
        let listed = (0..).zip(&self.captions);
        let listed =
            listed.map(|(index, text)| caption(text, share * f64::from(index), share, false));

        let mut all: Vec<_> = of_keys.chain(of_moves).chain(listed).collect();
        all.sort_by(|a, b| a.at.total_cmp(&b.at));
        let mut next = f64::INFINITY;
        for caption in all.iter_mut().rev() {
            let card = self.end_card.filter(|&card| card > caption.at).unwrap_or(f64::INFINITY);
            let until = caption.until.min(card).min(std::mem::replace(&mut next, caption.at));
            caption.until = if until < self.length() - 1e-9 { until } else { f64::INFINITY };
        }
        all
    }
}
