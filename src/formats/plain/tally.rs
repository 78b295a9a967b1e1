//! Counts a body's marks, and names the one that does not belong.

use super::{
    comments::Lines,
    layout::{Layout, Reader},
    marks::{BLANK, Mark, ONE, ZERO},
};
use crate::formats::error::{Fault, quoted};

/// More than a picture can mix.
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
    /// The marks so far in this row, and in the row above.
    widths: [u64; 2],
    pub is_ragged: bool,
}

impl<'a> Reader<'a> for Tally<'a> {
    #[inline]
    fn mark(&mut self, mark: Mark<'a>, at: &'a str) -> Result<(), Fault<'a>> {
        self.widths[0] += u64::from(mark != BLANK);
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
                if mark.is_text() || self.kinds.len() > MOST_KINDS {
                    return Err(self.stray());
                }
            }
        }
        Ok(())
    }

    fn end_row(&mut self, _: &'a str) -> Result<(), Fault<'a>> {
        let [width, above] = self.widths;
        if width > 0 {
            self.is_ragged |= above > 0 && above != width;
            self.widths = [0, width];
        }
        Ok(())
    }
}

impl<'a> Tally<'a> {
    pub fn of(lines: Lines<'a>, layout: Layout) -> Result<Self, Fault<'a>> {
        let places = [u8::MAX; 128];
        let mut tally = Self { kinds: Vec::new(), places, widths: [0; 2], is_ragged: false };
        layout.scan(lines, &mut tally)?;
        Ok(tally)
    }

    /// All but the blank.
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
            return not_0_or_1(at);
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

pub fn not_0_or_1(at: &str) -> Fault<'_> {
    Fault::at(
        at,
        format!("{} is not 0 or 1", quoted(at)),
        "a cell is 0 (dead) or 1 (live), with spaces, commas, semicolons or nothing between",
    )
}
