//! Saving a world, with a note on whatever its format leaves out.

use std::path::{Path, PathBuf};

use super::{
    names::shown,
    output::{Output, Overwrite},
};
use crate::{
    error::{Error, Result},
    formats::Format,
    life::{Grid, Limit},
    words,
};

/// A file that is to hold a world, in the format that its extension names.
pub struct WorldFile {
    output: Output,
    format: Format,
}

impl WorldFile {
    /// Fails at once if what becomes of `start` is sure not to be saved.
    pub fn for_world(target: &Path, start: &Grid, overwrite: Overwrite) -> Result<Self> {
        let format = Format::of_name(&target.to_string_lossy()).ok_or_else(|| {
            let known = Format::EXTENSIONS.map(|(extension, _)| extension).join(", ");
            Error::usage(
                format!("the extension of {} names no format for worlds", shown(target)),
                format!("use one of {known}; `cgol record` makes pictures and films"),
            )
        })?;
        if start.rule().states() > 2 && !format.holds_states() {
            return Err(Error::new(
                format!(
                    "{} cannot hold the {} states of the rule {}",
                    shown(target),
                    start.rule().states(),
                    start.rule()
                ),
                "save it as .rle",
            ));
        }
        if start.bounds().is_some() && format.overflows(start) {
            return Err(Error::new(
                format!(
                    "a world of {} makes over 1 GiB of text in this format, which cgol could not read back",
                    start.size()
                ),
                "save it as .rle",
            ));
        }
        Ok(Self { output: Output::create(target, overwrite)?, format })
    }

    /// Saves a world in the current directory, under a new name that is made of its seed's and its tick.
    pub fn save_named(seed_name: &str, grid: &Grid) -> Result<PathBuf> {
        Output::create_named(seed_name, grid.tick(), "rle")?.save(grid, Format::Rle)
    }

    /// Returns a note if the format leaves anything out.
    pub fn save(self, grid: &Grid) -> Result<Option<String>> {
        let live_box = self
            .format
            .drawn_area(grid)
            .filter(|&area| grid.bounds().is_none() && Some(area) == grid.live_box());
        if let Some(live) = live_box.filter(|_| self.format.overflows(grid)) {
            let rle = Output::create_free(&self.output.target().with_extension("rle"))?;
            return Err(Error::new(
                format!(
                    "the live cells span {}, more than cgol could read back from {}",
                    live.size(),
                    shown(self.output.target())
                ),
                format!(
                    "nothing is lost: they were saved as {} instead",
                    shown(&rle.save(grid, Format::Rle)?)
                ),
            ));
        }
        let (path, lost) = (self.output.save(grid, self.format)?, self.format.losses(grid));
        let holds = live_box.map(|live| {
            format!(
                " holds the box of the live cells, {} at {},{}, and",
                live.size(),
                live.top,
                live.left
            )
        });
        let remedy = if Format::Rle.losses(grid).is_empty() { "; an .rle would" } else { "" };
        Ok((!lost.is_empty()).then(|| {
            format!(
                "{}{} does not hold {}{remedy}",
                shown(&path),
                holds.unwrap_or_default(),
                lost.join(" or ")
            )
        }))
    }
}

/// Saves a world that can go no further, and returns the error that says why and where it is.
pub fn stopped_by(limit: Limit, seed_name: &str, grid: &Grid) -> Error {
    let remedy = match limit {
        Limit::Memory => "resume it with more memory",
        Limit::Coordinates => "move it nearer with --at to resume it",
        Limit::Population => "Golly can count further",
    };
    Error::new(
        words::out_of_room(limit, grid.tick()),
        match WorldFile::save_named(seed_name, grid) {
            Ok(path) => format!("the last world was saved as {}; {remedy}", shown(&path)),
            Err(error) => format!(
                "the last world could not be saved ({}); `cgol run` with --ticks and --out makes it again",
                error.problem
            ),
        },
    )
}
