//! Saving a world, with a note on whatever its format leaves out.

use std::path::{Path, PathBuf};

use super::{
    names::{shown, with_extension},
    output::{Output, Overwrite},
};
use crate::{
    error::{Error, Result},
    formats::{Format, MAX_TEXT},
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
        // On the plane, the box of the live cells may yet shrink.
        let is_lasting = start.bounds().is_some()
            || start.is_too_large_to_list()
            || start.rule().has_many_states();
        if let Some(problem) = obstacle(format, start, target).filter(|_| is_lasting) {
            return Err(Error::new(
                problem,
                format!("save it as .{}", Format::holding(start).extension()),
            ));
        }
        Ok(Self { output: Output::create(target, overwrite)?, format })
    }

    /// Saves a world under a new name that is made of its seed's and its tick.
    pub fn save_named(folder: &Path, seed_name: &str, grid: &Grid) -> Result<PathBuf> {
        let format = Format::holding(grid);
        Output::create_named(folder, seed_name, grid.tick(), format.extension())?.save(grid, format)
    }

    pub fn path(&self) -> &Path {
        self.output.target()
    }

    /// Returns a note if the format leaves anything out.
    pub fn save(self, grid: &Grid) -> Result<Option<String>> {
        let target = self.output.target();
        if let Some(problem) = obstacle(self.format, grid, target) {
            let format = Format::holding(grid);
            let other = Output::create_free(&with_extension(target, format.extension()))?;
            let path = other.save(grid, format)?;
            return Err(Error::new(
                problem,
                format!("nothing is lost: the world was saved as {} instead", shown(&path)),
            ));
        }
        let live_box = self
            .format
            .drawn_area(grid)
            .filter(|&area| grid.bounds().is_none() && Some(area) == grid.live_box());
        let (path, lost) = (self.output.save(grid, self.format)?, self.format.losses(grid));
        if self.format.is_beyond_golly(grid) {
            let remedy =
                if Format::holding(grid) == Format::Mc { "; it can read an .mc" } else { "" };
            let name = shown(&path);
            return Ok(Some(format!(
                "Golly cannot read {name}, whose numbers pass 32 bits{remedy}"
            )));
        }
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

/// Why a file of this format could not hold the world's cells, or could not be read back.
fn obstacle(format: Format, grid: &Grid, target: &Path) -> Option<String> {
    let (name, rule) = (shown(target), grid.rule());
    if rule.has_many_states() && !format.holds_states() {
        return Some(format!("{name} cannot hold the {} states of the rule {rule}", rule.states()));
    } else if format.lists_cells() && grid.is_too_large_to_list() {
        let population = words::number(grid.population());
        return Some(format!("{population} live cells are too many to list in {name}"));
    }
    let size = format.drawn_area(grid).filter(|_| format.overflows(grid))?.size();
    Some(match grid.bounds() {
        Some(_) => format!(
            "a world of {size} makes over {MAX_TEXT} of text in this format, which cgol could not read back"
        ),
        None => format!("the live cells span {size}, more than cgol could read back from {name}"),
    })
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
        match WorldFile::save_named(Path::new(""), seed_name, grid) {
            Ok(path) => format!("the last world was saved as {}; {remedy}", shown(&path)),
            Err(error) => format!(
                "the last world could not be saved ({}); `cgol run` with --ticks and --out makes it again",
                error.problem
            ),
        },
    )
}
