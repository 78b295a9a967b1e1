//! A hunt's arguments, and their checks.

use std::{ops::RangeInclusive, path::PathBuf};

use crate::{
    arguments::{self, Choices, Threads, WorldArgs},
    cli::sheet::PaperArg,
    error::{Error, Result},
    files::nearest,
    formats::printable,
    life::{
        Edges, FateKind, Hunt, Ranking, SOUP_COUNT, SoupSymmetry, Soups, known_names, name_for,
    },
};

const EXAMPLES: &str = "\
Examples:
  cgol hunt                                    # The longest lives among 100,000 soups
  cgol hunt --rows 36 --cols 120 --find pulsar
  cgol hunt --count all --clear-of-edges --top 3
  cgol hunt --edges none --find lwss
  cgol hunt --soups D8_1 --count 2000          # Large, symmetric colonies
  cgol hunt --soups C1 --sort rarity
  cgol hunt --soups random --density 5..95     # A table and a chart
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
    (Ranking::Rarity, "rarity", "How seldom soups leave its rarest object"),
];

/// Try many soups, and list the best
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(id = "hunt")]
pub struct Args {
    /// Soups to try, or `all` 33,554,432 [default: 100000; or 1000 random worlds, fewer if they are large]
    #[arg(long, value_name = "N|all", value_parser = count)]
    count: Option<u32>,
    /// The place in the order of soups to start from, to split a hunt across machines
    #[arg(long, value_name = "K", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..4_000_000_000))]
    from: u32,
    /// Try Catagolue's 16x16 soups of a symmetry such as C1 or D8_1, or whole random worlds
    #[arg(long, value_name = "SYMMETRY|random", value_parser = family, conflicts_with = "distinct")]
    soups: Option<Family>,
    /// What the names of those soups start with, before their numbers [default: cgol]
    #[arg(long, value_name = "TEXT", requires = "soups", allow_hyphen_values = true, value_parser = root)]
    root: Option<String>,
    /// The percentage of a random world that is alive, or a range to sweep, such as 5..95 [default: 50]
    #[arg(long, value_name = "P|P..Q", value_parser = densities)]
    density: Option<RangeInclusive<u8>>,
    #[command(flatten)]
    pub world: WorldArgs,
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
    /// What makes a soup the best [default: lifespan]
    #[arg(long, value_name = "BY", value_parser = arguments::one_of(RANKINGS))]
    sort: Option<Ranking>,
    /// List from the other end, as for the shortest lives
    #[arg(long)]
    reverse: bool,
    /// Soups to list [default: 10]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Also count the objects of all matching soups
    #[arg(long)]
    census: bool,
    /// Call a soup `running` if it has no fate after this many ticks
    #[arg(long, value_name = "N", default_value_t = Hunt::USUAL_TICKS, value_parser = arguments::ticks)]
    max_ticks: u64,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Draw the best soups at their start, peak and end, on one page of SVG; or a sweep's chart
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    pub sheet: Option<PathBuf>,
    /// Write a sweep's numbers to this CSV file [default: density.csv]
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    pub series: Option<PathBuf>,
    #[command(flatten)]
    pub paper: PaperArg,
    #[command(flatten)]
    pub threads: Threads,
}

impl Args {
    /// The densities to compare, if there are several.
    pub fn sweep(&self) -> Option<RangeInclusive<u8>> {
        self.density.clone().filter(|densities| densities.start() != densities.end())
    }

    fn soups(&self) -> Result<Soups> {
        let refuse = |problem: &str, help: &str| Err(Error::usage(problem, help));
        let is_random = self.soups == Some(Family::Random);
        if self.density.is_some() && !is_random {
            return refuse("only random worlds have a density", "add --soups random");
        } else if self.root.is_some() && is_random {
            return refuse("random worlds have no --root", "--from chooses other worlds");
        } else if self.series.is_some() && self.sweep().is_none() {
            return refuse("--series is for a sweep", "add --soups random --density 5..95");
        }
        let filters = [self.clear_of_edges, self.symmetric, self.reverse, self.census, self.json];
        let picks = !self.find.is_empty() || self.fate.is_some() || self.period.is_some();
        let lists = self.top.is_some() || self.sort.is_some();
        if self.sweep().is_some() && (picks || lists || filters.contains(&true)) {
            return refuse(
                "a sweep takes the mean of all its worlds, and has no list to filter or sort",
                "give one density, such as --density 30, to hunt among its worlds",
            );
        }
        Ok(match self.soups {
            None => Soups::Small,
            Some(Family::Random) => {
                Soups::Random(self.density.as_ref().map_or(50, |it| *it.start()))
            }
            Some(Family::Hashed(symmetry)) => Soups::Hashed(
                symmetry,
                self.root.as_deref().unwrap_or(Soups::USUAL_ROOT).to_owned(),
            ),
        })
    }

    pub fn hunt(&self) -> Result<Hunt> {
        let world = self.world.options();
        let soups = self.soups()?;
        let is_free = matches!(soups, Soups::Hashed(..)) && !world.has_size();
        let edges = world.edges.unwrap_or(if is_free { Edges::None } else { Edges::Dead });
        let (size, rule) =
            (world.size_within(edges, soups.usual_world())?, world.rule.unwrap_or_default());
        if let Some(own) = soups.size().filter(|own| !size.rect().encloses(own.rect())) {
            return Err(Error::usage(
                format!("a soup needs {own}, and does not fit a world of {size}"),
                format!("give --rows and --cols of {} or more", own.longer_side()),
            ));
        }
        if soups == Soups::Small && self.from >= SOUP_COUNT {
            return Err(Error::usage(
                format!("there is no soup at place {}", self.from),
                "give --from 33554431 or less",
            ));
        }
        if let Some(fate) = self.fate.filter(|&fate| !can_happen(fate, edges)) {
            return Err(Error::usage(
                format!("a soup can be {} only on the endless plane", fate.name()),
                "add --edges none",
            ));
        }
        let count = self.count.unwrap_or(match soups {
            // The means of large worlds are steady with fewer.
            Soups::Random(_) => (800_000 / size.area()).clamp(5, 1000) as u32,
            Soups::Small | Soups::Hashed(..) => 100_000,
        });
        let usual = Hunt::new(soups, edges);
        let hunt = Hunt {
            is_reversed: self.reverse,
            places: self.from.into()..u64::from(self.from) + u64::from(count),
            size,
            rule,
            max_ticks: self.max_ticks,
            find: self.find.iter().map(|name| object_named(name)).collect::<Result<_>>()?,
            fate: self.fate,
            period: self.period,
            clear_of_edges: self.clear_of_edges,
            symmetric: self.symmetric,
            ranking: self.sort.unwrap_or(usual.ranking),
            top: self.top.unwrap_or(usual.top),
            distinct: self.distinct,
            census: self.census,
            ..usual
        };
        let no_census = match rule {
            _ if rule.has_dying_states() => {
                Some(format!("{rule} is a Generations rule, under which"))
            }
            _ if !rule.has_census() => Some(format!("under {rule}")),
            _ => (!edges.is_plain()).then(|| format!("on a {}", edges.noun())),
        };
        if let Some(place) = no_census.filter(|_| hunt.needs_objects()) {
            return Err(Error::usage(
                format!("{place} objects are not told apart"),
                "leave out --find, --census and --sort rarity; --fate, --period and --symmetric work",
            ));
        }
        Ok(hunt)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Random,
    Hashed(SoupSymmetry),
}

fn family(text: &str) -> Result<Family, String> {
    if text.eq_ignore_ascii_case("random") {
        return Ok(Family::Random);
    }
    SoupSymmetry::called(text)
        .map(Family::Hashed)
        .map_err(|known| format!("{known}; or give random"))
}

fn densities(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let (least, most) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let percent =
        |text: &str| text.trim().trim_end_matches('%').parse().ok().filter(|&it| it <= 100);
    let range = percent(least).zip(percent(most)).map(|(least, most)| least..=most);
    range
        .filter(|range| !range.is_empty())
        .ok_or("give a whole percentage, or a rising range such as 5..95")
}

fn root(text: &str) -> Result<String, &'static str> {
    Some(printable(text)).filter(|plain| plain == text).ok_or("give plain letters")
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

pub fn can_happen(fate: FateKind, edges: Edges) -> bool {
    edges.is_endless() || !fate.is_plane_only()
}
