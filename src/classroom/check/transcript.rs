//! Finds the frames in what a program printed, among its prompts and escape codes.

use std::{cmp::Reverse, collections::BTreeMap, iter, ops::Range};

use unicode_width::UnicodeWidthChar;

use super::{numbers::numbers, picture::Picture};
use crate::life::{Cell, Grid, Rect, Rule, Size};

const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// The first of these that a program prints is its dead cell.
const DEAD_MARKS: [char; 6] = [' ', '0', '.', '·', '_', '-'];
/// How cgol's own terminal view shows a dying cell.
const DYING_MARK: char = '+';

pub struct Frame {
    /// Where its first row stands, counting from 1.
    pub line: usize,
    pub number: Option<i64>,
    pub picture: Picture,
}

/// At least one frame, and all of one size.
pub struct Transcript {
    pub size: Size,
    pub(super) frames: Vec<Frame>,
    /// The first lines of whatever looks like a frame, but has another size.
    pub misfits: Vec<usize>,
    /// The first line of a frame that cannot be read, other than a last one that was cut off.
    pub unreadable: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Style {
    /// Any marks between two bars.
    Framed,
    Digits,
    /// Marks on dots.
    Dotted,
}

/// A style of row, and its width in marks.
type Shape = (Style, usize);

impl Transcript {
    /// The frames of the `expected` size or, if there are none, whichever take up most of the text.
    pub fn read(text: &str, expected: Size, rule: Rule) -> Option<Self> {
        let text = anstream::adapter::strip_str(text).to_string().replace('\x0c', "");
        let lines: Vec<_> = text.lines().collect();
        let blocks = blocks(&lines);
        let of_size = |shape, size| Self::of_size(&lines, &blocks, shape, size, rule);
        let fitting = blocks.keys().filter_map(|&shape| of_size(shape, expected));
        fitting.min_by_key(|found| Reverse(found.frames.len())).or_else(|| {
            let (shape, rows) = largest_share(&blocks)?;
            let marks = marks(&lines, blocks[&shape].iter().filter(|block| block.len() == rows));
            of_size(shape, Size::new(rows as i64, guess_cols(&marks, shape.1) as i64))
        })
    }

    /// How far `seed` must be moved to give the first frame, if it has that shape.
    pub fn offset_of(&self, seed: &Grid) -> Option<Cell> {
        let first = &self.frames[0].picture;
        let by = Rect::around(first.live_cells())?.corner() - seed.live_box()?.corner();
        let is_same = seed.population() == first.live_cells().count() as u64
            && first.live_cells().all(|cell| seed.get(cell - by));
        is_same.then_some(by)
    }

    fn of_size(
        lines: &[&str],
        blocks: &BTreeMap<Shape, Vec<Range<usize>>>,
        shape @ (style, width): Shape,
        size: Size,
        rule: Rule,
    ) -> Option<Self> {
        let (rows, cols) = (size.rows as usize, size.cols as usize);
        // Some programs print nothing between two frames.
        let is_whole = |block: &&Range<usize>| block.len().is_multiple_of(rows);
        let starts = blocks[&shape].iter().filter(is_whole).flat_map(|b| b.clone().step_by(rows));
        let places: Vec<_> = starts.map(|start| start..start + rows).collect();
        let marks = marks(lines, places.iter());
        let cells = (1..=4).find_map(|pitch| cells(&marks, width, cols, pitch))?;
        let dead = dead_mark(&cells);
        let is_alive = |cell: &&[char]| {
            Some(*cell) != dead && (!rule.has_dying_states() || *cell != [DYING_MARK])
        };
        let pictures = cells
            .chunks(rows * cols)
            .map(|cells| Picture { size, alive: cells.iter().map(is_alive).collect() });
        let frames = places.iter().zip(numbers(lines, &places)).zip(pictures);
        let frames = frames
            .map(|((place, number), picture)| Frame { line: place.start + 1, number, picture })
            .collect();

        let alike = blocks.range((style, width - width / 4)..=(style, width + width / 4));
        let misfits = alike.flat_map(|(&other, blocks)| {
            blocks
                .iter()
                .filter(move |block| block.len() > 1 && !(other == shape && is_whole(block)))
        });
        let mut misfits: Vec<_> = misfits.collect();
        misfits.sort_unstable_by_key(|block| block.start);

        let (start, end) = (places.first()?.start, places.last()?.end);
        let is_amid =
            |block: &&&Range<usize>| (start..end).contains(&block.start) && 2 * block.len() >= rows;
        // Rows of any digits, since a cell that is printed as 2 spoils its frame.
        let is_row = |line: &str| {
            let digits = line.replace(|c: char| c.is_ascii_digit(), "1");
            row(&digits).is_some_and(|(other, marks)| other == style && 2 * marks.len() > width)
        };
        let later: Vec<_> = (end..lines.len()).filter(|&line| is_row(lines[line])).collect();
        let unreadable = misfits.iter().find(is_amid).map(|block| block.start);
        let unreadable = unreadable.or(later.first().copied().filter(|_| later.len() > rows + 1));
        let misfits = misfits.into_iter().map(|block| block.start + 1).collect();
        Some(Self { size, frames, misfits, unreadable: unreadable.map(|line| line + 1) })
    }
}

/// The marks of a line that may be a row of cells. A wide character is two marks.
fn row(line: &str) -> Option<(Style, Vec<char>)> {
    if let Some((inside, _)) = line.split_once(BARS).and_then(|(_, rest)| rest.rsplit_once(BARS)) {
        let marks = inside.chars().map(|mark| if BARS.contains(&mark) { ' ' } else { mark });
        let marks = marks.flat_map(|mark| iter::repeat_n(mark, mark.width().unwrap_or(1)));
        return Some((Style::Framed, marks.collect()));
    }
    let styles = [(Style::Digits, "01", " \t,;.[]'"), (Style::Dotted, ".·XxOo*#@█■", " \t,[]'")];
    styles.into_iter().find_map(|(style, marks, spacers)| {
        let before = line.trim_end_matches(|c| marks.contains(c) || spacers.contains(c));
        let row: Vec<_> = line[before.len()..].chars().filter(|&c| marks.contains(c)).collect();
        // A prompt has no line end, so the next row follows it.
        let begins_well = before.is_empty() || before.contains([':', '?', '>', ')']);
        (begins_well && !row.is_empty()).then_some((style, row))
    })
}

/// The stretches of lines that are rows of one shape.
fn blocks(lines: &[&str]) -> BTreeMap<Shape, Vec<Range<usize>>> {
    let mut blocks = BTreeMap::<_, Vec<Range<usize>>>::new();
    for (number, line) in lines.iter().enumerate() {
        let Some((style, marks)) = row(line).filter(|(_, marks)| !marks.is_empty()) else {
            continue;
        };
        let alike = blocks.entry((style, marks.len())).or_default();
        match alike.last_mut() {
            Some(block) if block.end == number => block.end += 1,
            _ => alike.push(number..number + 1),
        }
    }
    blocks
}

/// The shape and the height of the blocks that hold most marks. Lone rows are more often words.
fn largest_share(blocks: &BTreeMap<Shape, Vec<Range<usize>>>) -> Option<(Shape, usize)> {
    let mut shares = BTreeMap::<_, usize>::new();
    for (&shape, blocks) in blocks.iter().filter(|((_, width), _)| *width > 1) {
        for rows in blocks.iter().map(Range::len).filter(|&rows| rows > 1) {
            *shares.entry((shape, rows)).or_default() += rows * shape.1;
        }
    }
    shares.into_iter().max_by_key(|&(_, share)| share).map(|(kind, _)| kind)
}

fn marks<'a>(lines: &[&str], blocks: impl Iterator<Item = &'a Range<usize>>) -> Vec<char> {
    let rows = blocks.flat_map(|block| &lines[block.clone()]).filter_map(|line| row(line));
    rows.flat_map(|(_, marks)| marks).collect()
}

/// If every other column is blank, the cells are spaced out.
fn guess_cols(marks: &[char], width: usize) -> usize {
    let is_blank_from = |first| {
        marks.chunks(width).all(|row| row.iter().skip(first).step_by(2).all(|&mark| mark == ' '))
    };
    match (is_blank_from(0), is_blank_from(1)) {
        (true, false) => width / 2,
        (false, true) => width.div_ceil(2),
        _ => width,
    }
}

/// Each cell's marks without their spaces, if the rows are `cols` cells of `pitch` marks each. A row
/// may have a space to spare at each end, or lack its last one.
fn cells(marks: &[char], width: usize, cols: usize, pitch: usize) -> Option<Vec<&[char]>> {
    let spare = width as i64 - (pitch * cols) as i64;
    if marks.is_empty() || !matches!((pitch, spare), (_, 0 | 2) | (2.., -1 | 1)) {
        return None;
    }
    let first = spare.max(0) as usize / 2;
    let inside = first..width.min(first + pitch * cols);
    let (mut cells, mut kinds) = (Vec::new(), Vec::<&[char]>::new());
    for row in marks.chunks(width) {
        if row[..inside.start].iter().chain(&row[inside.end..]).any(|&mark| mark != ' ') {
            return None;
        }
        for cell in row[inside.clone()].chunks(pitch) {
            let start = cell.iter().position(|&mark| mark != ' ').unwrap_or(0);
            let end = cell.iter().rposition(|&mark| mark != ' ').unwrap_or(0) + 1;
            cells.push(&cell[start..end]);
            // Narrower cells, taken two at a time, would show more than a live and a dead kind.
            let is_same_kind = |kind: &&[char]| kind.iter().zip(cell).all(|(a, b)| a == b);
            if pitch > 1 && !kinds.iter().any(is_same_kind) {
                kinds.push(cell);
            }
            if kinds.len() > 2 {
                return None;
            }
        }
    }
    Some(cells)
}

/// One of the usual ones, or else the commonest of several.
fn dead_mark<'a>(cells: &[&'a [char]]) -> Option<&'a [char]> {
    let mut counts = BTreeMap::<_, usize>::new();
    cells.iter().for_each(|&cell| *counts.entry(cell).or_default() += 1);
    let made_of = |dead| counts.keys().find(|cell| cell.iter().all(|&mark| mark == dead));
    let commonest = counts.keys().max_by_key(|cell| counts[*cell]).filter(|_| counts.len() > 1);
    DEAD_MARKS.into_iter().find_map(made_of).or(commonest).copied()
}
