//! How a program prints a row: its marks, the width of a cell, and its margins.

use std::{borrow::Cow, collections::BTreeMap};

use super::screen::Mark;

/// Cells that are parted by tabs are this wide.
const WIDEST_CELL: usize = 8;
const WIDEST_MARGIN: usize = 200;
/// Marks that are seldom a live cell, the least likely first.
const DEAD_LETTERS: &str = " 0._-·□";
/// How cgol's own terminal view shows a dying cell.
const DYING: char = '+';

/// What tells a live cell from a dead one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spelling {
    Letters,
    /// Letters, where a wide one takes no more of the line than a narrow one.
    NarrowLetters,
    /// Such as `True` and `False`, which differ in length.
    Words,
    Colours,
    /// A live cell is any letter, digit or colour, such as its age.
    Anything,
}

impl Spelling {
    pub const ALL: [Self; 5] =
        [Self::Letters, Self::NarrowLetters, Self::Words, Self::Colours, Self::Anything];

    /// The line, with all that does not count made alike.
    pub fn spell(self, marks: &[Mark], has_dying_cells: bool) -> Cow<'_, [Mark]> {
        let is_plain = |mark: &Mark| !mark.is_painted() && !has_dying_cells;
        let letters = marks.iter().map(|mark| match mark.letter() {
            DYING if has_dying_cells => ' ',
            letter => letter,
        });
        match self {
            Self::Colours => marks.into(),
            Self::Letters if marks.iter().all(is_plain) => marks.into(),
            Self::Letters => letters.map(Mark::of).collect(),
            Self::NarrowLetters => {
                letters.map(Mark::of).filter(|&mark| mark != Mark::OVERHANG).collect()
            }
            Self::Words => {
                let pairs = letters.clone().zip([' '].into_iter().chain(letters));
                let firsts = pairs.filter(|&(letter, before)| {
                    !(" \0".contains(letter) || letter.is_alphabetic() && before.is_alphabetic())
                });
                firsts.map(|(letter, _)| Mark::of(letter)).collect()
            }
            Self::Anything => {
                let alike = marks.iter().map(|mark| match mark.letter() {
                    ' ' if mark.is_painted() => 'X',
                    letter if letter.is_alphanumeric() => 'X',
                    letter => letter,
                });
                alike.map(Mark::of).collect()
            }
        }
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layout {
    /// Where the first cell stands.
    left: usize,
    /// The marks of each kind of cell, up to the next cell. Their first marks differ.
    dead: Vec<Mark>,
    live: Vec<Mark>,
    /// The bar or bracket on each side, if there is one.
    sides: [Option<Mark>; 2],
    /// The blanks between that and the cells. A row that has more or fewer has lost or gained a cell.
    padding: [usize; 2],
    /// The marks from the first cell to the end of a line; or none if a line may stop after its last
    /// live cell, so that an empty line is a row.
    length: Option<usize>,
}

impl Layout {
    /// The layouts that make rows of `cols` cells of some of these lines, by how many.
    pub fn proposals(lines: &[&[Mark]], cols: usize) -> Vec<Self> {
        let mut votes = BTreeMap::<_, usize>::new();
        for line in lines {
            let first = line.iter().position(|&mark| mark != Mark::BLANK).unwrap_or(0);
            for pitch in 1..=WIDEST_CELL {
                for left in 0..line.len().min(first + 40).min(WIDEST_MARGIN) {
                    for layout in Self::of_row(line, left, pitch, cols) {
                        *votes.entry(layout).or_default() += 1;
                    }
                }
            }
        }
        let mut layouts: Vec<_> = votes.into_iter().collect();
        layouts.sort_by_key(|(layout, votes)| (layout.is_ragged(), std::cmp::Reverse(*votes)));
        layouts.into_iter().map(|(layout, _)| layout).collect()
    }

    /// A line alone does not tell which of its two kinds of cell is alive, so both ways are given.
    fn of_row(line: &[Mark], left: usize, pitch: usize, cols: usize) -> Vec<Self> {
        let cell = |col: usize| (0..pitch).map(move |at| mark_at(line, left + col * pitch + at));
        let first: Vec<_> = cell(0).collect();
        let other = (1..cols).find(|&col| mark_at(line, left + col * pitch) != first[0]);
        let mut second: Vec<_> = other.map_or(vec![Mark::of('\u{1}')], |col| cell(col).collect());
        // What parts two cells may be missing after the last.
        if other.is_none_or(|col| col + 1 == cols) {
            second.splice(1.., first[1..].iter().copied());
        }
        let mut layout = Self {
            left,
            dead: first,
            live: second,
            sides: [None; 2],
            padding: [0; 2],
            length: None,
        };
        if layout.cells(line, left, cols).is_none() {
            return Vec::new();
        }
        let is_side = |mark: &Mark| !mark.letter().is_alphanumeric() || layout.is_cell(*mark);
        layout.sides =
            layout.beside(line, left, cols).map(|near| near.first().copied().filter(is_side));
        layout.padding = layout.padding_in(line, left, cols);
        let [before, after] = layout.beside(line, left, cols);
        // One more cell on each side may be a border. Two are part of a longer row.
        if [before, after]
            .iter()
            .any(|near| near.len() == 2 && near.iter().all(|&m| layout.is_cell(m)))
        {
            return Vec::new();
        }
        let whole = (line.len() >= layout.end(left, cols)).then(|| line.len() - left);
        let swapped =
            Self { dead: layout.live.clone(), live: layout.dead.clone(), ..layout.clone() };
        let mut layouts = Vec::new();
        for layout in [layout, swapped] {
            let is_empty_box = layout.deadness() > 0 && layout.sides.iter().all(Option::is_some);
            if other.is_none() && !is_empty_box {
                continue;
            }
            if layout.dead.iter().all(|&mark| mark == Mark::BLANK) && layout.sides == [None; 2] {
                layouts.push(layout.clone());
            }
            if whole.is_some() {
                layouts.push(Self { length: whole, ..layout });
            }
        }
        layouts
    }

    /// The cells of a line that is a row.
    pub fn row(&self, line: &[Mark], cols: usize) -> Option<Vec<bool>> {
        // A prompt with no line end, or a longer number, may have pushed the row to the right.
        let pushed = self.length.and_then(|length| line.len().checked_sub(length));
        [Some(self.left), pushed.filter(|&left| left != self.left)].into_iter().flatten().find_map(
            |left| {
                if self.length.is_some() && line.len() < self.end(left, cols) {
                    return None;
                }
                let cells = self.cells(line, left, cols)?;
                let fits = |(side, near): (&Option<Mark>, Vec<Mark>)| match side {
                    Some(side) => near.first() == Some(side),
                    None if self.is_ragged() => near.is_empty(),
                    // A prompt may end in anything, but then a blank follows it.
                    None => near.first().is_none_or(|&mark| !self.is_cell(mark)),
                };
                let is_between_sides =
                    self.sides.iter().zip(self.beside(line, left, cols)).all(fits);
                (is_between_sides && self.padding_in(line, left, cols) == self.padding)
                    .then_some(cells)
            },
        )
    }

    fn cells(&self, line: &[Mark], left: usize, cols: usize) -> Option<Vec<bool>> {
        let pitch = self.dead.len();
        let mut cells = Vec::with_capacity(cols.min(256));
        for col in 0..cols {
            let start = left + col * pitch;
            let is_alive = mark_at(line, start) == self.live[0];
            let kind = if is_alive { &self.live } else { &self.dead };
            let width = if col + 1 == cols { self.width() } else { pitch };
            if (0..width).any(|at| mark_at(line, start + at) != kind[at]) {
                return None;
            }
            cells.push(is_alive);
        }
        Some(cells)
    }

    /// Of a cell, without what parts it from the next.
    fn width(&self) -> usize {
        self.dead.iter().zip(&self.live).rposition(|(dead, live)| dead != live).unwrap_or(0) + 1
    }

    fn end(&self, left: usize, cols: usize) -> usize {
        left + (cols - 1) * self.dead.len() + self.width()
    }

    /// The two nearest marks on each side of the cells, other than blanks and what parts two cells.
    fn beside(&self, line: &[Mark], left: usize, cols: usize) -> [Vec<Mark>; 2] {
        let between = &self.dead[self.width()..];
        let counts = |mark: &&Mark| {
            let parts_cells = between.contains(mark) && ",;.".contains(mark.letter());
            !parts_cells && ![Mark::BLANK, Mark::OVERHANG].contains(mark)
        };
        let before = line[..left.min(line.len())].iter().rev();
        let after = line.get(self.end(left, cols)..).unwrap_or_default().iter();
        // The number of a row is no cell, even where cells are digits.
        let is_ruler = line[..left.min(line.len())].ends_with(&[Mark::BLANK; 2])
            || self.dead.len() == 1 && left > 0 && mark_at(line, left - 1) == Mark::BLANK;
        let before = before.filter(counts).filter(|mark| !is_ruler || !mark.letter().is_numeric());
        [before.take(2).copied().collect(), after.filter(counts).take(2).copied().collect()]
    }

    fn padding_in(&self, line: &[Mark], left: usize, cols: usize) -> [usize; 2] {
        let is_blank = |mark: &&Mark| **mark == Mark::BLANK;
        let before = line.iter().take(left).rev().take_while(is_blank).count();
        let after = line.iter().skip(self.end(left, cols)).take_while(is_blank).count();
        [self.sides[0].map_or(0, |_| before), self.sides[1].map_or(0, |_| after)]
    }

    fn is_cell(&self, mark: Mark) -> bool {
        mark == self.live[0] || mark == self.dead[0]
    }

    pub fn is_ragged(&self) -> bool {
        self.length.is_none()
    }

    pub fn has_sides(&self) -> bool {
        self.sides.iter().all(Option::is_some)
    }

    /// Whether the rows could be read as a cell longer, or moved by one.
    pub fn is_loose(&self) -> bool {
        let spare = self.length.map_or(0, |_| self.left);
        let is_open = self.dead[0] == Mark::BLANK && !self.has_sides() && spare >= self.pitch();
        self.is_ragged() || is_open || self.sides.iter().flatten().any(|&side| self.is_cell(side))
    }

    pub fn pitch(&self) -> usize {
        self.dead.len()
    }

    /// Above 0 if custom takes its dead mark for dead, and below if it takes the live one.
    pub fn deadness(&self) -> i32 {
        let rank = |mark: Mark| {
            let place = DEAD_LETTERS.chars().rev().position(|letter| Mark::of(letter) == mark);
            place.map_or(0, |place| place as i32 + 1)
        };
        rank(self.dead[0]) - rank(self.live[0])
    }

    /// As `live cells as 'X' and dead ones as ' '`.
    pub fn describe(&self) -> String {
        match [self.live[0], self.dead[0]].map(Mark::letter) {
            [live, dead] if live == dead => "cells told apart by colour".to_owned(),
            ['\u{1}', dead] => format!("every cell as {dead:?}"),
            [live, dead] => format!("live cells as {live:?} and dead ones as {dead:?}"),
        }
    }
}

fn mark_at(line: &[Mark], at: usize) -> Mark {
    line.get(at).copied().unwrap_or(Mark::BLANK)
}

/// Whether a line could be a row or a border in some layout: it is long, and has few kinds of mark.
pub fn is_patterned(line: &[Mark], cols: usize) -> bool {
    let mut kinds = Vec::new();
    for letter in line.iter().map(|mark| mark.letter()).filter(|letter| !" \0".contains(*letter)) {
        let kind = if letter.is_numeric() { '0' } else { letter };
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
        if kinds.len() > 5 {
            return false;
        }
    }
    let is_word = kinds.iter().filter(|kind| kind.is_alphabetic()).count() > 2;
    (!kinds.is_empty() || line.iter().any(|mark| mark.is_painted()))
        && !is_word
        && 2 * line.len() > cols
}
