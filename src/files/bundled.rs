//! The patterns that are built into the program: the seeds in `seeds/`, then the rest of the library.

use include_dir::{Dir, include_dir};

use super::placement::piece;
use crate::{
    formats::{self, Hints, MadeFor, Pattern},
    life::{
        Edges, Grid, Rule,
        library::{ENTRIES, Entry, Kind, letters},
        read_apgcode,
    },
};

static SEEDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/seeds");

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BundledSeed {
    /// The SEED that opens it.
    pub name: &'static str,
    pub kind: Kind,
    pub finder: Option<&'static str>,
    pub year: Option<u16>,
    pub rule: Rule,
    /// A line about it, which ends with a fact in brackets.
    pub description: &'static str,
    entry: &'static Entry,
    file: Option<&'static [u8]>,
}

impl BundledSeed {
    /// Those in `seeds/` in the order of their index, then the others by kind.
    pub fn all() -> impl Iterator<Item = Self> {
        let mut others: Vec<_> = ENTRIES.iter().map(Self::of).collect();
        others.retain(|seed| !seed.has_walls());
        others.sort_by_key(|seed| seed.kind);
        index().filter_map(|(name, _)| Self::find(name)).chain(others)
    }

    /// Takes any of a pattern's names in any letter case, and for a seed in `seeds/` its path too.
    pub fn find(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let file = name.strip_prefix("seeds/").unwrap_or(&name);
        let stem = file.strip_suffix(".seed").unwrap_or(file);
        Entry::called(stem).map(Self::of).filter(|seed| stem == name || seed.has_walls())
    }

    /// Those of which every word is said. Patterns that are named by the words come first.
    pub fn search(words: &str) -> Vec<Self> {
        let (whole, words) = (letters(words), words.to_lowercase());
        // 0 for the very name, 1 for a part of a name, 2 for anything else that is said of it.
        let distance = |seed: &Self| {
            let names = || seed.entry.names().map(letters);
            let said = seed.all_that_is_said().to_lowercase();
            let tests = [
                names().any(|name| name == whole),
                names().any(|name| name.contains(&whole)),
                words.split_whitespace().all(|word| is_said(word, &said)),
            ];
            tests.iter().position(|&passes| passes)
        };
        let mut found: Vec<_> =
            Self::all().filter_map(|seed| Some((distance(&seed)?, seed))).collect();
        found.sort_by_key(|&(distance, _)| distance);
        found.into_iter().map(|(_, seed)| seed).collect()
    }

    /// Whether it is a file in `seeds/`, with a world of its own. The others play on the plane.
    pub fn has_walls(self) -> bool {
        self.file.is_some()
    }

    pub fn aliases(self) -> &'static [&'static str] {
        &self.entry.aliases
    }

    pub fn apgcode(self) -> Option<&'static str> {
        self.entry.apgcode()
    }

    /// `Josh Ball, 2013`, or as much of that as is known.
    pub fn credit(self) -> Option<String> {
        let known = [self.finder.map(str::to_owned), self.year.map(|year| year.to_string())];
        known.into_iter().flatten().reduce(|finder, year| format!("{finder}, {year}"))
    }

    pub fn pattern(self) -> Pattern {
        let read = |bytes| {
            formats::read(bytes, &Hints::default()).expect("a test opens every bundled pattern")
        };
        if let Some(file) = self.file {
            return read(file.to_vec());
        }
        let mut pattern = match read_apgcode(self.entry.cells).and_then(Result::ok) {
            Some(cells) => Pattern::of_cells(cells),
            None => read(format!("x=0,y=0,rule={}\n{}", self.rule, self.entry.cells).into_bytes()),
        };
        pattern.credits.title = Some(self.entry.name.to_owned());
        pattern.credits.finder = self.credit();
        pattern.credits.comments = vec![self.description.to_owned()];
        Pattern {
            rule: Some(self.rule),
            edges: Some(Edges::None),
            made_for: MadeFor::Plane,
            ..pattern
        }
    }

    /// Its cells on the plane, with their top left at 0,0.
    pub fn grid(self) -> Grid {
        piece(self.name, self.pattern(), self.rule).expect("a small pattern fits on the plane")
    }

    fn of(entry: &'static Entry) -> Self {
        let (name, Entry { kind, finder, year, rule, line, .. }) = (&*entry.seed_name, entry);
        Self {
            name,
            kind: *kind,
            finder: *finder,
            year: *year,
            rule: *rule,
            description: index().find(|(seed, _)| *seed == name).map_or(line, |(_, line)| line),
            entry,
            file: SEEDS.get_file(format!("{name}.seed")).map(|file| file.contents()),
        }
    }

    fn all_that_is_said(self) -> String {
        let Self { name, rule, description, .. } = self;
        let (aliases, credit) = (self.aliases().join(" "), self.credit().unwrap_or_default());
        let (kind, code) = (self.kind.name(), self.apgcode().unwrap_or_default());
        format!("{name} {aliases} {kind} {credit} {rule} {description} {code}")
    }
}

/// The names and descriptions in `seeds/index.txt`.
fn index() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("../../seeds/index.txt").lines();
    lines.filter_map(|line| line.split_once(' ')).map(|(name, line)| (name, line.trim()))
}

/// A word may be begun or be a plural, but a number must be whole: `c/4` is not `c/40`.
fn is_said(word: &str, text: &str) -> bool {
    let word = word.strip_suffix('s').filter(|rest| rest.len() > 2).unwrap_or(word);
    let is_digit = |c: char| c.is_ascii_digit();
    if !word.contains(is_digit) {
        return text.contains(word);
    }
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + word.len()..].starts_with(is_digit)
    })
}
