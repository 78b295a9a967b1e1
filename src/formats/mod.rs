//! Bytes to patterns and worlds to bytes. The content decides the format, never the name.

mod error;
mod frame;
mod life10x;
mod pattern;
mod picture;
mod rle;
mod table;
#[cfg(test)]
mod tests;
mod text;

use std::io::{self, Write};

pub(crate) use error::{FormatError, printable};
pub(crate) use frame::write as write_frame;
pub(crate) use pattern::Pattern;
pub(crate) use text::MAX_TEXT_BYTES;

use self::error::Fault;
use crate::life::{Edges, Grid, Rule, Size};

/// Twice the lines of the largest RLE. Telling formats apart takes several looks at each line, so
/// more are refused first.
const MOST_LINES: usize = 1 << 25;

/// Reads a pattern in any format and encoding that cgol knows.
pub(crate) fn read(bytes: Vec<u8>) -> Result<Pattern, FormatError> {
    let text = text::decode(bytes)?;
    let read = |whole| {
        let (text, note) = text::inside_fence(whole)?;
        let mut pattern = read_text(text)?;
        pattern.notes.extend(note);
        Ok(pattern)
    };
    read(&text).map_err(|fault: Fault| fault.locate(&text))
}

fn read_text(text: &str) -> Result<Pattern, Fault<'_>> {
    let Some(first) = text.trim_start().lines().next() else {
        return Err(Fault::new(
            "it is empty",
            "a seed is rows of 0 and 1, a picture, an RLE or a Life 1.05 or 1.06 file",
        ));
    };
    let opens_with =
        |start: &str| first.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start));
    let line_count = || text.bytes().filter(|&byte| byte == b'\n').count();
    if text.len() > MOST_LINES && !opens_with("#Life 1.06") && line_count() > MOST_LINES {
        Err(Fault::new(
            "it has far more lines than any world has rows",
            "check that it is a pattern file",
        ))
    } else if opens_with("[M2]") {
        Err(Fault::at(
            first,
            "macrocell files are not supported",
            "open it in Golly and save it as RLE",
        ))
    } else if opens_with("#MCell") {
        Err(Fault::at(
            first,
            "MCell files are not supported",
            "open it in Golly and save it as RLE",
        ))
    } else if opens_with("<!DOCTYPE") || opens_with("<html") || opens_with("<?xml") {
        Err(Fault::at(
            first,
            "it is a web page (HTML), not a pattern",
            "download the pattern file itself, or paste its text into a new file",
        ))
    } else if opens_with("#Life 1.06") {
        life10x::read_pairs(text)
    } else if opens_with("#Life") || life10x::has_blocks(text) {
        life10x::read_blocks(text)
    } else if rle::is_rle(text) {
        rle::read(text)
    } else if let Some(pattern) = frame::read(text)? {
        Ok(pattern)
    } else if picture::is_picture(text) {
        picture::read(text)
    } else {
        table::read(text).map_err(|fault| picture::stray_mark(text).unwrap_or(fault))
    }
}

/// A format that cgol writes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    Seed,
    Csv,
    Cells,
    Rle,
    RleGz,
}

impl Format {
    pub const EXTENSIONS: [(&str, Self); 6] = [
        (".seed", Self::Seed),
        (".txt", Self::Seed),
        (".csv", Self::Csv),
        (".cells", Self::Cells),
        (".rle", Self::Rle),
        (".rle.gz", Self::RleGz),
    ];

    pub fn of_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        Self::EXTENSIONS
            .into_iter()
            .find(|(extension, _)| name.ends_with(extension))
            .map(|(_, format)| format)
    }

    /// Whether a world of this size is sure to make more text than cgol reads back.
    pub fn overflows(self, size: Size) -> bool {
        let bytes = match self {
            Self::Seed | Self::Csv => 2 * size.area(),
            Self::Cells => size.area() + size.rows,
            Self::Rle | Self::RleGz => 0,
        };
        bytes as u64 > MAX_TEXT_BYTES
    }

    /// What this format cannot hold of `grid`.
    pub fn losses(self, grid: &Grid) -> Vec<&'static str> {
        let parts = [
            ("the rule", grid.rule() != Rule::CONWAY),
            ("the wrapped edges", grid.edges() == Edges::Wrap),
            ("the tick", grid.tick() > 0),
        ];
        let holds_all = matches!(self, Self::Rle | Self::RleGz);
        parts
            .into_iter()
            .filter(|&(_, present)| present && !holds_all)
            .map(|(part, _)| part)
            .collect()
    }

    /// Fails if the text grows past what cgol reads back.
    pub fn write(self, grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Seed => table::write(grid, b' ', &mut Limited::new(out)),
            Self::Csv => table::write(grid, b',', &mut Limited::new(out)),
            Self::Cells => picture::write(grid, &mut Limited::new(out)),
            Self::Rle => rle::write(grid, &mut Limited::new(out)),
            Self::RleGz => {
                let mut zipped = io::BufWriter::new(flate2::write::GzEncoder::new(
                    out,
                    flate2::Compression::default(),
                ));
                Self::Rle.write(grid, &mut zipped)?;
                zipped.into_inner()?.finish().map(drop)
            }
        }
    }
}

struct Limited<'a> {
    out: &'a mut dyn Write,
    room: u64,
}

impl<'a> Limited<'a> {
    fn new(out: &'a mut dyn Write) -> Self {
        Self { out, room: MAX_TEXT_BYTES }
    }
}

impl Write for Limited<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() as u64 > self.room {
            return Err(io::Error::other(
                "it would be over 1 GiB of text, which cgol could not read back",
            ));
        }
        self.out.write(bytes).inspect(|&written| self.room -= written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
