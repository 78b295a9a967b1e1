//! The numbers in a heading: a size, a number of ticks and a count of cells, bare or labelled.

use super::{
    comments::Lines,
    marks::{Mark, ZERO, marks},
    values::{is_opening, is_pair, is_separator},
};
use crate::{
    formats::error::Fault,
    life::{MAX_SIDE, Size},
};

/// Two for the size, the ticks, the count and one that nothing explains.
const MOST_NUMBERS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Rows,
    Cols,
    Ticks,
    Count,
}

const LABELS: [(Label, &str); 4] = [
    (Label::Rows, "rows row nrows numrows r height h lines zeilen hoehe lignes filas linhas righe"),
    (
        Label::Cols,
        "columns column cols col ncols numcols c width w spalten breite colonnes columnas colunas colonne",
    ),
    (Label::Ticks, "ticks generations generation gens steps iterations iters rounds turns"),
    (Label::Count, "count cells live alive living points population"),
];
/// Words that may stand with a label, or by themselves say that two numbers are a size.
pub const FILLERS: &str = "x by size dimensions dims grid board world field number num n of and";

#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub value: i64,
    pub label: Option<Label>,
    pub line: &'a str,
}

/// The numbers of a line that holds nothing but numbers and their labels.
pub fn read(line: &str) -> Option<Vec<Number<'_>>> {
    let text = Some(line.trim_matches(is_separator)).filter(|text| text.len() < 200)?;
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || is_separator(c) || ":=×*_".contains(c);
    let pieces = |belongs: fn(&char) -> bool| {
        text.split(move |c| !belongs(&c)).filter(|piece| !piece.is_empty())
    };
    let number = |digits: &str| {
        digits.parse::<u32>().ok().filter(|_| digits.len() == 1 || !digits.starts_with('0'))
    };
    let values: Vec<_> = pieces(char::is_ascii_digit).map(number).collect::<Option<_>>()?;
    let mut labels = Vec::new();
    for word in pieces(char::is_ascii_alphabetic) {
        match label_of(word) {
            Some(label) => labels.push(label),
            None if is_among(word, FILLERS) => {}
            None => return None,
        }
    }
    labels.dedup();
    let is_labelled = labels.len() == values.len();
    let is_heading = match values[..] {
        _ if !text.chars().all(is_allowed) => false,
        [] => false,
        _ if is_labelled => true,
        // `Grid 2` is a title.
        [_] => text.bytes().all(|byte| byte.is_ascii_digit()),
        [first, second] => first.max(second) > 1,
        // `2,3 4,5` is two cells.
        [_, _, _, _] if text.split_whitespace().count() == 2 => false,
        // `0 2 0` is a row with a slip in it.
        [first, second, ..] => first.min(second) > 1,
    };
    let number = |(index, &value): (usize, &u32)| Number {
        value: value.into(),
        label: is_labelled.then(|| labels[index]),
        line,
    };
    is_heading.then(|| values.iter().enumerate().map(number).collect())
}

/// The labels of a line such as `width height`, for the size below it.
pub fn sides_named(line: &str) -> Option<[Label; 2]> {
    let words = line.split(|c: char| !c.is_alphanumeric());
    let mut words = words.filter(|word| !word.is_empty() && !is_among(word, FILLERS));
    let sides = [label_of(words.next()?)?, label_of(words.next()?)?];
    let is_size = sides.contains(&Label::Rows) && sides.contains(&Label::Cols);
    (is_size && words.next().is_none()).then_some(sides)
}

pub fn label_of(word: &str) -> Option<Label> {
    LABELS.iter().find(|(_, words)| is_among(word, words)).map(|&(label, _)| label)
}

pub fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether a line of numbers opens the body after all, going by the text `below` it and by the
/// numbers found `earlier`.
pub fn are_cells(numbers: &[Number], earlier: &[Number], below: &str) -> bool {
    let (line, below) = (numbers[0].line.trim(), Lines::with_hashes(below));
    let next =
        below.filled().next().map(|next| Lines::without_hashes(next).all().next().unwrap_or(next));
    let has = |kind: fn(Mark) -> bool| below.sampled_marks().any(kind);
    let form = |line: &str| (line.contains(is_opening), line.contains([',', ';']));
    if numbers[0].label.is_some() {
        return false;
    } else if earlier.len() + numbers.len() > MOST_NUMBERS {
        return true;
    } else if is_pair(line) && next.is_none_or(|next| is_pair(next) && form(next) == form(line)) {
        // It is the first of a list, which may yet find it to be the size.
        return true;
    } else if line.starts_with(is_opening) {
        return next.is_none_or(|next| marks(next).any(Mark::is_numeral));
    }
    let is_like_it = |row: &str| row.len() == line.len() && row.chars().all(|c| "01".contains(c));
    let has_numerals = |text: &str| text.contains(|c| Mark::Char(c).is_numeral());
    let is_numbers =
        |row| read(row).is_some() && (has_numerals(row) || is_pair(row) && row.contains('0'));
    if below.sample().any(is_numbers) {
        return false;
    } else if line.len() > 2 && below.sample().last().map(str::trim).is_some_and(is_like_it) {
        // No size is as long as the rows that it announces, so even `120` is one, with a slip in it.
        return numbers.len() == 1;
    }
    // What is left is a line such as `10`, which is a row only among rows of the same marks.
    let would_add_a_mark = has_numerals(line)
        || has(|mark| !mark.is_binary() && !mark.is_faint())
        || has(|mark| mark.is_faint()) && (line.contains('0') || has(|mark| mark == ZERO));
    let next = next.and_then(read).unwrap_or_default();
    let sides = earlier.iter().chain(numbers).chain(&next).map(|number| number.value as usize);
    let widths = |row: &str| [marks(row).take(MAX_SIDE as usize).count(), row.len()];
    let gives_the_width = earlier.len() < 2
        && sides
            .filter(|&side| side > 3)
            .any(|side| below.sample().flat_map(widths).any(|width| width == side));
    !would_add_a_mark && !gives_the_width
}

/// The size that a heading announces.
#[derive(Clone, Copy)]
pub struct Announced<'a> {
    pub line: &'a str,
    pub size: Size,
    is_labelled: bool,
}

impl<'a> Announced<'a> {
    /// Takes out the numbers that are labelled as a size, or else the first two on one line, or else
    /// the first two.
    pub fn take(numbers: &mut Vec<Number<'a>>) -> Option<Self> {
        let all = &numbers[..];
        let with = |label| (0..all.len()).filter(move |&at| all[at].label == label);
        let labelled = with(Some(Label::Rows)).zip(with(Some(Label::Cols))).next();
        let bare = || with(None).zip(with(None).skip(1));
        let on_one_line = |&(a, b): &(usize, usize)| std::ptr::eq(numbers[a].line, numbers[b].line);
        let (rows, cols) = labelled.or(bare().find(on_one_line)).or(bare().next())?;
        let size = Size::new(numbers[rows].value, numbers[cols].value);
        numbers.remove(rows.max(cols));
        Some(Self {
            line: numbers.remove(rows.min(cols)).line,
            size,
            is_labelled: labelled.is_some(),
        })
    }

    /// Rows then columns, and unless labels say so, the other way round.
    pub fn readings(self) -> impl Iterator<Item = Size> + Clone {
        let turned = Some(Size::new(self.size.cols, self.size.rows)).filter(|_| !self.is_labelled);
        std::iter::once(self.size).chain(turned).filter(|size| size.is_within_limits())
    }

    /// Says that one of its readings was taken.
    pub fn note(self, taken: Size) -> String {
        let turned = if taken == self.size { "" } else { ", with the width first" };
        format!("its size was taken as {} rows and {} columns{turned}", taken.rows, taken.cols)
    }

    /// The fault when no reading suits the body, of which `body` says what it has instead.
    pub fn refuted(self, body: &str) -> Fault<'a> {
        let Size { rows, cols } = self.size;
        let but = if self.size.is_within_limits() { body } else { "a side is 1 to 65,536 cells" };
        Fault::at(
            self.line,
            format!("the heading announces {rows} rows and {cols} columns, but {but}"),
            "correct the size, or remove it",
        )
    }
}

impl Number<'_> {
    pub fn skipped(self) -> String {
        match self.label {
            Some(Label::Ticks) => {
                format!("its heading's {} ticks were ignored; --ticks sets them", self.value)
            }
            _ => format!("the `{}` in its heading was skipped", self.value),
        }
    }
}
