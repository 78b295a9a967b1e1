//! Collects the live cells of rows of marks, and pads the rows that are short.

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
    /// The box of all that is written, blanks included.
    spread: Option<Rect>,
    next: Cell,
    /// The blanks before this row's first mark, and the column after its last.
    indent: i64,
    marks_end: i64,
    /// The live cells since the last multiple of 64 columns.
    word: u64,
}

impl<'a, 'l> Picture<'a, 'l> {
    pub fn new(legend: &'l Legend<'a>) -> Self {
        let (cells, next) = Default::default();
        Self { legend, cells, marked: None, spread: None, next, indent: 0, marks_end: 0, word: 0 }
    }

    fn add_word(&mut self, at: &'a str) -> Result<(), Fault<'a>> {
        let first = Cell::new(self.next.row, (self.next.col - 1) / 64 * 64);
        self.cells.add_word(first, std::mem::take(&mut self.word)).map_err(|limit| limit.at(at))
    }

    /// How many lines it has, counting blank ones.
    pub fn lines(&self) -> i64 {
        self.next.row
    }

    /// From the first line on. Where dead cells have a mark, blanks around them are an editor's.
    pub fn outline(&self) -> Rect {
        let drawn =
            if self.legend.draws_dead || self.legend.is_grid { self.marked } else { self.spread };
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
        // Nothing here branches on the mark, which cannot be predicted.
        self.word |= u64::from(self.legend.is_live(mark)) << (self.next.col % 64);
        self.next.col += 1;
        self.marks_end = self.marks_end.max(self.next.col * i64::from(mark != BLANK));
        self.indent += i64::from(self.marks_end == 0);
        if self.next.col % 64 == 0 { self.add_word(at) } else { Ok(()) }
    }

    fn end_row(&mut self, at: &'a str) -> Result<(), Fault<'a>> {
        self.add_word(at)?;
        // A grid has no blank cells, so an empty line is none of its rows.
        if self.legend.is_grid && self.marks_end == 0 {
            (self.next.col, self.indent) = (0, 0);
            return Ok(());
        }
        let Cell { row, col } = self.next;
        let add = |all: &mut Option<Rect>, left, right| {
            let more = Rect::new(row..row + 1, left..right);
            *all = Some(all.map_or(more, |all| all.union(more)));
        };
        if self.marks_end > 0 {
            add(&mut self.marked, self.indent, self.marks_end);
        }
        if col > 0 {
            add(&mut self.spread, 0, col);
        }
        (self.next, self.indent, self.marks_end) = (Cell::new(row + 1, 0), 0, 0);
        Ok(())
    }
}
