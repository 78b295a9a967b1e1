//! Splits a line into values.

use crate::formats::fields::{FAR, coordinate};

pub fn is_opening(mark: char) -> bool {
    matches!(mark, '[' | '(' | '{')
}

pub fn is_closing(mark: char) -> bool {
    matches!(mark, ']' | ')' | '}')
}

pub fn is_quote(mark: char) -> bool {
    matches!(mark, '"' | '\'' | '\u{2018}' | '\u{2019}' | '\u{201c}' | '\u{201d}')
}

#[inline]
pub fn is_padding(mark: char) -> bool {
    mark.is_whitespace() || is_quote(mark) || matches!(mark, '\u{200b}' | '\u{feff}')
}

#[inline]
pub fn is_separator(mark: char) -> bool {
    !mark.is_ascii_digit()
        && (is_padding(mark) || is_opening(mark) || is_closing(mark) || matches!(mark, ',' | ';'))
}

pub fn values(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|value| !value.is_empty())
}

/// A whole number, also as `3.0`, `3e+00` or, where a comma cannot be a separator, `3,0`.
pub fn integer(value: &str) -> Option<i64> {
    let is_decimal = || {
        value.contains(['.', ',', 'e', 'E'])
            && value.starts_with(|c: char| c.is_ascii_digit() || c == '-')
    };
    coordinate(value).or_else(|| {
        let number: f64 = is_decimal().then(|| value.replace(',', "."))?.parse().ok()?;
        (number.fract() == 0.0 && number.abs() < FAR as f64).then_some(number as i64)
    })
}

/// Whether a line holds two whole numbers and nothing else.
pub fn is_pair(line: &str) -> bool {
    values(line).take(3).count() == 2 && values(line).all(|value| integer(value).is_some())
}
