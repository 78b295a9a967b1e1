//! A film's first seconds: a glimpse of its best moment, and a cut back to the seed.

use super::{
    pace::Pace,
    plan::{key, rounded},
    summary::RunSummary,
};
use crate::{
    capture::storyboard::{Key, Storyboard},
    life::FateKind,
};

pub const GLIMPSE: f64 = 1.6;
/// A shorter film needs all its time for the story.
pub const SHORTEST_FILM: f64 = 8.0;

/// The second of the story to open on. A film of what is at its best from the start has none.
pub fn best_second(story: &RunSummary, pace: &Pace) -> Option<f64> {
    let is_endless = matches!(story.kind(), FateKind::Growing | FateKind::Running);
    // A vast story would have to be worked out twice.
    if story.is_vast || !is_endless && (pace.is_steady || story.settled() < story.start.tick() + 4)
    {
        return None;
    }
    let chased = story.sighting.filter(|ship| ship.is_chased).map(|ship| ship.tick);
    let event = story.symmetry.map(|symmetry| symmetry.best).or(story.peak);
    let best = chased.or(event.map(|event| event.tick)).map(|tick| pace.second(tick));
    let settling = pace.second(story.told()).min(pace.ending);
    Some(best.unwrap_or(if is_endless { pace.ending } else { settling } - GLIMPSE).max(0.0))
}

/// The same film, `length` seconds long, after a glimpse of its second `best`.
pub fn with_glimpse(mut board: Storyboard, best: f64, length: f64) -> Storyboard {
    let glimpse = [0.0, 0.4, 0.8, 1.2, GLIMPSE - 0.001].map(|at| {
        let moment = board.at(best + at);
        key(at, moment.tick, moment.camera)
    });
    let later = |second: &mut f64| *second = rounded(*second + GLIMPSE);
    board.keys.iter_mut().map(|key| &mut key.at).chain(&mut board.end_card).for_each(later);
    board.labels.iter_mut().map(|label| &mut label.at).for_each(later);
    board.keys[0].is_cut = true;
    if let Some(Key { at, .. }) = board.keys.last_mut() {
        *at = length;
    }
    board.keys.splice(..0, glimpse);
    board
}
