//! A hunt's arguments, running it, and its result as JSON.

use std::path::PathBuf;

use serde::Serialize;

use super::{
    describe::{Described, describe},
    sheet, table,
};
use crate::{
    arguments::{self, Choices, Threads, WorldArgs},
    classroom::soup_sheet,
    cli::{
        report::{Report, print_json, serialize_counts},
        sheet::{PaperArg, SheetFile},
    },
    console,
    error::{Error, Result},
    files::{Overwrite, nearest, shown},
    formats::printable,
    life::{
        Edges, FateKind, Hunt, ObjectCounts, Ranking, SOUP_COUNT, SOUP_SIDE, Size, known_names,
        name_for,
    },
    platform::interrupt,
    words,
};

const EXAMPLES: &str = "\
Examples:
  cgol hunt                                    # The longest lives among 100,000 soups
  cgol hunt --rows 36 --cols 120 --find pulsar
  cgol hunt --count all --clear-of-edges --top 3
  cgol hunt --edges none --find lwss
  cgol hunt --distinct --top 12 --sheet best.svg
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
    #[arg(long, value_name = "KIND", value_parser = arguments::one_of(FATES), help_heading = "Filters")]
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
    #[arg(long, value_name = "BY", value_parser = arguments::one_of(RANKINGS), default_value = "lifespan")]
    sort: Ranking,
    /// Soups to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// Also count the objects of all matching soups
    #[arg(long)]
    census: bool,
    /// Call a soup `running` if it has no fate after this many ticks
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = arguments::ticks)]
    max_ticks: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Draw the best soups at their start, peak and end, on one page of SVG
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    sheet: Option<PathBuf>,
    #[command(flatten)]
    paper: PaperArg,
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

pub fn execute(args: Args, overwrite: Overwrite) -> Result<()> {
    args.threads.apply()?;
    let hunt = args.hunt()?;
    let file = args.sheet.as_ref().map(|path| SheetFile::create(path, overwrite)).transpose()?;

    let hold = interrupt::hold();
    let findings = hunt.run(console::stop());
    let Described { top, strips, undescribed } =
        describe(&hunt, &findings, file.is_some(), console::stop());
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
    // The sheet is saved even if the results cannot be printed, and they are printed if it cannot be saved.
    let saved = file.map_or(Ok(()), |file| {
        if strips.is_empty() {
            console::note("no soup is listed, so there is no sheet");
            return Ok(());
        }
        let heading = sheet::heading(&hunt, findings.soups());
        let path = file.save(&soup_sheet(&heading, args.paper.paper, &strips))?;
        let (soups, rest) = (words::counted(strips.len() as u64, "soup"), top.len() > strips.len());
        let limit = if rest { ", which is all that a page holds" } else { "" };
        console::note(format!("saved {} with {soups}{limit}", shown(&path)));
        Ok(())
    });
    let printed = if args.json {
        print_json(&Summary {
            soups: findings.soups(),
            fates: Fates(&fates),
            matches: findings.matches,
            top: &top,
            objects: hunt.census.then_some(Objects(&findings.objects)),
        })
    } else {
        console::print(
            table::write(&hunt, &findings, &fates, &top, args.world.options())?.join("\n"),
        )
    };
    saved.and(printed)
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
        if rule.has_dying_states() && (self.census || !self.find.is_empty()) {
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

fn can_happen(fate: FateKind, edges: Edges) -> bool {
    edges == Edges::None || !fate.is_plane_only()
}
