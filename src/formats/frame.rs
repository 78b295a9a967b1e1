//! The frame that cgol draws in a terminal, which it also reads when pasted back.

use super::{
    cells::{Cells, TooLarge},
    error::{Fault, quoted},
    pattern::Pattern,
};
use crate::life::{Cell, Grid, Rect, Size};

/// The cells of `window` as X, spaces and + for the dying, in a border with the tick at its corner.
/// A table's states from 2 to 35 are 2 to z.
pub fn write(grid: &Grid, window: Rect) -> impl Iterator<Item = String> {
    let width = window.size().cols as usize;
    let figure = move |state: u8| grid.rule().table().and(char::from_digit(state.into(), 36));
    let mark = move |state| if state == 1 { b'X' } else { figure(state).unwrap_or('+') as u8 };
    let inside = window.rows().map(move |row| {
        let mut marks = vec![b' '; width];
        for (first, word, state) in grid.state_words(Rect::new(row..row + 1, window.cols())) {
            for bit in (0..64).filter(|bit| word >> bit & 1 == 1) {
                marks[(first.col + bit - window.left) as usize] = mark(state);
            }
        }
        format!("|{}|", String::from_utf8_lossy(&marks))
    });
    let border = format!(" {}", "-".repeat(width));
    std::iter::once(border.clone()).chain(inside).chain([format!("{border}{}", grid.tick())])
}

/// The world in the text's frame, if it has one. Whatever else the terminal showed is ignored.
pub fn read(text: &str) -> Result<Option<Pattern>, Fault<'_>> {
    let is_top = |(top, next): &(&str, &str)| {
        !top.is_empty() && top.bytes().all(|mark| mark == b'-') && next.starts_with('|')
    };
    let lines = || text.lines().map(str::trim);
    if !text.contains('|') {
        return Ok(None);
    }
    let mut tops = lines().zip(lines().skip(1)).enumerate().filter(|(_, pair)| is_top(pair));
    let Some((first, (top, _))) = tops.next() else { return Ok(None) };
    if let Some((_, (another, _))) = tops.next() {
        return Err(Fault::at(
            another,
            "a second frame starts here",
            "keep only the frame to start from",
        ));
    }

    let (mut cells, mut size) = (Cells::default(), Size::new(0, top.len() as i64));
    for line in lines().skip(first + 1) {
        if line.starts_with('-') {
            return Ok(Some(Pattern::whole_world(cells, size)));
        }
        let inside =
            line.strip_prefix('|').and_then(|rest| rest.split_once('|')).map(|(inside, _)| inside);
        let width = inside.map(|inside| read_row(inside, size.rows, &mut cells)).transpose()?;
        if width != Some(size.cols) {
            return Err(Fault::at(
                line,
                format!("this row of the frame should be {} cells between two `|`", size.cols),
                "copy the frame again, with its spaces",
            ));
        }
        size.rows += 1;
        if !size.is_within_limits() {
            return Err(TooLarge::Side.at(line));
        }
    }
    Err(Fault::at(top, "this frame has no bottom border", "copy the whole frame"))
}

/// Adds the live cells of one row, and returns its width.
fn read_row<'a>(line: &'a str, row: i64, cells: &mut Cells) -> Result<i64, Fault<'a>> {
    let mut width = 0;
    for mark in line.split_inclusive(|_| true) {
        match mark {
            " " | "\u{a0}" | "." | "-" | "_" => {}
            "X" | "x" | "O" | "o" | "*" | "#" => {
                cells.add_run(Cell::new(row, width), 1).map_err(|limit| limit.at(mark))?;
            }
            _ => {
                return Err(Fault::at(
                    mark,
                    format!("{} is not a cell", quoted(mark)),
                    "a live cell is X and a dead one is a space; only an .rle holds dying ones",
                ));
            }
        }
        width += 1;
    }
    Ok(width)
}
