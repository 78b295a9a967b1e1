//! Collects the cells of a grid or of a program's lists, whose rows must all be as long.

use super::{
    layout::Reader,
    legend::Legend,
    marks::{BLANK, Mark},
    tally::not_0_or_1,
};
use crate::{
    formats::{
        cells::{Cells, TooLarge},
        error::Fault,
    },
    life::{Cell, MAX_SIDE, Size},
};

pub struct Table<'a, 'l> {
    legend: &'l Legend<'a>,
    cells: Cells,
    /// The rows finished, and the width that they share.
    size: Size,
    /// The cells so far in the row being read.
    width: i64,
    /// The row's first blank cell, which is harmless if only blanks follow it.
    blank: Option<&'a str>,
    /// The row's first value beyond the table's width.
    excess: Option<&'a str>,
    /// Where the first row ends, to blame it if the rows below agree against it.
    first_end: &'a str,
    /// The second row's fault, held until the third shows which of the two is odd.
    doubt: Option<(i64, Fault<'a>)>,
}

impl<'a, 'l> Table<'a, 'l> {
    pub fn new(legend: &'l Legend<'a>) -> Self {
        let (cells, size) = Default::default();
        Self {
            legend,
            cells,
            size,
            width: 0,
            blank: None,
            excess: None,
            first_end: "",
            doubt: None,
        }
    }

    pub fn finish(self) -> Result<(Cells, Size), Fault<'a>> {
        self.doubt.map_or(Ok((self.cells, self.size)), |(_, fault)| Err(fault))
    }
}

impl<'a> Reader<'a> for Table<'a, '_> {
    #[inline]
    fn mark(&mut self, mark: Mark<'a>, at: &'a str) -> Result<(), Fault<'a>> {
        let cell = Cell::new(self.size.rows, self.width);
        if mark == BLANK && self.legend.is_grid {
            self.blank.get_or_insert(at);
            return Ok(());
        } else if self.legend.is_grid && !mark.is_binary() {
            return Err(not_0_or_1(at));
        } else if let Some(blank) = self.blank {
            let problem = "this cell is blank, in a sheet whose dead cells are 0";
            return Err(Fault::at(blank, problem, "fill it with 0 or 1"));
        } else if cell.row.max(cell.col) >= MAX_SIDE {
            return Err(TooLarge::Side.at(at));
        } else if self.legend.is_live(mark) {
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
        self.blank = None;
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
}
