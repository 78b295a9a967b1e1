//! Reads a macrocell file as a tree, without expanding it.

use std::collections::BTreeSet;

use crate::{
    formats::{
        cells::{Cells, TooLarge},
        error::{Fault, quoted},
        fields::{States, read_rule_field},
        pattern::{MadeFor, Pattern},
        rle::{LAST_TICK, PLANE_COMMENT, starting_rectangle},
    },
    life::{
        Cell, Edges, Grid, MAX_SIDE, Rect, Size,
        quadtree::{Leaf, Node, Square, Tree},
    },
    platform,
};

/// Empty space around the plane is allowed for, as far as a square's side can be counted.
const HIGHEST_LEVEL: u32 = 61;
/// That of a square drawn with `.`, `*` and `$`.
const DRAWN_LEVEL: u32 = 3;
const DAMAGED: &str = "the file is damaged: get it again, or save it again from Golly";

/// A line of the tree. Lines are numbered from 1, and 0 is an empty square of any level.
#[derive(Clone, Copy)]
enum Line {
    /// 8x8 cells, a byte to a row.
    Drawn(u64),
    /// 2x2 cells, as rules with more than two states have them.
    States([u8; 4]),
    Quarters {
        level: u32,
        numbers: [u32; 4],
    },
}

impl Line {
    fn level(self) -> u32 {
        match self {
            Self::Drawn(_) => DRAWN_LEVEL,
            Self::States(_) => 1,
            Self::Quarters { level, .. } => level,
        }
    }
}

#[derive(Default)]
struct Reader {
    pattern: Pattern,
    meaning: States,
    lines: Vec<Line>,
    /// The starting rectangle, in a file that cgol saved from the plane.
    plane: Option<Size>,
    has_frames: bool,
}

/// The middle of the tree is at (0, 0).
pub fn read(text: &str) -> Result<Pattern, Fault<'_>> {
    let mut reader = Reader::default();
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    // Comments may stand above the signature.
    let mut last = lines.find(|line| !line.starts_with('#')).unwrap_or_default();
    for line in lines {
        if line.starts_with('#') {
            reader.read_comment(line)?;
            continue;
        }
        let is_drawn = line.starts_with(['.', '*', '$']);
        let square = if is_drawn { read_drawn(line)? } else { reader.read_numbers(line)? };
        reader.lines.push(square);
        last = line;
    }
    reader.finish(last)
}

fn read_drawn(line: &str) -> Result<Line, Fault<'_>> {
    let (mut cells, mut row, mut col) = (0u64, 0, 0);
    for (index, mark) in line.char_indices() {
        let problem = match mark {
            '$' => {
                (row, col) = (row + 1, 0);
                continue;
            }
            '.' | '*' if row < 8 && col < 8 => {
                cells |= u64::from(mark == '*') << (8 * row + col);
                col += 1;
                continue;
            }
            '.' | '*' => "this cell lies outside its square of 8x8".to_owned(),
            _ => format!("{} does not belong among `.`, `*` and `$`", quoted(&mark.to_string())),
        };
        return Err(Fault::at(&line[index..], problem, DAMAGED));
    }
    Ok(Line::Drawn(cells))
}

impl Reader {
    fn read_comment<'a>(&mut self, line: &'a str) -> Result<(), Fault<'a>> {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let value = value.trim();
        if key == "#R" && !value.is_empty() {
            self.meaning = read_rule_field(value, &mut self.pattern)?;
        } else if key == "#G" {
            let tick = value.replace(',', "").parse().ok().filter(|&tick| tick <= LAST_TICK);
            self.pattern.tick = tick.ok_or_else(|| {
                Fault::at(
                    line,
                    "this is not a tick that cgol can count from",
                    "give a whole number below 2^63, or remove the line",
                )
            })?;
        } else if key == "#FRAMES" && !std::mem::replace(&mut self.has_frames, true) {
            self.pattern.notes.push("of its timeline, only the last world was read".to_owned());
        } else if let Some(options) = line.strip_prefix(PLANE_COMMENT) {
            self.plane = starting_rectangle(options).or(self.plane);
        }
        Ok(())
    }

    fn read_numbers<'a>(&self, line: &'a str) -> Result<Line, Fault<'a>> {
        let mut words = line.split_whitespace();
        let [Some(level), Some(nw), Some(ne), Some(sw), Some(se), None] =
            std::array::from_fn(|_| words.next())
        else {
            let problem =
                "a line of a macrocell file is five numbers, or a square of `.`, `*` and `$`";
            return Err(Fault::at(line, problem, DAMAGED));
        };
        let number = |word: &'a str| match word.bytes().all(|digit| digit.is_ascii_digit()) {
            true => Ok(word.parse().unwrap_or(u32::MAX)),
            false => Err(Fault::at(word, format!("{} is not a number", quoted(word)), DAMAGED)),
        };
        let quarters = [nw, ne, sw, se];
        match number(level)? {
            1 => {
                let mut states = [0; 4];
                for (state, word) in states.iter_mut().zip(quarters) {
                    *state = self.state(word, number(word)?)?;
                }
                Ok(Line::States(states))
            }
            level @ 2..=HIGHEST_LEVEL => {
                let mut numbers = [0; 4];
                for (place, word) in numbers.iter_mut().zip(quarters) {
                    *place = number(word)?;
                    self.check_quarter(word, *place, level)?;
                }
                Ok(Line::Quarters { level, numbers })
            }
            _ => Err(Fault::at(
                level,
                format!(
                    "a square of depth {} cannot be: depths go from 1 to {HIGHEST_LEVEL}",
                    quoted(level)
                ),
                DAMAGED,
            )),
        }
    }

    fn check_quarter<'a>(&self, word: &'a str, number: u32, level: u32) -> Result<(), Fault<'a>> {
        let Some(index) = number.checked_sub(1) else { return Ok(()) };
        let problem = match self.lines.get(index as usize).map(|line| line.level()) {
            Some(found) if found == level - 1 => return Ok(()),
            Some(found) => {
                format!(
                    "square {number} has depth {found}, so it is no quarter of one of depth {level}"
                )
            }
            None => format!(
                "square {} is used before it is defined: only {} come before this line",
                quoted(word),
                self.lines.len()
            ),
        };
        Err(Fault::at(word, problem, DAMAGED))
    }

    /// The state that a number in the file stands for.
    fn state<'a>(&self, word: &'a str, number: u32) -> Result<u8, Fault<'a>> {
        match self.meaning {
            States::OfRule if self.pattern.rule.unwrap_or_default().has_state(number) => {
                Ok(number as u8)
            }
            States::Marked { .. } if number == 6 => Err(Fault::at(
                word,
                "state 6, the boundary, is not supported",
                "remove those cells in Golly",
            )),
            States::Marked { count } if number < count.into() => Ok(number as u8 % 2),
            States::OfRule | States::Marked { .. } => Err(Fault::at(
                word,
                format!("its rule has no state {}", quoted(word)),
                "give the right rule above, on a line that starts with #R",
            )),
        }
    }

    /// `last` is the line of the root.
    fn finish(mut self, last: &str) -> Result<Pattern, Fault<'_>> {
        if let Some((root, others)) = self.lines.split_last()
            && !self.has_frames
            && others.iter().any(|other| other.level() >= root.level())
        {
            let problem = "it is cut short: its last square is not the largest";
            return Err(Fault::at(last, problem, DAMAGED));
        }
        let grid = self.cells().map_err(|limit| match limit {
            Some(limit) => limit.at(last),
            None => Fault::at(
                last,
                "it has more live cells than 64 bits can count",
                "cut the pattern down",
            ),
        })?;
        let pattern = &mut self.pattern;
        if pattern.world.is_some() {
            // Golly has the middle of its tree one row below the middle of its world.
            pattern.position = Some(Cell::new(1, 0));
        } else {
            (pattern.edges, pattern.made_for) = (Some(Edges::None), MadeFor::Plane);
            let own = self.plane.map(|size| (size, Cell::default()));
            if let Some((size, by)) = own.or_else(|| grid.live_box().and_then(rough_place)) {
                (pattern.world, pattern.position) = (Some(size), Some(by - size.middle()));
            }
        }
        Ok(Pattern { cells: Cells::of_piece(grid), ..self.pattern })
    }

    /// Fails with no limit named if the cells cannot be counted.
    fn cells(&self) -> Result<Grid, Option<TooLarge>> {
        let rule = self.pattern.rule.unwrap_or_default();
        let in_state = |state| {
            let tree = tree_of(&self.lines, state);
            if tree.live_box().is_some_and(|live| !Rect::PLANE.encloses(live)) {
                return Err(Some(TooLarge::Distance));
            }
            (tree.population() < u64::MAX)
                .then(|| Grid::of_tree(tree, Size::DEFAULT, rule))
                .ok_or(None)
        };
        if !rule.has_dying_states() {
            return in_state(1);
        }
        // A tree cannot hold dying cells, so these are expanded.
        let mut states = BTreeSet::from([1]);
        for line in &self.lines {
            if let Line::States(four) = line {
                states.extend(four.iter().filter(|&&state| state != 0));
            }
        }
        let mut grid = Grid::new(Size::DEFAULT, rule, Edges::None);
        let room = platform::available_memory().unwrap_or(u64::MAX) / 2;
        for state in states {
            let cells = in_state(state)?;
            // A dying cell is in one layer, and in one more for each digit of its age.
            let layers = u64::from(state.saturating_sub(2).count_ones()) + 1;
            if cells.is_too_large_to_list()
                || grid.bytes() as u64 + layers * cells.bytes_as_tiles() > room
            {
                return Err(Some(TooLarge::Memory));
            }
            grid.paint_states(
                cells.live_words(Rect::PLANE).map(|(first, word)| (first, word, state)),
            );
        }
        Ok(grid)
    }
}

/// For a vast pattern, a starting rectangle and how far to move it to be about centred there. A move
/// by a multiple of a large square leaves all smaller ones as they are; any other can multiply them.
fn rough_place(live: Rect) -> Option<(Size, Cell)> {
    let side = live.size().longer_side();
    let (size, step) = (Size::new(MAX_SIDE, MAX_SIDE), 1 << (side / 64).checked_ilog2()?);
    let Cell { row, col } = size.middle() - live.size().middle() - live.corner();
    (side > MAX_SIDE / 2).then(|| (size, Cell::new(row / step * step, col / step * step)))
}

/// The cells in one state.
fn tree_of(lines: &[Line], state: u8) -> Tree {
    let Some(root) = lines.last() else { return Tree::default() };
    if root.level() <= Leaf::LEVEL {
        let (mut leaf, half) = (Leaf::DEAD, 1 << (root.level() - 1));
        draw(lines, lines.len() as u32, state, (0, 0), &mut leaf);
        let rows = (-half..).zip(leaf.0);
        return Tree::of_words(rows.map(|(row, cells)| (Cell::new(row, -half), cells.into())));
    }
    let mut squares: Vec<Square> = vec![None];
    for (number, line) in (1..).zip(lines) {
        squares.push(match *line {
            Line::Quarters { level: Leaf::LEVEL, .. } => {
                let mut leaf = Leaf::DEAD;
                draw(lines, number, state, (0, 0), &mut leaf);
                Node::leaf(leaf)
            }
            Line::Quarters { numbers, .. } => {
                Node::join(numbers.map(|number| squares[number as usize].clone()))
            }
            Line::Drawn(_) | Line::States(_) => None,
        });
    }
    Tree::new(squares.pop().flatten())
}

/// Adds to a leaf the cells in `state` of a square that fits in it at this row and column.
fn draw(lines: &[Line], number: u32, state: u8, (row, col): (usize, usize), leaf: &mut Leaf) {
    match number.checked_sub(1).map(|index| lines[index as usize]) {
        Some(Line::Drawn(cells)) if state == 1 => {
            for (line, byte) in leaf.0[row..].iter_mut().zip(cells.to_le_bytes()) {
                *line |= u16::from(byte) << col;
            }
        }
        Some(Line::States(states)) => {
            for (at, found) in states.into_iter().enumerate() {
                leaf.0[row + at / 2] |= u16::from(found == state) << (col + at % 2);
            }
        }
        Some(Line::Quarters { level, numbers }) => {
            let half = 1 << (level - 1);
            for (at, number) in numbers.into_iter().enumerate() {
                draw(lines, number, state, (row + at / 2 * half, col + at % 2 * half), leaf);
            }
        }
        Some(Line::Drawn(_)) | None => {}
    }
}
