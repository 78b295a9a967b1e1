//! The seed, its world and its look, and the parsers of their values.

use std::{
    ffi::{OsStr, OsString},
    path::PathBuf,
};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::{
    console,
    error::{Error, Result},
    files::{RuleTables, Seed, WorldOptions},
    formats::Hints,
    life::{Cell, Edges, Engine, MAX_SIDE, Pair, Rect, Rule, Showcase, find_named_rule},
};

/// The values of an option: each with its name and its help.
pub type Choices<T> = &'static [(T, &'static str, &'static str)];

const EDGES: Choices<Edges> = &[
    (Edges::Dead, "dead", "Cells outside the world do not exist"),
    (Edges::Wrap, "wrap", "Opposite edges meet: a torus"),
    (Edges::None, "none", "The endless plane: rows and columns only say where the seed starts"),
    (Edges::KLEIN, "klein", "A Klein bottle: a torus whose top and bottom meet with a twist"),
    (Edges::Cross, "cross", "A cross-surface: both pairs of edges meet with a twist"),
    (Edges::Sphere, "sphere", "The top meets the left side, and the bottom the right"),
    (Edges::TUBE, "tube", "The top meets the bottom, and there is no end to the left or right"),
    (Edges::Strip(Pair::TopAndBottom), "strip", "The same between two walls"),
];

const ENGINES: Choices<Engine> = &[
    (Engine::Auto, "auto", "Whichever is measured to be faster"),
    (Engine::Tiles, "tiles", "Every busy cell at every tick"),
    (Engine::HashLife, "hashlife", "Remembers what each square becomes; for the plane only"),
];

/// The seed, its ticks and its world.
#[derive(clap::Args, Default, PartialEq)]
pub struct SeedArgs {
    /// A file, a pattern of the library (see `cgol list`), an apgcode, empty, soup[:N], random[:N], or - for standard input [default: soup]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    seed: Option<OsString>,
    /// How many ticks to play; the same as --ticks
    #[arg(value_name = "TICKS", value_parser = ticks, allow_negative_numbers = true, conflicts_with = "ticks")]
    bare_ticks: Option<u64>,
    /// The world's height; the same as --rows
    #[arg(value_name = "ROWS", value_parser = side, allow_negative_numbers = true, conflicts_with = "rows")]
    bare_rows: Option<i64>,
    /// The world's width; the same as --cols
    #[arg(value_name = "COLS", value_parser = side, allow_negative_numbers = true, conflicts_with = "cols")]
    bare_cols: Option<i64>,
    /// Ticks between prompts [default: 50]; in `run`, `film` and `record`, ticks in all
    #[arg(long, value_name = "N", value_parser = ticks, allow_negative_numbers = true)]
    ticks: Option<u64>,
    #[command(flatten)]
    options: SeedOptions,
}

/// How a seed is read, and the world that it is put in.
#[derive(clap::Args, Default, PartialEq)]
pub struct SeedOptions {
    #[command(flatten)]
    world: WorldArgs,
    /// Where the seed's top left goes, counting from 0; negative too with --edges none [default: the middle]
    #[arg(long, value_name = "ROW,COL", value_parser = place, allow_hyphen_values = true, help_heading = "World")]
    at: Option<Cell>,
    /// The share of cells that `random` brings to life [default: 50; with no N, what suits a --rule given by name]
    #[arg(long, value_name = "PERCENT", value_parser = percent, help_heading = "World")]
    density: Option<u8>,
    /// The mark of a live cell in the file, such as x; in an image, dark or light [default: by convention, or the one that is far rarer]
    #[arg(
        long,
        value_name = "MARK",
        allow_hyphen_values = true,
        help_heading = "Reading the file"
    )]
    live: Option<String>,
    /// Read the file's pairs as column, then row
    #[arg(long, help_heading = "Reading the file")]
    xy: bool,
    /// Take the file's first N lines as its heading, and all the rest as cells
    #[arg(long, value_name = "N", help_heading = "Reading the file")]
    skip: Option<usize>,
    /// The file's pairs count from 1, and a closing `0 0` ends them
    #[arg(long, help_heading = "Reading the file")]
    from_one: bool,
    /// A folder with the .rule file that the seed names [default: the seed's own, then Golly's]
    #[arg(long, value_name = "DIR", value_parser = folder, value_hint = clap::ValueHint::DirPath, help_heading = "Reading the file")]
    rule_dir: Option<PathBuf>,
    /// What steps the world; the cells come out the same [default: auto]
    #[arg(long, value_name = "NAME", value_parser = one_of(ENGINES), ignore_case = true, help_heading = "Engine")]
    engine: Option<Engine>,
    /// The most that HashLife's table may take, in MiB [default: a quarter of what is free]
    #[arg(long, value_name = "MIB", value_parser = mebibytes, allow_negative_numbers = true, help_heading = "Engine")]
    memory: Option<u64>,
}

#[derive(clap::Args, Default, PartialEq)]
pub struct WorldArgs {
    /// The world's height [default: the file's own, or 20]
    #[arg(long, value_name = "R", value_parser = side, allow_negative_numbers = true, help_heading = "World")]
    rows: Option<i64>,
    /// The world's width [default: the file's own, or 40]
    #[arg(long, value_name = "C", value_parser = side, allow_negative_numbers = true, help_heading = "World")]
    cols: Option<i64>,
    /// What lies beyond the edges; some take -sides or a shift, as in klein-sides or wrap+5 [default: none for a pattern made for the plane, unless it is given a size; else dead]
    #[arg(long, value_name = "E", value_parser = EdgesParser, help_heading = "World")]
    edges: Option<Edges>,
    /// A rule such as B36/S23, B2-a/S12 or 345/2/4, a name from `cgol list --rules`, or a .rule file [default: B3/S23]
    #[arg(long, value_parser = rule, help_heading = "World")]
    rule: Option<RuleArg>,
}

#[derive(Clone, Copy, PartialEq)]
struct RuleArg {
    rule: Rule,
    /// The soup that shows it best, if it was given by name.
    density: Option<u8>,
}

impl WorldArgs {
    pub fn options(&self) -> WorldOptions {
        WorldOptions {
            rows: self.rows,
            cols: self.cols,
            edges: self.edges,
            rule: self.rule.map(|given| given.rule),
            ..WorldOptions::default()
        }
    }
}

impl SeedOptions {
    pub fn for_seed(&self, seed: &OsStr) -> WorldOptions {
        // `random:N` is the same cells under every rule.
        let is_fresh = seed.eq_ignore_ascii_case("random");
        let suited = self.world.rule.filter(|_| is_fresh).and_then(|given| given.density);
        WorldOptions {
            at: self.at,
            density: self.density.or(suited),
            engine: self.engine.unwrap_or_default(),
            memory: self.memory,
            tables: RuleTables { folder: self.rule_dir.clone(), ..RuleTables::default() },
            hints: Hints {
                live: self.live.clone(),
                xy: self.xy,
                skip: self.skip,
                from_one: self.from_one,
            },
            ..self.world.options()
        }
    }
}

impl SeedArgs {
    fn seed(&self) -> &OsStr {
        self.seed.as_deref().unwrap_or("soup".as_ref())
    }

    pub fn ticks(&self) -> Option<u64> {
        self.ticks.or(self.bare_ticks)
    }

    /// Refuses a SEED and world options, which a storyboard with seeds of its own would ignore.
    pub fn refuse(&self) -> Result<()> {
        if *self == (Self { ticks: self.ticks, ..Self::default() }) {
            return Ok(());
        }
        Err(Error::usage(
            "this storyboard has its own seeds and worlds",
            "leave out SEED and the world's options, or change them in the file",
        ))
    }

    pub fn names_seed(&self) -> bool {
        self.seed.is_some()
    }

    pub fn reads_standard_input(&self) -> bool {
        self.seed.as_ref().is_some_and(|seed| seed == "-")
    }

    pub fn options(&self) -> WorldOptions {
        let options = self.options.for_seed(self.seed());
        let (rows, cols) = (options.rows.or(self.bare_rows), options.cols.or(self.bare_cols));
        WorldOptions { rows, cols, ..options }
    }

    /// Loads the seed, and prints its notes.
    pub fn open(&self) -> Result<Seed> {
        if let (Some(rows), None) = (self.bare_rows, self.bare_cols) {
            return Err(Error::usage(
                format!("ROWS is {rows}, but COLS is missing"),
                "give both, as in `cgol SEED 50 30 60`, or set one side with --rows or --cols",
            ));
        }
        let seed = open_seed(self.seed(), &self.options())?;
        if let (Some(Engine::HashLife), Some(why)) =
            (self.options.engine, seed.grid.why_not_hashlife())
        {
            console::note(format!("{why}, so this world steps on tiles"));
        }
        Ok(seed)
    }
}

/// Shows that it is reading, and prints the seed's notes.
pub fn open_seed(seed: &OsStr, options: &WorldOptions) -> Result<Seed> {
    // Standard input may be someone typing.
    if seed != "-" {
        console::stop().begin("reading the seed");
    }
    Seed::open(seed, options).inspect(|seed| seed.notes.iter().for_each(console::note))
}

#[derive(clap::Args)]
pub struct Threads {
    /// Threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn apply(&self) -> Result<()> {
        let Some(threads) = self.threads else { return Ok(()) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        pool.map_err(|error| {
            Error::new(format!("cannot start {threads} threads: {error}"), "ask for fewer")
        })
    }
}

/// How a window or a film looks.
#[derive(clap::Args, Default, PartialEq)]
pub struct LookArgs {
    /// default, ember, paper, classic or neon, or the path of a theme file
    #[arg(long, value_name = "NAME", value_hint = clap::ValueHint::FilePath)]
    pub theme: Option<PathBuf>,
    /// Width and height in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = resolution)]
    pub resolution: Option<[u32; 2]>,
}

pub fn one_of<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    let names = choices.iter().map(|&(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).try_map(move |given| {
        let choice = choices.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(&given));
        choice.map(|&(value, ..)| value).ok_or("it is none of the possible values")
    })
}

/// Digits, which may be grouped, or a power such as `10^9` or `2e6`.
pub fn ticks(text: &str) -> Result<u64, &'static str> {
    let whole = |text: &str| {
        let groups: Vec<_> = text.trim().split([',', '.', '_', ' ', '\'']).collect();
        let is_grouped = groups[1..].iter().all(|group| group.len() == 3);
        groups.concat().parse::<u64>().ok().filter(|_| is_grouped && !groups[0].is_empty())
    };
    let power = |base: u64, exponent: &str| base.checked_pow(exponent.trim().parse().ok()?);
    let read = || match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => power(whole(base)?, exponent),
        (None, Some((digits, zeros))) => digits.parse::<u64>().ok()?.checked_mul(power(10, zeros)?),
        (None, None) => whole(text),
    };
    read()
        .filter(|&ticks| ticks <= 1 << 62)
        .ok_or("give a whole number of ticks, such as 20 or 1e9, up to 2^62")
}

fn side(text: &str) -> Result<i64, &'static str> {
    text.parse()
        .ok()
        .filter(|side| (1..=MAX_SIDE).contains(side))
        .ok_or("a side of the world is a whole number of cells from 1 to 65536")
}

pub fn place(text: &str) -> Result<Cell, &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    text.split_once(',')
        .and_then(|(row, col)| Some(Cell::new(number(row)?, number(col)?)))
        .filter(|&cell| Rect::PLANE.contains(cell))
        .ok_or("give a row and a column, such as 3,16; with --edges none, from -10^15 to 10^15")
}

fn rule(text: &str) -> Result<RuleArg, String> {
    let density = find_named_rule(text).and_then(|named| match named.showcase {
        Showcase::Soup { density } => Some(density),
        Showcase::Pattern(_) => None,
    });
    let rule =
        RuleTables::default().typed(text).map_err(|Error { problem, excerpt, .. }| {
            excerpt.into_iter().fold(problem, |problem, excerpt| format!("{problem}\n{excerpt}"))
        })?;
    Ok(RuleArg { rule, density })
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

/// Lists the plain names, for help and completion, and takes their variants too.
#[derive(Clone)]
struct EdgesParser;

impl TypedValueParser for EdgesParser {
    type Value = Edges;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Edges, clap::Error> {
        let variant = value.to_str().and_then(|text| text.parse().ok());
        variant.map_or_else(|| one_of(EDGES).parse_ref(command, arg, value), Ok)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(EDGES.iter().map(|&(_, name, help)| PossibleValue::new(name).help(help))))
    }
}

/// In bytes.
fn mebibytes(text: &str) -> Result<u64, &'static str> {
    let mebibytes = text.parse::<u32>().ok().filter(|&mebibytes| mebibytes > 0);
    mebibytes
        .map(|mebibytes| u64::from(mebibytes) << 20)
        .ok_or("give a whole number of MiB, such as 500")
}

fn percent(text: &str) -> Result<u8, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|&percent| percent <= 100)
        .ok_or("give a whole percentage from 0 to 100")
}

fn resolution(text: &str) -> Result<[u32; 2], &'static str> {
    let pixels = |text: &str| text.parse().ok().filter(|pixels| (64..=8192).contains(pixels));
    text.split_once(['x', 'X'])
        .and_then(|(width, height)| Some([pixels(width)?, pixels(height)?]))
        .ok_or("give a width and a height from 64 to 8192 pixels, such as 1280x720")
}

#[cfg(test)]
mod tests {
    use super::ticks;

    #[test]
    fn ticks_are_read_as_people_write_them() {
        for text in ["12345", "12,345", "12.345", "12 345", "12_345", "12345^1", "12345e0"] {
            assert_eq!(ticks(text), Ok(12_345), "{text}");
        }
        assert_eq!(
            ["10^9", "1E9", "2^62"].map(ticks),
            [1_000_000_000, 1_000_000_000, 1 << 62].map(Ok)
        );
        for text in ["", "-1", "1.5", ".500", "12,34", "ten", "10^19", "9e99", "1.500e3", "10^"] {
            assert!(ticks(text).is_err(), "{text}");
        }
    }
}
