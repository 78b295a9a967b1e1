//! The text view: one frame redrawn in place on a terminal, or every frame in turn down a pipe.

use std::io::{self, Write};

use bevy::prelude::{State, World};
use crossterm::{
    cursor, queue,
    style::Print,
    terminal::{self, Clear, ClearType},
};

use crate::{
    formats,
    game::{Outcome, Phase, Session},
    life::{Grid, Rect, Size},
    platform::terminal::AlternateScreen,
    words,
};

/// The border's two lines, the status and the prompt.
const OTHER_LINES: i64 = 4;
/// The least room beside the frame that is worth writing in.
const NARROWEST_MARGIN: usize = 24;

pub enum Screen {
    Terminal(AlternateScreen),
    Pipe {
        printed_tick: Option<u64>,
        /// Whether a prompt is waiting on the last line.
        is_prompting: bool,
    },
}

impl Screen {
    pub fn new(is_terminal: bool) -> Self {
        if is_terminal {
            Self::Terminal(AlternateScreen::default())
        } else {
            Self::Pipe { printed_tick: None, is_prompting: false }
        }
    }

    pub fn show(&mut self, world: &World) -> io::Result<()> {
        let prompt = world.resource::<State<Phase>>().prompt();
        let mut text = Vec::new();
        match self {
            Self::Terminal(screen) => {
                let mut lines = fitted(world);
                lines.push(prompt.map(|prompt| format!("{prompt} ")).unwrap_or_default());
                // Each line is written over the old one, so the screen is never blank in between.
                queue!(text, cursor::Hide)?;
                for (row, line) in (0..).zip(&lines) {
                    queue!(
                        text,
                        cursor::MoveTo(0, row),
                        Print(line),
                        Clear(ClearType::UntilNewLine)
                    )?;
                }
                queue!(text, Clear(ClearType::FromCursorDown), cursor::Show)?;
                screen.draw(text)
            }
            Self::Pipe { printed_tick, is_prompting } => {
                let grid = world.resource::<Grid>();
                if printed_tick.replace(grid.tick()) != Some(grid.tick()) {
                    writeln!(
                        text,
                        "{}\n{}",
                        formats::write_frame(grid, grid.size().rect()).join("\n"),
                        status(world, usize::MAX)
                    )?;
                }
                if let Some(prompt) = prompt.filter(|_| !*is_prompting) {
                    write!(text, "{prompt} ")?;
                    *is_prompting = true;
                }
                io::stdout().write_all(&text).and_then(|()| io::stdout().flush())
            }
        }
    }

    /// The user's Enter has moved the cursor, and a pipe needs the line end that it never saw.
    pub fn answered(&mut self) -> io::Result<()> {
        match self {
            Self::Terminal(screen) => screen.invalidate(),
            Self::Pipe { is_prompting, .. } => {
                if std::mem::take(is_prompting) {
                    writeln!(io::stdout())?;
                }
            }
        }
        Ok(())
    }

    /// Gives the terminal back, with the last frame left in its history.
    pub fn close(mut self, world: &World) -> io::Result<()> {
        self.answered()?;
        let Self::Terminal(screen) = self else { return Ok(()) };
        drop(screen);
        let lines = fitted(world);
        lines[..lines.len().saturating_sub(1)]
            .iter()
            .try_for_each(|line| writeln!(io::stdout(), "{line}"))
    }
}

/// The population, and as much of the outcome as fits `width`.
fn status(world: &World, width: usize) -> String {
    let grid = world.resource::<Grid>();
    let population = format!("Population {}", grid.population());
    let outcomes = world
        .resource::<Outcome>()
        .at(grid.tick())
        .into_iter()
        .flat_map(|verdict| verdict.sentences(words::KINDS_IN_A_REPORT));
    outcomes
        .map(|outcome| format!("{population}. {outcome}"))
        .find(|line| line.len() <= width)
        .unwrap_or(population)
}

/// The frame, the seed's name and notes, and the status, cut to the terminal.
fn fitted(world: &World) -> Vec<String> {
    let (grid, session) = (world.resource::<Grid>(), world.resource::<Session>());
    let (width, height) = terminal::size()
        .ok()
        .filter(|&(width, height)| width > 0 && height > 0)
        .unwrap_or((80, 24));
    // The last column is left empty, since terminals differ on what writing there does.
    let (width, height) = (usize::from(width) - 1, i64::from(height));
    let middle = |lines_taken: i64| -> Rect {
        let border_and_tick = 1 + grid.tick().to_string().len().max(4) as i64;
        let size = Size::new(
            grid.size().rows.min(height - lines_taken).max(1),
            grid.size().cols.min(width as i64 - border_and_tick).max(1),
        );
        size.at(grid.size().middle() - size.middle())
    };
    let remarks = |view: Rect, width: usize| -> Vec<String> {
        let part = (view.size() != grid.size())
            .then(|| format!("showing the middle {} of {}", view.size(), grid.size()));
        let remarks =
            [session.name.clone()].into_iter().chain(part).chain(session.notes.iter().cloned());
        remarks.flat_map(|remark| words::wrapped(&remark, |line| line.len() <= width)).collect()
    };

    let view = middle(OTHER_LINES);
    let margin = width.saturating_sub(view.size().cols as usize + 4);
    let mut lines;
    if margin >= NARROWEST_MARGIN && remarks(view, margin).len() as i64 <= view.size().rows {
        lines = formats::write_frame(grid, view);
        for (line, remark) in lines[1..].iter_mut().zip(remarks(view, margin)) {
            *line = format!("{line}  {remark}");
        }
    } else {
        let count = remarks(Rect::default(), width).len() as i64;
        let view = middle(OTHER_LINES + count);
        lines = formats::write_frame(grid, view);
        lines.extend(remarks(view, width));
    }
    lines.push(status(world, width));
    lines.iter().map(|line| line.chars().take(width).collect()).collect()
}
