//! Tells a title from a row of cells.

use super::{
    comments::Lines,
    marks::{MARKS_JUDGED, Mark, distinct, is_prose, is_ruled, marks},
    numbers,
    values::{integer, is_opening, values},
};

/// A title would add a third mark to the text `below` it, and under half of its own are found there.
pub fn is_title(line: &str, below: &str) -> bool {
    let own: Vec<_> = marks(line).take(MARKS_JUDGED).collect();
    let rows = Lines::without_hashes(below).sample().filter(|row| !is_prose(row));
    let theirs = distinct(rows.clone().flat_map(|row| marks(row).take(MARKS_JUDGED)), 20);
    let together = distinct(own.iter().chain(&theirs).copied(), 20);
    let shared = own.iter().filter(|mark| !mark.is_numeral() && theirs.contains(mark)).count();
    together.len() > 2
        && !together.iter().all(|mark| mark.is_classic())
        && 2 * shared < own.len()
        && !resembles_row(line, &own)
        && !opens_with_row(line, rows)
}

/// A line such as `-----` over or under a title, as against a row that is all dead or all live.
pub fn frames_title(line: &str, heading: &str, below: &str) -> bool {
    let (line, rows) = (line.trim(), Lines::without_hashes(below).sample());
    if !is_ruled(line) {
        return false;
    }
    let titles = Lines::without_hashes(heading).all().map(str::trim);
    let (own, theirs) = (Mark::of(&line[..1]), || rows.clone().flat_map(marks).take(MARKS_JUDGED));
    let is_foreign =
        theirs().all(|mark| mark != own) && theirs().any(|mark| mark.is_faint() == own.is_faint());
    let is_words =
        |title: &&str| title.contains(char::is_alphabetic) && numbers::read(title).is_none();
    let underlines = |title: &str| {
        let is_too_wide = rows.clone().map(str::len).max().is_some_and(|most| most < line.len());
        is_foreign
            || titles.clone().any(|overline| overline == line)
            || is_too_wide && title.chars().count() == line.len()
    };
    rows.clone().next().is_some_and(is_prose)
        || titles.clone().last().filter(is_words).is_some_and(underlines)
}

/// Prose below the cells.
pub fn is_afterword(line: &str, above: &str) -> bool {
    let rows = above.lines().rev().filter(|row| !row.trim().is_empty() && !is_prose(row));
    let own: Vec<_> = marks(line).take(MARKS_JUDGED).collect();
    let cells = own.iter().filter(|mark| mark.is_binary() || mark.is_classic()).count();
    is_prose(line)
        && 2 * cells < own.len()
        && !resembles_row(line, &own)
        && !starts_with_number(line)
        && !opens_with_row(line, rows)
}

/// As `.O. head` does, going by the nearest of the `rows`. `*** Glider ***` does not.
fn opens_with_row<'a>(line: &'a str, mut rows: impl Iterator<Item = &'a str>) -> bool {
    let row: Vec<_> = marks(rows.next().unwrap_or_default()).take(MARKS_JUDGED).collect();
    let is_cell = |mark: Mark| {
        mark.is_classic() || mark.is_binary() || row.contains(&mark) && !mark.is_numeral()
    };
    let opening = values(line).take_while(|value| marks(value).all(is_cell));
    let cells: Vec<_> = opening.flat_map(marks).take(MARKS_JUDGED).collect();
    let is_drawn =
        |mark: &Mark| matches!(mark, Mark::Char('X' | 'x' | 'O' | 'o')) && row.contains(mark);
    cells.len() > 1
        && (cells.len() == row.len() || cells.iter().any(is_drawn))
        && values(line).next() != values(line).last()
}

fn starts_with_number(line: &str) -> bool {
    values(line).next().is_some_and(|value| integer(value).is_some())
}

/// Whether what would pass for a title is more likely a row with a slip in it.
fn resembles_row(line: &str, marks: &[Mark]) -> bool {
    let values = || values(line).take(MARKS_JUDGED);
    if 2 * values().filter_map(integer).count() > values().count() && !is_prose(line) {
        return !numbers_the_columns(line);
    } else if !line.contains(char::is_alphanumeric) {
        return !marks
            .iter()
            .all(|mark| matches!(mark, Mark::Char('-' | '_' | '*' | '=' | '~' | '+')));
    } else if line.trim_start().starts_with(is_opening) && line.contains(',') {
        // As in `["three", 2]`.
        return values().any(|value| integer(value).is_some());
    }
    let cells = values().filter(|value| Mark::of(value).is_binary()).count();
    let look_alikes = marks.iter().filter(|mark| mark.looks_like_a_cell()).count();
    // `Week 1` is a title, but `0 1 oops` and `#REF!;0` are rows.
    2 * cells > values().count()
        || cells > 0 && line.contains('#')
        || 5 * look_alikes >= 4 * marks.len()
}

/// As in `1,2,3,4` above a sheet.
fn numbers_the_columns(line: &str) -> bool {
    let counts_from =
        |first| values(line).zip(first..).all(|(value, number)| integer(value) == Some(number));
    values(line).nth(3).is_some() && (counts_from(0) || counts_from(1))
}
