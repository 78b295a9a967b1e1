//! Comments start with `!`, `//` or `#`, but `#` and `!` are also live cells in some pictures.

use super::{
    marks::{LINES_JUDGED, MARKS_JUDGED, Mark, is_ruled, marks},
    values::{is_padding, is_separator},
};

/// A body's lines without its comments.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    text: &'a str,
    hash_is_mark: bool,
    bang_is_mark: bool,
    /// A mark that ends every row, and is no cell.
    pub closer: Option<char>,
}

impl<'a> Lines<'a> {
    /// `#` is a mark if one stands with no words after it, unless the cells are 0 and 1, or it only
    /// rules a line across cells that have a live mark of their own. `!` is one if a row holds it.
    pub fn new(text: &'a str) -> Self {
        let is_bare = |line: &&str| {
            !is_plaintext_comment(line) && after_hash(line).is_some_and(|rest| !has_words(rest))
        };
        let bare = || text.lines().filter(is_bare);
        let others_have = |marks: &[&str]| {
            Self::without_hashes(text)
                .all()
                .any(|line| marks.iter().any(|mark| line.contains(mark)))
        };
        let is_banner = |line: &str, has_dots: bool| {
            let rest = line.trim().trim_matches('#');
            rest.is_empty() || has_dots && is_ruled(rest)
        };
        let only_banners = |has_dots| bare().all(|line| is_banner(line, has_dots));
        let hash_is_mark = text.contains('#')
            && bare().next().is_some()
            && !others_have(&["1"])
            && !(only_banners(others_have(&["."]))
                && others_have(&["X", "x", "O", "*", "@", "0 0", "0,0"]));
        let bang_is_mark = text.contains('!') && others_have(&["!"]);
        let lines = Self { text, hash_is_mark, bang_is_mark, closer: None };
        Self { closer: lines.closer_of_grid(), ..lines }
    }

    /// With every `#`, and `!` at the start of a line, taken for a comment.
    pub fn without_hashes(text: &'a str) -> Self {
        Self { text, hash_is_mark: false, bang_is_mark: false, closer: None }
    }

    /// With `#` taken for a mark, unless it opens a line of words.
    pub fn with_hashes(text: &'a str) -> Self {
        Self { hash_is_mark: true, ..Self::without_hashes(text) }
    }

    /// The third mark with which every row of a grid of 0 and 1 ends, as in `0110$`; or the `$` that
    /// ends each row of a picture on dots.
    fn closer_of_grid(self) -> Option<char> {
        let last = self.filled().next()?.trim_end().chars().next_back()?;
        let before_dollar =
            |row: &'a str| row.trim_end().strip_suffix('$').filter(|row| !row.contains('$'));
        let any_row_has =
            |is_wanted: fn(char) -> bool| self.filled().any(|row| row.contains(is_wanted));
        if last == '$'
            && self.filled().all(|row| before_dollar(row).is_some())
            && any_row_has(|mark| mark == '.')
            && any_row_has(|mark| "XO*#".contains(mark))
        {
            return Some(last);
        }
        let is_closed = |row: &str| {
            row.trim_end().strip_suffix(last).is_some_and(|row| marks(row).all(Mark::is_binary))
        };
        let has = |digit| self.filled().any(|row| row.contains(digit));
        (!is_separator(last)
            && last != '.'
            && !last.is_numeric()
            && self.filled().all(is_closed)
            && has('0')
            && has('1'))
        .then_some(last)
    }

    pub fn all(self) -> impl Iterator<Item = &'a str> + Clone {
        let is_row =
            move |line: &&str| !is_plaintext_comment(line) || self.bang_is_mark && !has_words(line);
        self.text.lines().filter(is_row).filter_map(move |line| {
            let hash = after_hash(line).filter(|_| !self.hash_is_mark || is_comment(line));
            let kept = hash.map_or(line, |rest| &line[..line.len() - rest.len() - 1]);
            let kept =
                kept.contains('/').then(|| kept.split("//").next()).flatten().unwrap_or(kept);
            let kept =
                self.closer.and_then(|mark| kept.trim_end().strip_suffix(mark)).unwrap_or(kept);
            (kept.len() == line.len() || !kept.trim().is_empty()).then_some(kept)
        })
    }

    /// Those that are not blank. Tabs alone are an empty row of a sheet.
    pub fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        let lines = Self { text: self.text.trim_start_matches('\n'), ..self }.all();
        lines.filter(|line| line.contains(|mark| mark == '\t' || !is_padding(mark)))
    }

    /// Enough of them to tell how they are written.
    pub fn sample(self) -> impl Iterator<Item = &'a str> + Clone {
        self.filled().take(LINES_JUDGED)
    }

    pub fn sampled_marks(self) -> impl Iterator<Item = Mark<'a>> + Clone {
        self.sample().flat_map(|line| marks(line).take(MARKS_JUDGED))
    }
}

pub fn is_plaintext_comment(line: &str) -> bool {
    line.trim_start().starts_with('!')
}

/// Whether it is a comment whatever the cells are drawn with.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("//") || starts_with_hash(line) && has_words(&line[1..])
}

pub fn starts_with_hash(line: &str) -> bool {
    line.trim_start().starts_with('#') && after_hash(line).is_some()
}

/// A spreadsheet's error also starts with `#`, but stands for a cell.
fn after_hash(line: &str) -> Option<&str> {
    const SHEET_ERRORS: [&str; 7] = ["DIV/0!", "N/A", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
    let rest = line.split_once('#')?.1;
    (!SHEET_ERRORS.iter().any(|error| rest.starts_with(error))).then_some(rest)
}

/// Unlike the rest of a picture's row, even one with a slip in it.
fn has_words(text: &str) -> bool {
    let is_foreign = |c: char| c.is_alphanumeric() && c != '0' && !Mark::Char(c).is_classic();
    let foreign = text.chars().take(200).filter(|&c| is_foreign(c)).count();
    // As in `# a`, `#O a` and `# ---`.
    let after_space = text.strip_prefix('O').unwrap_or(text).strip_prefix(' ');
    foreign > 1
        || foreign == 1 && text.trim().len() == 1
        || after_space.is_some_and(|rest| {
            rest.starts_with(is_foreign) || is_ruled(rest.trim_end_matches([' ', '#']))
        })
}
