//! Outcomes and numbers as people say them, the same in reports, the terminal and the window.

use crate::life::{Cycle, Edges, FateKind, Grid, Rule, Species, Symmetry, Tally};

/// Kinds of object that a printed sentence names before it says "others".
pub const KINDS_IN_A_REPORT: usize = 12;

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 tick`, `2 ticks`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { noun.to_owned() } else { plural(noun) })
}

/// The size, and the rule and edges unless they are the usual ones.
pub fn world(grid: &Grid) -> String {
    let rule =
        if grid.rule() == Rule::CONWAY { String::new() } else { format!(", {}", grid.rule()) };
    format!("{}{}{rule}", grid.size(), if grid.edges() == Edges::Wrap { " torus" } else { "" })
}

pub fn fate(kind: FateKind, Cycle { since, period }: Cycle) -> String {
    match kind {
        FateKind::Extinct => format!("Died out at tick {since}"),
        FateKind::Still => format!("Settled at tick {since}"),
        FateKind::Oscillating | FateKind::Running => {
            format!("Oscillating with period {period} since tick {since}")
        }
    }
}

/// `Settled at tick 47: 2 blocks, symmetric under a half turn`, naming at most `most` kinds of object.
pub fn outcome(fate: String, tally: &Tally, symmetries: &[Symmetry], most: usize) -> String {
    let details: Vec<_> = [objects(&tally.ranked(), most), symmetry(symmetries)]
        .into_iter()
        .filter(|text| !text.is_empty())
        .collect();
    if details.is_empty() { fate } else { format!("{fate}: {}", details.join(", ")) }
}

/// `4 blinkers, 2 blocks and 1 loaf`, naming the first `most` kinds.
pub fn objects(kinds: &[(&Species, u64)], most: usize) -> String {
    let (named, others) = kinds.split_at(kinds.len().min(most));
    let mut parts: Vec<_> = named
        .iter()
        .map(|&(kind, count)| match (kind.name, &kind.apgcode) {
            (None, Some(_)) => format!("{} {}", grouped(count), species(kind)),
            _ => counted(count, &species(kind)),
        })
        .collect();
    if !others.is_empty() {
        parts.push(counted(others.iter().map(|(_, count)| count).sum(), "other"));
    }
    listed(&parts)
}

/// The name, or else the code, cut short if it is long.
pub fn species(species: &Species) -> String {
    const LONGEST_CODE: usize = 28;
    match (species.name, &species.apgcode) {
        (Some(name), _) => name.to_owned(),
        (None, Some(code)) if code.len() > LONGEST_CODE => {
            format!("{}...", &code[..LONGEST_CODE - 3])
        }
        (None, Some(code)) => code.clone(),
        (None, None) => "edge object".to_owned(),
    }
}

fn symmetry(symmetries: &[Symmetry]) -> String {
    use Symmetry::*;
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
        _ if head.ends_with("ry") => head.replace("ry", "ries"),
        _ if head.ends_with("ch") => format!("{head}es"),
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
        ] {
            assert_eq!(counted(2, noun), expected);
        }
        assert_eq!(counted(1, "loaf"), "1 loaf");
    }
}
