//! Plays a game beside a transcript, to see whether it gives the same frames.

use super::{picture::Picture, transcript::Frame};
use crate::life::{Grid, Size};

/// The right game, or one with a mistake in it.
pub trait Game: Clone {
    /// Cells times ticks that it plays, in about a second, to reach frames that skip ahead.
    const MOST_WORK: u64;

    fn tick(&self) -> u64;
    fn play_to(&mut self, tick: u64);
    fn picture(&self) -> Picture;
}

impl Game for Grid {
    const MOST_WORK: u64 = 1 << 31;

    fn tick(&self) -> u64 {
        self.tick()
    }

    fn play_to(&mut self, tick: u64) {
        self.advance_to(tick);
    }

    fn picture(&self) -> Picture {
        Picture::of(self)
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

/// A frame with no number shows the next tick; but the first may be the seed, and any may be printed
/// twice, as many programs do at a prompt.
pub fn replay(
    start: &impl Game,
    frames: &[Frame],
    number_of: impl Fn(usize) -> Option<i64>,
) -> Replay {
    let mut ticks = Vec::new();
    let mismatch = follow(start, frames, number_of, &mut ticks).err();
    Replay { ticks, mismatch }
}

fn follow<G: Game>(
    start: &G,
    frames: &[Frame],
    number_of: impl Fn(usize) -> Option<i64>,
    ticks: &mut Vec<u64>,
) -> Result<(), Mismatch> {
    // A tick of a tiny world is no quicker than one of the classroom's.
    let area = frames[0].picture.size.area().max(Size::DEFAULT.area());
    let mut ticks_left = G::MOST_WORK / area as u64 + frames.len() as u64;
    let has_change = !is_frozen(frames);
    let mut game = start.clone();
    for (index, frame) in frames.iter().enumerate() {
        let mismatch = |tick| Mismatch { frame: index, tick };
        let now = game.tick();
        let choices = match (number_of(index), &ticks[..]) {
            (Some(number), _) => {
                let tick = u64::try_from(number).ok().filter(|&tick| tick >= start.tick());
                let tick = tick.ok_or(mismatch(None))?;
                if tick < now {
                    game = start.clone();
                }
                ticks_left = ticks_left.checked_sub(tick - game.tick()).ok_or(mismatch(None))?;
                vec![tick]
            }
            (None, []) => vec![now, now + 1],
            (None, [.., a, b]) if a == b => vec![now + 1],
            (None, _) if has_change => vec![now + 1, now],
            (None, _) => vec![now + 1],
        };
        let showing = choices.iter().find_map(|&tick| {
            let mut later = game.clone();
            later.play_to(tick);
            (later.picture() == frame.picture).then_some(later)
        });
        game = showing.ok_or(mismatch(Some(choices[0])))?;
        ticks.push(game.tick());
    }
    Ok(())
}

pub fn is_frozen(frames: &[Frame]) -> bool {
    frames.len() > 1 && frames.iter().all(|frame| frame.picture == frames[0].picture)
}
