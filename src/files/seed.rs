//! Resolves a SEED: standard input, a file, a bundled seed, an apgcode or a generator, in that order.

use std::{
    ffi::OsStr,
    io::{self, Read},
    path::Path,
};

use super::{
    bundled::BundledSeed,
    names::{nearest, shown},
    placement::{self, WorldOptions},
};
use crate::{
    error::{Error, Result},
    formats::{self, Hints, MAX_TEXT_BYTES, MadeFor, Pattern, printable},
    life::{Edges, Grid, Rule, SOUP_COUNT, SOUP_SIDE, Size, fill_randomly, soup_cells},
    platform::{self, IS_BROWSER},
};

const EMPTY: &str = "empty";

/// A world at its first tick, and where it came from.
#[derive(Clone)]
pub struct Seed {
    /// A SEED that gives this world again. It is safe to print.
    pub source: String,
    pub grid: Grid,
    pub is_generated: bool,
    pub made_for: MadeFor,
    /// The pattern's name and who found it, if its file says. Both are safe to print.
    pub title: Option<String>,
    pub finder: Option<String>,
    /// Its file's other comments, also safe to print.
    pub comments: Vec<String>,
    /// What the user should know about how it was found and read.
    pub notes: Vec<String>,
}

impl Seed {
    pub fn open(argument: &OsStr, options: &WorldOptions) -> Result<Self> {
        let (path, text) = (Path::new(argument), argument.to_string_lossy());
        if argument == "-" {
            return Self::from_bytes("stdin", read_all(io::stdin(), "standard input")?, options);
        }
        if path.exists() && !path.is_dir() {
            return Self::from_file(path, options);
        }
        if let Some(bundled) = BundledSeed::find(&text) {
            let mut seed = Self::bundled(bundled, options)?;
            if text.contains('.') {
                seed.notes.push(format!(
                    "{} is not a file here, so this is the bundled seed",
                    shown(path)
                ));
            }
            return Ok(seed);
        }
        if text.eq_ignore_ascii_case(EMPTY) {
            return Ok(Self::plain(options.place(EMPTY, &mut Pattern::default())?, EMPTY));
        }
        if let Some(pattern) = Pattern::of_apgcode(&text) {
            let pattern = pattern.map_err(|error| {
                Error::new(format!("`{}`: {error}", shown(path)), "copy the whole code again")
            })?;
            return Self::from_pattern(&text.trim().to_lowercase(), pattern, options);
        }
        let (generator, number) =
            text.split_once(':').map_or((&*text, None), |(name, number)| (name, Some(number)));
        let number = |limit: u64| match number {
            None => Ok(fastrand::u64(..=limit.min(u32::MAX.into()))),
            Some(number) => {
                number.parse().ok().filter(|&number| number <= limit).ok_or_else(|| {
                    Error::usage(
                        format!("{} is not a seed", shown(path)),
                        format!("after the colon give a whole number from 0 to {limit}"),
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
            let density = options.density.filter(|_| seed.source.starts_with("random"));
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
        let name = shown(path);
        let file = platform::open_file(path).map_err(|error| unreadable(&name, &error))?;
        Self::from_bytes(&name, read_all(file, &name)?, options)
    }

    pub fn from_bytes(source: &str, bytes: Vec<u8>, options: &WorldOptions) -> Result<Self> {
        Self::from_pattern(source, read_pattern(source, bytes, &options.hints)?, options)
    }

    pub fn bundled(seed: BundledSeed, options: &WorldOptions) -> Result<Self> {
        Self::from_pattern(seed.name, seed.pattern(), options)
    }

    fn from_pattern(source: &str, mut pattern: Pattern, options: &WorldOptions) -> Result<Self> {
        let grid = options.place(source, &mut pattern)?;
        let notes = pattern.notes.iter().map(|note| format!("{source}: {note}")).collect();
        Ok(Self {
            made_for: pattern.made_for,
            title: pattern.credits.title,
            finder: pattern.credits.finder,
            comments: pattern.credits.comments,
            notes,
            ..Self::plain(grid, source)
        })
    }

    /// Pasted cells, to be put into a world with `rule`: on the plane, with their top left at 0,0.
    pub fn piece(bytes: Vec<u8>, rule: Rule) -> Result<Grid> {
        placement::piece("clipboard", read_pattern("clipboard", bytes, &Hints::default())?, rule)
    }

    /// No cells, at tick 0, in a world with this one's size, rule, edges and settings.
    pub fn empty_like(grid: &Grid) -> Self {
        let mut grid = grid.clone();
        grid.clear();
        grid.set_tick(0);
        Self::plain(grid, EMPTY)
    }

    pub fn soup(number: u32, options: &WorldOptions) -> Result<Self> {
        let source = format!("soup:{number}");
        let outline = Some(Size::new(SOUP_SIDE, SOUP_SIDE).rect());
        let mut pattern = Pattern { outline, ..Pattern::of_cells(soup_cells(number)) };
        Ok(Self::generated(options.place(&source, &mut pattern)?, source))
    }

    fn random(number: u64, options: &WorldOptions) -> Result<Self> {
        let mut grid = options.world_to_fill()?;
        fill_randomly(&mut grid, number, options.density.unwrap_or(50));
        Ok(Self::generated(grid, format!("random:{number}")))
    }

    fn generated(grid: Grid, source: String) -> Self {
        Self { is_generated: true, ..Self::plain(grid, &source) }
    }

    fn plain(grid: Grid, source: &str) -> Self {
        Self {
            source: source.to_owned(),
            grid,
            is_generated: false,
            made_for: MadeFor::Either,
            title: None,
            finder: None,
            comments: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Whether its author drew it for these walls, so that touching one deserves no remark.
    pub fn walls_are_meant(&self) -> bool {
        self.made_for == MadeFor::Walls
    }

    /// The command that plays it again, given the options that it was opened with. It names a file
    /// without its folders, and there is none for what was piped or pasted.
    pub fn command(&self, options: &WorldOptions) -> Option<String> {
        (!["stdin", "clipboard"].contains(&&*self.source))
            .then(|| format!("cgol {}", self.arguments(options)))
    }

    /// The SEED and world options of its [`command`](Self::command), which other commands take too.
    pub fn arguments(&self, options: &WorldOptions) -> String {
        let name = self.name();
        let name = if name.starts_with('-') { format!("./{name}") } else { name.to_owned() };
        let world = self.settings(options).map(|(key, value)| format!("--{key} {value}"));
        let Hints { live, xy } = &options.hints;
        let live = live.as_ref().map(|mark| format!("--live={}", shell_word(&printable(mark))));
        let hints = live.into_iter().chain(xy.then(|| "--xy".to_owned()));
        [shell_word(&name)].into_iter().chain(world).chain(hints).collect::<Vec<_>>().join(" ")
    }

    /// The options, by name, that must go with its SEED to give the same world.
    pub fn settings(
        &self,
        options: &WorldOptions,
    ) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let grid = &self.grid;
        let edges = match grid.edges() {
            Edges::Dead => options.edges.map(|_| "dead"),
            Edges::Wrap => Some("wrap"),
            Edges::None => Some("none"),
        };
        let has_size = options.rows.or(options.cols).is_some()
            || (self.is_generated || self.source == EMPTY) && grid.size() != Size::DEFAULT;
        let has_rule = options.rule.is_some() || grid.rule() != Rule::CONWAY;
        let settings = [
            ("rows", has_size.then(|| grid.rows().to_string())),
            ("cols", has_size.then(|| grid.cols().to_string())),
            ("at", options.at.map(|at| format!("{},{}", at.row, at.col))),
            ("edges", edges.map(str::to_owned)),
            ("rule", has_rule.then(|| grid.rule().to_string())),
            ("density", options.density.map(|density| density.to_string())),
        ];
        settings.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }

    /// The source without its folders.
    pub fn name(&self) -> &str {
        Path::new(&self.source).file_name().and_then(OsStr::to_str).unwrap_or(&self.source)
    }
}

fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "-_.:/".contains(c));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

fn read_pattern(source: &str, bytes: Vec<u8>, hints: &Hints) -> Result<Pattern> {
    formats::read(bytes, hints).map_err(|error| match error.place {
        Some(place) => {
            let problem = format!(
                "{source}, line {}, column {}: {}",
                place.line, place.column, error.problem
            );
            Error { excerpt: Some(place.to_string()), ..Error::new(problem, error.remedy) }
        }
        None => Error::new(format!("{source}: {}", error.problem), error.remedy),
    })
}

/// Reads one byte past the limit at most, which is enough for the reader to refuse it.
fn read_all(input: impl Read, name: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input
        .take(MAX_TEXT_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(name, &error))?;
    Ok(bytes)
}

fn unreadable(name: &str, error: &io::Error) -> Error {
    Error::new(format!("cannot read {name}: {error}"), "check that it is a file that you may read")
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
    let commands = ["run", "film", "record", "hunt", "list", "check", "sheet"];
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
