//! A hunt's result for people: totals, the best soups, a histogram, and what to type next.

use std::cmp::Reverse;

use crate::{
    cli::report::Report,
    error::Result,
    files::{Seed, WorldOptions, file_stem},
    life::{Census, Edges, FateKind, Findings, Hunt, Ranking, Soups},
    words::{self, counted, grouped},
};

const LONGEST_BAR: u64 = 40;

pub fn write(
    hunt: &Hunt,
    findings: &Findings,
    fates: &[(FateKind, u64)],
    top: &[Report],
    options: WorldOptions,
) -> Result<Vec<String>> {
    let fates: Vec<_> =
        fates.iter().map(|&(fate, count)| format!("{} {}", grouped(count), fate.name())).collect();
    let mut lines = vec![format!(
        "{} in {}: {}",
        counted(findings.soups(), "soup"),
        words::world(&hunt.world(0)),
        fates.join(", ")
    )];
    if findings.matches < findings.soups() {
        lines.push(format!("{} passed the filters", grouped(findings.matches)));
    }
    lines.extend(Census::why_not(&hunt.world(0)).map(str::to_owned));
    let mut section = |section: Vec<String>| {
        if section.len() > 1 {
            lines.push(String::new());
            lines.extend(section);
        }
    };
    section(best(hunt, top));
    section(histogram(&findings.lifespans));
    let objects = findings
        .objects
        .ranked()
        .into_iter()
        .map(|(species, count)| format!("{:>12}  {}", grouped(count), words::species(species)));
    section(std::iter::once("Objects".to_owned()).chain(objects).collect());
    if let Some(winner) = findings.best().next().filter(|_| !top.is_empty()) {
        section(commands(hunt, winner, options)?);
    }
    Ok(lines)
}

fn best(hunt: &Hunt, top: &[Report]) -> Vec<String> {
    let or_dash = |number: Option<u64>| number.map_or("-".to_owned(), |number| number.to_string());
    let fate_width =
        top.iter().map(|report| words::fate_name(report.fate).len()).fold(11, usize::max);
    let soup_width = top.iter().map(|report| report.source.chars().count()).fold(13, usize::max);
    let score_title = match hunt.ranking {
        Ranking::Symmetry => Some("Symmetric peak"),
        Ranking::Rarity => Some("In C1 soups"),
        Ranking::Lifespan | Ranking::Population | Ranking::Period => None,
    };
    let row = |[soup, lifespan, fate, cells, edge, score, objects]: [&str; 7]| {
        let edge = if hunt.edges == Edges::None { String::new() } else { format!("{edge:>7}  ") };
        let score = if score_title.is_some() { format!("{score:18}") } else { String::new() };
        format!("{soup:soup_width$}  {lifespan:>8}  {fate:fate_width$}  {cells:>5}  {edge}{score}{objects}")
            .trim_end()
            .to_owned()
    };
    let entries = top.iter().map(|report| {
        let peak = report.symmetric_peak.flatten();
        let mut score = peak.map(|peak| format!("{} at {}", peak.population, peak.tick));
        // What was hunted is rare, and must not end up among the "others".
        let mut kinds = report.objects.ranked();
        if hunt.ranking == Ranking::Rarity {
            kinds.sort_by_key(|(species, _)| Reverse(species.rarity()));
            score = kinds.first().filter(|(rarest, _)| rarest.rarity() > 0).map(|(rarest, _)| {
                rarest.soups_for_one().map_or("too rare to say".to_owned(), |soups| {
                    format!("1 in {}", grouped(soups))
                })
            });
        }
        kinds.sort_by_key(|(species, _)| !hunt.find.iter().any(|wanted| species.is(wanted)));
        let objects = words::objects(&kinds, hunt.find.len().max(3));
        row([
            &report.source,
            &or_dash(report.fate.map(|fate| fate.since)),
            &words::fate_name(report.fate),
            &report.population.to_string(),
            &or_dash(report.edge_tick),
            score.as_deref().unwrap_or("-"),
            &objects,
        ])
    });
    std::iter::once(row([
        "Soup",
        "Lifespan",
        "Fate",
        "Cells",
        "Edge at",
        score_title.unwrap_or_default(),
        "Objects",
    ]))
    .chain(entries)
    .collect()
}

fn histogram(counts: &[u64]) -> Vec<String> {
    let most = counts.iter().copied().max().unwrap_or(0).max(1);
    let bars =
        counts.iter().enumerate().skip_while(|(_, count)| **count == 0).map(|(digits, &count)| {
            let span = if digits < 2 {
                digits.to_string()
            } else {
                format!("{}-{}", 1u64 << (digits - 1), (1u64 << digits) - 1)
            };
            format!(
                "{span:>13}  {:width$}  {}",
                "#".repeat((count * LONGEST_BAR).div_ceil(most) as usize),
                grouped(count),
                width = LONGEST_BAR as usize
            )
        });
    std::iter::once("Lifespans".to_owned()).chain(bars).collect()
}

fn commands(hunt: &Hunt, winner: u32, mut options: WorldOptions) -> Result<Vec<String>> {
    // Within edges a soup's fate depends on the size, so even the usual one is spelt out.
    if hunt.edges != Edges::None {
        (options.rows, options.cols) = (Some(hunt.size.rows), Some(hunt.size.cols));
    }
    options.edges = options.edges.or((hunt.edges == Edges::None).then_some(Edges::None));
    if let Soups::Random(density) = hunt.soups {
        options.density = Some(density);
    }
    let seed = Seed::built_in(hunt.soups.name(winner).as_ref(), &options)?;
    let (world, film) = (seed.arguments(), file_stem(&seed.name()));
    Ok(vec![
        "Watch, film and record the best:".to_owned(),
        format!("  cgol {world}"),
        format!("  cgol film {world}"),
        format!("  cgol record {world} --out {film}.gif"),
    ])
}
