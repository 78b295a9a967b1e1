//! The text view: one frame redrawn in place on a terminal, or every frame in turn down a pipe.

use std::io::{self, BufWriter, Write};

use bevy::prelude::{State, World};
use crossterm::{
    cursor, queue,
    style::Print,
    terminal::{self, Clear, ClearType},
};

use super::view::{self, View};
use crate::{
    files::Seed,
    formats,
    game::{Phase, Timeline},
    life::{Grid, Rect, Size},
    platform::terminal::AlternateScreen,
    words::{self, WallRemedy},
};

/// Cells in a frame of the plane that goes down a pipe.
const MOST_PRINTED: i64 = 1 << 20;

/// The border's two lines, the status and the prompt.
const OTHER_LINES: i64 = 4;
/// The least room beside the frame that is worth writing in.
const NARROWEST_MARGIN: usize = 24;
/// The columns that the plane leaves for its border and margin: as many as the default world does in 80.
const BESIDE_THE_PLANE: i64 = 39;

pub struct Screen {
    medium: Medium,
    view: View,
}

enum Medium {
    Terminal(AlternateScreen),
    Pipe {
        printed_tick: Option<u64>,
        /// Whether a prompt is waiting on the last line.
        is_prompting: bool,
    },
}

impl Screen {
    pub fn new(is_terminal: bool) -> Self {
        let medium = if is_terminal {
            Medium::Terminal(AlternateScreen::default())
        } else {
            Medium::Pipe { printed_tick: None, is_prompting: false }
        };
        Self { medium, view: View::default() }
    }

    pub fn show(&mut self, world: &World) -> io::Result<()> {
        let prompt = world.resource::<State<Phase>>().prompt();
        match &mut self.medium {
            Medium::Terminal(screen) => {
                let mut lines = fitted(world, &mut self.view);
                lines.push(prompt.map(|prompt| format!("{prompt} ")).unwrap_or_default());
                // Each line is written over the old one, so the screen is never blank in between.
                let mut text = Vec::new();
                queue!(text, cursor::Hide)?;
                for (row, line) in (0..).zip(&lines) {
                    let clear_rest = Clear(ClearType::UntilNewLine);
                    queue!(text, cursor::MoveTo(0, row), Print(line), clear_rest)?;
                }
                queue!(text, Clear(ClearType::FromCursorDown), cursor::Show)?;
                screen.draw(text)
            }
            Medium::Pipe { printed_tick, is_prompting } => {
                let (grid, mut out) = (world.resource::<Grid>(), BufWriter::new(io::stdout()));
                if printed_tick.replace(grid.tick()) != Some(grid.tick()) {
                    // On the plane, a starting rectangle can be far too large to print.
                    let size = Some(grid.size())
                        .filter(|size| grid.bounds().is_some() || size.area() <= MOST_PRINTED);
                    let shown = self.view.follow(grid, size.unwrap_or(Size::DEFAULT));
                    formats::write_frame(grid, shown)
                        .chain([status(world, usize::MAX)])
                        .chain(part_shown(grid, shown))
                        .try_for_each(|line| writeln!(out, "{line}"))?;
                }
                if let Some(prompt) = prompt.filter(|_| !*is_prompting) {
                    write!(out, "{prompt} ")?;
                    *is_prompting = true;
                }
                out.flush()
            }
        }
    }

    /// The user's Enter has moved the cursor, and a pipe needs the line end that it never saw.
    pub fn answered(&mut self) -> io::Result<()> {
        match &mut self.medium {
            Medium::Terminal(screen) => screen.invalidate(),
            Medium::Pipe { is_prompting, .. } => {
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
        let Medium::Terminal(screen) = self.medium else { return Ok(()) };
        drop(screen);
        let lines = fitted(world, &mut self.view);
        lines[..lines.len().saturating_sub(1)]
            .iter()
            .try_for_each(|line| writeln!(io::stdout(), "{line}"))
    }
}

/// The population, and as much of the outcome as fits `width`.
fn status(world: &World, width: usize) -> String {
    let grid = world.resource::<Grid>();
    let population = format!("Population {}", words::number(grid.population()));
    let outcomes = world
        .resource::<Timeline>()
        .verdict(grid)
        .into_iter()
        .flat_map(|verdict| verdict.sentences(words::KINDS_IN_A_REPORT));
    outcomes
        .map(|outcome| format!("{population}. {outcome}"))
        .find(|line| line.len() <= width)
        .unwrap_or(population)
}

/// That the colony has touched a wall, unless the walls were meant.
pub fn wall_note(world: &World) -> Option<String> {
    let tick = world.resource::<Timeline>().wall_touch(world.resource())?;
    (!world.resource::<Seed>().walls_are_meant())
        .then(|| words::wall_note(tick, WallRemedy::Option))
}

/// Where the frame is, unless it shows the whole world.
fn part_shown(grid: &Grid, shown: Rect) -> Option<String> {
    let Some(bounds) = grid.bounds() else {
        let hidden = grid.population() - view::population(grid, shown);
        let hidden =
            (hidden > 0).then(|| format!("; {} out of view", words::counted(hidden, "cell")));
        let Rect { top, left, .. } = shown;
        return Some(format!(
            "no walls: showing {} at {top},{left}{}",
            shown.size(),
            hidden.unwrap_or_default()
        ));
    };
    (shown != bounds).then(|| format!("showing the middle {} of {}", shown.size(), grid.size()))
}

/// The frame, the seed's name and notes, and the status, cut to the terminal.
fn fitted(world: &World, view: &mut View) -> Vec<String> {
    let (grid, seed) = (world.resource::<Grid>(), world.resource::<Seed>());
    let (width, height) = terminal::size()
        .ok()
        .filter(|&(width, height)| width > 0 && height > 0)
        .unwrap_or((80, 24));
    // The last column is left empty, since terminals differ on what writing there does.
    let (width, height) = (usize::from(width) - 1, i64::from(height));
    let wanted = grid.bounds().map_or_else(
        || Size::new(height, (width as i64 - BESIDE_THE_PLANE).max(grid.size().cols)),
        Rect::size,
    );
    let size = |lines_taken: i64| {
        let border_and_tick = 1 + grid.tick().to_string().len().max(4) as i64;
        Size::new(
            wanted.rows.min(height - lines_taken).max(1),
            wanted.cols.min(width as i64 - border_and_tick).max(1),
        )
    };
    let remarks = |shown: Rect, width: usize| -> Vec<String> {
        let remarks = [seed.name()]
            .into_iter()
            .chain(part_shown(grid, shown))
            .chain(wall_note(world))
            .chain(seed.notes.iter().cloned());
        remarks.flat_map(|remark| words::wrapped(&remark, |line| line.len() <= width)).collect()
    };

    // Tried on a copy, since the remarks may turn out to need lines of their own.
    let mut trial = view.clone();
    let shown = trial.follow(grid, size(OTHER_LINES));
    let margin = width.saturating_sub(shown.size().cols as usize + 4);
    let mut lines: Vec<_>;
    if margin >= NARROWEST_MARGIN && remarks(shown, margin).len() as i64 <= shown.size().rows {
        *view = trial;
        lines = formats::write_frame(grid, shown).collect();
        for (line, remark) in lines[1..].iter_mut().zip(remarks(shown, margin)) {
            *line = format!("{line}  {remark}");
        }
    } else {
        let count = remarks(Rect::default(), width).len() as i64;
        let shown = view.follow(grid, size(OTHER_LINES + count));
        lines = formats::write_frame(grid, shown).collect();
        lines.extend(remarks(shown, width));
    }
    lines.push(status(world, width));
    lines.iter().map(|line| line.chars().take(width).collect()).collect()
}
