//! What `run` says of a world and `hunt` of each of its best, as text and as JSON.

use serde::Serialize;

use crate::{
    life::{
        Census, Cycle, Edges, FateKind, Species, Story, SymmetricPeak, Symmetry, Tally, symmetries,
    },
    words,
};

/// The field names are the JSON keys, which scripts rely on.
#[derive(Serialize)]
pub struct Report {
    pub source: String,
    rows: i64,
    cols: i64,
    rule: String,
    edges: Edges,
    pub tick: u64,
    start_population: u64,
    pub population: u64,
    pub fate: Fate,
    #[serde(serialize_with = "serialize_tally")]
    pub objects: Tally,
    symmetry: Vec<Symmetry>,
    pub edge_tick: Option<u64>,
    /// Present when a hunt sorts by symmetry, and then null for a colony that never had any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symmetric_peak: Option<Option<SymmetricPeak>>,
    #[serde(skip)]
    world: String,
}

#[derive(Serialize)]
pub struct Fate {
    pub kind: FateKind,
    pub since: Option<u64>,
    pub period: Option<u64>,
}

impl Report {
    pub fn new(source: String, story: &Story) -> Self {
        let grid = &story.end;
        Self {
            source,
            rows: grid.size().rows,
            cols: grid.size().cols,
            rule: grid.rule().to_string(),
            edges: grid.edges(),
            tick: grid.tick(),
            start_population: story.start_population,
            population: grid.population(),
            fate: Fate {
                kind: story.fate(),
                since: story.cycle.map(|cycle| cycle.since),
                period: story.cycle.map(|cycle| cycle.period),
            },
            objects: story
                .cycle
                .map(|cycle| Tally::of(&Census::new(grid.rule()).take(grid, cycle.period)))
                .unwrap_or_default(),
            symmetry: symmetries(grid).collect(),
            edge_tick: story.edge_tick,
            symmetric_peak: None,
            world: words::world(grid),
        }
    }
}

impl std::fmt::Display for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let fate = match self.fate.since.zip(self.fate.period) {
            Some((since, period)) => words::fate(self.fate.kind, Cycle { since, period }),
            None => format!("Still running at tick {}", self.tick),
        };
        writeln!(f, "{} in {}", self.source, self.world)?;
        writeln!(
            f,
            "{}",
            words::outcome(fate, &self.objects, &self.symmetry, words::KINDS_IN_A_REPORT)
        )?;
        write!(
            f,
            "Population {} at the start, {} at tick {}",
            words::grouped(self.start_population),
            words::grouped(self.population),
            self.tick
        )?;
        match self.edge_tick {
            Some(tick) => {
                write!(f, "\nReached the edge at tick {tick}, so a larger world may go differently")
            }
            None => Ok(()),
        }
    }
}

pub fn serialize_tally<S: serde::Serializer>(
    tally: &Tally,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Entry<'a> {
        #[serde(flatten)]
        species: &'a Species,
        count: u64,
    }
    serializer
        .collect_seq(tally.ranked().into_iter().map(|(species, count)| Entry { species, count }))
}

pub fn print_json(value: &impl Serialize) -> crate::error::Result<()> {
    crate::console::print(
        serde_json::to_string(value).map_err(|error| crate::Error::output(error.into()))?,
    )
}
