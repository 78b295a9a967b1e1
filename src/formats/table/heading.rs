//! The lines that may stand above a grid: titles, `sep=;` and `rows cols`.

use super::values::{VALUE_REMEDY, is_opening, is_padding, is_separator, lines, number, values};
use crate::{
    formats::{
        error::{Fault, quoted},
        text::offset_in,
    },
    life::Size,
};

/// More lines of prose than this are a document, not a grid with a title.
const MOST_TITLES: usize = 10;
/// What people type for a cell by mistake or by habit.
const CELL_LIKE: &str = "01OoIilXx|.*-_";

#[derive(Default)]
pub struct Heading<'a> {
    pub delimiter: Option<char>,
    pub size: Option<(&'a str, Size)>,
    pub notes: Vec<String>,
    /// The text from the first row on.
    pub rest: &'a str,
}

pub fn read(text: &str) -> Result<Heading<'_>, Fault<'_>> {
    let mut heading = Heading::default();
    for line in lines(text) {
        let start = offset_in(text, line);
        let bare = line.trim_matches(|mark| is_padding(mark) && mark != '\t');
        if let Some(delimiter) = bare.strip_prefix("sep=").and_then(|rest| rest.chars().next()) {
            heading.delimiter = Some(delimiter);
        } else if let Some(size) = announced_size(line).filter(|_| heading.size.is_none()) {
            heading.size = Some((line, size));
        } else if let Some(list) = assigned_list(line) {
            return Ok(Heading { rest: &text[start + list..], ..heading });
        } else if is_title(line) && heading.notes.len() < MOST_TITLES {
            if let Some(stray) =
                values(line).find(|value| number(value).is_none()).filter(|_| resembles_row(line))
            {
                return Err(Fault::at(
                    stray,
                    format!("{} is not 0 or 1", quoted(stray)),
                    VALUE_REMEDY,
                ));
            }
            let number = text[..start].matches('\n').count() + 1;
            heading
                .notes
                .push(format!("line {number}, {}, was skipped as a title", quoted(line.trim())));
        } else {
            return Ok(Heading { rest: &text[start..], ..heading });
        }
    }
    Ok(heading)
}

/// Two whole numbers that are not a row of two cells.
fn announced_size(line: &str) -> Option<Size> {
    let mut numbers = values(line).map(|value| value.parse::<u32>().ok());
    match [numbers.next(), numbers.next(), numbers.next()] {
        [Some(Some(rows)), Some(Some(cols)), None] if rows.max(cols) > 1 => {
            Some(Size::new(rows.into(), cols.into()))
        }
        _ => None,
    }
}

/// Where the list starts in a line of code such as `grid = [[0, 1],` or `array([`.
fn assigned_list(line: &str) -> Option<usize> {
    let name_end = line.rfind('=').unwrap_or(0);
    let list = name_end + line[name_end..].find(is_opening)?;
    let is_code = name_end > 0 || line[list..].starts_with("([");
    (is_code && values(&line[list..]).all(|value| number(value).is_some())).then_some(list)
}

fn marks(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&mark| !is_separator(mark))
}

/// Under half of its characters are 0 or 1.
fn is_title(line: &str) -> bool {
    marks(line).filter(|mark| matches!(mark, '0' | '1')).count() * 2 < marks(line).count()
        && !values(line).all(|value| number(value).is_some())
}

/// Whether a line that would pass for a title is more likely a row with a slip in it.
fn resembles_row(line: &str) -> bool {
    let (cells, all) = (values(line).filter_map(number).count(), values(line).count());
    // `Week 1` is a title, but `0 1 oops` and `#REF!;0` are rows.
    let is_mostly_cells = 2 * cells > all || cells > 0 && line.contains('#');
    let is_ruled_line = marks(line).all(|mark| "-_*".contains(mark));
    let look_alikes = marks(line).filter(|&mark| CELL_LIKE.contains(mark)).count();
    is_mostly_cells || !is_ruled_line && 5 * look_alikes >= 4 * marks(line).count()
}
