//! Run-length encoding, with Golly's extensions for the world, the position and the tick.

use std::io::{self, Write};

use super::{
    cells::TooLarge,
    error::{Fault, quoted},
    fields::{FAR, coordinate, read_rule, rule_in_comment},
    pattern::{MadeFor, Pattern},
    text::offset_in,
};
use crate::life::{Cell, Edges, Grid, Rule, Size};

/// The latest tick that a file may start at, which leaves room to count the longest run from there.
pub const LAST_TICK: u64 = (1 << 63) - 1;
/// Golly takes an RLE with no world for the plane, but cgol gives one walls unless it has this line.
const PLANE_COMMENT: &str = "#C cgol --edges none";
const LINE_LENGTH: usize = 70;

fn is_header(line: &str) -> bool {
    line.trim_start()
        .strip_prefix(['x', 'X'])
        .is_some_and(|rest| rest.trim_start().starts_with('='))
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// Whether the text has an RLE header, or is all RLE's characters with a `$` or a closing `!`.
pub fn is_rle(text: &str) -> bool {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line));
    if text.trim_start().starts_with("#CXRLE") || lines().take(100).any(is_header) {
        return true;
    }
    let is_rle_character = |c: char| {
        c.is_ascii_digit() || c.is_ascii_uppercase() || c.is_whitespace() || "box.$".contains(c)
    };
    let (mut lines, mut has_row_end) = (lines(), false);
    while let Some(line) = lines.next() {
        let (body, after) =
            line.split_once('!').map_or((line, None), |(body, after)| (body, Some(after)));
        if !body.chars().all(is_rle_character) {
            return false;
        }
        has_row_end |= body.contains('$');
        if let Some(after) = after {
            // A `!` that opens a line is how a picture's comment starts.
            return has_row_end || !body.is_empty() && after.is_empty() && lines.next().is_none();
        }
    }
    has_row_end
}

#[derive(Default)]
struct Reader {
    pattern: Pattern,
    header_size: Option<Size>,
    position: Option<Cell>,
    /// The starting rectangle, in a file that cgol saved from the plane.
    plane: Option<Size>,
    /// Whether the rule is LifeHistory, whose odd states are live.
    has_history: bool,
    next: Cell,
    /// The digits read so far of a count, which may go on over a line end.
    count: i64,
}

pub fn read(text: &str) -> Result<Pattern, Fault<'_>> {
    let mut reader = Reader::default();
    // Where a header comes before any cells' end, the text above it is a page's or a post's own.
    let header = text
        .lines()
        .take_while(|line| is_comment(line) || !line.contains('$'))
        .find(|line| is_header(line));
    let header_offset = header.map_or(0, |header| offset_in(text, header));
    for (number, line) in (1..).zip(text.lines()) {
        if is_comment(line) {
            reader.read_comment(line.trim())?;
        } else if offset_in(text, line) < header_offset {
            if !line.trim().is_empty() && reader.pattern.notes.len() < 5 {
                reader.pattern.notes.push(format!(
                    "line {number}, {}, was skipped as a title",
                    quoted(line.trim())
                ));
            }
        } else if header.is_some() && offset_in(text, line) == header_offset {
            reader.read_header(line.trim())?;
        } else if reader.read_cells(line)? {
            break;
        }
    }
    Ok(reader.finish())
}

impl Reader {
    fn read_comment<'a>(&mut self, line: &'a str) -> Result<(), Fault<'a>> {
        if let Some(rule) = rule_in_comment(line, "#r ") {
            self.read_rule(rule)?;
        }
        if let Some(options) = line.strip_prefix(PLANE_COMMENT) {
            self.plane = starting_rectangle(options).or(self.plane);
        }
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
    fn read_header<'a>(&mut self, line: &'a str) -> Result<(), Fault<'a>> {
        let (sizes, rule) = line
            .to_ascii_lowercase()
            .find("rule")
            .map_or((line, None), |at| (&line[..at], Some(&line[at + 4..])));
        if let Some(cells) = sizes.find(['$', '!']) {
            return Err(Fault::at(
                &sizes[cells..],
                "the cells are on the header's line",
                "start them on a line of their own",
            ));
        }
        let mut numbers = sizes.split(|c: char| !c.is_ascii_digit()).filter_map(coordinate);
        self.header_size =
            numbers.next().zip(numbers.next()).map(|(cols, rows)| Size::new(rows, cols));
        match rule.map(|rule| rule.trim_matches(|c: char| c.is_whitespace() || "=,".contains(c))) {
            Some("") | None => Ok(()),
            Some(rule) => self.read_rule(rule),
        }
    }

    fn read_rule<'a>(&mut self, text: &'a str) -> Result<(), Fault<'a>> {
        let (name, topology) = text
            .split_once(':')
            .map_or((text, None), |(name, topology)| (name.trim(), Some(topology.trim())));
        self.has_history = name.eq_ignore_ascii_case("LifeHistory");
        self.pattern.rule = Some(if self.has_history { Rule::CONWAY } else { read_rule(name)? });
        if let Some(topology) = topology {
            let (edges, size) = read_topology(topology)?;
            (self.pattern.edges, self.pattern.world) = (Some(edges), Some(size));
        }
        Ok(())
    }

    /// Returns whether the closing `!` was met.
    fn read_cells<'a>(&mut self, line: &'a str) -> Result<bool, Fault<'a>> {
        for (index, mark) in line.char_indices() {
            if let Some(digit) = mark.to_digit(10) {
                self.count = (self.count * 10 + i64::from(digit)).min(FAR);
                continue;
            }
            let here = || &line[index..];
            let alive = match mark {
                'o' | 'A' => true,
                'b' | '.' | '$' => false,
                '!' => return Ok(true),
                'B'..='E' if self.has_history => matches!(mark, 'C' | 'E'),
                'F' if self.has_history => {
                    return Err(Fault::at(
                        here(),
                        "LifeHistory's state 6, the boundary, is not supported",
                        "remove those cells in Golly",
                    ));
                }
                // Older files tell groups of live cells apart by these letters.
                'p'..='z' if !line[index + 1..].starts_with(|c: char| c.is_ascii_uppercase()) => {
                    true
                }
                'B'..='X' | 'p'..='y' => {
                    return Err(Fault::at(
                        here(),
                        format!(
                            "`{mark}` is a state of a multi-state rule, which is not supported"
                        ),
                        "a cell is `b` (dead) or `o` (live)",
                    ));
                }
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
            if alive {
                self.pattern.cells.add_run(self.next, count).map_err(|limit| {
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

    fn finish(mut self) -> Pattern {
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
            if self.plane.is_some() {
                self.pattern.edges = Some(Edges::None);
                (self.pattern.world, self.pattern.position) = (self.plane, self.position);
            }
        }
        self.pattern
    }
}

/// The size in ` --rows 20 --cols 40`.
fn starting_rectangle(options: &str) -> Option<Size> {
    let (rows, cols) = options.strip_prefix(" --rows ")?.split_once(" --cols ")?;
    Some(Size::new(coordinate(rows)?, coordinate(cols)?)).filter(|size| size.is_within_limits())
}

fn read_topology(text: &str) -> Result<(Edges, Size), Fault<'_>> {
    let refuse = |what: &str| {
        Fault::at(
            text,
            format!("{what} is not supported"),
            "cgol plays within walls, as in :P40,20, or on a torus, as in :T40,20, of 1 to 65,536 cells a side; for the endless plane, remove this and give --edges none",
        )
    };
    let edges = match text.as_bytes().first().map(u8::to_ascii_uppercase) {
        Some(b'P') => Edges::Dead,
        Some(b'T') if text.contains(['+', '-']) => return Err(refuse("a shifted torus")),
        Some(b'T') => Edges::Wrap,
        Some(b'K') => return Err(refuse("a Klein bottle")),
        Some(b'C') => return Err(refuse("a cross-surface")),
        Some(b'S') => return Err(refuse("a sphere")),
        _ => return Err(refuse("this topology")),
    };
    let (cols, rows) = text[1..].split_once(',').unwrap_or((&text[1..], &text[1..]));
    match coordinate(rows.trim())
        .zip(coordinate(cols.trim()))
        .map(|(rows, cols)| Size::new(rows, cols))
    {
        Some(size) if size.is_within_limits() => Ok((edges, size)),
        Some(size) if size.rows == 0 || size.cols == 0 => {
            Err(refuse("an unbounded side (a size of 0)"))
        }
        _ => Err(refuse("a world of this size")),
    }
}

pub fn write(grid: &Grid, out: &mut impl Write) -> io::Result<()> {
    let (world, live) = (grid.size(), grid.live_box().unwrap_or_default());
    let position = live.corner() - world.middle();
    write!(out, "#CXRLE Pos={},{}", position.col, position.row)?;
    match grid.tick() {
        tick @ ..=LAST_TICK => writeln!(out, " Gen={tick}")?,
        tick => writeln!(out, "\n#C Saved at tick {tick}")?,
    }
    let Size { rows, cols } = world;
    let topology = match grid.edges() {
        Edges::Dead => format!(":P{cols},{rows}"),
        Edges::Wrap => format!(":T{cols},{rows}"),
        Edges::None => {
            writeln!(out, "{PLANE_COMMENT} --rows {rows} --cols {cols}")?;
            String::new()
        }
    };
    let Size { rows, cols } = live.size();
    writeln!(out, "x = {cols}, y = {rows}, rule = {}{topology}", grid.rule())?;

    let mut line = Vec::new();
    let mut put = |count: i64, mark: u8| {
        let before = line.len();
        if count > 1 {
            write!(line, "{count}")?;
        }
        if count > 0 {
            line.push(mark);
        }
        if line.len() > LINE_LENGTH {
            line.insert(before, b'\n');
            out.write_all(line.drain(..=before).as_slice())?;
        }
        io::Result::Ok(())
    };
    let mut next = live.corner();
    for row in grid.live_rows() {
        for run in grid.runs(row) {
            if row > next.row {
                put(row - next.row, b'$')?;
                next = Cell::new(row, live.left);
            }
            put(run.start - next.col, b'b')?;
            put(run.end - run.start, b'o')?;
            next.col = run.end;
        }
    }
    put(1, b'!')?;
    line.push(b'\n');
    out.write_all(&line)
}
