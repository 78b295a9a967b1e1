//! Whether a transcript is right; and if not, where it first goes wrong and why.

use serde::Serialize;

use super::{
    mistakes::{Faulty, Mistake},
    picture::Picture,
    replay::{Mismatch, Replay, is_frozen, replay},
    transcript::{Frame, Transcript},
};
use crate::{
    error::{Error, Result},
    life::{Cell, Grid},
};

pub struct Assessment {
    pub(super) seed: Grid,
    pub(super) frames: Vec<Frame>,
    /// The tick that each frame really shows, as far as that is known.
    pub(super) ticks: Vec<u64>,
    pub(super) first_wrong: Option<Mismatch>,
    /// Whether that frame holds the right cells under the wrong number.
    pub(super) blames_counter: bool,
    /// The first frame that is wrong whatever its number.
    pub(super) wrong_cells: Option<Mismatch>,
    /// One that gives every frame.
    pub(super) mistake: Option<Mistake>,
}

impl Assessment {
    /// `seed` has the transcript's size.
    pub fn of(transcript: Transcript, mut seed: Grid) -> Result<Self> {
        let frames = transcript.frames;
        // Only cgol itself goes on counting from a saved tick.
        if frames[0].number != seed.tick().try_into().ok() {
            seed.set_tick(0);
        }
        let Replay { ticks, mismatch } = replay(&seed, &frames, |index| frames[index].number);
        let assessment = Self {
            seed,
            frames,
            ticks,
            first_wrong: mismatch,
            blames_counter: false,
            wrong_cells: None,
            mistake: None,
        };
        match mismatch {
            Some(first_wrong) => assessment.with_cause(first_wrong),
            None => Ok(assessment),
        }
    }

    fn with_cause(mut self, first_wrong: Mismatch) -> Result<Self> {
        let (seed, frames) = (&self.seed, &self.frames[..]);
        let in_order = replay(seed, frames, |_| None);
        self.wrong_cells = in_order.mismatch;
        // One frame can look like another tick by chance, so the next must fit too.
        self.blames_counter =
            in_order.mismatch.is_none_or(|later| later.frame > first_wrong.frame + 1);
        if self.blames_counter {
            self.ticks = in_order.ticks;
        }
        if let Some((mistake, ticks)) = self.wrong_cells.and_then(|wrong| self.find_mistake(wrong))
        {
            // With no numbers, only the mistake can tell whether the first frame is the seed.
            let known = |index: usize| frames[index].number.or(Some(ticks[index] as i64));
            self.first_wrong = replay(seed, frames, known).mismatch.or(self.first_wrong);
            (self.mistake, self.ticks) = (Some(mistake), ticks);
        } else if first_wrong.tick.is_none() && !self.blames_counter {
            let Frame { line, number, .. } = frames[first_wrong.frame];
            let number = number.unwrap_or_default();
            return Err(Error::new(
                format!("the frame at line {line} is numbered {number}, which is out of reach"),
                "check that the counter starts at 0, or play fewer ticks",
            ));
        }
        Ok(self)
    }

    /// The first mistake that gives every frame, with the numbers or without, and the frames' ticks.
    fn find_mistake(&self, wrong: Mismatch) -> Option<(Mistake, Vec<u64>)> {
        const LONG_START: usize = 64;
        let (seed, frames) = (&self.seed, &self.frames[..]);
        // Some rule would keep any seed still, but it is far likelier that nothing is copied back.
        if is_frozen(frames) {
            return None;
        }
        let ticks_of = |start: &Grid, frames: &[Frame], mistake: Mistake| {
            let game = Faulty::new(start, mistake);
            let with_numbers = |heeded: bool| {
                replay(&game, frames, |index| frames[index].number.filter(|_| heeded))
            };
            [true, false]
                .into_iter()
                .map(with_numbers)
                .find(|one| one.mismatch.is_none())
                .map(|whole| whole.ticks)
        };
        // After a long run of right frames, a mistake is first tried on the step that went wrong.
        let late = wrong
            .tick
            .filter(|_| wrong.frame > LONG_START)
            .map(|tick| (self.right_world(tick - 1), &frames[wrong.frame - 1..]));
        let (start, rest) = late.as_ref().map_or((seed, frames), |(start, rest)| (start, rest));
        let candidates = Mistake::candidates(start, rest).into_iter();
        let mut likely = candidates
            .filter(|&mistake| late.is_none() || ticks_of(start, &rest[..2], mistake).is_some());
        likely.find_map(|mistake| Some((mistake, ticks_of(seed, frames, mistake)?)))
    }

    pub fn is_right(&self) -> bool {
        self.first_wrong.is_none()
    }

    pub(super) fn right_world(&self, tick: u64) -> Grid {
        let mut world = self.seed.clone();
        world.advance_to(tick);
        world
    }

    /// The first wrong cell of a frame, in reading order.
    pub(super) fn wrong_cell(&self, Mismatch { frame, tick }: Mismatch) -> Option<Cell> {
        self.frames[frame].picture.differences(&Picture::of(&self.right_world(tick?))).next()
    }

    /// The number and the true tick of each frame where the two differ.
    pub(super) fn misnumbered(&self) -> impl Iterator<Item = (i64, u64)> {
        let pairs = self.frames.iter().zip(&self.ticks);
        pairs.filter_map(|(frame, &tick)| Some((frame.number.filter(|&n| n != tick as i64)?, tick)))
    }

    pub(super) fn is_numbered(&self) -> bool {
        self.frames.iter().any(|frame| frame.number.is_some())
    }

    /// The tick that changed nothing, if right frames go on after it.
    pub(super) fn missed_stasis(&self) -> Option<u64> {
        let last = *self.ticks.last().filter(|_| self.wrong_cells.is_none())?;
        // Where the numbers do not tell, one still frame may only have been printed twice.
        let doubt = u64::from(!self.is_numbered() || !self.is_right());
        let mut world = self.seed.clone();
        (world.advance(last - world.tick()) && world.tick() + doubt < last).then(|| world.tick())
    }

    /// The field names are the JSON keys, which scripts rely on.
    pub fn summary(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Place {
            tick: Option<i64>,
            row: Option<i64>,
            col: Option<i64>,
        }
        #[derive(Serialize)]
        struct Keys {
            frames: usize,
            right: bool,
            first_wrong: Option<Place>,
            cause: Option<&'static str>,
            rule: Option<String>,
            past_stasis: Option<u64>,
        }
        let cell = self.first_wrong.and_then(|wrong| self.wrong_cell(wrong));
        let mistake = self.mistake.filter(|_| !self.blames_counter);
        Keys {
            frames: self.frames.len(),
            right: self.is_right(),
            first_wrong: self.first_wrong.map(|Mismatch { frame, tick }| Place {
                tick: tick.map(|tick| tick as i64).or(self.frames[frame].number),
                row: cell.map(|cell| cell.row),
                col: cell.map(|cell| cell.col),
            }),
            cause: mistake.map(Mistake::name).or(self.blames_counter.then_some("counter")),
            rule: match mistake {
                Some(Mistake::Rule(rule)) => Some(rule.name(self.seed.rule())),
                _ => None,
            },
            past_stasis: self.missed_stasis(),
        }
    }
}
