//! The formats that cgol writes, and what each can hold.

use std::io::{self, Write};

use super::{picture, rle, table, text::MAX_TEXT_BYTES};
use crate::life::{Edges, Grid, Rule, Size};

/// A format that cgol writes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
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
        let edges = match grid.edges() {
            Edges::Dead => None,
            Edges::Wrap => Some("the wrapped edges"),
            Edges::None => Some("the absence of walls"),
        };
        let tick_if_past = |last: u64| (grid.tick() > last).then_some("the tick");
        let lost = match self {
            Self::Seed | Self::Csv | Self::Cells => {
                [(grid.rule() != Rule::CONWAY).then_some("the rule"), edges, tick_if_past(0)]
            }
            Self::Rle | Self::RleGz => [None, None, tick_if_past(rle::LAST_TICK)],
        };
        lost.into_iter().flatten().collect()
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
