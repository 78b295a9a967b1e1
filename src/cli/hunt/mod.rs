//! `cgol hunt`: tries many soups and lists the best.

mod table;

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
        Census, FateKind, Hunt, ObjectCounts, Ranking, Rule, SOUP_COUNT, SOUP_SIDE, Size, Stop,
        known_names,
    },
    platform::interrupt,
};

const EXAMPLES: &str = "\
Examples:
  cgol hunt                                    # The longest lives among 100,000 soups
  cgol hunt --rows 36 --cols 120 --find pulsar
  cgol hunt --count all --clear-of-edges --top 3
  cgol hunt --from 1000000 --count 1000000 --sort symmetry --json";

const FATES: Choices<FateKind> = &[
    (FateKind::Extinct, "extinct", "Every cell died"),
    (FateKind::Still, "still", "Nothing changes any more"),
    (FateKind::Oscillating, "oscillating", "The same ticks come round for ever"),
    (FateKind::Running, "running", "No repeat was found"),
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
    /// Keep soups that end with this object, by name or apgcode; may be repeated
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
    /// What makes a soup the best
    #[arg(long, value_name = "BY", value_parser = args::one_of(RANKINGS), default_value = "lifespan")]
    sort: Ranking,
    /// Soups to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// Also count the objects of all matching soups
    #[arg(long)]
    census: bool,
    /// Call a soup `running` if it has not repeated after this many ticks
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
    fates: Fates,
    matches: u64,
    top: &'a [Report],
    #[serde(skip_serializing_if = "Option::is_none")]
    objects: Option<Objects<'a>>,
}

#[derive(Serialize)]
struct Fates {
    extinct: u64,
    still: u64,
    oscillating: u64,
    running: u64,
}

#[derive(Serialize)]
struct Objects<'a>(#[serde(serialize_with = "serialize_counts")] &'a ObjectCounts);

pub fn execute(args: Args) -> Result<()> {
    args.threads.apply()?;
    let world = args.world.options();
    let (size, rule) = (world.size_or(Size::DEFAULT), world.rule.unwrap_or_default());
    if size.rows.min(size.cols) < SOUP_SIDE {
        return Err(Error::usage(
            format!("a soup needs 5x5, and does not fit a world of {size}"),
            "give --rows and --cols of 5 or more",
        ));
    }
    let hunt = Hunt {
        places: args.from.into()..u64::from(args.from) + u64::from(args.count),
        size,
        rule,
        edges: world.edges.unwrap_or_default(),
        max_ticks: args.max_ticks,
        find: args.find.iter().map(|name| object_named(name, rule)).collect::<Result<_>>()?,
        fate: args.fate,
        period: args.period,
        clear_of_edges: args.clear_of_edges,
        ranking: args.sort,
        top: args.top,
        census: args.census,
    };

    interrupt::defer();
    let progress = Progress::new(args.count.into(), "soups");
    let findings = hunt.run(|more| progress.add(more));
    drop(progress);
    if interrupt::requested() {
        console::note(format!(
            "interrupted: these are the best so far; --from {} goes on from here",
            hunt.places.start + findings.soups()
        ));
    }

    let report = |soup| {
        let story = hunt.story(soup);
        let mut report =
            Report::new(format!("soup:{soup}"), &story, &mut Census::new(rule), Stop::NEVER)
                .ok()?;
        report.symmetric_peak = (hunt.ranking == Ranking::Symmetry)
            .then(|| hunt.symmetric_peak(soup, story.end.tick()));
        Some(report)
    };
    let top: Vec<_> =
        findings.best().collect::<Vec<_>>().into_par_iter().filter_map(report).collect();
    if !args.json {
        return console::print(table::write(&hunt, &findings, &top).join("\n"));
    }
    let [extinct, still, oscillating, .., running] =
        FateKind::ALL.map(|fate| findings.with_fate(fate));
    print_json(&Summary {
        soups: findings.soups(),
        fates: Fates { extinct, still, oscillating, running },
        matches: findings.matches,
        top: &top,
        objects: hunt.census.then_some(Objects(&findings.objects)),
    })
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
fn object_named(text: &str, rule: Rule) -> Result<String> {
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
    if rule != Rule::CONWAY {
        return Err(Error::usage(
            format!("objects have no names under {rule}"),
            "give --find an apgcode, such as xs4_33",
        ));
    }
    let letters = |name: &str| name.replace([' ', '-', '_'], "");
    let name = known_names().find(|name| letters(name) == letters(&wanted));
    name.map(str::to_owned).ok_or_else(|| {
        let guess = nearest(&wanted, known_names())
            .map(|name| format!("did you mean `{name}`? "))
            .unwrap_or_default();
        Error::usage(
            format!("no object is called `{}`", printable(text)),
            format!("{guess}--find takes a name such as pulsar, or an apgcode such as xs4_33"),
        )
    })
}
