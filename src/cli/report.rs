//! What `run` says of a world and `hunt` of each of its best, as text and as JSON.

use serde::Serialize;

use crate::{
    life::{
        Census, Edges, Fate, FateKind, Halt, Object, ObjectCounts, Orientation, Rect, Run, Species,
        Stop, Stopped, SymmetricPeak, all_symmetries,
    },
    words::{self, WallRemedy},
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
    #[serde(rename = "box")]
    live_box: Option<LiveBox>,
    #[serde(serialize_with = "serialize_fate")]
    pub fate: Option<Fate>,
    #[serde(serialize_with = "serialize_counts")]
    pub objects: ObjectCounts,
    symmetry: Vec<Orientation>,
    pub edge_tick: Option<u64>,
    /// What the other keys must be read with.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    /// Present when a hunt sorts by symmetry, and then null for a colony that never had any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symmetric_peak: Option<Option<SymmetricPeak>>,
    #[serde(skip)]
    world: String,
    #[serde(skip)]
    edge_remark: Option<String>,
}

#[derive(Serialize)]
struct LiveBox {
    top: i64,
    left: i64,
    rows: i64,
    cols: i64,
}

impl From<Rect> for LiveBox {
    fn from(rect: Rect) -> Self {
        Self { top: rect.top, left: rect.left, rows: rect.size().rows, cols: rect.size().cols }
    }
}

impl Report {
    pub fn new(
        source: String,
        run: &Run,
        census: &mut Census,
        stop: Stop,
    ) -> Result<Self, Stopped> {
        stop.begin("taking the census");
        let (grid, objects) = (&run.end, run.objects(census, stop)?);
        Ok(Self {
            source,
            rows: grid.size().rows,
            cols: grid.size().cols,
            rule: grid.rule().to_string(),
            edges: grid.edges(),
            tick: grid.tick(),
            start_population: run.start_population,
            population: grid.population(),
            live_box: grid.live_box().map(LiveBox::from),
            fate: run.fate,
            objects: ObjectCounts::of(&objects),
            symmetry: all_symmetries(grid, stop)?,
            edge_tick: run.edge_tick.filter(|_| grid.edges() == Edges::Dead),
            note: note(run, &objects),
            symmetric_peak: None,
            world: words::world(grid),
            edge_remark: None,
        })
    }

    /// Says that the walls may have changed the outcome, with the way out unless they are meant.
    pub fn remark_on_walls(&mut self, are_meant: bool) {
        self.edge_remark = self.edge_tick.map(|tick| match are_meant {
            true => {
                format!("Reached the edge at tick {tick}, so a larger world may go differently")
            }
            false => words::wall_note(tick, WallRemedy::Option),
        });
    }

    /// With `--ticks`, scripts are promised a null `edge_tick`. So the note has the remark.
    pub fn leave_out_edge_tick(&mut self) {
        let notes = self.note.take().into_iter().chain(self.edge_remark.take());
        (self.note, self.edge_tick) = (notes.reduce(|a, b| format!("{a}. {b}")), None);
    }
}

/// What was left out of the report, or is less than it seems.
fn note(run: &Run, objects: &[Object]) -> Option<String> {
    let (grid, population) = (&run.end, run.end.population());
    let note = match (run.kind(), run.halt) {
        (_, Some(Halt::TooLarge)) => {
            "The world is too large to search for a fate or a symmetry; --ticks N plays it"
        }
        (_, Some(Halt::Population)) => {
            let gain = words::counted(population - run.start_population, "cell");
            return Some(format!(
                "The search ended because the population had grown by {gain}, past its limit"
            ));
        }
        _ if grid.is_too_large_to_list() => {
            "The world is too large for a census or a test of symmetry"
        }
        (FateKind::Growing | FateKind::Running, _) => return None,
        _ if population == 0 || !objects.is_empty() => return None,
        _ => Census::why_not(grid).unwrap_or("The world is too large for a census"),
    };
    Some(note.to_owned())
}

impl std::fmt::Display for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let outcome = match &self.fate {
            Some(fate) => {
                words::outcome(fate, &self.objects, &self.symmetry, words::KINDS_IN_A_REPORT)
            }
            None => words::still_running(self.tick, &self.symmetry),
        };
        writeln!(f, "{} in {}", self.source, self.world)?;
        writeln!(f, "{outcome}")?;
        write!(
            f,
            "Population {} at the start, {} at tick {}",
            words::grouped(self.start_population),
            words::grouped(self.population),
            words::number(self.tick)
        )?;
        self.note.iter().try_for_each(|note| write!(f, "\n{note}"))?;
        self.edge_remark.iter().try_for_each(|remark| write!(f, "\n{remark}"))
    }
}

fn serialize_fate<S: serde::Serializer>(
    fate: &Option<Fate>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Keys {
        kind: FateKind,
        since: Option<u64>,
        period: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        shift: Option<[i64; 2]>,
        #[serde(skip_serializing_if = "Option::is_none")]
        speed: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        growth: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        swing: Option<[u32; 2]>,
    }
    let of_kind = |kind| fate.filter(|fate| fate.kind == kind);
    let keys = Keys {
        kind: fate.map_or(FateKind::Running, |fate| fate.kind),
        since: fate.map(|fate| fate.since),
        period: fate.map(|fate| fate.period),
        shift: of_kind(FateKind::Moving).map(|fate| [fate.shift.row, fate.shift.col]),
        speed: of_kind(FateKind::Moving).map(|fate| fate.velocity().to_string()),
        growth: of_kind(FateKind::Growing).map(|fate| fate.growth),
        swing: fate.and_then(|fate| fate.swing),
    };
    keys.serialize(serializer)
}

pub fn serialize_counts<S: serde::Serializer>(
    counts: &ObjectCounts,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Entry<'a> {
        #[serde(flatten)]
        species: &'a Species,
        count: u64,
    }
    serializer
        .collect_seq(counts.ranked().into_iter().map(|(species, count)| Entry { species, count }))
}

pub fn print_json(value: &impl Serialize) -> crate::error::Result<()> {
    crate::console::print(
        serde_json::to_string(value).map_err(|error| crate::Error::output(error.into()))?,
    )
}
