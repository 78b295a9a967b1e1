//! What is wrong with a file, where, and what to do about it.

use std::fmt;

use super::pattern::Reading;

/// Characters shown on each side of the place.
const CONTEXT: usize = 36;

/// A problem as a reader finds it: `at` is a piece of the text being read.
#[derive(Debug)]
pub struct Fault<'a> {
    pub(super) at: Option<&'a str>,
    problem: String,
    remedy: &'static str,
    pub(super) readings: Vec<Reading>,
}

impl<'a> Fault<'a> {
    pub fn new(problem: impl Into<String>, remedy: &'static str) -> Self {
        Self { at: None, problem: problem.into(), remedy, readings: Vec::new() }
    }

    pub fn at(at: &'a str, problem: impl Into<String>, remedy: &'static str) -> Self {
        Self { at: Some(at), ..Self::new(problem, remedy) }
    }

    /// With ways to read the file all the same.
    pub fn offering(mut self, readings: impl IntoIterator<Item = Reading>) -> Self {
        self.readings.extend(readings);
        self
    }

    /// For a fault in a text that the user has never seen.
    pub fn without_place(self) -> Fault<'static> {
        Fault::new(self.problem, self.remedy).offering(self.readings)
    }

    /// Finds the line and column in `text`, the whole of what was read.
    pub fn locate(self, text: &str) -> FormatError {
        let offset = self.at.and_then(|at| at.as_ptr().addr().checked_sub(text.as_ptr().addr()));
        let place =
            offset.and_then(|offset| text.split_at_checked(offset)).map(|(before, after)| {
                let left = before.rsplit('\n').next().unwrap_or_default();
                let right = after.split('\n').next().unwrap_or_default();
                let shown_from =
                    left.char_indices().nth_back(CONTEXT).map_or(0, |(index, _)| index);
                let shown = |text: &str| printable(&text.replace('\t', " "));
                Place {
                    line: before.bytes().filter(|&byte| byte == b'\n').count() + 1,
                    column: left.chars().count() + 1,
                    left: format!(
                        "{}{}",
                        if shown_from > 0 { "..." } else { "" },
                        shown(&left[shown_from..])
                    ),
                    right: shown(&abridged(right, CONTEXT)),
                }
            });
        FormatError { place: place.map(Box::new), ..self.into() }
    }
}

#[derive(Debug)]
pub struct FormatError {
    pub problem: String,
    pub remedy: &'static str,
    pub place: Option<Box<Place>>,
    pub readings: Vec<Reading>,
}

impl From<Fault<'_>> for FormatError {
    fn from(fault: Fault) -> Self {
        let Fault { problem, remedy, readings, .. } = fault;
        Self { problem, remedy, place: None, readings }
    }
}

/// Displays as the line with a mark under the place. Both numbers count from 1, as editors do.
#[derive(Debug)]
pub struct Place {
    pub line: usize,
    pub column: usize,
    left: String,
    right: String,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { line, left, right, .. } = self;
        let (gutter, indent) =
            (line.to_string().len(), unicode_width::UnicodeWidthStr::width(left.as_str()));
        write!(f, "  {line} | {left}{right}\n  {:gutter$} | {:indent$}^", "", "")
    }
}

/// Text from outside, with anything that could steer a terminal written as an escape.
pub fn printable(text: &str) -> String {
    let is_steering = |c: char| {
        c.is_control()
            || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars()
        .map(|c| if is_steering(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// A piece of a file, fit to stand in a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", printable(&abridged(text, 40)))
}

pub fn abridged(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}
