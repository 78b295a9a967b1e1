//! Counts a body's marks, and names the mark or the row that does not belong.

use super::{
    layout::Reader,
    marks::{BLANK, Mark, ONE, ZERO},
};
use crate::formats::error::{Fault, quoted};

/// No picture has this many different marks, so counting stops here.
const MOST_KINDS: usize = 12;

/// One kind of mark, and where it is first seen.
#[derive(Clone, Copy)]
pub struct Kind<'a> {
    pub mark: Mark<'a>,
    pub first: &'a str,
    pub count: u64,
}

pub struct Tally<'a> {
    /// In the order of their first appearance.
    kinds: Vec<Kind<'a>>,
    /// Where in `kinds` each ASCII mark is, once it has been seen.
    places: [u8; 128],
    row: Row<'a>,
    /// The first three rows, and then the first that differs from them.
    rows: Vec<Row<'a>>,
    /// The first blank that has a mark after it.
    inner_blank: Option<&'a str>,
    /// Whether the rows differ in their numbers of marks.
    pub is_ragged: bool,
}

#[derive(Clone, Copy, Default)]
struct Row<'a> {
    marks: usize,
    blank: Option<&'a str>,
    /// Its first mark beyond those of the first row, or else its end.
    end: Option<&'a str>,
}

impl<'a> Reader<'a> for Tally<'a> {
    #[inline]
    fn mark(&mut self, mark: Mark<'a>, at: &'a str) -> Result<(), Fault<'a>> {
        if mark == BLANK {
            self.row.blank.get_or_insert(at);
        } else {
            self.inner_blank = self.inner_blank.or(self.row.blank);
            if self.rows.first().is_some_and(|first| first.marks == self.row.marks) {
                self.row.end = Some(at);
            }
            self.row.marks += 1;
        }
        let kind = match mark.ascii() {
            Some(byte) => self.kinds.get_mut(usize::from(self.places[usize::from(byte)])),
            None => self.kinds.iter_mut().find(|kind| kind.mark == mark),
        };
        match kind {
            Some(kind) => kind.count += 1,
            None => {
                if let Some(byte) = mark.ascii() {
                    self.places[usize::from(byte)] = self.kinds.len() as u8;
                }
                self.kinds.push(Kind { mark, first: at, count: 1 });
                if at.contains(char::REPLACEMENT_CHARACTER) {
                    return Err(Fault::at(at, "this mark is not UTF-8", "save the file as UTF-8"));
                } else if mark.is_text() || self.kinds.len() > MOST_KINDS {
                    return Err(self.stray());
                }
            }
        }
        Ok(())
    }

    fn end_row(&mut self, end: &'a str) -> Result<(), Fault<'a>> {
        let row = std::mem::take(&mut self.row);
        let first = self.rows.first().unwrap_or(&row);
        if row.marks > 0 {
            self.is_ragged |= row.marks != first.marks;
            if self.rows.len() < 3 || self.rows.len() == 3 && row.marks != first.marks {
                self.rows.push(Row { end: row.end.or(Some(end)), ..row });
            }
        }
        Ok(())
    }
}

impl<'a> Tally<'a> {
    pub fn new() -> Self {
        Self {
            kinds: Vec::new(),
            places: [u8::MAX; 128],
            row: Row::default(),
            rows: Vec::new(),
            inner_blank: None,
            is_ragged: false,
        }
    }

    /// Fails unless every row is as long as the others, with no blank among its cells.
    pub fn check_grid(&self) -> Result<(), Fault<'a>> {
        if let Some(blank) = self.inner_blank {
            let problem = "this cell is blank, in a sheet whose dead cells are 0";
            return Err(Fault::at(blank, problem, "fill it with 0 or 1"));
        }
        // The first row is the odd one if the next two agree.
        let usual = match self.rows[..] {
            [_, second, third, ..] if second.marks == third.marks => second.marks,
            _ => self.rows.first().map_or(0, |first| first.marks),
        };
        self.rows.iter().find(|row| row.marks != usual).map_or(
            Ok(()),
            |Row { marks, end, .. }| {
                let values = if *marks == 1 { "value" } else { "values" };
                let problem = format!("this row has {marks} {values}, but the others have {usual}");
                Err(Fault::at(
                    end.unwrap_or_default(),
                    problem,
                    "give every row the same number of values",
                ))
            },
        )
    }

    /// Each kind of mark except the blank.
    pub fn drawn(&self) -> impl Iterator<Item = Kind<'a>> + Clone {
        self.kinds.iter().copied().filter(|kind| kind.mark != BLANK)
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.kinds.iter().any(|kind| kind.mark == mark)
    }

    /// The first mark that does not go with the commonest.
    pub fn stray(&self) -> Fault<'a> {
        let could_be = |mark: Mark| !mark.is_text() && !mark.is_numeral();
        let mut usual: Vec<_> = self.drawn().filter(|kind| could_be(kind.mark)).collect();
        usual.sort_by_key(|kind| std::cmp::Reverse(kind.count));
        let is_on_blanks = self.has(BLANK) && usual.len() == 2 && self.drawn().count() == 2;
        let usual: Vec<_> =
            usual.iter().take(if is_on_blanks { 1 } else { 2 }).map(|kind| kind.mark).collect();
        let is_grid = usual.iter().all(|mark| mark.is_binary())
            || self.has(ZERO) && self.has(ONE) && !usual[0].is_faint();
        let belongs = |mark: Mark| match is_grid {
            true => mark.is_binary(),
            false => {
                usual.contains(&mark)
                    || mark.is_classic() && usual.iter().all(|mark| mark.is_classic())
            }
        };
        let at = self.drawn().find(|kind| !belongs(kind.mark)).map_or("", |kind| kind.first);
        if is_grid {
            let remedy = "a cell is 0 (dead) or 1 (live), with spaces, commas, semicolons or nothing between";
            return Fault::at(at, format!("{} is not 0 or 1", quoted(at)), remedy);
        }
        let drawn = self.drawn().filter(|kind| usual.contains(&kind.mark));
        let drawn = drawn.map(|kind| quoted(kind.first)).collect::<Vec<_>>().join(" and ");
        let third = if usual.len() == 2 { "a third mark" } else { "not a cell" };
        Fault::at(
            at,
            format!("{} is {third}, in a picture drawn with {drawn}", quoted(at)),
            "draw with one mark for live cells and one for dead ones, as in .X.; a comment starts with !",
        )
    }
}
