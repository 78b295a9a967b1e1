//! A film's title, which says what is remarkable, and the line under it.

use super::{captions::fired, summary::RunSummary};
use crate::{
    files::{Seed, Source},
    game::{Act, Deed, Move},
    life::{Edges, FateKind, Rule, Species, library::Entry},
    words::{self, counted},
};

/// A longer title would need small type.
const MOST_LETTERS: usize = 52;

pub fn titles(seed: &Seed, story: &RunSummary) -> (String, String) {
    let under =
        seed.credits.finder.as_ref().map_or_else(|| world(seed), |by| format!("Found by {by}"));
    let remark = remark(seed, story);
    match name(seed) {
        None => (capitalised(&remark), under),
        Some(name) if name.chars().count() + remark.len() <= MOST_LETTERS => {
            (format!("{name}: {remark}"), under)
        }
        Some(name) => (name, capitalised(&remark)),
    }
}

/// A player may do anything to a seed, so these say nothing of its story, nor of a world that is left.
pub fn titles_of_take(seed: &Seed, moves: &[Move]) -> (String, Option<String>) {
    let opens = moves.iter().any(|one| matches!(one.deed, Deed::Open(_)));
    let sets = |one: &Move| matches!(one.deed, Deed::World { .. } | Deed::Act(Act::NoWalls));
    let under = (!opens && !moves.iter().any(sets)).then(|| world(seed));
    (name(seed).filter(|_| !opens).unwrap_or_else(|| "A game of Life".to_owned()), under)
}

pub fn titles_of_pair(seed: &Seed, other: &Seed, is_flip: bool) -> (String, String) {
    let title = match name(seed) {
        Some(name) if is_flip => format!("{name}: what one cell changes"),
        None if is_flip => "What one cell changes".to_owned(),
        _ => format!("{} and {}", any_name(seed), any_name(other)),
    };
    (title, world(seed))
}

pub fn any_name(seed: &Seed) -> String {
    name(seed).unwrap_or_else(|| seed.name())
}

/// `2 blocks`, or `Sir Robin`.
pub fn objects(species: &Species, count: u64) -> String {
    match species.name.and_then(|name| Entry::called(name)?.proper_name) {
        Some(name) if count == 1 => name.to_owned(),
        Some(name) => counted(count, name),
        None => words::objects(&[(species, count)], 1),
    }
}

/// A soup's number is no name.
fn name(seed: &Seed) -> Option<String> {
    let name = seed.heading();
    let name = match &seed.source {
        Source::Named(_) => match Entry::called(&name) {
            Some(Entry { proper_name: Some(proper), .. }) => return Some((*proper).to_owned()),
            Some(_) => &name,
            // An apgcode is written as it is typed.
            None => return Some(name),
        },
        _ if seed.credits.title.is_some() => return Some(name),
        Source::File(_) => name.split('.').find(|part| !part.is_empty())?,
        _ => return None,
    };
    // A hyphen after one letter is part of a name, as in R-pentomino.
    let is_spaced = name.chars().nth(1) != Some('-');
    Some(capitalised(&if is_spaced { name.replace(['-', '_'], " ") } else { name.to_owned() }))
}

fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn world(seed: &Seed) -> String {
    let (rule, size) = (seed.grid.rule(), seed.grid.size());
    let game = match rule.name() {
        _ if rule == Rule::CONWAY => "Conway's Game of Life".to_owned(),
        Some(name) => format!("{name} ({rule})"),
        None if rule.table().is_some() => rule.to_string(),
        None => format!("Rule {rule}"),
    };
    match seed.grid.edges() {
        Edges::Dead => format!("{game} in {} × {}", size.rows, size.cols),
        Edges::None => game,
        edges => format!(
            "{game} on a {} {}",
            words::extent(&seed.grid).replace('x', " × "),
            edges.noun()
        ),
    }
}

fn remark(seed: &Seed, story: &RunSummary) -> String {
    let cells = counted(story.start.population(), "cell");
    let lifetime = story.settled() - story.start.tick();
    let ticks = counted(lifetime, "tick");
    if matches!(seed.source, Source::Random(_)) && story.sighting.is_some_and(|ship| ship.is_chased)
    {
        return "ships out of pure noise".to_owned();
    }
    let Some(fate) = story.fate() else { return format!("{cells}, {ticks}, and still going") };
    let every = counted(fate.period, "tick");
    match (fate.kind, story.volley) {
        (FateKind::Growing, Some(volley)) => format!("{} every {every}", fired(volley)),
        (FateKind::Growing, None) => format!("{cells}, and endless growth"),
        (FateKind::Extinct, _) if lifetime == 0 => "an empty world".to_owned(),
        (FateKind::Extinct, _) => format!("{cells}, {ticks}, then nothing"),
        _ if lifetime > 0 => format!("{cells}, {ticks}, {}", marvel(story)),
        (FateKind::Moving, _) => {
            let (down, along) = (fate.shift.row.abs(), fate.shift.col.abs());
            let is_knight = down.max(along) == 2 * down.min(along);
            if is_knight {
                "it moves like a chess knight".to_owned()
            } else {
                format!("{cells} that fly")
            }
        }
        (FateKind::Oscillating, _) => format!("{cells} that repeat every {every}"),
        (FateKind::Dispersing, _) => format!("{cells} that fly apart"),
        (FateKind::Still | FateKind::Running, _) => format!("{cells} that never change"),
    }
}

/// The best thing about a colony that lives for a while and settles.
fn marvel(story: &RunSummary) -> String {
    let kinds = story.verdict.as_ref().map(|verdict| verdict.counts.with_rarest_among(1));
    let kinds = kinds.unwrap_or_default();
    let rare = kinds.first().filter(|(species, _)| species.name.is_some() && is_rare(species));
    let ships = kinds.iter().find(|(species, _)| species.name.is_some() && species.speed.is_some());
    let is_still =
        |species: &Species| species.apgcode.as_ref().is_some_and(|code| code.starts_with("xs"));
    let lively = rare.filter(|(species, _)| !is_still(species));
    match (story.symmetry, lively.or(ships).or(rare), story.peak) {
        (Some(symmetry), ..) if symmetry.is_mirror => "a perfect mirror".to_owned(),
        (Some(_), ..) => "perfect symmetry".to_owned(),
        (None, Some(&(species, count)), _) => objects(species, count),
        (None, None, Some(peak)) => format!("a peak of {}", words::grouped(peak.population)),
        (None, None, None) => format!("{} left", words::grouped(story.end.population())),
    }
}

/// Whether few soups leave one.
pub fn is_rare(species: &Species) -> bool {
    species.rarity() > 0 && species.soups_for_one().is_none_or(|soups| soups > 10)
}
