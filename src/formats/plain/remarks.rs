//! Tells a title above the cells, or a remark below them, from a row with a slip in it.

use std::cmp::Reverse;

use super::{
    marks::{LINES_JUDGED, MARKS_JUDGED, Mark, distinct, is_prose, is_ruled, marks},
    values::{integer, values},
};

/// A remark would add a third mark to the `rows` beside it, and neither opens with cells nor is
/// mostly made of them.
pub fn is_remark<'a>(line: &'a str, rows: impl Iterator<Item = &'a str>) -> bool {
    let rows: Vec<_> = rows.take(LINES_JUDGED).filter(|row| !is_prose(row)).collect();
    let theirs: Vec<_> = rows.iter().flat_map(|row| marks(row).take(MARKS_JUDGED)).collect();
    let own: Vec<_> = marks(line).take(MARKS_JUDGED).collect();
    let together = distinct(own.iter().chain(&theirs).copied(), 20);
    if own.is_empty() || together.len() <= 2 || together.iter().all(|mark| mark.is_classic()) {
        return false;
    }
    let mut usual = distinct(theirs.iter().copied().filter(|mark| !mark.is_numeral()), 20);
    usual
        .sort_by_cached_key(|&mark| Reverse(theirs.iter().filter(|&&other| other == mark).count()));
    usual.truncate(2);
    if is_ruled(line.trim()) {
        return !usual.contains(&own[0]);
    }

    let is_cell = |mark: Mark| mark.looks_like_a_cell() || usual.contains(&mark);
    let are_numbers_cells = !is_prose(line) || rows.iter().all(|row| is_numbers(row));
    let is_cells =
        |value: &&str| marks(value).all(is_cell) || are_numbers_cells && integer(value).is_some();
    let words: Vec<_> = values(line).take(MARKS_JUDGED).collect();
    let opening = words.iter().copied().take_while(is_cells).flat_map(marks).take(2).count();
    let is_framed = words.first() == words.last(); // As in `*** Glider ***`.
    let opens_with_cells = !is_framed && opening > usize::from(is_prose(line));
    let cells = words.iter().copied().filter(is_cells).count();
    // As in `#REF!;0`.
    let is_mostly_cells = 2 * cells > words.len() || cells > 0 && line.contains('#');
    let is_packed_row = rows.iter().all(|row| values(row).nth(1).is_none())
        && 2 * own.iter().filter(|mark| usual.contains(mark)).count() >= own.len();
    numbers_the_columns(line) || !(opens_with_cells || is_mostly_cells || is_packed_row)
}

/// A line such as `-----` over a title or under this one, as against a row that is all dead or all live.
pub fn frames_title<'a>(
    line: &str,
    title: Option<&str>,
    rows: impl Iterator<Item = &'a str> + Clone,
) -> bool {
    let line = line.trim();
    let underlines = |title: &str| {
        let (own, theirs) = (Mark::of(&line[..1]), rows.clone().flat_map(marks).take(MARKS_JUDGED));
        let is_foreign = theirs.clone().all(|mark| mark != own)
            && theirs.clone().any(|mark| mark.is_faint() == own.is_faint());
        let is_too_wide = rows.clone().map(str::len).max().is_some_and(|most| most < line.len());
        is_foreign || is_too_wide && title.trim().chars().count() == line.len()
    };
    is_ruled(line) && (rows.clone().next().is_some_and(is_prose) || title.is_some_and(underlines))
}

fn is_numbers(row: &str) -> bool {
    values(row).nth(1).is_some() && values(row).take(2).all(|value| integer(value).is_some())
}

/// As in `1,2,3,4` above a sheet.
fn numbers_the_columns(line: &str) -> bool {
    let counts_from =
        |first| values(line).zip(first..).all(|(value, number)| integer(value) == Some(number));
    values(line).nth(3).is_some() && (counts_from(0) || counts_from(1))
}
