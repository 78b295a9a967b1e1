//! Parts a file's body from what stands above it (comments, titles, `sep=;`, numbers and the names of
//! columns) and from the comments below it.

use super::{
    comments::{Lines, is_comment, is_plaintext_comment, starts_with_hash},
    marks::{LINES_JUDGED, Mark, ONE, distinct, marks},
    numbers::{self, MOST_NUMBERS, Number},
    titles::{frames_title, is_afterword, is_title},
    values::{integer, is_opening, is_padding, is_pair, values},
};
use crate::formats::{error::quoted, pattern::Hints, text::offset_in};

/// More lines of prose than this are a document, not a pattern with a title.
const MOST_TITLES: usize = 10;

/// Which number of a pair comes first.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    RowFirst,
    ColFirst,
}

#[derive(Default)]
pub struct Heading<'a> {
    pub delimiter: Option<char>,
    pub numbers: Vec<Number<'a>>,
    /// What names such as `x,y` say of the pairs below.
    pub order: Option<Order>,
    /// Whether those stand on a line of their own, and not in a comment.
    pub has_column_names: bool,
    /// The heading's own text.
    pub above: &'a str,
    pub body: &'a str,
    /// The body from one line higher, if that line may be a size or may be its first pair.
    pub longer_body: Option<&'a str>,
    pub notes: Vec<String>,
}

impl<'a> Heading<'a> {
    pub fn read(whole: &'a str, hints: &Hints) -> Self {
        let (text, afterword) = without_comments_below(whole);
        let mut heading = Self { body: text, ..Self::default() };
        // Lines such as `####`, which may be cells, or may be a banner around a comment.
        let (mut banners, mut follows_comment) = (Vec::new(), false);
        for line in text.lines() {
            let start = offset_in(text, line);
            let below = text.get(start + line.len() + 1..).unwrap_or_default();
            let ends_comment =
                follows_comment && (line.trim_end() == "#" || banners.contains(&line));
            let names_columns = starts_with_hash(line) && order_named(line).is_some();
            follows_comment = is_comment(line) || ends_comment || names_columns;
            if follows_comment {
                heading.order = order_named(line).or(heading.order);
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
            } else if is_row_of_digits(line, below, hints) || !heading.take(line, below, text) {
                break;
            }
            heading.body = below;
        }
        heading.above = &text[..text.len() - heading.body.len()];
        heading.notes.extend(afterword.map(|line| skipped(line, whole, "a comment")));
        heading
    }

    /// Returns whether `line` belongs to the heading.
    fn take(&mut self, line: &'a str, below: &'a str, text: &'a str) -> bool {
        let bare = line.trim_matches(|mark| is_padding(mark) && mark != '\t');
        let content = Lines::without_hashes(line).all().next().unwrap_or_default();
        let pairs_follow = || {
            // As under `x,y,alive`.
            let are_triples = |row| [line, row].iter().all(|line| values(line).count() == 3);
            let mut rows = Lines::without_hashes(below).filled().take(3);
            rows.any(|row| {
                is_pair(row)
                    || opens_with_coordinates(row)
                    || are_triples(row) && order_named(line).is_some()
            })
        };
        let above = &text[..offset_in(text, line)];
        if let Some(delimiter) = bare.strip_prefix("sep=").and_then(|rest| rest.chars().next()) {
            self.delimiter = Some(delimiter);
        } else if let Some(mut found) = numbers::read(content) {
            let names = above.trim_end().lines().next_back().unwrap_or_default();
            if let ([first, second], Some(sides)) = (&mut found[..], numbers::sides_named(names))
                && first.label.or(second.label).is_none()
                && order_named(names).is_none()
            {
                [first.label, second.label] = sides.map(Some);
                self.numbers.extend(found);
                return true;
            }
            return self.take_numbers(found, &text[above.len()..], below);
        } else if let Some(order) = order_named(line).filter(|_| pairs_follow()) {
            (self.order, self.has_column_names) = (Some(order), true);
        } else if (self.has_column_names || opens_with_coordinates(line)) && pairs_follow() {
            // It is a damaged pair, which must not pass for a title.
            return false;
        } else if numbers::sides_named(line).is_some() {
            // They label the line below.
        } else if self.notes.len() < MOST_TITLES
            && (is_title(line, below) || frames_title(line, above, below))
        {
            self.notes.push(skipped(line, text, "a title"));
        } else {
            return false;
        }
        true
    }

    /// As [`Self::take`], for the line of numbers with which `rest` opens.
    fn take_numbers(&mut self, found: Vec<Number<'a>>, rest: &'a str, below: &'a str) -> bool {
        let (line, next) = (found[0].line, Lines::without_hashes(below).filled().next());
        let is_bracketed = line.trim_start().starts_with(is_opening);
        let may_be_cell = is_pair(line) && next.is_none_or(|next| are_alike(line, next));
        let is_body = if may_be_cell {
            let is_picture = Lines::without_hashes(rest).sampled_marks().all(|mark| mark == ONE);
            is_picture || is_bracketed || self.has_column_names || !self.numbers.is_empty()
        } else {
            self.longer_body.is_some()
                || is_bracketed && next.is_none_or(|next| marks(next).any(Mark::is_numeral))
                || self.numbers.len() + found.len() > MOST_NUMBERS
                || numbers::are_cells(&found, &self.numbers, below)
        };
        if !is_body {
            self.longer_body = may_be_cell.then_some(rest);
            self.numbers.extend(found);
        }
        !is_body
    }
}

fn skipped(line: &str, text: &str, what: &str) -> String {
    let number = text[..offset_in(text, line)].matches('\n').count() + 1;
    format!("line {number}, {}, was skipped as {what}", quoted(line.trim()))
}

/// The text above its closing comments, and the first of those that is not marked as one.
fn without_comments_below(text: &str) -> (&str, Option<&str>) {
    let (mut end, mut afterword, mut unmarked) = (text.len(), None, 0);
    for line in text.lines().rev() {
        if is_comment(line) {
            end = offset_in(text, line);
        } else if is_plaintext_comment(line) || matches!(line.trim(), "" | "#") {
            continue;
        } else if unmarked < MOST_TITLES && is_afterword(line, &text[..offset_in(text, line)]) {
            (end, afterword, unmarked) = (offset_in(text, line), Some(line), unmarked + 1);
        } else {
            return (&text[..end], afterword);
        }
    }
    (text, None)
}

/// Whether a line such as `1 2` is a row, since the user says that one of its digits is live.
fn is_row_of_digits(line: &str, below: &str, hints: &Hints) -> bool {
    let Some(live) = hints.live.as_deref().map(Mark::of).filter(|live| live.is_numeral()) else {
        return false;
    };
    let below = Lines::without_hashes(below);
    below.filled().next().is_some_and(|next| marks(next).count() == marks(line).count())
        && distinct(marks(line).chain([live]).chain(below.sampled_marks()), 3).len() < 3
}

/// Whether `next` is a pair too, and written in the same way.
fn are_alike(pair: &str, next: &str) -> bool {
    let form = |line: &str| (line.contains(is_opening), line.contains([',', ';']));
    is_pair(next) && form(pair) == form(next)
}

/// Two whole numbers that are not both cells.
fn opens_with_coordinates(line: &str) -> bool {
    let first_two = || values(line).take(2);
    first_two().filter_map(integer).count() == 2
        && !first_two().all(|value| Mark::of(value).is_binary())
}

/// The order in a line that ends with two names, such as `x,y`, `cell_x,cell_y` or `# cells (row, col):`.
fn order_named(line: &str) -> Option<Order> {
    const ASIDES: &str = "cell pos position coord coordinate index idx alive live state value";
    let mut words = line
        .rsplit(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty() && !numbers::is_among(word, ASIDES));
    let mut is_row = || match &*words.next().filter(|word| word.len() < 9)?.to_ascii_lowercase() {
        "y" | "row" | "r" | "i" | "line" => Some(true),
        "x" | "col" | "column" | "c" | "j" => Some(false),
        _ => None,
    };
    match (is_row()?, is_row()?) {
        (false, true) => Some(Order::RowFirst),
        (true, false) => Some(Order::ColFirst),
        _ => None,
    }
}

/// Where the list starts in a line of code such as `grid = [[0, 1],` or `array([`.
fn assigned_list(line: &str) -> Option<usize> {
    let name_end = line.rfind('=').unwrap_or(0);
    let list = name_end + line[name_end..].find(is_opening)?;
    let is_code = name_end > 0 || line[list..].starts_with("([");
    let is_value = |value| !Mark::of(value).is_text() || integer(value).is_some();
    (is_code && values(&line[list..]).all(is_value)).then_some(list)
}
