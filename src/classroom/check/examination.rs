//! From a seed and what a program printed to the verdict on it.

use super::{
    assessment::{Assessment, Doubt},
    transcript::Transcript,
};
use crate::{
    error::{Error, Result},
    files::Seed,
    life::Grid,
    words,
};

/// What a program printed, as far as cgol reads it.
pub struct Printed {
    /// What to call it.
    name: String,
    text: String,
    /// The line at which it was cut, if it is too long.
    cut_at: Option<usize>,
}

impl Printed {
    /// Some programs never stop printing. This is about 17,000 frames of 20x40.
    pub const MOST_BYTES: usize = 16 << 20;

    /// `is_cut` if more was left unread.
    pub fn new(name: String, bytes: &[u8], is_cut: bool) -> Self {
        // A carriage return moves the cursor here, where in a pattern's file it ends a line.
        let text =
            encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(Self::MOST_BYTES)]).0.into_owned();
        let cut_at = (is_cut || bytes.len() > Self::MOST_BYTES).then(|| text.lines().count());
        Self { name, text, cut_at }
    }

    /// Refuses a world that no course asks for, or whose one frame would be too much.
    pub fn can_show(seed: &Seed) -> Result<()> {
        if !seed.grid.rule().is_plain() || !seed.grid.edges().is_plain() {
            return Err(Error::new(
                format!("a program cannot be checked in {}", words::world(&seed.grid)),
                "cgol knows the mistakes that are made within walls, on a torus or on the plane, under Life-like and Generations rules",
            ));
        }
        let (size, most) = (seed.grid.size(), Self::MOST_BYTES >> 20);
        (size.area() <= Self::MOST_BYTES as i64).then_some(()).ok_or_else(|| {
            Error::new(
                format!("a frame of {size} is more than the {most} MiB that cgol checks"),
                "try the program on a smaller world",
            )
        })
    }

    pub fn frames(&self, seed: &Seed) -> Result<Transcript> {
        let Self { name, text, .. } = self;
        Transcript::read(text, &seed.grid).ok_or_else(|| {
            Error::new(
                match text.lines().count() as u64 {
                    _ if text.trim().is_empty() => format!("{name} is empty"),
                    lines => {
                        format!("{name} holds no frame in its {}", words::counted(lines, "line"))
                    }
                },
                format!(
                    "a frame is {}, with one mark or colour for live cells and one for dead",
                    seed.grid.size()
                ),
            )
        })
    }

    /// Fails if it cannot tell whether the program is right.
    pub fn assess(
        &self,
        mut transcript: Transcript,
        seed: Seed,
        mut note: impl FnMut(String),
    ) -> Result<Assessment> {
        let world = world_of(&transcript, seed, &mut note);
        if let Some(line) = transcript.cut_off {
            note(format!("the last frame, from line {line} on, is cut off"));
        }
        transcript.unread = transcript.unread.or(self.cut_at);

        let size = world.size();
        let mut assessment = Assessment::of(transcript, world);
        assessment.blame(Assessment::find_mistake(&[&assessment]));
        let (problem, remedy) = match assessment.doubt() {
            None => return Ok(assessment),
            Some(Doubt::Unread { line }) if Some(line) == self.cut_at => (
                format!(
                    "its first {} MiB are right, but the rest was not read",
                    Self::MOST_BYTES >> 20
                ),
                "let the program play fewer ticks".to_owned(),
            ),
            Some(doubt) => doubt.in_words(size),
        };
        Err(Error::new(format!("{}: {problem}", self.name), remedy))
    }
}

/// The seed in the program's world. A pattern with no world of its own goes where the program put it.
fn world_of(transcript: &Transcript, seed: Seed, mut note: impl FnMut(String)) -> Grid {
    let (size, grid, options) = (transcript.size, &seed.grid, &seed.options);
    let is_free = !seed.walls_are_meant() && options.at.is_none() && options.size_or(size) == size;
    match transcript.offset_of(grid).filter(|_| is_free && size.is_within_limits()) {
        Some(by) if by != Default::default() || size != grid.size() => {
            let mut world =
                Seed::empty_like(grid, options).grid.reshaped(size, grid.rule(), grid.edges());
            world.stamp(grid, by);
            world.set_tick(grid.tick());
            note(format!("the seed is placed as in the first frame, which is {size}"));
            world
        }
        _ => seed.grid,
    }
}
