//! What a course asks of a program, as its TOML file says it.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de::Error};

use crate::life::{Cell, Edges, Grid, Rule, Size};

/// A trial's output must fit in memory several times over.
pub const SIDES: std::ops::RangeInclusive<i64> = 6..=200;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
pub enum Check {
    Reading,
    Rules,
    Edges,
    Frame,
    Prompts,
    Stasis,
}

impl Check {
    pub const ALL: [Self; 6] =
        [Self::Reading, Self::Rules, Self::Edges, Self::Frame, Self::Prompts, Self::Stasis];

    pub fn name(self) -> &'static str {
        match self {
            Self::Reading => "Reading",
            Self::Rules => "The four rules",
            Self::Edges => "Edges",
            Self::Frame => "The frame",
            Self::Prompts => "Prompts",
            Self::Stasis => "Stasis",
        }
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Assignment {
    /// A program and its arguments, or nothing.
    pub build: Vec<String>,
    arguments: Vec<String>,
    pub rows: i64,
    pub cols: i64,
    pub edges: Edges,
    #[serde(deserialize_with = "rule")]
    pub rule: Rule,
    /// How many the program plays between prompts when it is not told.
    #[serde(deserialize_with = "ticks")]
    pub ticks: u64,
    seed: SeedFormat,
    points: BTreeMap<Check, Points>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Points(f64);

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SeedFormat {
    heading: Option<String>,
    live: String,
    dead: String,
    between: String,
    /// A line for each live cell, in place of the rows.
    cell: Option<String>,
}

impl Default for Assignment {
    fn default() -> Self {
        Self {
            build: Vec::new(),
            arguments: vec!["{seed}".into(), "{ticks}".into()],
            rows: Size::DEFAULT.rows,
            cols: Size::DEFAULT.cols,
            edges: Edges::Dead,
            rule: Rule::default(),
            ticks: 50,
            seed: SeedFormat::default(),
            points: BTreeMap::new(),
        }
    }
}

impl Default for SeedFormat {
    fn default() -> Self {
        Self { heading: None, live: "1".into(), dead: "0".into(), between: " ".into(), cell: None }
    }
}

impl TryFrom<f64> for Points {
    type Error = &'static str;

    fn try_from(points: f64) -> Result<Self, Self::Error> {
        (0.0..=1e6)
            .contains(&points)
            .then_some(Self(points))
            .ok_or("points are from 0 to a million")
    }
}

fn rule<'a, D: Deserializer<'a>>(value: D) -> Result<Rule, D::Error> {
    String::deserialize(value)?.parse().map_err(D::Error::custom)
}

fn ticks<'a, D: Deserializer<'a>>(value: D) -> Result<u64, D::Error> {
    let ticks = Some(u64::deserialize(value)?).filter(|ticks| (1..=200).contains(ticks));
    ticks.ok_or_else(|| D::Error::custom("ticks are from 1 to 200"))
}

impl Assignment {
    /// The name of the seed's file. It is short, since some programs have little room for it.
    pub const SEED_FILE: &str = "world.seed";

    pub fn size(&self) -> Size {
        Size::new(self.rows, self.cols)
    }

    pub fn world(&self, cells: impl IntoIterator<Item = Cell>) -> Grid {
        let mut world = Grid::new(self.size(), self.rule, self.edges);
        world.set(cells, true);
        world
    }

    /// A check that is worth nothing is left out.
    pub fn points(&self, check: Check) -> f64 {
        self.points.get(&check).map_or(1.0, |points| points.0)
    }

    pub fn takes_ticks(&self) -> bool {
        self.arguments.iter().any(|argument| argument.contains("{ticks}"))
    }

    /// Only a last argument can be left out, and only one that follows no option.
    pub fn may_omit_ticks(&self) -> bool {
        let at = self.arguments.iter().position(|argument| argument.contains("{ticks}"));
        at.is_none_or(|at| {
            at + 1 == self.arguments.len() && !(at > 0 && self.arguments[at - 1].starts_with('-'))
        })
    }

    pub fn arguments(&self, ticks: Option<u64>) -> impl Iterator<Item = String> {
        self.arguments.iter().filter_map(move |argument| {
            let argument = self.with_size(argument).replace("{seed}", Self::SEED_FILE);
            match ticks {
                Some(ticks) => Some(argument.replace("{ticks}", &ticks.to_string())),
                None => (!argument.contains("{ticks}")).then_some(argument),
            }
        })
    }

    fn with_size(&self, text: &str) -> String {
        text.replace("{rows}", &self.rows.to_string()).replace("{cols}", &self.cols.to_string())
    }

    /// The seed's file.
    pub fn seed_text(&self, seed: &Grid) -> String {
        let SeedFormat { heading, live, dead, between, cell } = &self.seed;
        let count = seed.population().to_string();
        let heading = heading.iter().map(|text| self.with_size(text).replace("{count}", &count));
        let cells = self.size().rect().cells();
        let lines: Vec<_> = match cell {
            Some(line) => {
                let live = cells.filter(|&cell| seed.get(cell));
                let line = |Cell { row, col }| {
                    line.replace("{row}", &row.to_string()).replace("{col}", &col.to_string())
                };
                live.map(line).collect()
            }
            None => {
                let marks: Vec<_> =
                    cells.map(|cell| &**if seed.get(cell) { live } else { dead }).collect();
                marks.chunks(self.cols as usize).map(|row| row.join(between)).collect()
            }
        };
        heading.chain(lines).map(|line| line + "\n").collect()
    }
}
