//! A seed and its world, as a storyboard names or carries them.

use std::{io, path::Path};

use serde::{Deserialize, Serialize};

use super::mistake::{Checked, Mistake, cell, require};
use crate::{
    error::Error,
    files::{Seed, SettingsFile, Source, WorldOptions, kept_text},
    formats::{Format, printable},
    life::{Cell, Edges, Grid, MAX_SIDE, Rule},
};

/// The field names are the keys of its file, and the command line's options.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeedTable {
    /// A SEED; or with `cells`, only what they are called.
    pub seed: Option<String>,
    pub rows: Option<i64>,
    pub cols: Option<i64>,
    pub edges: Option<Edges>,
    pub rule: Option<String>,
    pub at: Option<[i64; 2]>,
    pub density: Option<u8>,
    /// The text of a pattern file.
    pub cells: Option<String>,
}

impl SeedTable {
    /// By its name, if that gives the same world to anyone.
    pub fn of(seed: &Seed) -> io::Result<Self> {
        let Seed { grid, options, .. } = seed;
        let named = Self {
            seed: Some(seed.source.to_string()),
            at: options.at.map(|at| [at.row, at.col]),
            density: options.density,
            rule: (grid.rule() != Rule::CONWAY).then(|| grid.rule().in_full()),
            rows: Some(grid.size().rows),
            cols: Some(grid.size().cols),
            edges: Some(grid.edges()),
            cells: None,
        };
        let is_own =
            matches!(seed.source, Source::File(_) | Source::StandardInput | Source::Clipboard);
        if !is_own && named.open(Path::new("")).is_ok_and(|again| again.grid.is_same_world(grid)) {
            return Ok(named);
        }
        let cells = match &seed.edits {
            Some(edits) => kept_text(grid, &seed.credits, edits)?,
            None => text_of(grid)?,
        };
        Ok(Self { seed: Some(seed.name()), cells: Some(cells), ..Self::default() })
    }

    pub fn has_seed(&self) -> bool {
        self.seed.is_some() || self.cells.is_some()
    }

    /// What it leaves out is as in `usual`.
    pub fn or(self, usual: Self) -> Self {
        let Self { seed, cells, .. } = if self.has_seed() { self.clone() } else { usual.clone() };
        Self {
            seed,
            cells,
            rows: self.rows.or(usual.rows),
            cols: self.cols.or(usual.cols),
            edges: self.edges.or(usual.edges),
            rule: self.rule.or(usual.rule),
            at: self.at.or(usual.at),
            density: self.density.or(usual.density),
        }
    }

    pub fn rule(&self) -> Checked<Option<Rule>> {
        let refusal = |why| Mistake::new("rule", &format!("cannot be read: {why}"));
        self.rule.as_deref().map(str::parse).transpose().map_err(refusal)
    }

    pub fn options(&self) -> Checked<WorldOptions> {
        for (side, field) in [(self.rows, "rows"), (self.cols, "cols")] {
            require(
                side.is_none_or(|side| (1..=MAX_SIDE).contains(&side)),
                field,
                "is from 1 to 65536",
            )?;
        }
        require(self.density.is_none_or(|percent| percent <= 100), "density", "is from 0 to 100")?;
        let Self { rows, cols, edges, density, .. } = *self;
        let (at, rule) = (self.at.map(|at| cell(at, "at")).transpose()?, self.rule()?);
        Ok(WorldOptions { rows, cols, edges, density, at, rule, ..WorldOptions::default() })
    }

    /// A file is looked for in `folder`.
    pub fn open(&self, folder: &Path) -> Checked<Seed> {
        require(self.has_seed(), "seed", "is missing")?;
        let (name, options) = (self.seed.as_deref().unwrap_or("cells"), self.options()?);
        match &self.cells {
            Some(cells) => Seed::from_bytes(&*printable(name), cells.clone().into(), &options)
                .map_err(|error| Mistake::of_error("cells", &error)),
            None => open(name, folder, &options).map_err(|error| Mistake::of_error("seed", &error)),
        }
    }
}

/// Only a name with a dot can be a file, so that a stray one cannot change what a take plays.
pub fn open(name: &str, folder: &Path, options: &WorldOptions) -> Result<Seed, Error> {
    let path = folder.join(name);
    if name.contains('.') && path.is_file() {
        Seed::from_file(&path, options)
    } else {
        Seed::built_in(name.as_ref(), options)
    }
}

/// A piece on the plane, from its name or the text of its file.
pub fn piece(text: &str, folder: &Path) -> Checked<Grid> {
    let (at, edges) = (Some(Cell::default()), Some(Edges::None));
    let options = WorldOptions { at, edges, ..WorldOptions::default() };
    let seed = if text.contains(['!', '\n']) {
        Seed::from_bytes("the piece", text.into(), &options)
    } else {
        open(text, folder, &options)
    };
    seed.map(|seed| seed.grid).map_err(|error| Mistake::of_error("stamp", &error))
}

/// Under a rule of two states, the bare runs of its RLE.
pub fn text_of_piece(piece: &Grid) -> io::Result<String> {
    let text = text_of(piece)?;
    let is_plain = Format::holding(piece) == Format::Rle && !piece.rule().has_many_states();
    let above_table = text.lines().take_while(|line| !line.is_empty());
    let runs = above_table.filter(|line| !line.starts_with(['#', 'x']));
    Ok(if is_plain { runs.collect() } else { text })
}

/// It fails as soon as no storyboard could hold it.
fn text_of(grid: &Grid) -> io::Result<String> {
    let mut room = io::Cursor::new(vec![0; SettingsFile::LARGEST].into_boxed_slice());
    Format::holding(grid).write(grid, &mut room)?;
    Ok(String::from_utf8_lossy(&room.get_ref()[..room.position() as usize]).into_owned())
}
