//! Whether a transcript is right; and if not, where it first goes wrong and why.

use serde::Serialize;

use super::{
    fitting::candidates,
    mistakes::{Faulty, Mistake},
    picture::{KnownTicks, Picture},
    replay::{Game, Mismatch, Replay, Skips, is_frozen, replay},
    transcript::{Certainty, Frame, Transcript},
};
use crate::life::{Cell, Grid, Size};

/// The percentage of live cells that may differ in a frame that is taken for a faulty copy of a tick.
const MOST_UNLIKENESS: usize = 60;

pub struct Assessment {
    pub(super) seed: Grid,
    pub(super) frames: Vec<Frame>,
    /// The tick that each frame really shows, as far as that is known.
    pub(super) ticks: Vec<u64>,
    /// The first frame that is wrong whatever its number.
    pub(super) wrong_cells: Option<Mismatch>,
    /// An earlier one that holds right cells, under the wrong number in the assignment's corner.
    pub(super) wrong_counter: Option<Mismatch>,
    /// One that gives every frame.
    pub(super) mistake: Option<Mistake>,
    /// The first frame is like no tick.
    pub(super) is_misread: bool,
    printed_size: Size,
    unread: Option<usize>,
    certainty: Certainty,
    marks: String,
}

/// Why a transcript can be called neither right nor wrong.
pub enum Doubt {
    Size(Size),
    Unread { line: usize },
    OnlySeed,
    Layout { line: usize, marks: String },
}

impl Assessment {
    /// It names no mistake until it is given one by [`Self::blame`].
    pub fn of(transcript: Transcript, mut seed: Grid) -> Self {
        let Transcript { size, mut frames, unread, certainty, marks, .. } = transcript;
        if size != seed.size() {
            // No mistake makes frames this much smaller, and many would fill the memory.
            if 4 * size.area() < seed.size().area() {
                frames.truncate(1);
            }
            for Frame { picture, .. } in &mut frames {
                *picture = Picture::from_fn(seed.size(), |cell| picture.get(cell));
            }
        }
        let shows_seed = |frame: &Frame| frame.picture == Picture::of(&seed);
        // Some programs show their empty world before they fill it.
        if let [first, second, ..] = &frames[..]
            && first.picture.is_empty()
            && KnownTicks::of(&seed).holds(&second.picture)
        {
            frames.remove(0);
        }
        // A program may go on counting from the tick that its seed was saved at.
        let first_tick = i128::from(seed.tick()) + i128::from(!shows_seed(&frames[0]));
        if frames[0].number.map(i128::from) != Some(first_tick) {
            seed.set_tick(0);
        }
        let mut assessment = Self {
            seed,
            frames,
            ticks: Vec::new(),
            wrong_cells: None,
            wrong_counter: None,
            mistake: None,
            is_misread: false,
            printed_size: size,
            unread,
            certainty,
            marks,
        };
        let Replay { ticks, mut mismatch } = assessment.replay(&assessment.seed, Skips::Allowed);
        // Others end by showing what they started with.
        if let [_, _, _, .., last] = &assessment.frames[..]
            && ticks.len() + 1 == assessment.frames.len()
            && last.picture == Picture::of(&assessment.seed)
        {
            (mismatch, _) = (None, assessment.frames.pop());
        }
        assessment.ticks = ticks;
        assessment.wrong_cells = mismatch.map(|mismatch| assessment.dated(mismatch));
        assessment.judge_counter();
        assessment
    }

    /// By the frames' numbers, counted from 0 or from 1, or else in order: whichever gets furthest.
    fn replay(&self, game: &impl Game, skips: Skips) -> Replay {
        let frames = &self.frames[..];
        let mut best = replay(game, frames, |_| None, skips);
        for lead in [1, 0].into_iter().filter(|_| self.is_numbered()) {
            let tick_of = |index: usize| frames[index].number?.checked_sub(lead);
            let numbered = replay(game, frames, tick_of, skips);
            if numbered.ticks.len() >= best.ticks.len().max(1) {
                best = numbered;
            }
        }
        best
    }

    /// A first frame that is wrong is held against the tick that it is most like.
    fn dated(&mut self, mismatch: Mismatch) -> Mismatch {
        let tick = match self.ticks.last() {
            Some(last) => mismatch.tick.unwrap_or(last + 1),
            None => {
                let first = &self.frames[0].picture;
                let (nearest, unlikeness) = KnownTicks::of(&self.seed).nearest(first);
                let nearest = if unlikeness <= MOST_UNLIKENESS { nearest } else { 0 };
                self.is_misread = nearest == 0;
                self.seed.tick() + nearest
            }
        };
        Mismatch { tick: Some(tick), ..mismatch }
    }

    /// Only the assignment says how to count. Elsewhere a number is the program's own business.
    fn judge_counter(&mut self) {
        let pairs = self.frames.iter().zip(&self.ticks);
        let wrong = pairs.enumerate().find(|&(_, (frame, &tick))| {
            frame.has_corner_number && frame.number != tick.try_into().ok()
        });
        // One frame can look like another tick by chance, so the next must be right too.
        let wrong =
            wrong.filter(|(at, _)| self.wrong_cells.is_none_or(|cells| cells.frame > at + 1));
        self.wrong_counter = wrong.map(|(at, (frame, _))| {
            let is_near =
                |tick: &u64| tick.abs_diff(self.ticks[at]) < 1000 && *tick >= self.seed.tick();
            let tick = frame.number.and_then(|number| u64::try_from(number).ok());
            Mismatch { frame: at, tick: tick.filter(is_near) }
        });
    }

    /// The simplest mistake that gives every frame of all of these, which are runs of one program.
    pub fn find_mistake(all: &[&Self]) -> Option<Mistake> {
        /// Cells whose steps are fitted, from the first wrong frame on and as many before it.
        const MOST_FITTED: i64 = 1 << 18;
        const LONG_START: usize = 8;
        let wrong = all.iter().find(|one| one.wrong_cells.is_some())?;
        // Some rule would keep any seed still, but it is far likelier that nothing is copied back.
        if is_frozen(&wrong.frames) {
            return None;
        }
        let seeds: Vec<_> = all.iter().map(|one| Picture::of(&one.seed)).collect();
        let mut steps = Vec::new();
        for (one, seed) in all.iter().zip(&seeds) {
            let most = (MOST_FITTED / seed.size.area()).max(2) as usize;
            let pictures = || one.frames.iter().map(|frame| &frame.picture);
            let pairs = [seed].into_iter().chain(pictures()).zip(pictures());
            let near = pairs.skip(one.ticks.len().saturating_sub(most)).take(2 * most);
            // A frame that is the same as the last may only be printed twice.
            steps.extend(near.filter(|(before, after)| before != after));
        }
        // After a long run of right frames, a mistake is first tried on the step that went wrong.
        let late = wrong.ticks.last().filter(|_| wrong.ticks.len() > LONG_START);
        let before = late.map(|&tick| wrong.right_world(tick));
        let mut likely = candidates(&wrong.seed, &steps).into_iter();
        likely.find(|&mistake| {
            before.as_ref().is_none_or(|before| wrong.gives_wrong_step(before, mistake))
                && all.iter().all(|one| one.ticks_with(mistake).is_some())
        })
    }

    /// Whether the mistake leads from the last right world to the first wrong frame.
    fn gives_wrong_step(&self, before: &Grid, mistake: Mistake) -> bool {
        let frames = &self.frames[self.ticks.len()..=self.ticks.len()];
        let game = Faulty::new(before, mistake);
        let skips = if self.skips_ticks() { Skips::Allowed } else { Skips::Refused };
        replay(&game, frames, |_| None, skips).mismatch.is_none()
    }

    /// The tick of each frame, if a program with this mistake prints them all.
    fn ticks_with(&self, mistake: Mistake) -> Option<Vec<u64>> {
        let may_skip = self.frames.len() <= 2 || self.skips_ticks();
        let skips = if may_skip { Skips::Allowed } else { Skips::Refused };
        let Replay { ticks, mismatch } = self.replay(&Faulty::new(&self.seed, mistake), skips);
        mismatch.is_none().then_some(ticks)
    }

    /// Names the mistake, if it gives these frames.
    pub fn blame(&mut self, mistake: Option<Mistake>) {
        let mistake = mistake.filter(|_| self.wrong_cells.is_some());
        let Some(ticks) = mistake.and_then(|mistake| self.ticks_with(mistake)) else { return };
        // With no numbers, only the mistake can tell which tick a wrong frame is.
        let known = replay(&self.seed, &self.frames, |at| Some(ticks[at] as i64), Skips::Refused);
        self.wrong_cells = known.mismatch.or(self.wrong_cells);
        (self.mistake, self.ticks) = (mistake, ticks);
        self.judge_counter();
    }

    pub fn doubt(&self) -> Option<Doubt> {
        let line = self.first_wrong().map(|wrong| self.frames[wrong.frame].line);
        let is_unread_first = |unread: &usize| line.is_none_or(|line| *unread <= line);
        let is_unsure = self.wrong_cells.is_some_and(|wrong| {
            // The last board of a world that dies out looks like the work of any mistake.
            let is_only_the_end = self.frames[wrong.frame].picture.is_empty()
                && (self.frames.len() <= 2 || self.skips_ticks())
                && self.frames[wrong.frame].number.is_none()
                && self.right_world(self.seed.tick() + 1000).population() == 0;
            // Some mistake will give one or two frames, even misread ones.
            let is_explained = self.mistake.is_some() && self.frames.len() > 2;
            is_only_the_end || !is_explained && self.may_be_misread(wrong)
        });
        if self.printed_size != self.seed.size()
            && (self.mistake.is_none() || self.frames.len() == 1)
        {
            Some(Doubt::Size(self.printed_size))
        } else if let Some(line) =
            self.unread.filter(|_| self.mistake.is_none()).filter(is_unread_first)
        {
            Some(Doubt::Unread { line })
        } else if let Some(line) = line.filter(|_| is_unsure) {
            Some(Doubt::Layout { line, marks: self.marks.clone() })
        } else {
            let is_only_seed = self.ticks.iter().all(|&tick| tick == self.seed.tick());
            (self.wrong_cells.is_none() && is_only_seed).then_some(Doubt::OnlySeed)
        }
    }

    fn may_be_misread(&self, Mismatch { frame, tick }: Mismatch) -> bool {
        match self.certainty {
            Certainty::Sure => false,
            Certainty::Guessed => true,
            // No piece of the ticks around it has a cell that lives in none of them.
            Certainty::MayBeTorn => {
                let tick = tick.unwrap_or_default();
                let ticks = tick.saturating_sub(1).max(self.seed.tick())..tick + 3;
                let worlds: Vec<_> = ticks.map(|tick| self.right_world(tick)).collect();
                let mut live = self.frames[frame].picture.live_cells();
                self.skips_ticks() || live.all(|cell| worlds.iter().any(|world| world.get(cell)))
            }
        }
    }

    pub(super) fn first_wrong(&self) -> Option<Mismatch> {
        self.wrong_counter.or(self.wrong_cells)
    }

    pub fn is_right(&self) -> bool {
        self.first_wrong().is_none()
    }

    /// Whether the first frame is meant to be the seed, right or not.
    pub fn starts_with_seed(&self) -> bool {
        self.ticks.first().map_or(self.is_misread, |&tick| tick == self.seed.tick())
    }

    /// The tick of the first frame with wrong cells, and those cells.
    pub fn first_fault(&self) -> Option<(u64, Vec<Cell>)> {
        let Mismatch { frame, tick } = self.wrong_cells?;
        let right = Picture::of(&self.right_world(tick?));
        Some((tick?, self.frames[frame].picture.differences(&right).collect()))
    }

    pub fn right_world(&self, tick: u64) -> Grid {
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

    pub fn ticks(&self) -> &[u64] {
        &self.ticks
    }

    pub fn skips_ticks(&self) -> bool {
        let befores = [self.seed.tick()].into_iter().chain(self.ticks.iter().copied());
        befores.zip(&self.ticks).any(|(before, &tick)| tick > before + 1)
    }

    /// The tick that changed nothing, if right frames go on after it.
    pub(super) fn missed_stasis(&self) -> Option<u64> {
        let last = *self.ticks.last().filter(|_| self.wrong_cells.is_none())?;
        // Where the numbers do not tell, one still frame may only have been printed twice.
        let doubt = u64::from(!self.is_numbered() || self.misnumbered().next().is_some());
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
        let cell = self.first_wrong().and_then(|wrong| self.wrong_cell(wrong));
        let mistake = self.mistake.filter(|_| self.wrong_counter.is_none());
        let name = mistake.map(|mistake| mistake.name(self.seed.rule()));
        Keys {
            frames: self.frames.len(),
            right: self.is_right(),
            first_wrong: self.first_wrong().map(|Mismatch { frame, tick }| Place {
                tick: tick.map(|tick| tick as i64).or(self.frames[frame].number),
                row: cell.map(|cell| cell.row),
                col: cell.map(|cell| cell.col),
            }),
            cause: name.or(self.wrong_counter.map(|_| "counter")),
            rule: match mistake {
                Some(Mistake::Rule(rule)) => Some(rule.name(self.seed.rule())),
                _ => None,
            },
            past_stasis: self.missed_stasis(),
        }
    }
}

impl Doubt {
    /// What was seen, and what to do about it.
    pub fn in_words(&self, world: Size) -> (String, String) {
        match self {
            Self::Size(size @ Size { rows, cols }) => (
                format!("the frames are {size}, but the world is {world}"),
                format!(
                    "check the program's loops; if {size} is meant, add --rows {rows} --cols {cols}, \
                     and --at 0,0 if the seed goes at the top left"
                ),
            ),
            Self::Unread { line } => (
                format!(
                    "from line {line} on, some rows cannot be read, though the frames before are right"
                ),
                format!(
                    "every frame must be {world}, with one mark for live cells and one for dead"
                ),
            ),
            Self::OnlySeed => (
                "only the seed is shown, so no tick was checked".to_owned(),
                "let the program play: answer y if it asks".to_owned(),
            ),
            Self::Layout { line, marks } => (
                format!(
                    "the frame at line {line}, read with {marks}, is not the next tick, but it may have been misread"
                ),
                "print every tick, row by row, inside a border".to_owned(),
            ),
        }
    }
}
