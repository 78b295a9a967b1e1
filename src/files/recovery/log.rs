//! A recovery copy is a world's file, with the whole log of edits in comments after its last line.
//! Golly and every command see the drawing, and the player gets its history back too.

use std::io::{self, Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

use crate::{
    files::{Seed, WorldOptions},
    formats::{self, Credits, Format, printable},
    life::{Cell, Change, Edges, Edit, EditLog, Grid, Impact, Rect, Size},
};

/// Each line goes on with the format's version, and a part of the gzipped JSON in base64.
const MARK: &str = "#C cgol edits ";
const VERSION: &str = "1 ";
const LINE_LENGTH: usize = 1000;

/// Worlds are the text of their files.
#[derive(Serialize, Deserialize)]
struct Log {
    credits: Credits,
    start: String,
    done: Vec<Entry>,
    undone: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    tick: u64,
    impact: Impact,
    change: Step,
}

/// Places are a row and a column, and a box is its top, left, bottom and right.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Step {
    Paint {
        cells: Vec<[i64; 2]>,
        alive: bool,
        /// If it is above 1.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        state: Option<u8>,
    },
    Clear,
    Stamp {
        erase: Option<[i64; 4]>,
        piece: Option<String>,
        by: [i64; 2],
    },
    World {
        rows: i64,
        cols: i64,
        rule: String,
        edges: Edges,
    },
    NoWalls,
}

/// The text of a copy that shows `drawing`.
pub fn kept_text(drawing: &Grid, credits: &Credits, edits: &EditLog) -> io::Result<String> {
    let entries = |edits: &[Edit]| edits.iter().map(Entry::of).collect::<io::Result<_>>();
    let log = Log {
        credits: credits.clone(),
        start: text_of(&edits.start)?,
        done: entries(&edits.done)?,
        undone: entries(&edits.undone)?,
    };
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped.write_all(&serde_json::to_vec(&log)?)?;
    let mut text = text_of(drawing)?;
    for part in zipped.finish()?.chunks(LINE_LENGTH / 4 * 3) {
        text += &format!("{MARK}{VERSION}{}\n", STANDARD.encode(part));
    }
    Ok(text)
}

fn text_of(grid: &Grid) -> io::Result<String> {
    let mut text = Vec::new();
    Format::holding(grid).write(grid, &mut text)?;
    String::from_utf8(text).map_err(io::Error::other)
}

/// The lines of a log, not yet read.
pub struct KeptLog(String);

impl KeptLog {
    /// Takes them off the end of a file, if it has any.
    pub fn split_off(file: &mut Vec<u8>) -> Option<Self> {
        let lines = file.trim_ascii_end().rsplit(|&byte| byte == b'\n');
        let marked = lines.take_while(|line| line.starts_with(MARK.as_bytes()));
        let length = marked.map(|line| line.len() + 1).reduce(|all, more| all + more)?;
        let start = (file.trim_ascii_end().len() + 1 - length).max(1);
        Some(Self(String::from_utf8_lossy(&file.split_off(start)).into_owned()))
    }

    pub fn restore(self, seed: &mut Seed) {
        let why_not = match self.read(&seed.options) {
            _ if seed.options.changes_world() => "the options give it another world",
            None => "they are damaged, or from a later cgol",
            Some((credits, edits)) => {
                (seed.credits, seed.edits) = (credits, Some(edits));
                return;
            }
        };
        let source = &seed.source;
        seed.notes.push(format!("{source}: it opens without its earlier edits, since {why_not}"));
    }

    fn read(&self, options: &WorldOptions) -> Option<(Credits, EditLog)> {
        let lines = self.0.trim_end().lines();
        let parts: Option<String> =
            lines.map(|line| line.strip_prefix(MARK)?.strip_prefix(VERSION)).collect();
        let log: Log =
            serde_json::from_str(&formats::decode(STANDARD.decode(parts?).ok()?).ok()?).ok()?;
        let options = options.for_another_seed();
        let world = |text: String| Seed::world_of(text, &options);
        let start = world(log.start)?;
        let edit = |entry: Entry| entry.read(start.tick(), world);
        let done = log.done.into_iter().map(edit).collect::<Option<_>>()?;
        let undone = log.undone.into_iter().map(edit).collect::<Option<_>>()?;
        let Credits { title, finder, comments } = log.credits;
        let safe = |text: String| printable(&text);
        let comments = comments.into_iter().map(safe).collect();
        let credits = Credits { title: title.map(safe), finder: finder.map(safe), comments };
        Some((credits, EditLog { start, done, undone }))
    }
}

impl Entry {
    fn of(&Edit { tick, impact, ref change, .. }: &Edit) -> io::Result<Self> {
        let pair = |cell: &Cell| [cell.row, cell.col];
        let change = match &**change {
            &Change::Paint { ref cells, state } => Step::Paint {
                cells: cells.iter().map(pair).collect(),
                alive: state > 0,
                state: (state > 1).then_some(state),
            },
            Change::Clear => Step::Clear,
            Change::Stamp { erase, piece, by } => Step::Stamp {
                erase: erase.map(|rect| [rect.top, rect.left, rect.bottom, rect.right]),
                piece: piece.as_ref().map(text_of).transpose()?,
                by: pair(by),
            },
            &Change::World { size: Size { rows, cols }, rule, edges } => {
                Step::World { rows, cols, rule: rule.in_full(), edges }
            }
            Change::NoWalls => Step::NoWalls,
        };
        Ok(Self { tick, impact, change })
    }

    /// `None` if no player could have made it.
    fn read(self, first_tick: u64, world: impl Fn(String) -> Option<Grid>) -> Option<Edit> {
        // A piece can be moved from one end of the plane to the other.
        let reach = Rect::PLANE.grown(2 * Rect::PLANE.right);
        let cell =
            |[row, col]: [i64; 2]| Some(Cell::new(row, col)).filter(|&cell| reach.contains(cell));
        let rect = |[top, left, bottom, right]: [i64; 4]| {
            cell([top, left]).and(cell([bottom, right])).map(|_| Rect { top, left, bottom, right })
        };
        let change = match self.change {
            Step::Paint { cells, alive, state } => Change::Paint {
                cells: cells.into_iter().map(cell).collect::<Option<_>>()?,
                state: state.unwrap_or(alive.into()),
            },
            Step::Clear => Change::Clear,
            Step::Stamp { erase, piece, by } => Change::Stamp {
                erase: erase.map_or(Some(None), |sides| rect(sides).map(Some))?,
                piece: piece.map_or(Some(None), |text| world(text).map(Some))?,
                by: cell(by)?,
            },
            Step::World { rows, cols, rule, edges } => {
                let size = Size::new(rows, cols);
                let fits = size.is_within_limits()
                    || edges == Edges::None && rows.min(cols) > 0 && cell([rows, cols]).is_some();
                fits.then_some(Change::World { size, rule: rule.parse().ok()?, edges })?
            }
            Step::NoWalls => Change::NoWalls,
        };
        (first_tick..=i64::MAX as u64)
            .contains(&self.tick)
            .then(|| Edit::new(self.tick, change, self.impact))
    }
}
