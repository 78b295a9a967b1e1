//! A film's first seconds: a glimpse of its best moment, and a cut back to the seed.

use super::{camera::Area, detail::busiest, pace::Pace, summary::RunSummary, thinning::rounded};
use crate::{
    capture::storyboard::{Camera, Key, Storyboard, Zones},
    life::{FateKind, Stop, Stopped},
};

pub const GLIMPSE: f64 = 1.6;
/// A shorter film needs all its time for the story.
pub const SHORTEST_FILM: f64 = 8.0;
/// The seconds of the glimpse's keys, and the ticks from one to the other at an event.
const KEYS: [f64; 2] = [0.0, GLIMPSE - 0.001];
const TICKS_A_KEY: u64 = 12;
/// A colony that needs more than twice this span is glimpsed where it is busiest.
const CLOSE: f64 = 55.0;

/// What to open on.
#[derive(Clone, Copy)]
pub enum Best {
    /// A tick, and slowly those after it.
    Event(u64),
    /// The story as it is told from this second.
    Passage(f64),
}

impl Best {
    /// A film of what is at its best from the start has none.
    pub fn of(story: &RunSummary, pace: &Pace) -> Option<Self> {
        let is_endless = matches!(story.kind(), FateKind::Growing | FateKind::Running);
        let is_brief = pace.is_steady || story.settled() < story.start.tick() + 4;
        // A vast story would have to be worked out twice.
        if story.is_vast || is_brief && !is_endless {
            return None;
        }
        let chased = story.sighting.filter(|ship| ship.is_chased);
        let event = story.symmetry.map(|symmetry| symmetry.best).or(story.peak);
        Some(match (chased, event) {
            (Some(ship), _) => Self::Passage(pace.second(ship.tick)),
            (None, Some(event)) => Self::Event(event.tick),
            _ if is_endless => Self::Passage(pace.ending - GLIMPSE),
            _ => Self::Passage((pace.second(story.told()).min(pace.ending) - GLIMPSE).max(0.0)),
        })
    }

    /// `board` tells the story at this `pace`.
    pub fn glimpse(
        self,
        story: &RunSummary,
        pace: &Pace,
        board: &Storyboard,
        zones: &Zones,
        stop: Stop,
    ) -> Result<Vec<Key>, Stopped> {
        let tick = match self {
            Self::Event(tick) => tick,
            Self::Passage(second) => {
                let moments = KEYS.map(|at| (at, board.at(second + at)));
                return Ok(moments.map(|(at, then)| key(at, then.tick, then.camera)).into());
            }
        };
        let mut camera = board.at(pace.second(tick)).camera;
        if camera.span > 2.0 * CLOSE && story.symmetry.is_none() {
            let mut world = story.start.clone();
            world.advance_until(tick, stop)?;
            let close = |busy| Area::of(busy).camera(CLOSE, zones.cells, zones.frame);
            camera = busiest(&world).map_or(camera, close);
        }
        let keys = (0..).zip(KEYS).map(|(index, at)| {
            let camera = Camera { span: camera.span * (1.0 + 0.04 * at), ..camera };
            key(at, story.told().min(tick + TICKS_A_KEY * index), camera)
        });
        Ok(keys.collect())
    }
}

fn key(at: f64, tick: u64, Camera { centre, span }: Camera) -> Key {
    Key::new(rounded(at), tick, Camera { centre: centre.map(rounded), span: rounded(span) })
}

/// The same film after a `glimpse`, and `length` seconds long in all.
pub fn after_glimpse(mut board: Storyboard, glimpse: Vec<Key>, length: f64) -> Storyboard {
    let later = |second: &mut f64| *second = rounded(*second + GLIMPSE);
    board.keys.iter_mut().map(|key| &mut key.at).chain(&mut board.end_card).for_each(later);
    board.labels.iter_mut().map(|label| &mut label.at).for_each(later);
    board.keys[0].is_cut = true;
    if let Some(last) = board.keys.last_mut() {
        last.at = length;
    }
    board.keys.splice(..0, glimpse);
    board
}
