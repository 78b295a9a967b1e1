//! Plays what a program printed through a terminal, and keeps the lines that it showed.

use std::num::NonZeroU16;

use unicode_width::UnicodeWidthStr;
use vt100::Color;

use crate::life::Size;

/// Cells of the terminal that may be cleared or copied: a few seconds' work.
const MOST_WORK: usize = 1 << 29;
const WORK_TO_COPY: usize = 16;
const MOST_CELLS: usize = 1 << 22;

/// What one place of the terminal shows: a letter, and a number for its colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mark(u32);

impl Mark {
    pub const BLANK: Self = Self::of(' ');
    /// The right half of a wide letter.
    pub const OVERHANG: Self = Self::of('\0');
    const LETTER_BITS: u32 = 21;

    pub const fn of(letter: char) -> Self {
        Self(letter as u32)
    }

    pub fn letter(self) -> char {
        char::from_u32(self.0 & ((1 << Self::LETTER_BITS) - 1)).unwrap_or(' ')
    }

    pub fn is_painted(self) -> bool {
        self.0 >> Self::LETTER_BITS != 0
    }
}

pub struct Line {
    /// Up to the last one that was written, even if that is a blank.
    pub marks: Vec<Mark>,
    /// The line of the text that last wrote to it, counting from 1.
    pub number: usize,
    /// It is as it was when the screen was last kept.
    pub is_stale: bool,
}

impl Line {
    pub fn text(&self) -> String {
        self.marks.iter().map(|mark| mark.letter()).filter(|&letter| letter != '\0').collect()
    }
}

/// When a program that moves the cursor has finished a frame.
#[derive(Clone, Copy, PartialEq)]
enum FrameEnd {
    Clearing,
    ClearingOrGoingUp,
}

/// Each screenful in turn.
#[derive(Default)]
pub struct Screens {
    pub lines: Vec<Line>,
    /// The cursor was sent to single cells, so a screenful may hold half of one frame and half of
    /// the next.
    pub is_placed: bool,
    /// The line of the text at which the work ran out.
    pub cut_at: Option<usize>,
    /// It wrote above what it had written, with no clearing between.
    pub went_up: bool,
}

impl Screens {
    /// Each way to cut `text` into screenfuls, for frames of about this size.
    pub fn of(text: &str, frame: Size) -> Vec<Self> {
        // The terminal would drop the first two, though each stands for a cell. The others cut up an
        // array of arrays that is printed on one line.
        let swaps =
            [("\0", " "), ("\u{fffd}", "▒"), ("], [", "]\n ["), ("],[", "]\n ["), ("] [", "]\n [")];
        let swaps = if text.contains("[[") { &swaps[..] } else { &swaps[..2] };
        let first = Terminal::play(text, swaps, frame, FrameEnd::ClearingOrGoingUp);
        let second = first.went_up.then(|| Terminal::play(text, swaps, frame, FrameEnd::Clearing));
        [first].into_iter().chain(second).collect()
    }
}

/// What an escape code does to a frame.
enum Effect {
    Clears,
    Scrolls,
    Erases,
    Moves,
    Nothing,
}

#[derive(Clone, Copy, Default)]
struct Row {
    width: u16,
    number: usize,
    is_fresh: bool,
}

struct Terminal {
    parser: vt100::Parser,
    frame_end: FrameEnd,
    frame_rows: usize,
    rows: Vec<Row>,
    /// The row last written, if any has been since the screen was kept.
    last_written: Option<u16>,
    paints: Vec<(Color, Color, [bool; 3])>,
    /// Whether letters stand for pieces of a box, as ncurses draws one.
    draws_lines: bool,
    line_number: usize,
    work: usize,
    screens: Screens,
}

impl Terminal {
    fn play(text: &str, swaps: &[(&str, &str)], frame: Size, frame_end: FrameEnd) -> Screens {
        let widest = text.lines().map(|line| line.len() + 7 * line.matches('\t').count()).max();
        let cols = widest.unwrap_or(0).min(8 * frame.cols as usize + 400).clamp(80, 65_000) + 1;
        // A short text may still send the cursor far to the right.
        let cols = if text.len() < 1 << 20 { cols.max(256) } else { cols };
        let rows = (2 * frame.rows as usize + 40).max(72).min(MOST_CELLS / cols);
        let side = |side: usize| NonZeroU16::new(side as u16).unwrap_or(NonZeroU16::MAX);
        let mut terminal = Self {
            parser: vt100::Parser::new(side(rows), side(cols), 0),
            frame_end,
            frame_rows: frame.rows as usize,
            rows: vec![Row::default(); rows],
            last_written: None,
            paints: vec![Default::default()],
            draws_lines: false,
            line_number: 0,
            work: 0,
            screens: Screens::default(),
        };
        for line in text.split_inclusive('\n') {
            terminal.line_number += 1;
            let mut line = std::borrow::Cow::from(line);
            for (old, new) in swaps {
                if line.contains(old) {
                    line = line.replace(old, new).into();
                }
            }
            if !line.split_inclusive(['\n', '\r', '\x0c']).all(|part| terminal.take(part)) {
                terminal.screens.cut_at = Some(terminal.line_number);
                break;
            }
        }
        terminal.keep();
        terminal.screens
    }

    /// Plays text that moves to the left only at its end or by an escape code. Returns whether
    /// there is time for more.
    fn take(&mut self, part: &str) -> bool {
        let mut rest = part.trim_end_matches(['\n', '\r', '\x0c']);
        let ending = &part[rest.len()..];
        while !rest.is_empty() && self.work < MOST_WORK {
            let is_code = rest.starts_with('\x1b');
            let end = if is_code { code_length(rest) } else { rest.find('\x1b') };
            let (piece, later) = rest.split_at(end.unwrap_or(rest.len()));
            if is_code {
                self.obey(piece)
            } else if self.draws_lines {
                self.write(&piece.chars().map(as_line).collect::<String>())
            } else {
                self.write(piece)
            }
            rest = later;
        }
        match ending {
            "" => {}
            "\r" => self.parser.process(b"\r"),
            _ => self.new_line(),
        }
        self.work < MOST_WORK
    }

    fn cursor(&self) -> (u16, u16) {
        self.parser.screen().cursor_position()
    }

    fn write(&mut self, piece: &str) {
        let (first, col) = self.cursor();
        // The terminal must not scroll by itself, or a line would be lost.
        let cols = usize::from(self.parser.screen().size().1.get());
        if usize::from(col) + piece.len() >= cols && usize::from(col) + piece.width() >= cols {
            self.work += piece.len();
            if usize::from(first) + 2 + piece.width() / cols >= self.rows.len() {
                self.turn_page();
            }
        }
        let first = self.cursor().0;
        if self.last_written.is_some_and(|last| first < last) {
            self.go_up();
        }
        self.parser.process(piece.as_bytes());
        let (last, col) = self.cursor();
        for at in first..=last {
            let row = &mut self.rows[usize::from(at)];
            let width = row.width.max(if at == last { col } else { cols as u16 });
            *row = Row { width, number: self.line_number, is_fresh: true };
        }
        self.last_written = Some(last);
    }

    fn new_line(&mut self) {
        let at = self.cursor().0;
        let row = &mut self.rows[usize::from(at)];
        // An empty line can be a row of dead cells.
        if row.number == 0 {
            *row = Row { width: 0, number: self.line_number, is_fresh: true };
            self.last_written = self.last_written.max(Some(at));
        }
        if usize::from(at) + 1 < self.rows.len() {
            self.parser.process(b"\r\n");
        } else {
            self.turn_page();
        }
    }

    /// Makes room, where a real terminal would scroll. A frame may go on over the page.
    fn turn_page(&mut self) {
        let was_placed = std::mem::take(&mut self.screens.is_placed);
        self.obey("\x1b[2J");
        self.parser.process(b"\x1b[H");
        self.screens.is_placed = was_placed;
    }

    fn obey(&mut self, code: &str) {
        let (rows, cols) = (self.rows.len(), usize::from(self.parser.screen().size().1.get()));
        let count = code.get(2..code.len().max(3) - 1).and_then(|digits| digits.parse().ok());
        let effect = match (code, code.as_bytes()[code.len() - 1]) {
            ("\x1b[2J" | "\x1bc" | "\x1b[?1049h" | "\x1b[?1049l", _) => Effect::Clears,
            ("\x1b[J" | "\x1b[0J", _) if self.cursor() == (0, 0) => Effect::Clears,
            ("\x1b[3J", _) => return,
            ("\x1b(0" | "\x1b(B", last) => {
                self.draws_lines = last == b'0';
                return;
            }
            (_, b'r' | b'S' | b'T' | b'L' | b'M') => Effect::Scrolls,
            (_, b'J' | b'K' | b'X' | b'P' | b'@' | b'b') => Effect::Erases,
            (_, b'H' | b'f' | b'G' | b'C' | b'`' | b'd') => Effect::Moves,
            _ => Effect::Nothing,
        };
        match effect {
            Effect::Clears => {
                self.keep();
                self.rows.fill(Row::default());
                self.work += rows * cols;
                self.parser.process(code.as_bytes());
            }
            Effect::Scrolls => {
                self.go_up();
                self.work += count.unwrap_or(1usize).min(1 << 16) * cols + rows;
                self.parser.process(code.as_bytes());
                let width = self.rows.iter().map(|row| row.width).max().unwrap_or(0);
                self.rows.iter_mut().filter(|row| row.number > 0).for_each(|row| row.width = width);
            }
            Effect::Erases => {
                self.work += match code.ends_with('J') {
                    true => rows * cols,
                    false if code.ends_with('@') => count.unwrap_or(1).min(1 << 16) * cols,
                    false => count.unwrap_or(1).min(1 << 16) + cols,
                };
                self.write(code);
            }
            Effect::Moves => {
                let before = self.cursor();
                self.parser.process(code.as_bytes());
                // A line editor only goes to the end of its prompt.
                let (row, col) = self.cursor();
                let is_at_end = row == before.0 && col == self.rows[usize::from(row)].width;
                self.screens.is_placed |= col > 0 && !is_at_end;
            }
            Effect::Nothing => self.parser.process(code.as_bytes()),
        }
    }

    fn go_up(&mut self) {
        self.screens.went_up |= self.last_written.is_some();
        if self.frame_end == FrameEnd::ClearingOrGoingUp {
            self.keep();
        }
    }

    /// Adds the screen to the lines, if anything has been written since it was last added.
    fn keep(&mut self) {
        if self.last_written.take().is_none() {
            return;
        }
        let used = self.rows.iter().rposition(|row| row.number > 0).map_or(0, |last| last + 1);
        let widest = self.rows.iter().map(|row| row.width).max().unwrap_or(0);
        // The cursor need not visit dead cells, so a frame may reach past all that was written.
        let (spare, least) =
            if self.screens.is_placed { (self.frame_rows, widest) } else { (0, 0) };
        for at in 0..used + spare {
            let row = self.rows.get_mut(at).map_or(Row::default(), |row| {
                std::mem::replace(row, Row { is_fresh: false, ..*row })
            });
            let width = if at < used { row.width.max(least) } else { 0 };
            let marks: Vec<_> = (0..width).map(|col| self.mark(at as u16, col)).collect();
            self.work += WORK_TO_COPY * (marks.len() + 10);
            let number = if row.number > 0 { row.number } else { self.line_number };
            self.screens.lines.push(Line { marks, number, is_stale: !row.is_fresh });
        }
    }

    fn mark(&mut self, row: u16, col: u16) -> Mark {
        let Some(cell) = self.parser.screen().cell(row, col) else { return Mark::BLANK };
        if cell.is_wide_continuation() {
            return Mark::OVERHANG;
        }
        let letter = cell.contents().chars().next().filter(|c| !c.is_whitespace()).unwrap_or(' ');
        let paint = match letter == ' ' && !cell.inverse() {
            true => (Color::Default, cell.bgcolor(), [false; 3]),
            false => (cell.fgcolor(), cell.bgcolor(), [cell.inverse(), cell.bold(), cell.dim()]),
        };
        let known = self.paints.iter().position(|&other| other == paint);
        if known.is_none() && self.paints.len() < 64 {
            self.paints.push(paint);
        }
        Mark(letter as u32 | (known.unwrap_or(self.paints.len() - 1) as u32) << Mark::LETTER_BITS)
    }
}

/// The length of the escape code that `text` starts with.
fn code_length(text: &str) -> Option<usize> {
    let (skipped, last) = match text.as_bytes().get(1)? {
        b'[' => (2, 0x40..=0x7e),
        b']' => (2, 0x07..=0x07),
        _ => (1, 0x30..=0x7e),
    };
    Some(skipped + text.bytes().skip(skipped).position(|byte| last.contains(&byte))? + 1)
}

fn as_line(letter: char) -> char {
    let mut pairs = "qxlkmjtuvwn0a`".chars().zip("─│┌┐└┘├┤┴┬┼█▒◆".chars());
    pairs.find(|&(plain, _)| plain == letter).map_or(letter, |(_, line)| line)
}
