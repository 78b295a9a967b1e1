//! Finds the tick number that a program gave each frame.

use std::{collections::BTreeMap, ops::Range};

use super::screen::Line;

const WORDS_FOR_TICK: [&str; 13] = [
    "tick",
    "generation",
    "gen",
    "step",
    "iteration",
    "turn",
    "round",
    "cycle",
    "frame",
    "day",
    "time",
    "epoch",
    "t",
];

/// With one of these, as in `cells alive this tick`, the number is of something else.
const WORDS_FOR_CELLS: [&str; 8] =
    ["cells", "alive", "live", "dead", "population", "born", "births", "deaths"];

#[derive(Clone, Copy)]
pub struct Number {
    pub value: i64,
    /// Where it ends.
    pub line: usize,
    pub column: usize,
}

/// A number for each frame, given the lines that the frames take up.
///
/// The counter is whichever wording stands before, or after, the most frames. So `Stable at tick 9`
/// and `Population 5` are not taken for it.
pub fn numbers(lines: &[Line], frames: &[Range<usize>]) -> Vec<Option<Number>> {
    // For each wording, the gaps that have it and the number there. Gap n lies before frame n.
    let mut found = BTreeMap::<String, Vec<(usize, Number)>>::new();
    let starts = [0].into_iter().chain(frames.iter().map(|frame| frame.end));
    // A frame's first row may follow its number on the same line.
    let ends = frames.iter().map(|frame| frame.start + 1).chain([lines.len()]);
    for (gap, (start, end)) in starts.zip(ends).enumerate() {
        for (line, shown) in (start..).zip(&lines[start..end]) {
            if let Some((wording, value, column)) = number_in(&shown.text()) {
                found.entry(wording).or_default().push((gap, Number { value, line, column }));
            }
        }
    }
    // A phrase that always has the same number is a prompt. One word may be a counter that is stuck.
    found.retain(|wording, gaps| {
        !wording.contains(' ')
            || gaps.len() < 2
            || gaps.iter().any(|gap| gap.1.value != gaps[0].1.value)
    });
    let readings = found.values().filter(|gaps| 2 * gaps.len() >= frames.len()).flat_map(|gaps| {
        let (mut before, mut after) = (vec![None; frames.len() + 1], vec![None; frames.len() + 1]);
        // Of several in a gap, each frame gets the nearest.
        gaps.iter().for_each(|&(gap, number)| before[gap] = Some(number));
        gaps.iter().rev().for_each(|&(gap, number)| after[gap] = Some(number));
        [before[..frames.len()].to_vec(), after[1..].to_vec()]
    });
    let best = readings.min_by_key(|numbers| numbers.iter().filter(|n| n.is_none()).count());
    best.unwrap_or_else(|| vec![None; frames.len()])
}

/// The wording, the value and the last column of a number that follows a word for a tick, or that
/// ends a border and has no wording.
fn number_in(line: &str) -> Option<(String, i64, usize)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut rest = line;
    while let Some(start) = rest.find(is_digit) {
        let (before, from_digits) = rest.split_at(start);
        let is_first = rest.len() == line.len();
        rest = from_digits.trim_start_matches(is_digit);
        let number = from_digits[..from_digits.len() - rest.len()].parse().unwrap_or(i64::MAX);
        let column = line[..line.len() - rest.len()].chars().count();

        let is_border = |c: char| "-=+_~*#".contains(c) || ('─'..='╿').contains(&c);
        if is_first
            && !before.contains(|c: char| c.is_alphabetic() || c == '|')
            && (before.contains(is_border)
                || before.starts_with("          ") && rest.trim().is_empty())
        {
            return Some((String::new(), number, column));
        }
        let words = before.trim_end_matches([' ', '\t', ':', '=', '#', '-', '.']);
        let wording = words.rsplit(|c: char| !c.is_alphabetic() && c != ' ').next()?;
        let wording = wording.trim().to_lowercase();
        let has_any = |words: &[&str]| wording.split(' ').any(|word| words.contains(&word));
        if has_any(&WORDS_FOR_TICK) && !has_any(&WORDS_FOR_CELLS) {
            return Some((wording, if before.ends_with(" -") { -number } else { number }, column));
        }
    }
    None
}
