//! `cgol hunt`: tries many soups and lists the best.

mod table;

use std::{
    sync::OnceLock,
    time::{Duration, Instant},
};

use rayon::prelude::*;
use serde::Serialize;

use super::{
    args::{self, Choices, Threads, WorldArgs},
    report::{Report, print_json, serialize_counts},
};
use crate::{
    console::{self, Progress},
    error::{Error, Result},
    files::nearest,
    formats::printable,
    life::{
        Census, Edges, FateKind, Findings, Hunt, ObjectCounts, Ranking, SOUP_COUNT, SOUP_SIDE,
        Size, Stop, Stopped, SymmetricPeak, known_names, name_for,
    },
    platform::interrupt,
    words,
};

/// After Ctrl-C, the time left for replaying the best soups to describe them.
const TIME_FOR_REPORTS: Duration = Duration::from_millis(500);

const EXAMPLES: &str = "\
Examples:
  cgol hunt                                    # The longest lives among 100,000 soups
  cgol hunt --rows 36 --cols 120 --find pulsar
  cgol hunt --count all --clear-of-edges --top 3
  cgol hunt --edges none --find lwss
  cgol hunt --from 1000000 --count 1000000 --sort symmetry --distinct --json";

const FATES: Choices<FateKind> = &[
    (FateKind::Extinct, "extinct", "Every cell died"),
    (FateKind::Still, "still", "Nothing changes any more"),
    (FateKind::Oscillating, "oscillating", "The same ticks come round for ever"),
    (FateKind::Moving, "moving", "The whole world comes round, displaced (--edges none)"),
    (FateKind::Dispersing, "dispersing", "Ships fly apart, or away from ash (--edges none)"),
    (FateKind::Growing, "growing", "The population rises steadily (--edges none)"),
    (FateKind::Running, "running", "No fate was found"),
];
const RANKINGS: Choices<Ranking> = &[
    (Ranking::Lifespan, "lifespan", "Ticks before the final cycle"),
    (Ranking::Population, "population", "The final population"),
    (
        Ranking::Symmetry,
        "symmetry",
        "The largest population at a tick when the colony is symmetric",
    ),
    (Ranking::Period, "period", "The length of the final cycle"),
];

/// Try many 5x5 soups, and list the best
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(id = "hunt")]
pub struct Args {
    /// Soups to try, or `all` 33,554,432
    #[arg(long, value_name = "N|all", default_value = "100000", value_parser = count)]
    count: u32,
    /// The place in the order of soups to start from, to split a hunt across machines
    #[arg(long, value_name = "K", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..i64::from(SOUP_COUNT)))]
    from: u32,
    #[command(flatten)]
    world: WorldArgs,
    /// Keep soups that end with this object or ship, by name or apgcode; may be repeated
    #[arg(long, value_name = "NAME", help_heading = "Filters")]
    find: Vec<String>,
    /// Keep soups with this fate
    #[arg(long, value_name = "KIND", value_parser = args::one_of(FATES), help_heading = "Filters")]
    fate: Option<FateKind>,
    /// Keep soups whose final cycle has this length
    #[arg(long, value_name = "P", value_parser = clap::value_parser!(u64).range(1..), help_heading = "Filters")]
    period: Option<u64>,
    /// Keep soups that never reach the edge, and so go the same in any larger world
    #[arg(long, help_heading = "Filters")]
    clear_of_edges: bool,
    /// Keep soups that end symmetric
    #[arg(long, help_heading = "Filters")]
    symmetric: bool,
    /// List only the best of the soups that grow into the same colony, turned, mirrored or a few ticks apart
    #[arg(long)]
    distinct: bool,
    /// What makes a soup the best
    #[arg(long, value_name = "BY", value_parser = args::one_of(RANKINGS), default_value = "lifespan")]
    sort: Ranking,
    /// Soups to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// Also count the objects of all matching soups
    #[arg(long)]
    census: bool,
    /// Call a soup `running` if it has no fate after this many ticks
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = args::ticks)]
    max_ticks: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

/// The field names are the JSON keys, which scripts rely on.
#[derive(Serialize)]
struct Summary<'a> {
    soups: u64,
    fates: Fates<'a>,
    matches: u64,
    top: &'a [Report],
    #[serde(skip_serializing_if = "Option::is_none")]
    objects: Option<Objects<'a>>,
}

/// The count for each fate that the world allows.
struct Fates<'a>(&'a [(FateKind, u64)]);

impl Serialize for Fates<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

#[derive(Serialize)]
struct Objects<'a>(#[serde(serialize_with = "serialize_counts")] &'a ObjectCounts);

pub fn execute(args: Args) -> Result<()> {
    args.threads.apply()?;
    let hunt = args.hunt()?;

    let hold = interrupt::hold();
    let progress = Progress::new(args.count.into(), "soups");
    let findings = hunt.run(Stop::new(&interrupt::requested), |more| _ = progress.add(more));
    drop(progress);
    let (top, undescribed) = reports(&hunt, &findings);
    drop(hold);

    let left = u64::from(args.count) - findings.soups();
    if left > 0 {
        // The order of soups starts again after the last.
        let from = (hunt.places.start + findings.soups()) % u64::from(SOUP_COUNT);
        console::note(format!(
            "interrupted: these are the best so far; --from {from} --count {left} goes on from here"
        ));
    }
    if !undescribed.is_empty() {
        console::note(format!(
            "no time was left to describe {} of the best, highest first: {}",
            words::grouped(undescribed.len() as u64),
            undescribed.join(" ")
        ));
    }

    let fates: Vec<_> = FateKind::ALL
        .into_iter()
        .filter(|&fate| can_happen(fate, hunt.edges))
        .map(|fate| (fate, findings.with_fate(fate)))
        .collect();
    if !args.json {
        return console::print(table::write(&hunt, &findings, &fates, &top).join("\n"));
    }
    print_json(&Summary {
        soups: findings.soups(),
        fates: Fates(&fates),
        matches: findings.matches,
        top: &top,
        objects: hunt.census.then_some(Objects(&findings.objects)),
    })
}

impl Args {
    fn hunt(&self) -> Result<Hunt> {
        let world = self.world.options();
        let (size, rule) = (world.size_or(Size::DEFAULT), world.rule.unwrap_or_default());
        let edges = world.edges.unwrap_or_default();
        if size.rows.min(size.cols) < SOUP_SIDE {
            return Err(Error::usage(
                format!("a soup needs 5x5, and does not fit a world of {size}"),
                "give --rows and --cols of 5 or more",
            ));
        }
        if let Some(fate) = self.fate.filter(|&fate| !can_happen(fate, edges)) {
            return Err(Error::usage(
                format!("a soup can be {} only on the endless plane", fate.name()),
                "add --edges none",
            ));
        }
        if rule.states() > 2 && (self.census || !self.find.is_empty()) {
            return Err(Error::usage(
                format!("{rule} is a Generations rule, under which objects are not told apart"),
                "leave out --find and --census; --fate, --period and --symmetric work",
            ));
        }
        Ok(Hunt {
            places: self.from.into()..u64::from(self.from) + u64::from(self.count),
            size,
            rule,
            edges,
            max_ticks: self.max_ticks,
            find: self.find.iter().map(|name| object_named(name)).collect::<Result<_>>()?,
            fate: self.fate,
            period: self.period,
            clear_of_edges: self.clear_of_edges,
            symmetric: self.symmetric,
            ranking: self.sort,
            top: self.top,
            distinct: self.distinct,
            census: self.census,
        })
    }
}

fn can_happen(fate: FateKind, edges: Edges) -> bool {
    match edges {
        Edges::Dead | Edges::Wrap => !fate.is_plane_only(),
        Edges::None => true,
    }
}

/// The reports of the best soups, and the names of those after them that Ctrl-C left no time for.
fn reports(hunt: &Hunt, findings: &Findings) -> (Vec<Report>, Vec<String>) {
    let interrupted = OnceLock::new();
    let is_overdue = || {
        interrupt::requested() && interrupted.get_or_init(Instant::now).elapsed() > TIME_FOR_REPORTS
    };
    let stop = Stop::new(&is_overdue);
    let name = |soup: u32| format!("soup:{soup}");
    let report = |census: &mut Census, soup| {
        stop.check()?;
        let run = hunt.play(hunt.world(soup), census, stop)?;
        let mut report = Report::new(name(soup), &run, census, stop)?;
        if hunt.ranking == Ranking::Symmetry {
            report.symmetric_peak =
                Some(SymmetricPeak::of(hunt.world(soup), run.end.tick(), 0, stop)?);
        }
        Ok::<_, Stopped>(report)
    };
    // A bridge hands the soups out best first, so the reports that get done are those at the top.
    let mut done: Vec<_> = (findings.best().enumerate().par_bridge())
        .map_init(
            || Census::new(hunt.rule),
            |census, (rank, soup)| Some((rank, report(census, soup).ok()?)),
        )
        .flatten()
        .collect();
    done.sort_unstable_by_key(|&(rank, _)| rank);
    let unbroken =
        (0..).zip(done).map_while(|(wanted, (rank, report))| (rank == wanted).then_some(report));
    let top: Vec<_> = unbroken.collect();
    let undescribed = findings.best().skip(top.len()).map(name).collect();
    (top, undescribed)
}

fn count(text: &str) -> Result<u32, &'static str> {
    if text == "all" {
        return Ok(SOUP_COUNT);
    }
    text.replace([',', '_'], "")
        .parse()
        .ok()
        .filter(|&count| count <= SOUP_COUNT)
        .ok_or("give a number of soups up to 33554432, or `all`")
}

/// The name or apgcode as the census spells it.
fn object_named(text: &str) -> Result<String> {
    let wanted = text.trim().to_lowercase();
    let is_apgcode = wanted.split_once('_').is_some_and(|(kind, cells)| {
        let number = ["xs", "xp", "xq"].iter().find_map(|prefix| kind.strip_prefix(prefix));
        number.is_some_and(|number| number.parse::<u64>().is_ok())
            && !cells.is_empty()
            && cells.chars().all(|c| c.is_ascii_alphanumeric())
    });
    if is_apgcode {
        return Ok(wanted);
    }
    name_for(&wanted).map(str::to_owned).ok_or_else(|| {
        let guess = nearest(&wanted, known_names())
            .map(|name| format!("did you mean `{name}`? "))
            .unwrap_or_default();
        Error::usage(
            format!("no object is called `{}`", printable(text)),
            format!("{guess}--find takes a name such as pulsar, or an apgcode such as xs4_33"),
        )
    })
}
