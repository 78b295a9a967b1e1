//! Reads a macrocell file as a tree, without expanding it.

use crate::{
    formats::{
        cells::{Cells, TooLarge},
        error::{Fault, quoted},
        fields::{States, Tables, read_rule_field, starting_rectangle},
        pattern::{MadeFor, Pattern},
        rle::LAST_TICK,
    },
    life::{
        Cell, Edges, Grid, MAX_SIDE, Rect, Size,
        quadtree::{self, Leaf, Node, Square, Tree},
    },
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
    /// The starting rectangle, in a file that cgol saved from a world without end.
    start: Option<Size>,
    has_frames: bool,
}

/// The middle of the tree is at (0, 0).
pub fn read<'a>(text: &'a str, tables: Tables) -> Result<Pattern, Fault<'a>> {
    let mut reader = Reader::default();
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    // Comments may stand above the signature.
    let mut last = lines.find(|line| !line.starts_with('#')).unwrap_or_default();
    for line in lines {
        if line.starts_with('#') {
            reader.read_comment(line, tables)?;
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
    fn read_comment<'a>(&mut self, line: &'a str, tables: Tables) -> Result<(), Fault<'a>> {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let value = value.trim();
        if key == "#R" && !value.is_empty() {
            self.meaning = read_rule_field(value, &mut self.pattern, tables)?;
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
        }
        self.start = starting_rectangle(line).or(self.start);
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
        let tree = tree_of(&self.lines);
        let live = tree.live_box().unwrap_or_default();
        if !Rect::PLANE.encloses(live) {
            return Err(TooLarge::Distance.at(last));
        } else if tree.population() == u64::MAX {
            let problem = "it has more live cells than 64 bits can count";
            return Err(Fault::at(last, problem, "cut the pattern down"));
        }
        let pattern = &mut self.pattern;
        let grid = Grid::of_tree(tree, Size::DEFAULT, pattern.rule.unwrap_or_default());
        pattern.start_endless_side(self.start, live.size());
        if pattern.world.is_some() {
            // Golly has the middle of its tree one row below the middle of its world.
            pattern.position = Some(Cell::new(1, 0));
        } else {
            (pattern.edges, pattern.made_for) = (Some(Edges::None), MadeFor::Plane);
            let own = self.start.map(|size| (size, Cell::default()));
            if let Some((size, by)) = own.or_else(|| grid.live_box().and_then(rough_place)) {
                (pattern.world, pattern.position) = (Some(size), Some(by - size.middle()));
            }
        }
        Ok(Pattern { cells: Cells::of_piece(grid), ..self.pattern })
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

fn tree_of(lines: &[Line]) -> Tree {
    let Some(root) = lines.last() else { return Tree::default() };
    let leaf = |number| {
        let mut leaf = quadtree::States::default();
        draw(lines, number, (0, 0), &mut leaf);
        leaf
    };
    if root.level() <= Leaf::LEVEL {
        let half = 1 << (root.level() - 1);
        let tree = Tree::of_leaves([(Cell::default(), leaf(lines.len() as u32))]);
        return tree.moved(Cell::new(-half, -half));
    }
    let mut squares: Vec<Square> = vec![None];
    for (number, line) in (1..).zip(lines) {
        squares.push(match *line {
            Line::Quarters { level: Leaf::LEVEL, .. } => Node::leaf(leaf(number)),
            Line::Quarters { numbers, .. } => {
                Node::join(numbers.map(|number| squares[number as usize].clone()))
            }
            Line::Drawn(_) | Line::States(_) => None,
        });
    }
    Tree::new(squares.pop().flatten())
}

/// Adds to a leaf the cells of a square that fits in it at this row and column.
fn draw(lines: &[Line], number: u32, (row, col): (usize, usize), leaf: &mut quadtree::States) {
    match number.checked_sub(1).map(|index| lines[index as usize]) {
        Some(Line::Drawn(cells)) => {
            for (row, byte) in (row..).zip(cells.to_le_bytes()) {
                leaf.add(row, u16::from(byte) << col, 1);
            }
        }
        Some(Line::States(states)) => {
            for (at, state) in states.into_iter().enumerate() {
                leaf.add(row + at / 2, 1 << (col + at % 2), state);
            }
        }
        Some(Line::Quarters { level, numbers }) => {
            let half = 1 << (level - 1);
            for (at, number) in numbers.into_iter().enumerate() {
                draw(lines, number, (row + at / 2 * half, col + at % 2 * half), leaf);
            }
        }
        None => {}
    }
}
