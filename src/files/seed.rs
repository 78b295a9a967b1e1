//! Resolves a SEED: standard input, a file, a bundled seed, an apgcode or a generator, in that order.

use std::{cell::OnceCell, ffi::OsStr, io, path::Path};

use bevy::prelude::Resource;

use super::{
    bundled::BundledSeed,
    names::{nearest, shown},
    placement::{self, WorldOptions},
    reading::{read_all, read_file},
    recovery::KeptLog,
    refusal::{hint_words, refusal, seed_word},
    source::Source,
};
use crate::{
    error::{Error, Result},
    formats::{self, Credits, Format, MadeFor, Pattern},
    life::{
        Cell, Edges, EditLog, Grid, Rule, SOUP_COUNT, SOUP_SIDE, Size, SoupSymmetry, fill_randomly,
        soup_cells,
    },
    platform::IS_BROWSER,
};

const EMPTY: &str = "empty";

/// A world at its first tick, and where it came from.
#[derive(Clone, Resource)]
pub struct Seed {
    pub source: Source,
    pub grid: Grid,
    /// How a recovery copy came to hold these cells. The game that plays the seed takes it.
    pub edits: Option<EditLog>,
    /// What it was opened with.
    pub options: WorldOptions,
    pub made_for: MadeFor,
    /// Whether its file is a rule table, and says nothing else.
    pub is_rule_alone: bool,
    pub credits: Credits,
    /// What the user should know about how it was found and read.
    pub notes: Vec<String>,
}

impl Seed {
    pub fn open(argument: &OsStr, options: &WorldOptions) -> Result<Self> {
        let path = Path::new(argument);
        if argument == "-" {
            return Self::from_bytes(
                Source::StandardInput,
                read_all(io::stdin(), "standard input")?,
                options,
            );
        }
        if path.exists() && !path.is_dir() {
            return Self::from_file(path, options);
        }
        Self::built_in(path, options)
    }

    /// A SEED that is no file, whatever files there are.
    pub fn built_in(path: &Path, options: &WorldOptions) -> Result<Self> {
        let text = path.to_string_lossy();
        if let Some(bundled) = BundledSeed::find(&text) {
            let file = bundled.as_file().filter(|_| options.prefers_walls);
            let mut seed = Self::bundled(file.unwrap_or(bundled), options)?;
            if text.contains('.') {
                seed.notes.push(format!(
                    "{} is not a file here, so this is the bundled seed",
                    shown(path)
                ));
            }
            return Ok(seed);
        }
        if text.eq_ignore_ascii_case(EMPTY) {
            return Ok(Self::plain(
                options.place(EMPTY, &mut Pattern::default())?,
                Source::Empty,
                options,
            ));
        }
        if let Some(pattern) = Pattern::of_apgcode(&text) {
            let pattern = pattern.map_err(|fault| refusal(&shown(path), fault.into(), options))?;
            let code = text.trim().split('/').next().unwrap_or_default();
            return Self::from_pattern(Source::Named(code.to_lowercase()), pattern, options);
        }
        let (generator, number) =
            text.split_once(':').map_or((&*text, None), |(name, number)| (name, Some(number)));
        let hashed = number.filter(|_| generator.eq_ignore_ascii_case("soup"));
        if let Some((symmetry, id)) = hashed.and_then(|rest| rest.split_once('/')) {
            let refusal =
                |help: String| Error::usage(format!("{} is not a seed", shown(path)), help);
            if id.is_empty() || formats::printable(id) != id {
                return Err(refusal(
                    "after the slash give the soup's name, in plain letters".to_owned(),
                ));
            }
            return Self::hashed_soup(
                SoupSymmetry::called(symmetry).map_err(refusal)?,
                id,
                options,
            );
        }
        let other =
            if hashed.is_some() { ", or a symmetry and a name, as in soup:C1/ID" } else { "" };
        let number = |limit: u64| match number {
            None => Ok(fastrand::u64(..=limit.min(u32::MAX.into()))),
            Some(number) => {
                number.parse().ok().filter(|&number| number <= limit).ok_or_else(|| {
                    Error::usage(
                        format!("{} is not a seed", shown(path)),
                        format!("after the colon give a whole number from 0 to {limit}{other}"),
                    )
                })
            }
        };
        let mut seed = match generator.to_lowercase().as_str() {
            "soup" => Self::soup(number(u64::from(SOUP_COUNT) - 1)? as u32, options)?,
            "random" => Self::random(number(u64::MAX)?, options)?,
            _ => return Err(not_found(path)),
        };
        if !text.contains(':') {
            let density = options.density.filter(|_| matches!(seed.source, Source::Random(_)));
            let density =
                density.map(|density| format!(" --density {density}")).unwrap_or_default();
            seed.notes.push(format!(
                "this is {}{density}; give that as the seed to see it again",
                seed.source
            ));
        }
        Ok(seed)
    }

    pub fn from_file(path: &Path, options: &WorldOptions) -> Result<Self> {
        let mut options = options.clone();
        options.tables.beside = path.parent().map(Path::to_owned);
        Self::from_bytes(&*shown(path), read_file(path)?, &options)
    }

    pub fn from_bytes(
        source: impl Into<Source>,
        mut bytes: Vec<u8>,
        options: &WorldOptions,
    ) -> Result<Self> {
        let (source, log) = (source.into(), KeptLog::split_off(&mut bytes));
        let name = source.to_string();
        let mut pattern = read_pattern(&name, bytes, options)?;
        // Plaintext needs no comment, and without one only its name tells it from a student's picture.
        if pattern.world.is_none() && Format::of_name(&name) == Some(Format::Cells) {
            pattern.made_for = MadeFor::Plane;
        }
        if pattern.is_rule_alone {
            pattern.notes.push("it is a rule, so its world is empty".to_owned());
        } else if pattern.cells.live_box().is_none() {
            pattern.notes.push("it has no live cell".to_owned());
        }
        let mut seed = Self::from_pattern(source, pattern, options)?;
        log.into_iter().for_each(|log| log.restore(&mut seed));
        Ok(seed)
    }

    pub fn bundled(seed: BundledSeed, options: &WorldOptions) -> Result<Self> {
        Self::from_pattern(Source::Named(seed.name.to_owned()), seed.pattern(), options)
    }

    fn from_pattern(source: Source, mut pattern: Pattern, options: &WorldOptions) -> Result<Self> {
        let grid = options.place(&source.to_string(), &mut pattern)?;
        let notes = pattern.notes.iter().map(|note| format!("{source}: {note}")).collect();
        let is_cramped = pattern.world.is_some_and(|own| !grid.size().rect().encloses(own.rect()));
        Ok(Self {
            made_for: match pattern.made_for {
                MadeFor::Walls if is_cramped => MadeFor::Either,
                made_for => made_for,
            },
            is_rule_alone: pattern.is_rule_alone,
            credits: pattern.credits,
            notes,
            ..Self::plain(grid, source, options)
        })
    }

    /// The world that a part of a recovery copy holds.
    pub(super) fn world_of(text: String, options: &WorldOptions) -> Option<Grid> {
        options.place("", &mut read_pattern("", text.into(), options).ok()?).ok()
    }

    /// Pasted cells, to be put into a world with `rule`: on the plane, with their top left at 0,0.
    pub fn piece(bytes: Vec<u8>, rule: Rule) -> Result<Grid> {
        let options = WorldOptions { rule: Some(rule), ..WorldOptions::default() };
        placement::piece("clipboard", read_pattern("clipboard", bytes, &options)?, rule)
    }

    /// No cells, at tick 0, in a world with the size, rule and edges of `grid`.
    pub fn empty_like(grid: &Grid, options: &WorldOptions) -> Self {
        let mut grid = grid.clone();
        grid.clear();
        grid.set_tick(0);
        Self::plain(grid, Source::Empty, options)
    }

    /// The same, with one cell killed or brought to life.
    pub fn flipped(&self, cell: Cell) -> Result<Self> {
        let (Cell { row, col }, mut grid) = (cell, self.grid.clone());
        if !grid.topology().region().contains(cell) {
            return Err(Error::usage(
                format!("row {row}, column {col} lies outside this world of {}", grid.size()),
                "rows and columns count from 0",
            ));
        }
        grid.set([cell], !grid.get(cell));
        Ok(Self { grid, ..self.clone() })
    }

    pub fn soup(number: u32, options: &WorldOptions) -> Result<Self> {
        let source = Source::Soup(number);
        let outline = Some(Size::new(SOUP_SIDE, SOUP_SIDE).rect());
        let mut pattern = Pattern { outline, ..Pattern::of_cells(soup_cells(number)) };
        Ok(Self::plain(options.place(&source.to_string(), &mut pattern)?, source, options))
    }

    fn hashed_soup(symmetry: SoupSymmetry, id: &str, options: &WorldOptions) -> Result<Self> {
        let (outline, made_for) = (Some(symmetry.outline().size().rect()), MadeFor::Plane);
        let pattern = Pattern { outline, made_for, ..Pattern::of_cells(symmetry.cells(id)) };
        Self::from_pattern(Source::Named(symmetry.seed_name(id)), pattern, options)
    }

    fn random(number: u64, options: &WorldOptions) -> Result<Self> {
        let mut grid = options.world_to_fill()?;
        fill_randomly(&mut grid, number, options.density.unwrap_or(50));
        grid.colour_by_region();
        Ok(Self::plain(grid, Source::Random(number), options))
    }

    fn plain(grid: Grid, source: Source, options: &WorldOptions) -> Self {
        Self {
            source,
            grid,
            edits: None,
            options: options.clone(),
            made_for: MadeFor::Either,
            is_rule_alone: false,
            credits: Credits::default(),
            notes: Vec::new(),
        }
    }

    /// Whether its author drew it for these walls, so that touching one deserves no remark.
    pub fn walls_are_meant(&self) -> bool {
        self.made_for == MadeFor::Walls
    }

    /// The command that plays it again. It names a file without its folders, and there is none for
    /// what was piped or pasted.
    pub fn command(&self) -> Option<String> {
        (!matches!(self.source, Source::StandardInput | Source::Clipboard))
            .then(|| format!("cgol {}", self.arguments()))
    }

    /// Its [`command`](Self::command), unless that needs a file which others do not have.
    pub fn command_for_anyone(&self) -> Option<String> {
        self.command().filter(|_| {
            !matches!(self.source, Source::File(_)) && self.grid.rule().own_table().is_none()
        })
    }

    /// The SEED and world options of its [`command`](Self::command), which other commands take too.
    pub fn arguments(&self) -> String {
        let is_needed = |(key, _): &(&str, String)| *key != "edges" || !self.has_usual_edges();
        let world = self.settings().filter(is_needed).filter_map(|(key, value)| {
            match self.grid.rule().own_table().filter(|_| key == "rule") {
                // Unless it was given, the seed's own file finds it.
                Some(table) => self.options.rule.map(|_| format!("--rule {}.rule", table.name)),
                None => Some(format!("--{key} {value}")),
            }
        });
        let words = [seed_word(&self.name())].into_iter().chain(world);
        words.chain(hint_words(&self.options.hints)).collect::<Vec<_>>().join(" ")
    }

    /// The options, by name, that give its SEED this world. The edges are always among them.
    pub fn settings(&self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let Self { grid, options, .. } = self;
        let has_size = options.has_size()
            || (self.source.is_generated() || self.source == Source::Empty)
                && grid.size() != Size::DEFAULT;
        let has_rule = options.rule.is_some() || grid.rule() != Rule::CONWAY;
        let settings = [
            ("rows", has_size.then(|| grid.rows().to_string())),
            ("cols", has_size.then(|| grid.cols().to_string())),
            ("at", options.at.map(|at| format!("{},{}", at.row, at.col))),
            ("edges", Some(grid.edges().to_string())),
            ("rule", has_rule.then(|| grid.rule().in_full())),
            ("density", options.density.map(|density| density.to_string())),
        ];
        settings.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }

    /// Whether its SEED and size are sure to give these edges by themselves.
    fn has_usual_edges(&self) -> bool {
        // The source of `glider.seed` is `glider`.
        let is_for_plane = self.made_for == MadeFor::Plane
            || BundledSeed::find(&self.source.to_string()).is_some_and(|seed| !seed.has_walls());
        let is_free = is_for_plane && !self.options.has_size();
        match self.grid.edges() {
            Edges::Dead => !is_free && self.options.edges.is_none(),
            Edges::None => is_free,
            _ => false,
        }
    }

    pub fn name(&self) -> String {
        self.source.name()
    }

    /// What a file calls its pattern, or else the seed's [`name`](Self::name).
    pub fn heading(&self) -> String {
        let own = self.credits.title.clone().filter(|_| !matches!(self.source, Source::Named(_)));
        own.unwrap_or_else(|| self.name())
    }
}

fn read_pattern(source: &str, bytes: Vec<u8>, options: &WorldOptions) -> Result<Pattern> {
    let broken = OnceCell::new();
    let tables = |name: &str| {
        // A table that is given is played whatever the file names, so that need not be found.
        let given = options.rule.filter(|rule| rule.table().is_some());
        match options.tables.find(name) {
            _ if given.is_some_and(|given| given.is_called(name)) => given,
            Ok(found) => found.or(given.filter(|_| name.parse::<Rule>().is_err())),
            Err(error) => given.or_else(|| broken.set(error).ok().and(None)),
        }
    };
    let pattern = formats::read_with(bytes, &options.hints, &tables);
    match broken.into_inner() {
        Some(error) => Err(error),
        None => pattern.map_err(|error| refusal(source, error, options)),
    }
}

fn not_found(path: &Path) -> Error {
    let (what, check, list) = match path.is_dir() {
        _ if IS_BROWSER => ("is not a bundled seed or a generator", "the name", "The library"),
        true => ("is a folder, not a seed", "the name and the folder", "`cgol list`"),
        false => (
            "is not a file, a bundled seed or a generator",
            "the name and the folder",
            "`cgol list`",
        ),
    };
    let commands = ["run", "film", "record", "hunt", "list", "check", "grade", "sheet", "tour"];
    let folder = path.parent().unwrap_or(Path::new(""));
    let neighbours = Path::new(".")
        .join(folder)
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .take(10_000)
        .filter(|entry| entry.path().is_file());
    let known = BundledSeed::all()
        .flat_map(|seed| seed.aliases().iter().copied().chain([seed.name]))
        .chain([EMPTY, "soup", "random"])
        .chain(commands.into_iter().filter(|_| !IS_BROWSER))
        .map(str::to_owned);
    let wanted = shown(path);
    let guess = nearest(
        wanted.strip_suffix(".seed").unwrap_or(&wanted),
        known.chain(neighbours.map(|entry| shown(&folder.join(entry.file_name())))),
    );
    let means_empty = ["blank", "new"].iter().any(|word| wanted.eq_ignore_ascii_case(word));
    let guess = means_empty
        .then(|| EMPTY.to_owned())
        .or(guess)
        .map_or_else(|| format!("check {check}."), |name| format!("did you mean `{name}`?"));
    Error::new(format!("`{wanted}` {what}"), format!("{guess} {list} shows the bundled seeds"))
}
