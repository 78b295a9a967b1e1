//! From a pace of hundreds of marks to the few keys that a person can read.

use super::pace::Pace;
use crate::capture::storyboard::{Key, Storyboard};

/// More only if the captions and the holds need them.
const MOST_KEYS: usize = 12;
/// In seconds: a tick that comes this near its time is on time, and a shorter stop is no hold.
const ON_TIME: f64 = 0.1;
const SHORTEST_HOLD: f64 = 0.45;
const SLOW_SPELL: f64 = 0.2;

/// Three decimals are finer than a picture can show, and keep a plan fit to read.
pub fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

/// They give only times, ticks and captions.
pub fn few_keys(pace: &Pace, captions: Vec<(f64, String)>) -> Vec<Key> {
    let (marks, length) = (&pace.marks, pace.length());
    let ends = vec![Key::timing(0.0, marks[0].1), Key::timing(length, marks[marks.len() - 1].1)];
    let mut board = Storyboard { keys: ends, ..Storyboard::default() };
    let is_hold =
        |pair: &&[(f64, u64)]| pair[0].1 == pair[1].1 && pair[1].0 - pair[0].0 >= SHORTEST_HOLD;
    for &mark in marks.windows(2).filter(is_hold).flatten() {
        key_near(&mut board.keys, mark, 0.01);
    }
    for &tick in &pace.slowest {
        // It takes two keys to hold a curve to a slow pace.
        let (second, later) = (pace.second(tick), (pace.second(tick) + SLOW_SPELL).min(length));
        key_near(&mut board.keys, (second, tick), 0.01);
        key_near(&mut board.keys, (later, pace.tick(later)), 0.01);
    }
    for (second, words) in captions {
        let away = |mark: &(f64, u64)| (mark.0 - second).abs();
        let mark = marks.iter().copied().min_by(|a, b| away(a).total_cmp(&away(b)));
        let mark = mark.filter(|mark| away(mark) < 0.25).unwrap_or((second, pace.tick(second)));
        key_near(&mut board.keys, mark, 0.25).caption = Some(words);
    }
    while board.keys.len() < MOST_KEYS {
        let along = Pace::along(&board);
        let firsts = marks.windows(2).filter(|pair| pair[0].1 < pair[1].1).map(|pair| pair[1]);
        // Once the story is told, nothing has to be on time.
        let weight = |second: f64| if second > pace.ending { 0.15 } else { 1.0 };
        let lateness =
            firsts.map(|mark| (weight(mark.0) * (along.second(mark.1) - mark.0).abs(), mark));
        let worst = lateness.max_by(|a, b| a.0.total_cmp(&b.0));
        let (Some((ON_TIME.., mark)), count) = (worst, board.keys.len()) else { break };
        key_near(&mut board.keys, mark, 0.01);
        if board.keys.len() == count {
            break;
        }
    }
    board.keys
}

/// A key within `reach` seconds of the mark, which is added if there is none.
fn key_near(keys: &mut Vec<Key>, (second, tick): (f64, u64), reach: f64) -> &mut Key {
    let index = keys.partition_point(|key| key.at < second - reach).min(keys.len() - 1);
    if keys[index].at > second + reach {
        let tick = tick.clamp(keys[index - 1].tick, keys[index].tick);
        keys.insert(index, Key::timing(rounded(second), tick));
    }
    &mut keys[index]
}
