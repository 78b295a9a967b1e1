//! The patterns that are built into the program: the classroom's seeds, then the rest of the library.

use include_dir::{Dir, include_dir};

use super::placement::piece;
use crate::{
    formats::{self, Hints, MadeFor, Pattern},
    life::{
        Grid, Rule,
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
    /// Its 20x40 grid in `seeds/`.
    file: Option<&'static [u8]>,
    has_walls: bool,
}

impl BundledSeed {
    /// Those in `seeds/index.txt` in its order, then the others by kind.
    pub fn all() -> impl Iterator<Item = Self> {
        let mut others: Vec<_> = ENTRIES.iter().map(Self::of).collect();
        others.retain(|seed| !seed.has_walls());
        others.sort_by_key(|seed| seed.kind);
        index().filter_map(|(name, _)| Self::find(name)).chain(others)
    }

    /// Takes any of a pattern's names in any letter case. The path of a file in `seeds/` means that
    /// file, walls and all.
    pub fn find(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let file = name.strip_prefix("seeds/").unwrap_or(&name);
        let stem = file.strip_suffix(".seed").unwrap_or(file);
        let seed = Entry::called(stem).map(Self::of)?;
        if stem == name { Some(seed) } else { seed.as_file() }
    }

    /// Its file in `seeds/`, if it has one.
    pub(super) fn as_file(self) -> Option<Self> {
        self.file.map(|_| Self { has_walls: true, ..self })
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

    /// Whether it is a world of its own. The others are made for the plane.
    pub fn has_walls(self) -> bool {
        self.has_walls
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
        let mut pattern = match (self.file, read_apgcode(self.entry.cells)) {
            (Some(file), _) if self.has_walls => return read(file.to_vec()),
            // It stands where its file has it, so that `--edges dead` gives that world.
            (Some(file), _) => read(file.to_vec()),
            (None, Some(Ok(cells))) => Pattern::of_cells(cells),
            (None, _) => read(format!("x=0,y=0,rule={}\n{}", self.rule, self.entry.cells).into()),
        };
        pattern.credits.title = Some(self.entry.name.to_owned());
        pattern.credits.finder = self.credit();
        pattern.credits.comments = vec![self.description.to_owned()];
        Pattern { rule: Some(self.rule), made_for: MadeFor::Plane, ..pattern }
    }

    /// Its cells on the plane, with their top left at 0,0.
    pub fn grid(self) -> Grid {
        piece(self.name, self.pattern(), self.rule).expect("a small pattern fits on the plane")
    }

    fn of(entry: &'static Entry) -> Self {
        let (name, Entry { kind, finder, year, rule, line, .. }) = (&*entry.seed_name, entry);
        let indexed = index().find(|(seed, _)| *seed == name);
        Self {
            name,
            kind: *kind,
            finder: *finder,
            year: *year,
            rule: *rule,
            description: indexed.map_or(line, |(_, line)| line),
            entry,
            file: SEEDS.get_file(format!("{name}.seed")).map(|file| file.contents()),
            has_walls: indexed.is_some(),
        }
    }

    fn all_that_is_said(self) -> String {
        let Self { name, rule, description, .. } = self;
        let (aliases, credit) = (self.aliases().join(" "), self.credit().unwrap_or_default());
        let (kind, code) = (self.kind.name(), self.apgcode().unwrap_or_default());
        format!("{name} {aliases} {kind} {credit} {rule} {description} {code}")
    }
}

/// The seeds whose names mean their files, each with a line about it.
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
