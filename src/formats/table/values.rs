//! Splits the text of a grid into lines and values.

const QUOTES: &str = "\"'\u{2018}\u{2019}\u{201c}\u{201d}";
pub const VALUE_REMEDY: &str =
    "a cell is 0 (dead) or 1 (live), with spaces, commas, semicolons or nothing between";

pub fn is_opening(mark: char) -> bool {
    matches!(mark, '[' | '(' | '{')
}

pub fn is_closing(mark: char) -> bool {
    matches!(mark, ']' | ')' | '}')
}

pub fn is_padding(mark: char) -> bool {
    mark.is_whitespace()
        || !mark.is_ascii_alphanumeric()
            && (QUOTES.contains(mark) || matches!(mark, '\u{200b}' | '\u{feff}'))
}

pub fn is_separator(mark: char) -> bool {
    is_padding(mark) || is_opening(mark) || is_closing(mark) || matches!(mark, ',' | ';')
}

pub fn values(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|value| !value.is_empty())
}

/// The lines without their comments, leaving out those with nothing else.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines()
        .map(without_comment)
        .filter(|line| line.contains(|mark| mark == '\t' || !is_padding(mark)))
}

/// A spreadsheet's error also starts with `#`, but stands for a cell.
fn without_comment(line: &str) -> &str {
    const SHEET_ERRORS: [&str; 7] = ["DIV/0!", "N/A", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
    match line.split_once('#') {
        Some((values, rest)) if !SHEET_ERRORS.iter().any(|error| rest.starts_with(error)) => values,
        _ => line,
    }
}

/// Reads `1`, `1.0`, `1e+00` and, where a comma cannot be a separator, `1,0`.
pub fn number(value: &str) -> Option<bool> {
    match value {
        "0" => Some(false),
        "1" => Some(true),
        _ if !value.contains(['.', ',', 'e', 'E'])
            || !value.starts_with(|c: char| c.is_ascii_digit()) =>
        {
            None
        }
        _ => value
            .replace(',', ".")
            .parse::<f64>()
            .ok()
            .filter(|&number| number == 0.0 || number == 1.0)
            .map(|number| number == 1.0),
    }
}
