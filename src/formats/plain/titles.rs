//! Tells a title from a row of cells.

use super::{
    comments::Lines,
    marks::{MARKS_JUDGED, Mark, distinct, is_prose, marks},
    values::{integer, values},
};

/// A title would add a third mark to the text `below` it, and under half of its own are found there.
pub fn is_title(line: &str, below: &str) -> bool {
    let own: Vec<_> = marks(line).take(MARKS_JUDGED).collect();
    let rows = Lines::without_hashes(below).sample().filter(|row| !is_prose(row));
    let theirs = distinct(rows.flat_map(|row| marks(row).take(MARKS_JUDGED)), 20);
    let together = distinct(own.iter().chain(&theirs).copied(), 20);
    let shared = own.iter().filter(|mark| !mark.is_numeral() && theirs.contains(mark)).count();
    together.len() > 2
        && !together.iter().all(|mark| mark.is_classic())
        && 2 * shared < own.len()
        && !resembles_row(line, &own)
}

/// Prose below the cells.
pub fn is_afterword(line: &str) -> bool {
    let own: Vec<_> = marks(line).take(MARKS_JUDGED).collect();
    let cells = own.iter().filter(|mark| mark.is_binary() || mark.is_classic()).count();
    is_prose(line)
        && 2 * cells < own.len()
        && !resembles_row(line, &own)
        && !starts_with_number(line)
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
        return !is_ruled(marks);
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

fn is_ruled(marks: &[Mark]) -> bool {
    marks.iter().all(|mark| matches!(mark, Mark::Char('-' | '_' | '*' | '=' | '~' | '+')))
}
