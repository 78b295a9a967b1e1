//! Pictures, one character a cell, including the plaintext `.cells` format.

use std::io::{self, Write};

use super::{
    cells::Cells,
    error::{Fault, quoted},
    fields::coordinate,
    pattern::{MadeFor, Pattern},
};
use crate::life::{Cell, Grid, Rect, Size};

const LIVE: &str = "XxOo*#";
const DEAD: &str = ".-_ \u{a0}";

fn is_mark(mark: char) -> bool {
    LIVE.contains(mark) || DEAD.contains(mark)
}

fn rows(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.starts_with('!')).map(|line| line.trim_end_matches('\t'))
}

pub fn is_picture(text: &str) -> bool {
    rows(text).all(|row| row.chars().all(is_mark))
}

/// The first character that spoils what is otherwise a picture.
pub fn stray_mark(text: &str) -> Option<Fault<'_>> {
    let marks = || {
        rows(text)
            .flat_map(|row| row.split_inclusive(|_| true))
            .filter(|mark| *mark != " ")
            .take(10_000)
    };
    let strays = || marks().filter(|mark| !mark.chars().all(is_mark));
    let stray = strays()
        .next()
        .filter(|_| strays().count() * 3 < marks().filter(|mark| *mark != "#").count())?;
    Some(Fault::at(
        stray,
        format!("{} is not a cell of a picture", quoted(stray)),
        "live cells are X, x, O, o, * or #; dead ones ., -, _ or a space; a comment starts with !",
    ))
}

pub fn read(text: &str) -> Result<Pattern, Fault<'_>> {
    let mut cells = Cells::default();
    let (mut drawn, mut lines) = (Size::default(), 0);
    // Where dead cells are drawn, spaces at a line's end are an editor's and not more of them.
    let draws_dead_cells = rows(text).any(|row| row.contains(['.', '-', '_']));
    for row in rows(text) {
        let width =
            read_row(if draws_dead_cells { row.trim_end() } else { row }, lines, &mut cells)?;
        lines += 1;
        drawn.cols = drawn.cols.max(width);
        if width > 0 {
            drawn.rows = lines;
        }
    }
    let declared = text.lines().find_map(|line| {
        line.strip_prefix("!World")
            .filter(|rest| rest.trim().is_empty() || declared_size(rest).is_some())
    });
    let world = match declared {
        Some(rest) => Some(declared_size(rest).unwrap_or(Size::new(lines, drawn.cols))),
        // Blank lines at the end are usually an editor's, unless they complete the classroom world.
        None => (drawn.cols == Size::DEFAULT.cols
            && (drawn.rows..=lines).contains(&Size::DEFAULT.rows))
        .then_some(Size::DEFAULT),
    };
    let is_plaintext = declared.is_none() && text.lines().any(|line| line.starts_with('!'));
    let made_for = if is_plaintext { MadeFor::Plane } else { MadeFor::Either };
    match (world, declared) {
        (Some(world), Some(comment))
            if !world.is_within_limits()
                || !world.rect().encloses(cells.live_box().unwrap_or_default()) =>
        {
            Err(Fault::at(
                comment,
                format!("a world of {world} cannot hold this picture of {drawn}"),
                "correct or remove the !World comment; a side is 1 to 65,536 cells",
            ))
        }
        (Some(world), _) => Ok(Pattern { made_for, ..Pattern::whole_world(cells, world) }),
        (None, _) if drawn.rows == 0 => Err(Fault::new(
            "it holds comments but no cells",
            "draw the pattern below them, with O for a live cell and . for a dead one",
        )),
        (None, _) => {
            Ok(Pattern { cells, outline: Some(drawn.rect()), made_for, ..Pattern::default() })
        }
    }
}

/// Adds the live cells of one line of marks, and returns its width.
pub fn read_row<'a>(line: &'a str, row: i64, cells: &mut Cells) -> Result<i64, Fault<'a>> {
    let mut width = 0;
    for (index, mark) in line.char_indices() {
        let here = &line[index..index + mark.len_utf8()];
        if !is_mark(mark) {
            return Err(Fault::at(
                here,
                format!("{} is not a cell", quoted(here)),
                "a live cell is X and a dead one is a space",
            ));
        }
        if LIVE.contains(mark) {
            cells.add_run(Cell::new(row, width), 1).map_err(|limit| limit.at(here))?;
        }
        width += 1;
    }
    Ok(width)
}

/// The ` 20x40` of `!World 20x40`.
fn declared_size(text: &str) -> Option<Size> {
    let (rows, cols) = text.trim_start_matches(':').split_once('x')?;
    Some(Size::new(coordinate(rows.trim())?, coordinate(cols.trim())?))
}

/// `area` must hold every live cell.
pub fn write(grid: &Grid, area: Rect, out: &mut impl Write) -> io::Result<()> {
    if grid.bounds().is_some() || grid.live_box().is_none() {
        writeln!(out, "!World {}", area.size())?;
    } else {
        writeln!(out, "!The live cells of an endless plane")?;
    }
    for row in area.rows() {
        let mut line = vec![b'.'; area.size().cols as usize];
        for run in grid.runs(row) {
            line[(run.start - area.left) as usize..(run.end - area.left) as usize].fill(b'O');
        }
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}
