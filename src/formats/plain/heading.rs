//! Parts a file's body from what stands above it (comments, titles, `sep=;`, numbers and the names of
//! columns) and from the remarks below it.

use super::{
    comments::{Lines, is_comment, is_plaintext_comment, starts_with_hash},
    list::Order,
    marks::{LINES_JUDGED, Mark},
    numbers::{self, Number},
    remarks::{frames_title, is_remark},
    values::{integer, is_opening, is_padding, is_pair, values},
};
use crate::formats::{error::quoted, pattern::Hints, text::offset_in};

/// More lines of prose are a document, not a pattern with a title.
const MOST_LINES: usize = 10;

#[derive(Default)]
pub struct Heading<'a> {
    pub delimiter: Option<char>,
    pub numbers: Vec<Number<'a>>,
    /// What names such as `x,y` say of the pairs below.
    pub order: Option<Order>,
    /// Whether those stand on a line of their own, and not in a comment.
    pub has_column_names: bool,
    pub body: &'a str,
    pub notes: Vec<String>,
    /// The heading, the body and the remarks, and the lines of the file above them.
    pub text: &'a str,
    lines_above: usize,
    title: Option<&'a str>,
}

impl<'a> Heading<'a> {
    /// A heading that is made from given numbers, and not read from the text.
    pub fn of_numbers(numbers: Vec<Number<'a>>, body: &'a str) -> Self {
        Self { numbers, body, text: body, ..Self::default() }
    }

    pub fn read(whole: &'a str, lines_above: usize, hints: &Hints) -> Self {
        let (text, remarks) = without_remarks_below(whole);
        let mut heading = Self { body: text, text: whole, lines_above, ..Self::default() };
        // Lines such as `####`, which may be cells, or may be a banner around a comment.
        let (mut banners, mut follows_comment) = (Vec::new(), false);
        for line in text.lines() {
            let start = offset_in(text, line);
            let below = text.get(start + line.len() + 1..).unwrap_or(&text[text.len()..]);
            let ends_comment =
                follows_comment && (line.trim_end() == "#" || banners.contains(&line));
            let names_columns = starts_with_hash(line) && Order::named_in(line).is_some();
            follows_comment = is_comment(line) || ends_comment || names_columns;
            if follows_comment {
                heading.order = Order::named_in(line).or(heading.order);
            } else if starts_with_hash(line) && banners.len() < LINES_JUDGED {
                banners.push(line);
                continue;
            } else if line.chars().all(|mark| is_padding(mark) || ",;".contains(mark))
                || is_plaintext_comment(line)
            {
                // These belong to the body unless more of the heading follows.
                continue;
            } else if let Some(list) = assigned_list(line) {
                heading.body = &text[start + list..];
                break;
            } else if hints.skip.is_some() || !heading.take(line, below) {
                break;
            }
            heading.body = below;
        }
        remarks.into_iter().rev().for_each(|line| heading.note_skipped(line, "a remark"));
        heading
    }

    /// The lines of the file above the one in which `piece` starts.
    pub fn lines_above(&self, piece: &str) -> usize {
        self.lines_above + self.text[..offset_in(self.text, piece)].matches('\n').count()
    }

    /// Returns whether `line` belongs to the heading.
    fn take(&mut self, line: &'a str, below: &'a str) -> bool {
        let bare = line.trim_matches(|mark| is_padding(mark) && mark != '\t');
        let content = Lines::without_hashes(line).all().next().unwrap_or_default();
        let rows = Lines::without_hashes(below).sample();
        let pairs_follow = rows.clone().take(3).any(|row| {
            // The second is as under `x,y,alive`.
            is_pair(row) || [line, row].iter().all(|line| values(line).count() == 3)
        });
        if let Some(delimiter) = bare.strip_prefix("sep=").and_then(|rest| rest.chars().next()) {
            self.delimiter = Some(delimiter);
        } else if self.has_column_names {
            return false;
        } else if let Some(mut found) = numbers::read(content) {
            let above = self.text[..offset_in(self.text, line)].trim_end().lines().next_back();
            let names = above.filter(|names| Order::named_in(names).is_none());
            if let ([first, second], Some(sides)) =
                (&mut found[..], names.and_then(numbers::sides_named))
            {
                [first.label, second.label] =
                    [first.label.or(Some(sides[0])), second.label.or(Some(sides[1]))];
            }
            if numbers::are_cells(&found, &self.numbers, below) {
                return false;
            }
            self.numbers.extend(found);
        } else if let Some(order) = Order::named_in(line).filter(|_| pairs_follow) {
            (self.order, self.has_column_names) = (Some(order), true);
        } else if numbers::sides_named(line).is_some() {
            // They label the line below.
        } else if self.notes.len() < MOST_LINES
            && (is_remark(content, rows.clone()) || frames_title(line, self.title, rows))
        {
            self.title = Some(line);
            self.note_skipped(line, "a title");
        } else {
            return false;
        }
        true
    }

    fn note_skipped(&mut self, line: &str, what: &str) {
        let (number, line) = (self.lines_above(line) + 1, quoted(line.trim()));
        self.notes.push(format!("line {number}, {line}, was skipped as {what}"));
    }
}

/// The text above its closing comments, and those of them that are not marked as such, last first.
fn without_remarks_below(text: &str) -> (&str, Vec<&str>) {
    let (mut end, mut remarks) = (text.len(), Vec::new());
    for line in text.lines().rev() {
        let start = offset_in(text, line);
        let above = text[..start].lines().rev().filter(|row| !row.trim().is_empty());
        // A row may have a comment after it.
        let content = Lines::without_hashes(line).all().next().unwrap_or_default();
        if is_comment(line) {
            end = start;
        } else if is_plaintext_comment(line) || matches!(line.trim(), "" | "#") {
            continue;
        } else if remarks.len() < MOST_LINES
            && content.contains(char::is_alphabetic)
            && is_remark(content, above)
        {
            end = start;
            remarks.push(line);
        } else {
            return (&text[..end], remarks);
        }
    }
    (text, Vec::new())
}

/// Where the list starts in a line of code such as `grid = [[0, 1],` or `array([`.
fn assigned_list(line: &str) -> Option<usize> {
    let name_end = line.rfind('=').unwrap_or(0);
    let list = name_end + line[name_end..].find(is_opening)?;
    let is_code = name_end > 0 || line[list..].starts_with("([");
    let is_value = |value| !Mark::of(value).is_text() || integer(value).is_some();
    (is_code && values(&line[list..]).all(is_value)).then_some(list)
}
