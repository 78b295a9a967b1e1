//! Collects the cells of a picture or a sheet, whose short rows are padded.

use super::{
    layout::Reader,
    legend::Legend,
    marks::{BLANK, Mark},
};
use crate::{
    formats::{cells::Cells, error::Fault},
    life::{Cell, Rect, Size},
};

pub struct Picture<'a, 'l> {
    legend: &'l Legend<'a>,
    pub cells: Cells,
    /// The box of every mark but the blank.
    marked: Option<Rect>,
    /// The box of the blanks too.
    spread: Option<Rect>,
    next: Cell,
    /// The columns of the marks so far in this row.
    row_marks: Option<(i64, i64)>,
}

impl<'a, 'l> Picture<'a, 'l> {
    pub fn new(legend: &'l Legend<'a>) -> Self {
        let (cells, next) = Default::default();
        Self { legend, cells, marked: None, spread: None, next, row_marks: None }
    }

    /// Blank ones too.
    pub fn lines(&self) -> i64 {
        self.next.row
    }

    /// From the first line on. Where dead cells have a mark, blanks around them are an editor's.
    pub fn outline(&self) -> Rect {
        let drawn = if self.legend.draws_dead { self.marked } else { self.spread };
        Rect { top: 0, ..drawn.unwrap_or_default() }
    }

    /// Where a world of this size stands, if it holds every mark. Empty lines above the picture are
    /// rows as far as there is room for them.
    pub fn world(&self, size: Size) -> Option<Rect> {
        let (outline, empty_above) = (self.outline(), self.spread.unwrap_or_default().top);
        let top = (outline.bottom - size.rows).clamp(0, empty_above);
        let world = size.at(Cell::new(top, outline.left));
        self.marked.is_none_or(|marked| world.encloses(marked)).then_some(world)
    }

    /// Whether its lines fill a world of just this size.
    pub fn fills(&self, size: Size) -> bool {
        let least = self.outline().bottom - self.spread.unwrap_or_default().top;
        size.cols == self.outline().size().cols && (least..=self.lines()).contains(&size.rows)
    }
}

impl<'a> Reader<'a> for Picture<'a, '_> {
    #[inline]
    fn mark(&mut self, mark: Mark<'a>, at: &'a str) -> Result<(), Fault<'a>> {
        if mark != BLANK {
            self.row_marks.get_or_insert((self.next.col, 0)).1 = self.next.col + 1;
            if self.legend.is_live(mark) {
                self.cells.add_run(self.next, 1).map_err(|limit| limit.at(at))?;
            }
        }
        self.next.col += 1;
        Ok(())
    }

    fn end_row(&mut self, _: &'a str) -> Result<(), Fault<'a>> {
        let Cell { row, col } = self.next;
        let add = |all: &mut Option<Rect>, left, right| {
            let more = Rect::new(row..row + 1, left..right);
            *all = Some(all.map_or(more, |all| all.union(more)));
        };
        if let Some((left, right)) = self.row_marks.take() {
            add(&mut self.marked, left, right);
        }
        if col > 0 {
            add(&mut self.spread, 0, col);
        }
        self.next = Cell::new(row + 1, 0);
        Ok(())
    }
}
