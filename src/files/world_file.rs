//! Saving a world, with a note on whatever its format leaves out.

use std::path::Path;

use super::{
    names::shown,
    output::{Output, Overwrite},
};
use crate::{
    error::{Error, Result},
    formats::Format,
    life::{Grid, Size},
};

/// A file that is to hold a world, in the format that its extension names.
pub struct WorldFile {
    output: Output,
    format: Format,
}

impl WorldFile {
    pub fn create(target: &Path, size: Size, overwrite: Overwrite) -> Result<Self> {
        let format = Format::of_name(&target.to_string_lossy()).ok_or_else(|| {
            let known = Format::EXTENSIONS.map(|(extension, _)| extension).join(", ");
            Error::usage(
                format!("the extension of {} names no format for worlds", shown(target)),
                format!("use one of {known}; `cgol record` makes pictures and films"),
            )
        })?;
        if format.overflows(size) {
            return Err(Error::new(
                format!(
                    "a world of {size} makes over 1 GiB of text in this format, which cgol could not read back"
                ),
                "save it as .rle",
            ));
        }
        Ok(Self { output: Output::create(target, overwrite)?, format })
    }

    /// Returns a note if the format leaves anything out.
    pub fn save(self, grid: &Grid) -> Result<Option<String>> {
        let (path, lost) = (self.output.save(grid, self.format)?, self.format.losses(grid));
        Ok((!lost.is_empty()).then(|| {
            let remedy = if Format::Rle.losses(grid).is_empty() { "; an .rle would" } else { "" };
            format!("{} does not hold {}{remedy}", shown(&path), lost.join(" or "))
        }))
    }
}
