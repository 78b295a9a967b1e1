//! Plays a game beside a transcript, to see whether it gives the same frames.

use super::{picture::Picture, transcript::Frame};
use crate::life::{Grid, Size};

/// The right game, or one with a mistake in it.
pub trait Game: Clone {
    /// Cells times ticks that it plays, in about a second, to reach frames that skip ahead.
    const MOST_WORK: u64;
    /// How many ticks ahead it looks for a frame that has no number.
    const FURTHEST_SKIP: u64;

    fn tick(&self) -> u64;
    fn play_to(&mut self, tick: u64);
    /// Cells that the game cannot know are taken from the picture.
    fn shows(&mut self, picture: &Picture) -> bool;
}

impl Game for Grid {
    const MOST_WORK: u64 = 1 << 31;
    const FURTHEST_SKIP: u64 = 10_000;

    fn tick(&self) -> u64 {
        self.tick()
    }

    fn play_to(&mut self, tick: u64) {
        self.advance_to(tick);
    }

    fn shows(&mut self, picture: &Picture) -> bool {
        Picture::of(self) == *picture
    }
}

/// The first frame that a game does not give.
#[derive(Clone, Copy)]
pub struct Mismatch {
    pub frame: usize,
    /// The tick that it should show, unless its number is out of reach.
    pub tick: Option<u64>,
}

/// How far a game keeps up with a transcript.
pub struct Replay {
    /// The tick that each frame shows, up to any mismatch.
    pub ticks: Vec<u64>,
    pub mismatch: Option<Mismatch>,
}

/// Whether frames whose ticks are not given may leave ticks out.
#[derive(Clone, Copy, PartialEq)]
pub enum Skips {
    Allowed,
    Refused,
}

/// A frame whose tick is not given shows the next one; but the first may be the seed, and any may be
/// printed again, as many programs do at a prompt.
pub fn replay(
    start: &impl Game,
    frames: &[Frame],
    tick_of: impl Fn(usize) -> Option<i64>,
    skips: Skips,
) -> Replay {
    let mut ticks = Vec::new();
    let mismatch = follow(start, frames, tick_of, skips, &mut ticks).err();
    Replay { ticks, mismatch }
}

fn follow<G: Game>(
    start: &G,
    frames: &[Frame],
    tick_of: impl Fn(usize) -> Option<i64>,
    skips: Skips,
    ticks: &mut Vec<u64>,
) -> Result<(), Mismatch> {
    // A tick of a tiny world is no quicker than one of the classroom's.
    let area = frames[0].picture.size.area().max(Size::DEFAULT.area()) as u64;
    let mut ticks_left = G::MOST_WORK / area + frames.len() as u64;
    let furthest = (G::FURTHEST_SKIP * Size::DEFAULT.area() as u64 / area).max(8);
    let last_repeat = last_repeat(frames);
    let mut game = start.clone();
    for (index, frame) in frames.iter().enumerate() {
        let mismatch = |tick| Mismatch { frame: index, tick };
        let now = game.tick();
        if let Some(tick) = tick_of(index) {
            let tick = u64::try_from(tick).ok().filter(|&tick| tick >= start.tick());
            let tick = tick.ok_or(mismatch(None))?;
            if tick < now {
                game = start.clone();
            }
            ticks_left = ticks_left.checked_sub(tick - game.tick()).ok_or(mismatch(None))?;
            game.play_to(tick);
            if !game.shows(&frame.picture) {
                return Err(mismatch(Some(tick)));
            }
        } else {
            let previous = index.checked_sub(1).map(|index| &frames[index]);
            let counted = previous.and_then(|previous| frame.number?.checked_sub(previous.number?));
            // Any mistake can end in an empty world, so that must follow from the frame before.
            let may_skip =
                skips == Skips::Allowed && counted != Some(1) && !frame.picture.is_empty();
            let next = now + u64::from(index > 0);
            let is_repeat = index <= last_repeat
                && previous.is_some_and(|previous| previous.picture == frame.picture);
            let last = if may_skip && !is_repeat { now + furthest.min(ticks_left) } else { now };
            // An empty frame that is called the seed is not what a lone cell has become.
            let is_seed = index == 0 && frame.number == Some(0) && frame.picture.is_empty();
            let mut later = game.clone();
            let found = (next..=last.max(now + u64::from(!is_seed))).find(|&tick| {
                later.play_to(tick);
                later.shows(&frame.picture)
            });
            match found {
                Some(tick) => (game, ticks_left) = (later, ticks_left.saturating_sub(tick - now)),
                None if is_repeat => {}
                None => return Err(mismatch(Some(next))),
            }
        }
        ticks.push(game.tick());
    }
    Ok(())
}

/// The last frame that may be the one before it, printed again. A program that is stuck repeats its
/// last frame more often than any other.
fn last_repeat(frames: &[Frame]) -> usize {
    let mut repeats = frames.chunk_by(|a, b| a.picture == b.picture).map(<[_]>::len);
    let first_of_last = frames.len() - repeats.next_back().unwrap_or(0);
    let is_counting = frames[0].number != frames[frames.len() - 1].number;
    first_of_last + repeats.max().map_or(usize::from(!is_counting), |most| most.max(2) - 1)
}

pub fn is_frozen(frames: &[Frame]) -> bool {
    frames.len() > 1 && frames.iter().all(|frame| frame.picture == frames[0].picture)
}
