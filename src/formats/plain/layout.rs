//! How a body of marks is split into rows of them.

use unicode_segmentation::UnicodeSegmentation;

use super::{
    comments::Lines,
    marks::{BLANK, MARKS_JUDGED, Mark, ZERO, for_each_character, marks},
    values::{is_closing, is_opening, is_padding, is_quote, is_separator, values},
};
use crate::formats::error::Fault;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// A character is a cell, spaces too, after this many tabs.
    Packed { tabs: usize },
    /// Any separators part the cells.
    Spaced,
    /// A mark or a blank in every second column, from this one on.
    Aligned { first: usize },
    /// As `Spaced`, but two delimiters with nothing between them hold a blank cell.
    Sheet { delimiter: char },
    /// As programs print them: a row to each innermost list, however the lines break.
    Lists,
}

/// Marks in rows, which can be gone through more than once.
pub trait Rows<'a>: Copy {
    fn scan(self, reader: &mut impl Reader<'a>) -> Result<(), Fault<'a>>;
}

/// Is told a body's marks in reading order, each with the text that it stands at.
pub trait Reader<'a> {
    fn mark(&mut self, mark: Mark<'a>, at: &'a str) -> Result<(), Fault<'a>>;
    fn end_row(&mut self, at: &'a str) -> Result<(), Fault<'a>>;
}

impl Layout {
    pub fn of(lines: Lines, declared: Option<char>) -> Self {
        let Some(first) = lines.filled().next() else { return Self::Packed { tabs: 0 } };
        if first.trim_start_matches(is_padding).starts_with(is_opening) {
            return Self::Lists;
        }
        let delimiter = declared
            .or([';', '\t'].into_iter().find(|&delimiter| has_decimal_commas(first, delimiter)))
            .or([',', ';'].into_iter().find(|&delimiter| first.contains(delimiter)))
            .or(tabs_part_cells(lines, first).then_some('\t'));
        match delimiter {
            Some(delimiter) => Self::Sheet { delimiter },
            None if is_grid(lines) => Self::Spaced,
            None if spaces_part_cells(lines) => Self::of_spaced_picture(lines),
            None => Self::packed(lines),
        }
    }

    fn packed(lines: Lines) -> Self {
        let tabs = |line: &str| line.len() - line.trim_start_matches('\t').len();
        let drawn = lines.filled().filter(|line| !line.trim().is_empty());
        Self::Packed { tabs: drawn.map(tabs).min().unwrap_or(0) }
    }

    /// Where spaces also stand for dead cells, only its column tells where a mark is.
    fn of_spaced_picture(lines: Lines) -> Self {
        let rows = || lines.filled().map(mark_columns);
        let fullest = rows().max_by_key(Vec::len).unwrap_or_default();
        // As in `0 0.5 0`, where the whole value is at fault.
        let has_slip = |line| {
            values(line).nth(1).is_some() && values(line).any(|value| Mark::of(value).is_text())
        };
        if rows().all(|row| fullest.starts_with(&row)) || lines.sample().any(has_slip) {
            return Self::Spaced;
        }
        let first = rows().flatten().min().unwrap_or(0);
        if lines.sampled_marks().any(Mark::is_faint)
            && rows().flatten().all(|column| column % 2 == first % 2)
        {
            Self::Aligned { first }
        } else if rows().all(|row| row.len() == fullest.len()) {
            Self::Spaced
        } else {
            Self::packed(lines)
        }
    }
}

impl<'a> Rows<'a> for (Lines<'a>, Layout) {
    fn scan(self, reader: &mut impl Reader<'a>) -> Result<(), Fault<'a>> {
        let (lines, layout) = self;
        match layout {
            Layout::Packed { tabs } => {
                lines.all().try_for_each(|line| scan_packed(line, tabs, reader))
            }
            Layout::Spaced => lines.filled().try_for_each(|line| scan_fields(line, ',', reader)),
            Layout::Aligned { first } => lines.all().try_for_each(|line| {
                let mut cells = line.trim_end().graphemes(true).skip(first).step_by(2);
                cells.try_for_each(|at| reader.mark(Mark::of(at), at))?;
                reader.end_row(&line[line.len()..])
            }),
            Layout::Sheet { delimiter } => {
                lines.filled().try_for_each(|line| scan_fields(line, delimiter, reader))
            }
            Layout::Lists => scan_lists(lines, reader),
        }
    }
}

/// Whether a row reads `0,0;1,0`, as sheets do where the decimal mark is a comma.
fn has_decimal_commas(line: &str, delimiter: char) -> bool {
    let fields = || {
        line.split(delimiter)
            .map(|field| field.trim_matches(is_padding))
            .filter(|field| !field.is_empty())
    };
    fields().nth(1).is_some()
        && fields().any(|field| field.contains(",0"))
        && fields().all(|field| Mark::of(field).is_binary())
}

/// As against tabs that only indent the rows, or stray among the spaces of a grid.
fn tabs_part_cells(lines: Lines, first: &str) -> bool {
    let has_zero = || lines.sampled_marks().any(|mark| mark == ZERO);
    if !lines.sample().any(|line| line.contains('\t')) || !first.contains('\t') && has_zero() {
        return false;
    }
    lines.sample().any(|line| line.trim().contains('\t'))
        || lines.sample().all(|line| marks(line).nth(1).is_none()) && !has_zero()
}

/// Whether it is 0s and 1s. With no 0 it is a picture on spaces, unless it is solid.
fn is_grid(lines: Lines) -> bool {
    let is_ones = |line: &str| line.chars().all(|mark| mark == '1' || mark.is_whitespace());
    let first = lines.filled().next().unwrap_or_default().trim_end();
    let has_gaps = first.contains("11") && first.trim_start().contains(' ');
    lines.sampled_marks().all(Mark::is_binary)
        && (!lines.filled().all(is_ones)
            || !has_gaps && lines.filled().all(|line| line.trim_end() == first))
}

/// Most marks stand alone, and spaces are not needed for the dead cells.
fn spaces_part_cells(lines: Lines) -> bool {
    let parted = lines.sample().filter(|line| values(line).nth(1).is_some());
    let judged = parted.flat_map(|line| values(line).take(MARKS_JUDGED));
    let alone = judged.filter(|value| !Mark::of(value).is_text()).count();
    let Some(first) = lines.sampled_marks().next() else { return false };
    let has_another = |line: &str| match first.ascii() {
        Some(own) => line.contains(|mark: char| mark != char::from(own) && !is_separator(mark)),
        None => marks(line).any(|mark| mark != first),
    };
    2 * alone > lines.sampled_marks().count()
        && (first.is_faint() || lines.filled().any(has_another))
}

fn mark_columns(line: &str) -> Vec<usize> {
    let columns = line.graphemes(true).enumerate();
    columns.filter(|(_, mark)| !mark.trim().is_empty()).map(|(column, _)| column).collect()
}

fn scan_packed<'a>(
    line: &'a str,
    tabs: usize,
    reader: &mut impl Reader<'a>,
) -> Result<(), Fault<'a>> {
    let line = line.trim_end_matches('\t');
    let indent = line.bytes().take(tabs).take_while(|&byte| byte == b'\t').count();
    for_each_character(&line[indent..], |at| reader.mark(Mark::of(at), at))?;
    reader.end_row(&line[line.len()..])
}

fn scan_fields<'a>(
    line: &'a str,
    delimiter: char,
    reader: &mut impl Reader<'a>,
) -> Result<(), Fault<'a>> {
    let mut is_packed = values(line).nth(1).is_none();
    let (mut rest, mut is_blank) = (line, true);
    // Where it is not the delimiter, a comma is a decimal mark.
    let ends_value = |mark: char| mark == delimiter || is_separator(mark) && mark != ',';
    loop {
        let (value, separator, after) = split_at_first(rest, ends_value);
        if !value.is_empty() {
            scan_value(value, is_packed, reader)?;
            is_blank = false;
        }
        if separator.is_none_or(|separator| separator == delimiter) {
            if is_blank {
                reader.mark(BLANK, value)?;
            }
            (is_packed, is_blank) = (false, true);
        }
        if separator.is_none() {
            break;
        }
        rest = after;
    }
    let end = line.trim_end_matches(|mark| is_padding(mark) || mark == delimiter).len();
    reader.end_row(&line[end..end])
}

fn scan_lists<'a>(lines: Lines<'a>, reader: &mut impl Reader<'a>) -> Result<(), Fault<'a>> {
    // `items` counts the cells since the last bracket or the last row.
    let (mut depth, mut items, mut rest) = (0_usize, 0, "");
    for line in lines.filled() {
        let is_packed = values(line).all(|value| Mark::of(value).is_text());
        let has_semicolon_rows = line.split(';').any(|part| values(part).nth(1).is_some());
        rest = line;
        while !rest.is_empty() {
            let (value, separator, after) = split_at_first(rest, is_separator);
            if !value.is_empty() {
                scan_value(value, is_packed, reader)?;
                items += if is_packed { value.len() } else { 1 };
            } else if let Some(blank) = blank_item(rest) {
                reader.mark(BLANK, blank)?;
                (items, rest) = (items + 1, &rest[blank.len()..]);
                continue;
            }
            let (opens, closes) =
                (separator.is_some_and(is_opening), separator.is_some_and(is_closing));
            let ends_row =
                closes || is_packed || separator == Some(';') && depth > 0 && has_semicolon_rows;
            // A lone value in brackets, or before a semicolon, is a cell and not a row.
            if closes && depth >= 2 || ends_row && items >= 2 {
                reader.end_row(&rest[value.len()..])?;
                items = 0;
            } else if opens {
                items = 0;
            }
            (depth, rest) = ((depth + usize::from(opens)).saturating_sub(closes.into()), after);
        }
        if depth < 2 && std::mem::take(&mut items) > 0 {
            reader.end_row(rest)?;
        }
    }
    if items > 0 { reader.end_row(rest) } else { Ok(()) }
}

/// The text before the first character that `ends` it, that character, and the text after it.
#[inline]
fn split_at_first(text: &str, ends: impl Fn(char) -> bool) -> (&str, Option<char>, &str) {
    // Nearly every value is one ASCII character, and so is what ends it.
    if let [first @ 0..=127, second @ 0..=127, ..] = *text.as_bytes()
        && !ends(first.into())
        && ends(second.into())
    {
        return (&text[..1], Some(second.into()), &text[2..]);
    }
    match text.char_indices().find(|&(_, mark)| ends(mark)) {
        Some((at, mark)) => (&text[..at], Some(mark), &text[at + mark.len_utf8()..]),
        None => (text, None, &text[text.len()..]),
    }
}

/// The `[ ]` with which `text` opens, or the `' '` or `''` if an item of a list ends there.
fn blank_item(text: &str) -> Option<&str> {
    if text.starts_with("[ ]") {
        return Some(&text[..3]);
    }
    let after = text.strip_prefix(is_quote)?.trim_start_matches(' ').strip_prefix(is_quote)?;
    after
        .starts_with(|mark| mark == ',' || is_closing(mark))
        .then(|| &text[..text.len() - after.len()])
}

/// `is_packed` lets the value be a whole row, as in `00100`.
#[inline]
fn scan_value<'a>(
    value: &'a str,
    is_packed: bool,
    reader: &mut impl Reader<'a>,
) -> Result<(), Fault<'a>> {
    match Mark::of(value) {
        Mark::Text(_) if is_packed => for_each_character(value, |at| reader.mark(Mark::of(at), at)),
        mark => reader.mark(mark, value),
    }
}
