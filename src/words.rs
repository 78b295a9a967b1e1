//! Outcomes and numbers as people say them, the same in reports, the terminal and the window.

use crate::life::{
    Edges, Fate, FateKind, Grid, Limit, ObjectCounts, Orientation, Pair, Rule, Species,
};

/// Kinds of object that a printed sentence names before it says "others".
pub const KINDS_IN_A_REPORT: usize = 12;

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// A tick or a population: bare while it is short enough to read so, and grouped from ten million.
pub fn number(number: u64) -> String {
    if number < 10_000_000 { number.to_string() } else { grouped(number) }
}

/// `1 tick`, `2 ticks`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { noun.to_owned() } else { plural(noun) })
}

/// The size, and the rule and edges unless they are the usual ones.
pub fn world(grid: &Grid) -> String {
    let space = match grid.edges() {
        Edges::Dead => grid.size().to_string(),
        Edges::None => "the endless plane".to_owned(),
        edges => format!("{} {}", extent(grid), edges.noun()),
    };
    with_rule(space, grid.rule())
}

/// `20x40`, or for a tube `20-row`.
pub fn extent(grid: &Grid) -> String {
    match grid.edges() {
        Edges::Tube(Pair::TopAndBottom) | Edges::Strip(Pair::TopAndBottom) => {
            format!("{}-row", grid.rows())
        }
        Edges::Tube(Pair::Sides) | Edges::Strip(Pair::Sides) => format!("{}-column", grid.cols()),
        _ => grid.size().to_string(),
    }
}

pub fn with_rule(space: String, rule: Rule) -> String {
    if rule == Rule::CONWAY { space } else { format!("{space}, {rule}") }
}

/// ` (HighLife)`, to follow a rule's notation; or nothing, if the rule has no name.
pub fn name_after(rule: Rule) -> String {
    rule.name().map(|name| format!(" ({name})")).unwrap_or_default()
}

/// How a user who reads a [`wall_note`] can take the walls away.
#[derive(Clone, Copy)]
pub enum WallRemedy {
    Key,
    Menu,
    Option,
}

pub fn wall_note(tick: u64, remedy: WallRemedy) -> String {
    let remedy = match remedy {
        WallRemedy::Key => "u",
        WallRemedy::Menu => "the menu",
        WallRemedy::Option => "--edges none",
    };
    format!("Touched a wall at tick {}: {remedy} plays it with no walls", number(tick))
}

/// For a line that has no room for [`wall_note`].
pub fn short_wall_note(remedy: WallRemedy) -> String {
    match remedy {
        WallRemedy::Key => "Hit a wall: try u".to_owned(),
        WallRemedy::Menu => "Hit a wall".to_owned(),
        WallRemedy::Option => "Hit a wall: try --edges none".to_owned(),
    }
}

/// Why a world can go no further.
pub fn out_of_room(limit: Limit, tick: u64) -> String {
    let what = match limit {
        Limit::Memory => "needs more memory than can be had",
        Limit::Coordinates => "has reached the end of the plane, 10^15 cells from 0,0",
        Limit::Population => "is about to have more live cells than 64 bits can count",
    };
    format!("at tick {} the world {what}", number(tick))
}

pub fn fate(fate: &Fate) -> String {
    let (since, period) = (number(fate.since), number(fate.period));
    match fate.kind {
        FateKind::Extinct => format!("Died out at tick {since}"),
        FateKind::Still => format!("Settled at tick {since}"),
        FateKind::Oscillating | FateKind::Running => {
            format!("Oscillating with period {period} since tick {since}")
        }
        FateKind::Moving => {
            format!("Moving at {} with period {period} since tick {since}", fate.velocity())
        }
        FateKind::Dispersing => format!("Dispersing since tick {since}"),
        FateKind::Growing => {
            let period =
                if fate.period == 1 { "tick".to_owned() } else { counted(fate.period, "tick") };
            format!("Growing by {} every {period} since tick {since}", gain(fate))
        }
    }
}

/// `5 cells`, or `11 to 15 cells`.
pub fn gain(fate: &Fate) -> String {
    match fate.swing {
        Some([least, most]) => {
            format!("{} to {}", grouped(least.into()), counted(most.into(), "cell"))
        }
        None => counted(fate.growth, "cell"),
    }
}

/// A word or two, for a table. A world with no fate is running.
pub fn fate_name(fate: Option<Fate>) -> String {
    match fate {
        Some(Fate { kind: FateKind::Oscillating, period, .. }) => format!("period {period}"),
        Some(fate) => fate.kind.name().to_owned(),
        None => FateKind::Running.name().to_owned(),
    }
}

/// `Settled at tick 47: 2 blocks, symmetric under a half turn`. It names at most `most` kinds of
/// object: the commonest, and always the rarest.
pub fn outcome(
    fate: &Fate,
    counts: &ObjectCounts,
    symmetries: &[Orientation],
    most: usize,
) -> String {
    let kinds = counts.with_rarest_among(most);
    // A moving world has one speed, which its fate has given.
    let objects = list_kinds(&kinds, most, fate.kind != FateKind::Moving);
    with_details(self::fate(fate), [objects, symmetry(symmetries)])
}

/// The outcome of a world that has no known fate.
pub fn still_running(tick: u64, symmetries: &[Orientation]) -> String {
    with_details(format!("Still running at tick {}", number(tick)), [symmetry(symmetries)])
}

fn with_details(head: String, details: impl IntoIterator<Item = String>) -> String {
    let details: Vec<_> = details.into_iter().filter(|text| !text.is_empty()).collect();
    if details.is_empty() { head } else { format!("{head}: {}", details.join(", ")) }
}

/// `4 blinkers, 2 blocks and 1 loaf`, naming the first `most` kinds.
pub fn objects(kinds: &[(&Species, u64)], most: usize) -> String {
    list_kinds(kinds, most, false)
}

fn list_kinds(kinds: &[(&Species, u64)], most: usize, with_speeds: bool) -> String {
    let (named, others) = kinds.split_at(kinds.len().min(most));
    let mut parts: Vec<_> = named
        .iter()
        .map(|&(kind, count)| {
            let part = match (kind.name, &kind.apgcode) {
                (None, Some(_)) => format!("{} {}", grouped(count), species(kind)),
                _ => counted(count, &species(kind)),
            };
            match kind.speed.filter(|_| with_speeds) {
                Some(speed) => format!("{part} ({speed})"),
                None => part,
            }
        })
        .collect();
    if !others.is_empty() {
        parts.push(counted(others.iter().map(|(_, count)| count).sum(), "other"));
    }
    listed(&parts)
}

/// The name, or else the code, cut short if it is long.
pub fn species(species: &Species) -> String {
    const LONGEST_CODE: usize = 24;
    match (species.name, &species.apgcode) {
        (Some(name), _) => name.to_owned(),
        (None, Some(code)) if code.len() > LONGEST_CODE => {
            format!("{}...", &code[..LONGEST_CODE - 3])
        }
        (None, Some(code)) => code.clone(),
        (None, None) if species.is_too_large => "large object".to_owned(),
        (None, None) => "edge object".to_owned(),
    }
}

fn symmetry(symmetries: &[Orientation]) -> String {
    use Orientation::*;
    let way = match symmetries {
        [] => return String::new(),
        [LeftRight] => "left to right",
        [TopBottom] => "top to bottom",
        [Diagonal | Antidiagonal] => "across a diagonal",
        [HalfTurn] => "under a half turn",
        [HalfTurn, QuarterTurn] => "under a quarter turn",
        [LeftRight, TopBottom, HalfTurn] => "left to right and top to bottom",
        [Diagonal, Antidiagonal, HalfTurn] => "across both diagonals",
        _ => "in every way",
    };
    format!("symmetric {way}")
}

/// Breaks text between words into the longest lines that fit.
pub fn wrapped(text: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| fits(&format!("{line} {word}"))) {
            Some(line) => *line = format!("{line} {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

fn listed(parts: &[String]) -> String {
    match parts {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => parts.concat(),
    }
}

/// `loaves`, `blocks on table`.
fn plural(noun: &str) -> String {
    let head_end =
        [" with ", " on ", " 1"].iter().find_map(|tail| noun.find(tail)).unwrap_or(noun.len());
    let (head, tail) = noun.split_at(head_end);
    let head = match head {
        _ if head.ends_with("loaf") => head.replace("loaf", "loaves"),
        _ if head.ends_with("ry") || head.ends_with("xy") => {
            format!("{}ies", &head[..head.len() - 1])
        }
        _ if ["ch", "x", "ss"].iter().any(|end| head.ends_with(end)) => format!("{head}es"),
        _ if head.ends_with('s') => head.to_owned(),
        _ => format!("{head}s"),
    };
    head + tail
}

#[cfg(test)]
mod tests {
    use super::counted;

    #[test]
    fn plurals() {
        for (noun, expected) in [
            ("loaf", "2 loaves"),
            ("half-bakery", "2 half-bakeries"),
            ("block on table", "2 blocks on table"),
            ("moose antlers", "2 moose antlers"),
            ("match", "2 matches"),
            ("kok's galaxy", "2 kok's galaxies"),
            ("phoenix", "2 phoenixes"),
            ("cross", "2 crosses"),
        ] {
            assert_eq!(counted(2, noun), expected);
        }
        assert_eq!(counted(1, "loaf"), "1 loaf");
    }
}
