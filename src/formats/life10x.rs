//! Life 1.05 (blocks of `.` and `*` under `#P x y`) and Life 1.06 (a pair `x y` for each cell).

use super::{
    error::{Fault, quoted},
    fields::{coordinate, read_rule, rule_in_comment},
    pattern::{MadeFor, Pattern},
};
use crate::life::Cell;

/// Whether this is Life 1.05 without its signature: a `#P` line, and then only rows of `.` and `*`.
pub fn has_blocks(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines
        .by_ref()
        .take_while(|line| line.starts_with('#'))
        .any(|line| line.strip_prefix("#P").is_some_and(|place| read_pair(place).is_ok()))
        && lines.all(|line| line.starts_with('#') || line.bytes().all(|mark| b".*".contains(&mark)))
}

pub fn read_blocks(text: &str) -> Result<Pattern, Fault<'_>> {
    let mut pattern = Pattern { made_for: MadeFor::Plane, ..Pattern::default() };
    let mut start = Cell::default();
    for line in text.lines().map(str::trim) {
        if let Some(place) = line.strip_prefix("#P") {
            start = if place.is_empty() { Cell::default() } else { read_pair(place)? };
        } else if line.starts_with('#') {
            read_rule_line(line, &mut pattern)?;
        } else if !line.is_empty() {
            for (col, mark) in line.char_indices() {
                let here = &line[col..col + mark.len_utf8()];
                match mark {
                    '.' => {}
                    '*' | 'o' | 'O' => {
                        let cell = start + Cell::new(0, col as i64);
                        pattern.cells.add_run(cell, 1).map_err(|limit| limit.at(here))?;
                    }
                    _ => {
                        return Err(Fault::at(
                            here,
                            format!("{} is not a cell", quoted(here)),
                            "in Life 1.05 a cell is `.` (dead) or `*` (live)",
                        ));
                    }
                }
            }
            start.row += 1;
        }
    }
    Ok(pattern)
}

pub fn read_pairs(text: &str) -> Result<Pattern, Fault<'_>> {
    let mut pattern = Pattern { made_for: MadeFor::Plane, ..Pattern::default() };
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        if line.starts_with('#') {
            read_rule_line(line, &mut pattern)?;
        } else {
            pattern.cells.add_run(read_pair(line)?, 1).map_err(|limit| limit.at(line))?;
        }
    }
    Ok(pattern)
}

fn read_rule_line<'a>(line: &'a str, pattern: &mut Pattern) -> Result<(), Fault<'a>> {
    if let Some(rule) = rule_in_comment(line, "#R ") {
        pattern.rule = Some(read_rule(rule)?);
    }
    Ok(())
}

fn read_pair(text: &str) -> Result<Cell, Fault<'_>> {
    let mut numbers = text.split_whitespace().map(coordinate);
    match [numbers.next(), numbers.next(), numbers.next()] {
        [Some(Some(col)), Some(Some(row)), None] => Ok(Cell::new(row, col)),
        _ => Err(Fault::at(
            text,
            format!("{} is not a place", quoted(text.trim())),
            "a place is two whole numbers of up to 15 digits, x and then y",
        )),
    }
}
