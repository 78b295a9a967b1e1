//! The plan of a tower's film: how high it is built, and when each layer comes.

use super::{captions, summary::RunSummary, thinning::rounded};
use crate::{
    capture::storyboard::{Key, Storyboard},
    life::{Fate, FateKind},
};

/// In ticks: what never settles, and what is settled from the start.
const TALLEST_ENDLESS: u64 = 600;
const LOWEST: u64 = 48;
/// A shorter film has no time for words.
const SHORTEST_WITH_CAPTIONS: f64 = 10.0;

/// The tick on top of a whole life that starts at `first`. Its ash stands clear, as pillars and braids.
pub fn crown(first: u64, fate: Option<Fate>) -> u64 {
    let Some(Fate { kind, since, period, .. }) = fate else {
        return first + TALLEST_ENDLESS;
    };
    let rounds = match kind {
        FateKind::Extinct => return since.max(first),
        FateKind::Growing => {
            return (since + 4 * period).clamp(first + LOWEST, first + TALLEST_ENDLESS);
        }
        // Its period is that of all its objects together.
        FateKind::Dispersing => 0,
        _ => (3 * period).min(TALLEST_ENDLESS),
    };
    (since.max(first) + rounds.max(since.saturating_sub(first) / 6)).max(first + LOWEST)
}

/// The seed lies flat, takes a few slow ticks, and rises. The whole sculpture then stands for a fifth of the time.
pub fn keys(story: &RunSummary, board: &Storyboard) -> Vec<Key> {
    let (first, length) = (story.start.tick(), board.length());
    let last = board.ticks.map_or(crown(first, story.fate()), |ticks| first + ticks);
    let told = [
        Some(captions::opening(story)),
        None,
        Some("Each tick is laid on the one before".to_owned()),
        captions::fate(story).filter(|_| last >= story.settled()),
        None,
    ];
    let has_captions = length >= SHORTEST_WITH_CAPTIONS && !board.bare && board.captions.is_empty();
    let marks =
        [(0.0, first), (0.04, first), (0.15, last.min(first + 6)), (0.8, last), (1.0, last)];
    let key = |((share, tick), caption): ((f64, u64), Option<String>)| Key {
        caption: caption.filter(|_| has_captions),
        ..Key::timing(rounded(share * length), tick)
    };
    marks.into_iter().zip(told).map(key).collect()
}
