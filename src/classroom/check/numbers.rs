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
const WORDS_FOR_CELLS: [&str; 10] =
    ["cells", "pop", "living", "alive", "live", "dead", "population", "born", "births", "deaths"];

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
        // Or it may end the last row.
        let last_row = start.checked_sub(1).map(|line| (line, lines[line].text()));
        if let Some((line, text)) = last_row
            && let Some(Ok(value)) = text.rsplit_once('|').map(|(_, after)| after.trim().parse())
        {
            let number = Number { value, line, column: text.len() };
            found.entry("|".to_owned()).or_default().push((gap, number));
        }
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
    let best = readings.min_by_key(|numbers| {
        let values: Vec<_> = numbers.iter().flatten().map(|number| number.value).collect();
        let falls = values.windows(2).filter(|pair| pair[1] < pair[0]).count();
        numbers.len() - values.len() + falls
    });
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

        if is_first && ends_border(before, rest) {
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

/// Whether a number with this text on each side stands in a border, or alone under its right end.
fn ends_border(before: &str, after: &str) -> bool {
    let marks: Vec<_> = before.chars().collect();
    let is_line = |marks: &[char]| marks[0] != ' ' && marks.iter().all(|&mark| mark == marks[0]);
    let is_border = |&c: &char| "-=+_~*#".contains(c) || ('─'..='▟').contains(&c);
    let is_bare = !marks.iter().any(|&c| c.is_alphabetic() || c == '|');
    let words = [before, after].concat().to_lowercase();
    let is_of_cells =
        words.split(|c: char| !c.is_alphabetic()).any(|word| WORDS_FOR_CELLS.contains(&word));
    let is_alone = before.starts_with("          ") && after.trim().is_empty();
    !is_of_cells
        && (is_bare && (marks.iter().any(is_border) || is_alone)
            || marks.windows(8).any(is_line) && !before.trim_start().starts_with('|'))
}
