//! Reads an RLE as Golly does.

use crate::{
    formats::{
        cells::TooLarge,
        error::{Fault, quoted},
        fields::{
            FAR, States, Tables, coordinate, read_rule_field, rule_in_comment, starting_rectangle,
        },
        pattern::{MadeFor, Pattern},
        text::offset_in,
    },
    life::{Cell, Edges, Size},
};

/// The latest tick that a file may start at, which leaves room to count the longest run from there.
pub const LAST_TICK: u64 = (1 << 63) - 1;
/// States from 1 on are `A` to `X`, and then those again after `p`, `q` and so on.
pub const LETTERS: u16 = 24;
pub const SKIPPED_TEXT: &str = "the text around its RLE was skipped";

fn is_header(line: &str) -> bool {
    line.trim_start()
        .strip_prefix(['x', 'X'])
        .is_some_and(|rest| rest.trim_start().starts_with('='))
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// Whether the text has an RLE header, or is all RLE's characters, with a letter and a `$` or a closing `!`.
pub fn is_rle(text: &str) -> bool {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line));
    let is_signed = text.trim_start().starts_with("#CXRLE") && lines().next().is_some();
    if is_signed || lines().take(100).any(is_header) {
        return true;
    }
    let is_rle_character = |c: char| {
        c.is_ascii_digit()
            || c.is_ascii_uppercase()
            || c.is_whitespace()
            || matches!(c, 'b' | 'o' | 'x' | '.' | '$')
    };
    // A picture may close its rows with `$` too, but it has no counts and no `!`.
    let is_closed_row = |line: &str| {
        line.strip_suffix('$').is_some_and(|row| row.chars().all(|c| ".OX".contains(c)))
    };
    if lines().all(is_closed_row) {
        return false;
    }
    // With no letter, `$` is the live mark of a picture, or closes the rows of a grid.
    let (mut lines, mut has_row_end, mut has_letter) = (lines(), false, false);
    while let Some(line) = lines.next() {
        let (body, after) =
            line.split_once('!').map_or((line, None), |(body, after)| (body, Some(after)));
        if !body.chars().all(is_rle_character) {
            return false;
        }
        has_row_end |= body.contains('$');
        has_letter |= body.contains(char::is_alphabetic);
        if let Some(after) = after {
            // A `!` that opens a line is how a picture's comment starts.
            let is_last = !body.is_empty() && after.is_empty() && lines.next().is_none();
            return has_letter && (has_row_end || is_last);
        }
    }
    has_row_end && has_letter
}

#[derive(Default)]
struct Reader {
    pattern: Pattern,
    header_size: Option<Size>,
    position: Option<Cell>,
    /// The starting rectangle, in a file that cgol saved from a world without end.
    start: Option<Size>,
    states: States,
    next: Cell,
    /// The digits read so far of a count, which may go on over a line end.
    count: i64,
}

pub fn read<'a>(text: &'a str, tables: Tables) -> Result<Pattern, Fault<'a>> {
    let mut reader = Reader::default();
    // Where a header comes before any cells' end, the text above it is a page's or a post's own.
    let header = text
        .lines()
        .take_while(|line| is_comment(line) || is_header(line) || !line.contains('$'))
        .find(|line| is_header(line));
    let header_offset = header.map_or(0, |header| offset_in(text, header));
    for line in text.lines() {
        if is_comment(line) {
            reader.read_comment(line.trim(), tables)?;
        } else if offset_in(text, line) < header_offset {
            if !line.trim().is_empty() && reader.pattern.notes.is_empty() {
                reader.pattern.notes.push(SKIPPED_TEXT.to_owned());
            }
        } else if header.is_some() && offset_in(text, line) == header_offset {
            reader.read_header(line.trim(), tables)?;
        } else if reader.read_cells(line)? {
            break;
        }
    }
    Ok(reader.finish())
}

/// Reads an RLE whose header is not on a line of its own. Also tells whether its cells are as large
/// as the header says.
pub fn read_parts<'a>(
    before: &'a str,
    header: &'a str,
    cells: &'a str,
    tables: Tables,
) -> Result<(Pattern, bool), Fault<'a>> {
    let mut reader = Reader::default();
    for (start, _) in before.match_indices('#') {
        let rest = before[start + 1..].split(['#', '\n']).next().unwrap_or_default();
        reader.read_comment(before[start..start + 1 + rest.len()].trim(), tables)?;
    }
    reader.read_header(header, tables)?;
    reader.read_cells(cells)?;
    let live = reader.pattern.cells.live_box().unwrap_or_default();
    let has_its_size = reader.header_size == Some(Size::new(live.bottom, live.right));
    Ok((reader.finish(), has_its_size))
}

impl Reader {
    fn read_comment<'a>(&mut self, line: &'a str, tables: Tables) -> Result<(), Fault<'a>> {
        if let Some(rule) = rule_in_comment(line, "#r ") {
            self.states = read_rule_field(rule, &mut self.pattern, tables)?;
        }
        self.start = starting_rectangle(line).or(self.start);
        for field in line.strip_prefix("#CXRLE").unwrap_or_default().split_whitespace() {
            if let Some(value) = field.strip_prefix("Pos=") {
                let position = value
                    .split_once(',')
                    .and_then(|(x, y)| Some(Cell::new(coordinate(y)?, coordinate(x)?)));
                self.position = Some(position.ok_or_else(|| {
                    Fault::at(value, "this position cannot be read", "write it as Pos=x,y")
                })?);
            } else if let Some(value) = field.strip_prefix("Gen=") {
                let tick = value.replace(',', "").parse().ok().filter(|&tick| tick <= LAST_TICK);
                self.pattern.tick = tick.ok_or_else(|| {
                    Fault::at(
                        value,
                        "this is not a tick that cgol can count from",
                        "give a whole number below 2^63, or remove Gen=",
                    )
                })?;
            }
        }
        Ok(())
    }

    /// The size is only a hint, since many files get it wrong.
    fn read_header<'a>(&mut self, line: &'a str, tables: Tables) -> Result<(), Fault<'a>> {
        if let Some(cells) = line.find(['$', '!']) {
            return Err(Fault::at(
                &line[cells..],
                "the cells are on the header's line, and it is not clear where they start",
                "start them on a line of their own",
            ));
        }
        let (sizes, rule) = line
            .to_ascii_lowercase()
            .find("rule")
            .map_or((line, ""), |at| (&line[..at], &line[at + 4..]));
        let mut numbers = sizes.split(|c: char| !c.is_ascii_digit()).filter_map(coordinate);
        self.header_size =
            numbers.next().zip(numbers.next()).map(|(cols, rows)| Size::new(rows, cols));
        let rule = rule.trim_matches(|c: char| c.is_whitespace() || "=,".contains(c));
        if !rule.is_empty() {
            self.states = read_rule_field(rule, &mut self.pattern, tables)?;
        }
        Ok(())
    }

    /// Returns whether the closing `!` was met.
    fn read_cells<'a>(&mut self, line: &'a str) -> Result<bool, Fault<'a>> {
        let mut marks = line.char_indices();
        while let Some((index, mark)) = marks.next() {
            if let Some(digit) = mark.to_digit(10) {
                self.count = (self.count * 10 + i64::from(digit)).min(FAR);
                continue;
            }
            let here = || &line[index..];
            let letter = |letter: u8| u16::from(letter - b'A') + 1;
            let state = match mark {
                'o' => 1,
                'b' | '.' | '$' => 0,
                '!' => return Ok(true),
                'A'..='X' => self.state(letter(mark as u8), here())?,
                'p'..='z' => match line.as_bytes().get(index + 1) {
                    Some(&second @ b'A'..=b'X') => {
                        marks.next();
                        self.state(LETTERS * u16::from(mark as u8 - b'o') + letter(second), here())?
                    }
                    // Older files tell groups of live cells apart by these letters.
                    _ => 1,
                },
                _ if mark.is_whitespace() => continue,
                _ => {
                    let problem =
                        format!("{} does not belong in an RLE", quoted(&here()[..mark.len_utf8()]));
                    return Err(Fault::at(
                        here(),
                        problem,
                        "an RLE holds counts, `b`, `o` and `$`, and ends with `!`",
                    ));
                }
            };
            let count = std::mem::take(&mut self.count).max(1);
            if state > 0 {
                self.pattern.cells.add_states(self.next, count, state).map_err(|limit| {
                    let before_count = line[..index].trim_end_matches(|c: char| c.is_ascii_digit());
                    limit.at(&line[before_count.len()..])
                })?;
            }
            self.next = if mark == '$' {
                Cell::new(self.next.row + count, 0)
            } else {
                self.next + Cell::new(0, count)
            };
            if self.next.row.max(self.next.col) >= FAR {
                return Err(TooLarge::Distance.at(here()));
            }
        }
        Ok(false)
    }

    /// The state in which a cell starts, given the one that is written.
    fn state<'a>(&self, written: u16, at: &'a str) -> Result<u8, Fault<'a>> {
        let rule = self.pattern.rule.unwrap_or_default();
        match self.states {
            States::OfRule if rule.has_state(written) => Ok(written as u8),
            States::Marked { .. } if written == 6 => Err(Fault::at(
                at,
                "LifeHistory's state 6, the boundary, is not supported",
                "remove those cells in Golly",
            )),
            States::Marked { count } if written < count => Ok(written as u8 % 2),
            _ => Err(Fault::at(
                at,
                format!(
                    "this is state {written} of a multi-state rule, which {rule} does not have"
                ),
                "a cell is `b` (dead) or `o` (live), unless the header names a rule with more states",
            )),
        }
    }

    fn finish(mut self) -> Pattern {
        let live = self.pattern.cells.live_box().unwrap_or_default();
        let drawn = self.header_size.unwrap_or_default().rect().union(live).size();
        self.pattern.start_endless_side(self.start, drawn);
        if let Some(world) = self.pattern.world {
            let fitting = self
                .header_size
                .filter(|size| size.is_within_limits() && world.rect().encloses(size.rect()));
            self.pattern.outline = fitting.map(Size::rect);
            // Golly starts at the world's corner when the header gives no size that it can centre.
            let corner = Cell::default() - world.middle();
            self.pattern.position = self
                .position
                .or((fitting.is_none() && self.header_size.is_some()).then_some(corner));
        } else {
            self.pattern.made_for = MadeFor::Plane;
            if self.start.is_some() {
                self.pattern.edges = Some(Edges::None);
                (self.pattern.world, self.pattern.position) = (self.start, self.position);
            }
        }
        self.pattern
    }
}
