//! Which tick a film has reached at each second.

use super::summary::RunSummary;
use crate::{capture::storyboard::Storyboard, life::FateKind};

/// Ticks a second at which the rules can be seen at work, and the ticks that are played so.
const SLOW: f64 = 2.5;
const SLOW_TICKS: u64 = 3;
const SLOWEST: f64 = 1.2;
/// The seconds for which a ship is watched.
const FLIGHT: f64 = 2.3;
/// A story shorter than this is only the way into its fate, which is then what the film is about.
const SHORT_STORY: u64 = 12;
/// The share of a film's ending that has gone when the end card appears.
pub const CARD_COMES: f64 = 0.36;

/// Seconds and the whole ticks that they show, in order of both.
pub struct Pace {
    pub marks: Vec<(f64, u64)>,
    /// When the story is over and the ending begins.
    pub ending: f64,
    /// Whether the film is about the fate, and not about the way to it.
    pub is_steady: bool,
    /// The ticks that it slows down for, on the way.
    pub slowest: Vec<u64>,
}

/// A tick to slow down for.
#[derive(Clone, Copy)]
struct Slowdown {
    tick: u64,
    /// How many ticks after it are as slow.
    ticks: u64,
    speed: f64,
    /// How sharply to slow down and speed up, as a share of the film's usual.
    sharpness: f64,
    /// The seconds that the tick is held.
    hold: f64,
}

impl Pace {
    pub fn of(story: &RunSummary, length: f64) -> Self {
        let (first, settled, kind) = (story.start.tick(), story.settled(), story.kind());
        let opening = (0.05 * length).min(1.0);
        // There is less to look at in an empty world.
        let ending = length
            - if kind == FateKind::Extinct {
                (0.2 * length).min(4.0)
            } else {
                (0.275 * length).min(6.0)
            };
        if story.is_vast {
            return Self {
                marks: speeding_up(story, ending, length),
                ending,
                is_steady: false,
                slowest: Vec::new(),
            };
        }
        let cruise = cruising_speed(story);
        let is_steady = cruise > 0.0 && kind != FateKind::Running && settled - first < SHORT_STORY;

        let mut marks = vec![(0.0, first), (opening, first)];
        if !is_steady {
            // What has no fate is still on the move under the end card.
            let until = if kind == FateKind::Running { length } else { ending };
            let told = tell(story, until - opening, length);
            marks.extend(told.into_iter().map(|(second, tick)| (opening + second, tick)));
        }
        let (mut second, mut tick) = marks[marks.len() - 1];
        if cruise == 0.0 && kind != FateKind::Running {
            // The tick that changes nothing counts, as it does in the game.
            marks.push(((second + 1.0 / SLOW).min(length), tick + 1));
        }
        while cruise > 0.0 && second < length {
            let warmed_up = if is_steady {
                SLOW + 0.35 * (tick - first).saturating_sub(SLOW_TICKS) as f64
            } else {
                cruise
            };
            (second, tick) = (second + 1.0 / warmed_up.min(cruise), tick + 1);
            marks.push((second, tick));
        }
        // The last mark is the film's end. It goes to whichever tick is nearest.
        let last = Self::tick_at(&marks, length).round() as u64;
        marks.retain(|&(second, _)| second < length - (0.01 * length).min(0.15));
        marks.push((length, first + last));
        let slowest = story.peak.filter(|_| !is_steady).map(|peak| peak.tick).into_iter().collect();
        Self { marks, ending, is_steady, slowest }
    }

    /// That of keys with no cut. Their ending is the one that leads to the end card, if they have one.
    pub fn along(board: &Storyboard) -> Self {
        const MARKS: u32 = 2000;
        let length = board.length();
        let seconds = (0..=MARKS).map(|mark| length * f64::from(mark) / f64::from(MARKS));
        let marks = seconds.map(|second| (second, board.at(second).tick)).collect();
        let ending =
            board.end_card.map_or(length, |at| (at - CARD_COMES * length) / (1.0 - CARD_COMES));
        Self { marks, ending: ending.max(0.01), is_steady: false, slowest: Vec::new() }
    }

    pub fn length(&self) -> f64 {
        self.marks[self.marks.len() - 1].0
    }

    /// The last tick reached.
    pub fn tick(&self, second: f64) -> u64 {
        self.marks[0].1 + Self::tick_at(&self.marks, second) as u64
    }

    /// When a tick is first reached.
    pub fn second(&self, tick: u64) -> f64 {
        let after = self.marks.partition_point(|&(_, marked)| marked < tick);
        self.marks[after.min(self.marks.len() - 1)].0
    }

    /// The ticks that have passed at this second, since the first mark.
    fn tick_at(marks: &[(f64, u64)], second: f64) -> f64 {
        let after = marks.partition_point(|&(at, _)| at <= second);
        let (start, from) = marks[after.saturating_sub(1)];
        let on = marks
            .get(after)
            .map_or(0.0, |&(end, to)| (to - from) as f64 * (second - start) / (end - start));
        (from - marks[0].1) as f64 + on
    }
}

/// How far a film that opens on a detail has pulled back, from 0 to 1.
pub fn pulled_back(second: f64, ending: f64) -> f64 {
    eased((second / ending - 0.06) / 0.88)
}

pub fn eased(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Marks whose speed multiplies in step with the pulling back, so that things cross the frame at
/// much the same pace at every scale. The last tick comes with the film's end.
fn speeding_up(story: &RunSummary, ending: f64, length: f64) -> Vec<(f64, u64)> {
    const STEPS: u32 = 400;
    let (first, ticks) = (story.start.tick(), (story.end.tick() - story.start.tick()) as f64);
    let seconds = (0..=STEPS).map(|step| length * f64::from(step) / f64::from(STEPS));
    let made = |gain: f64| {
        let speeds =
            seconds.clone().map(|second| 2.0 * SLOW * (gain * pulled_back(second, ending)).exp());
        let sums = speeds.scan(0.0, |sum, speed| {
            Some(std::mem::replace(sum, *sum + speed * length / f64::from(STEPS)))
        });
        sums.collect::<Vec<_>>()
    };
    let (mut low, mut high) = (0.0, 50.0);
    for _ in 0..40 {
        let middle = f64::midpoint(low, high);
        if made(middle)[STEPS as usize] < ticks { low = middle } else { high = middle }
    }
    let made = made(high);
    let tick = |so_far: &f64| first + (so_far / made[STEPS as usize] * ticks) as u64;
    seconds.zip(made.iter().map(tick)).collect()
}

/// Ticks a second once the fate has been reached.
pub fn cruising_speed(story: &RunSummary) -> f64 {
    let Some(fate) = story.fate() else { return 0.0 };
    let period = fate.period as f64;
    match fate.kind {
        FateKind::Extinct | FateKind::Still | FateKind::Running => 0.0,
        FateKind::Oscillating => (period / 2.5).clamp(3.0, 30.0),
        FateKind::Dispersing => 4.0,
        FateKind::Moving => (2.5 * period / fate.shift.row.abs().max(fate.shift.col.abs()) as f64)
            .min(7.0_f64.max(period / 2.0)),
        FateKind::Growing => (period / 2.0).clamp(12.0, 60.0),
    }
}

/// Marks that tell the story in `seconds`, or sooner if there are too few ticks to fill them.
fn tell(story: &RunSummary, seconds: f64, length: f64) -> Vec<(f64, u64)> {
    let (first, last) = (story.start.tick(), story.told());
    let mean = (last - first) as f64 / seconds;
    let stop = |tick, speed, sharpness| Slowdown { tick, ticks: 0, speed, sharpness, hold: 0.0 };
    let mut stops = vec![
        stop((first + SLOW_TICKS).min(last), SLOW, 0.4),
        stop(last, cruising_speed(story).max(SLOW + 1.0), 1.0),
    ];
    stops.extend(story.peak.map(|peak| stop(peak.tick, (mean / 12.0).max(SLOW + 1.0), 1.0)));
    stops.extend(story.symmetry.map(|symmetry| Slowdown {
        hold: (0.045 * length).min(1.5),
        ..stop(symmetry.best.tick, 2.0 * SLOW, 1.5)
    }));
    stops.extend(story.sighting.filter(|ship| ship.tick < last).map(|ship| Slowdown {
        ticks: ship.ticks,
        ..stop(ship.tick, ship.ticks as f64 / FLIGHT, 1.5)
    }));
    stops.sort_by_key(|stop| stop.tick);

    // Speed in proportion to the ticks from the nearest stop makes for even-looking acceleration.
    let marks_with = |acceleration: f64| {
        let speed = |tick: u64| {
            let allowed = stops.iter().map(|stop| {
                let away = tick.abs_diff(tick.clamp(stop.tick, stop.tick + stop.ticks));
                stop.speed + acceleration * stop.sharpness * away as f64
            });
            if tick < first + SLOW_TICKS {
                SLOW
            } else {
                allowed.fold((2.5 * mean).max(8.0), f64::min)
            }
        };
        let (mut second, mut tick, mut marks) = (0.0, first, Vec::new());
        for stop in &stops {
            while tick < stop.tick && second < 4.0 * length.max(20.0) {
                let step = ((speed(tick) / 50.0) as u64).clamp(1, stop.tick - tick);
                (second, tick) = (second + step as f64 / speed(tick + step / 2), tick + step);
                marks.push((second, tick));
            }
            if stop.hold > 0.0 {
                second += stop.hold;
                marks.push((second, tick));
            }
        }
        marks
    };
    let total = |marks: &[(f64, u64)]| marks.last().map_or(0.0, |&(second, _)| second);
    let (mut gentle, mut sharp) = (0.0, 20.0);
    for _ in 0..24 {
        let middle = f64::midpoint(gentle, sharp);
        if total(&marks_with(middle)) > seconds { gentle = middle } else { sharp = middle }
    }
    let marks = marks_with(sharp);
    let stretch = (seconds / total(&marks)).min(SLOW / SLOWEST);
    marks.into_iter().map(|(second, tick)| (second * stretch, tick)).collect()
}
