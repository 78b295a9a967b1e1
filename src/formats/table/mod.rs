//! Grids of 0 and 1, however they were typed or exported.

mod heading;
mod values;

use std::io::{self, Write};

use self::values::{
    VALUE_REMEDY, is_closing, is_opening, is_padding, is_separator, lines, number, values,
};
use super::{
    cells::{Cells, TooLarge},
    error::{Fault, quoted},
    pattern::{MadeFor, Pattern},
};
use crate::life::{Cell, Grid, MAX_SIDE, Rect, Size};

pub fn read(text: &str) -> Result<Pattern, Fault<'_>> {
    // Only a list puts many rows on one line, and no cell takes more than this to write.
    const LONGEST_ROW: usize = 64 * MAX_SIDE as usize;
    let is_list = |line: &str| line.bytes().take(LONGEST_ROW).any(|byte| is_opening(byte.into()));
    if let Some(line) = text.lines().find(|line| line.len() > LONGEST_ROW && !is_list(line)) {
        return Err(TooLarge::Side.at(line));
    }
    let heading = heading::read(text)?;
    let rows = lines(heading.rest);
    let has_brackets = rows
        .clone()
        .next()
        .is_some_and(|line| line.trim_start_matches(is_padding).starts_with(is_opening));
    let mut table = Table::default();
    if has_brackets {
        table.read_lists(rows)?;
    } else {
        let is_zero = |value: &str| number(value) == Some(false);
        let has_zero = rows.clone().any(|line| values(line).any(is_zero));
        let first = rows.clone().next().unwrap_or_default();
        let delimiter = heading
            .delimiter
            .or([';', '\t'].into_iter().find(|&delimiter| has_decimal_commas(first, delimiter)));
        match delimiter
            .or([',', ';', '\t'].into_iter().find(|&delimiter| first.contains(delimiter)))
        {
            Some(delimiter)
                if !has_zero && rows.clone().any(|line| has_blank_cell(line, delimiter)) =>
            {
                table.read_blank_sheet(rows, delimiter)?
            }
            _ => table.read_lines(rows, delimiter)?,
        }
    }

    let size = table.size;
    if size.rows == 0 {
        return Err(Fault::new(
            "it holds no rows of 0 and 1, and is no picture, RLE or Life 1.05 or 1.06 file",
            "write a row of 0 and 1 on each line",
        ));
    }
    if let Some((line, declared)) = heading.size.filter(|&(_, declared)| declared != size) {
        let problem = format!(
            "this line announces {} rows and {} columns, but the grid has {} and {}",
            declared.rows, declared.cols, size.rows, size.cols
        );
        return Err(Fault::at(line, problem, "correct the line, or remove it"));
    }
    Ok(Pattern {
        notes: heading.notes,
        made_for: MadeFor::Walls,
        ..Pattern::whole_world(table.cells, size)
    })
}

/// Whether a row reads `0,0;1,0`, as sheets do where the decimal mark is a comma.
fn has_decimal_commas(line: &str, delimiter: char) -> bool {
    let fields = || {
        line.split(delimiter)
            .map(|field| field.trim_matches(is_padding))
            .filter(|field| !field.is_empty())
    };
    fields().count() > 1
        && fields().any(|field| field.contains(",0"))
        && fields().all(|field| number(field).is_some())
}

fn has_blank_cell(line: &str, delimiter: char) -> bool {
    line.contains(delimiter) && line.split(delimiter).any(|field| field.chars().all(is_padding))
}

#[derive(Default)]
struct Table<'a> {
    cells: Cells,
    /// The rows finished, and the width that they share.
    size: Size,
    /// The cells so far in the row being read.
    width: i64,
    /// Where the first row ends, to blame it if the rows below agree against it.
    first_end: &'a str,
    /// The second row's fault, held until the third shows which of the two is odd.
    doubt: Option<(i64, Fault<'a>)>,
    /// The first value beyond the table's width, in the row being read.
    excess: Option<&'a str>,
}

impl<'a> Table<'a> {
    /// A row to a line. With no `delimiter`, any separator will do.
    fn read_lines(
        &mut self,
        lines: impl Iterator<Item = &'a str>,
        delimiter: Option<char>,
    ) -> Result<(), Fault<'a>> {
        for line in lines {
            let is_delimiter =
                |mark| delimiter.map_or(matches!(mark, ',' | ';'), |delimiter| mark == delimiter);
            let line = line.trim_end_matches(|mark| is_padding(mark) || is_delimiter(mark));
            if line.is_empty() {
                continue;
            }
            let is_packed = values(line).nth(1).is_none();
            for field in line.split(is_delimiter) {
                let before = self.width;
                for value in field
                    .split(|mark| is_separator(mark) && mark != ',')
                    .filter(|value| !value.is_empty())
                {
                    self.read_value(value, is_packed)?;
                }
                if self.width == before {
                    return Err(Fault::at(
                        field,
                        "this cell is blank, in a sheet whose dead cells are 0",
                        "fill it with 0 or 1",
                    ));
                }
            }
            self.end_row(&line[line.len()..])?;
        }
        self.finish()
    }

    /// A sheet that marks only its live cells.
    fn read_blank_sheet(
        &mut self,
        lines: impl Iterator<Item = &'a str>,
        delimiter: char,
    ) -> Result<(), Fault<'a>> {
        for line in lines {
            for field in line.split(delimiter) {
                match field.trim_matches(is_padding) {
                    "" => self.push(false, field)?,
                    value => self.read_value(value, false)?,
                }
            }
            self.size =
                Size::new(self.size.rows + 1, self.size.cols.max(std::mem::take(&mut self.width)));
        }
        Ok(())
    }

    /// Lists as programs print them: a row to each innermost list, however the lines break.
    fn read_lists(&mut self, lines: impl Iterator<Item = &'a str>) -> Result<(), Fault<'a>> {
        let mut depth = 0_usize;
        for line in lines {
            let is_packed = values(line).all(|value| number(value).is_none());
            let has_semicolon_rows = line.split(';').any(|part| values(part).nth(1).is_some());
            for piece in line.split_inclusive(is_separator) {
                let value = piece.trim_end_matches(is_separator);
                let after = &piece[value.len()..];
                if !value.is_empty() {
                    self.read_value(value, is_packed)?;
                }
                let closes = after.starts_with(is_closing);
                // A lone value in brackets, or before a semicolon, is a cell and not a row.
                if closes && depth >= 2
                    || self.width >= 2
                        && (closes || is_packed || after == ";" && depth > 0 && has_semicolon_rows)
                {
                    self.end_row(after)?;
                }
                depth = (depth + usize::from(after.starts_with(is_opening)))
                    .saturating_sub(closes.into());
            }
            if depth < 2 {
                self.end_row(&line[line.len()..])?;
            }
        }
        self.end_row(self.first_end)?;
        self.finish()
    }

    /// `is_packed` lets the value be a whole row, as in `00100`.
    fn read_value(&mut self, value: &'a str, is_packed: bool) -> Result<(), Fault<'a>> {
        if let Some(alive) = number(value) {
            return self.push(alive, value);
        }
        let stray =
            |at: &'a str| Fault::at(at, format!("{} is not 0 or 1", quoted(at)), VALUE_REMEDY);
        if !is_packed {
            return Err(stray(value));
        }
        value
            .split_inclusive(|_| true)
            .try_for_each(|digit| self.push(number(digit).ok_or_else(|| stray(digit))?, digit))
    }

    fn push(&mut self, alive: bool, at: &'a str) -> Result<(), Fault<'a>> {
        let cell = Cell::new(self.size.rows, self.width);
        if cell.row.max(cell.col) >= MAX_SIDE {
            return Err(TooLarge::Side.at(at));
        } else if alive {
            self.cells.add_run(cell, 1).map_err(|limit| limit.at(at))?;
        }
        if self.width == self.size.cols {
            self.excess = Some(at);
        }
        self.width += 1;
        Ok(())
    }

    fn end_row(&mut self, end: &'a str) -> Result<(), Fault<'a>> {
        let (width, excess) = (std::mem::take(&mut self.width), self.excess.take());
        if width == 0 {
            return Ok(());
        }
        let uneven = |at, width, others| {
            let problem = format!(
                "this row has {width} {}, but the others have {others}",
                if width == 1 { "value" } else { "values" }
            );
            Fault::at(at, problem, "give every row the same number of values")
        };
        if let Some((second_width, fault)) = self.doubt.take() {
            return Err(if width == second_width {
                uneven(self.first_end, self.size.cols, width)
            } else {
                fault
            });
        }
        match self.size.rows {
            0 => (self.size.cols, self.first_end) = (width, end),
            _ if width == self.size.cols => {}
            1 => self.doubt = Some((width, uneven(excess.unwrap_or(end), width, self.size.cols))),
            _ => return Err(uneven(excess.unwrap_or(end), width, self.size.cols)),
        }
        self.size.rows += 1;
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Fault<'a>> {
        self.doubt.take().map_or(Ok(()), |(_, fault)| Err(fault))
    }
}

/// `area` must hold every live cell.
pub fn write(grid: &Grid, area: Rect, separator: u8, out: &mut impl Write) -> io::Result<()> {
    let width = area.size().cols as usize;
    for row in area.rows() {
        let mut line = vec![[b'0', separator]; width];
        for run in grid.runs(row) {
            let columns = (run.start - area.left) as usize..(run.end - area.left) as usize;
            line[columns].fill([b'1', separator]);
        }
        line[width - 1][1] = b'\n';
        out.write_all(line.as_flattened())?;
    }
    Ok(())
}
