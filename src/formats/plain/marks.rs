//! What can stand for a cell, and what convention says of it.

use unicode_segmentation::UnicodeSegmentation;

use super::values::{integer, values};

/// A line is judged by this many of its marks, and a body by this many of its lines.
pub const MARKS_JUDGED: usize = 200;
pub const LINES_JUDGED: usize = 50;

/// As spreadsheets write them in several languages.
const WORDS: [[&str; 2]; 6] = [
    ["false", "true"],
    ["falsch", "wahr"],
    ["faux", "vrai"],
    ["falso", "verdadero"],
    ["onwaar", "waar"],
    ["dead", "alive"],
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark<'a> {
    Char(char),
    /// An emoji of several characters.
    Cluster(&'a str),
    /// Anything that is not one mark.
    Text(&'a str),
}

/// A space in a picture, or an empty field in a sheet.
pub const BLANK: Mark = Mark::Char(' ');
pub const ZERO: Mark = Mark::Char('0');
pub const ONE: Mark = Mark::Char('1');

impl<'a> Mark<'a> {
    /// `1.0`, `1e+00` and `TRUE` are all [`ONE`].
    #[inline]
    pub fn of(value: &'a str) -> Self {
        match value.as_bytes() {
            &[byte @ b' '..=b'~'] => Self::Char(byte.into()),
            _ => Self::of_longer(value),
        }
    }

    fn of_longer(value: &'a str) -> Self {
        // Editors add and drop the selectors of an emoji's style.
        let mut chars = value.trim_end_matches(['\u{fe0e}', '\u{fe0f}']).chars();
        if let (Some(only), None) = (chars.next(), chars.next()) {
            return match only {
                // Nothing says how many cells a tab would span.
                _ if only.is_control() => Self::Text(value),
                _ if only.is_whitespace() => BLANK,
                _ => Self::Char(only),
            };
        }
        let is_decimal = value.starts_with(['0', '1']) && value.contains(['.', ',', 'e', 'E']);
        let word = || {
            WORDS
                .iter()
                .find_map(|pair| pair.iter().position(|word| word.eq_ignore_ascii_case(value)))
        };
        match is_decimal.then(|| integer(value)).flatten().or_else(|| Some(word()? as i64)) {
            Some(0) => ZERO,
            Some(1) => ONE,
            _ if value.graphemes(true).nth(1).is_none() => Self::Cluster(value),
            _ => Self::Text(value),
        }
    }

    #[inline]
    pub fn ascii(self) -> Option<u8> {
        match self {
            Self::Char(mark) if mark.is_ascii() => Some(mark as u8),
            _ => None,
        }
    }

    fn is_one_of(self, marks: &str) -> bool {
        matches!(self, Self::Char(mark) if marks.contains(mark))
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Text(_))
    }

    #[inline]
    pub fn is_binary(self) -> bool {
        matches!(self, ZERO | ONE)
    }

    /// A digit that belongs to a number, and is no cell.
    pub fn is_numeral(self) -> bool {
        self.is_one_of("23456789")
    }

    /// Dead beside any other mark.
    pub fn is_faint(self) -> bool {
        self.is_one_of(".-_·∙⋅–—−")
    }

    /// Live beside a faint mark, and dead beside any other.
    pub fn is_hollow(self) -> bool {
        self.is_one_of("0░□▫◻○☐")
    }

    /// The marks that one picture may mix.
    pub fn is_classic(self) -> bool {
        self.is_one_of("XxOo*#.-_")
    }

    /// What people type for a cell by mistake or by habit.
    pub fn looks_like_a_cell(self) -> bool {
        self.is_one_of("01OoIilXx|.*-_")
    }
}

/// Gives `each` the characters of `text`, with the parts of an emoji kept together.
#[inline]
pub fn for_each_character<'a, E>(
    text: &'a str,
    each: impl FnMut(&'a str) -> Result<(), E>,
) -> Result<(), E> {
    if text.is_ascii() {
        (0..text.len()).map(|at| &text[at..=at]).try_for_each(each)
    } else {
        text.graphemes(true).try_for_each(each)
    }
}

/// The marks of a line, however they are parted.
pub fn marks(line: &str) -> impl Iterator<Item = Mark<'_>> + Clone {
    values(line).flat_map(|value| {
        let whole = Some(Mark::of(value)).filter(|mark| !mark.is_text());
        let packed = if whole.is_some() { "" } else { value };
        whole.into_iter().chain(packed.graphemes(true).map(Mark::of))
    })
}

/// Whether it is a line such as `-----`, drawn with one mark.
pub fn is_ruled(text: &str) -> bool {
    text.len() > 2 && "-_*=~+".chars().any(|mark| text.chars().all(|other| other == mark))
}

/// The first `most` that differ.
pub fn distinct<'a>(marks: impl Iterator<Item = Mark<'a>>, most: usize) -> Vec<Mark<'a>> {
    let mut found = Vec::new();
    for mark in marks {
        if !found.contains(&mark) {
            found.push(mark);
            if found.len() == most {
                break;
            }
        }
    }
    found
}

/// Whether it has more kinds of letter than a row of cells could.
pub fn is_prose(text: &str) -> bool {
    let is_letter = |mark: &Mark| {
        !mark.is_classic() && matches!(mark, Mark::Char(letter) if letter.is_alphabetic())
    };
    distinct(marks(text).take(MARKS_JUDGED).filter(is_letter), 3).len() == 3
}
