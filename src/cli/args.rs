//! Arguments that several commands share, and the parsers of their values.

use std::ffi::OsString;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::{
    console,
    error::{Error, Result},
    files::{Seed, WorldOptions},
    formats::Hints,
    life::{Cell, Edges, MAX_SIDE, Rect, Rule},
};

/// The values of an option: each with its name and its help.
pub type Choices<T> = &'static [(T, &'static str, &'static str)];

const EDGES: Choices<Edges> = &[
    (Edges::Dead, "dead", "Cells outside the world do not exist"),
    (Edges::Wrap, "wrap", "Opposite edges meet: a torus"),
    (Edges::None, "none", "The endless plane: rows and columns only say where the seed starts"),
];

/// The seed, its ticks and its world.
#[derive(clap::Args, Default, PartialEq)]
pub struct SeedArgs {
    /// A file, a pattern of the library (see `cgol list`), an apgcode, empty, soup[:N], random[:N], or - for standard input [default: soup]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    seed: Option<OsString>,
    /// The same as --ticks
    #[arg(value_name = "TICKS", value_parser = ticks, allow_negative_numbers = true, conflicts_with = "ticks")]
    bare_ticks: Option<u64>,
    /// The same as --rows
    #[arg(value_name = "ROWS", value_parser = side, allow_negative_numbers = true, conflicts_with = "rows")]
    bare_rows: Option<i64>,
    /// The same as --cols
    #[arg(value_name = "COLS", value_parser = side, allow_negative_numbers = true, conflicts_with = "cols")]
    bare_cols: Option<i64>,
    /// Ticks between prompts [default: 50]; in `run`, `film` and `record`, ticks in all
    #[arg(long, value_name = "N", value_parser = ticks, allow_negative_numbers = true)]
    ticks: Option<u64>,
    #[command(flatten)]
    world: WorldArgs,
    /// Where the seed's top left goes, counting from 0; negative too with --edges none [default: the middle]
    #[arg(long, value_name = "ROW,COL", value_parser = place, allow_hyphen_values = true, help_heading = "World")]
    at: Option<Cell>,
    /// The share of cells that `random` brings to life [default: 50]
    #[arg(long, value_name = "PERCENT", value_parser = percent, help_heading = "World")]
    density: Option<u8>,
    /// The mark of a live cell in the file, such as x; in an image, dark or light [default: by convention, or the rarer]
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
}

#[derive(clap::Args, Default, PartialEq)]
pub struct WorldArgs {
    /// The world's height [default: the file's own, or 20]
    #[arg(long, value_name = "R", value_parser = side, allow_negative_numbers = true, help_heading = "World")]
    rows: Option<i64>,
    /// The world's width [default: the file's own, or 40]
    #[arg(long, value_name = "C", value_parser = side, allow_negative_numbers = true, help_heading = "World")]
    cols: Option<i64>,
    /// What lies beyond the edges [default: dead]
    #[arg(long, value_name = "E", value_parser = one_of(EDGES), ignore_case = true, help_heading = "World")]
    edges: Option<Edges>,
    /// A Life-like rule, as B36/S23, b36s23 or 23/36 [default: B3/S23]
    #[arg(long, help_heading = "World")]
    rule: Option<Rule>,
}

impl WorldArgs {
    pub fn options(&self) -> WorldOptions {
        WorldOptions {
            rows: self.rows,
            cols: self.cols,
            edges: self.edges,
            rule: self.rule,
            ..WorldOptions::default()
        }
    }
}

impl SeedArgs {
    pub fn ticks(&self) -> Option<u64> {
        self.ticks.or(self.bare_ticks)
    }

    pub fn reads_standard_input(&self) -> bool {
        self.seed.as_ref().is_some_and(|seed| seed == "-")
    }

    pub fn options(&self) -> WorldOptions {
        let world = self.world.options();
        WorldOptions {
            rows: world.rows.or(self.bare_rows),
            cols: world.cols.or(self.bare_cols),
            at: self.at,
            density: self.density,
            hints: Hints { live: self.live.clone(), xy: self.xy },
            ..world
        }
    }

    /// Loads the seed, and prints its notes.
    pub fn open(&self) -> Result<Seed> {
        if let (Some(rows), None) = (self.bare_rows, self.bare_cols) {
            return Err(Error::usage(
                format!("ROWS is {rows}, but COLS is missing"),
                "give both, as in `cgol SEED 50 30 60`, or set one side with --rows or --cols",
            ));
        }
        let seed = Seed::open(self.seed.as_deref().unwrap_or("soup".as_ref()), &self.options())?;
        seed.notes.iter().for_each(console::note);
        Ok(seed)
    }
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
    pub theme: Option<std::path::PathBuf>,
    /// Width and height in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = resolution)]
    pub resolution: Option<[u32; 2]>,
}

impl LookArgs {
    pub fn resolution(&self) -> [u32; 2] {
        self.resolution.unwrap_or([1280, 720])
    }
}

pub fn one_of<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    let names = choices.iter().map(|&(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).try_map(move |given| {
        let choice = choices.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(&given));
        choice.map(|&(value, ..)| value).ok_or("it is none of the possible values")
    })
}

pub fn ticks(text: &str) -> Result<u64, &'static str> {
    text.parse()
        .ok()
        .filter(|&ticks| ticks <= 1 << 62)
        .ok_or("give a whole number of ticks, such as 20")
}

fn side(text: &str) -> Result<i64, &'static str> {
    text.parse()
        .ok()
        .filter(|side| (1..=MAX_SIDE).contains(side))
        .ok_or("a side of the world is a whole number of cells from 1 to 65536")
}

fn place(text: &str) -> Result<Cell, &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    text.split_once(',')
        .and_then(|(row, col)| Some(Cell::new(number(row)?, number(col)?)))
        .filter(|&cell| Rect::PLANE.contains(cell))
        .ok_or("give a row and a column, such as 3,16; with --edges none, from -10^15 to 10^15")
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
