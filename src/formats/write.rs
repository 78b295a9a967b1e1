//! The formats that cgol writes, and what each can hold.

use std::io::{self, Write};

use super::{
    macrocell, plain, rle,
    text::{MAX_TEXT, MAX_TEXT_BYTES},
};
use crate::life::{Edges, Grid, Rect, Rule};

/// A format that cgol writes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Seed,
    Csv,
    Cells,
    Rle,
    RleGz,
    Mc,
    McGz,
}

impl Format {
    pub const EXTENSIONS: [(&str, Self); 8] = [
        (".seed", Self::Seed),
        (".txt", Self::Seed),
        (".csv", Self::Csv),
        (".cells", Self::Cells),
        (".rle", Self::Rle),
        (".rle.gz", Self::RleGz),
        (".mc", Self::Mc),
        (".mc.gz", Self::McGz),
    ];

    pub fn of_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        Self::EXTENSIONS
            .into_iter()
            .find(|(extension, _)| name.ends_with(extension))
            .map(|(_, format)| format)
    }

    /// The one that holds all of this world, for a save that names none.
    pub fn holding(grid: &Grid) -> Self {
        if rle::is_beyond_golly(grid) || grid.is_too_large_to_list() { Self::Mc } else { Self::Rle }
    }

    /// Whether Golly, which knows this format, could not read this world from it.
    pub fn is_beyond_golly(self, grid: &Grid) -> bool {
        matches!(self, Self::Rle | Self::RleGz) && rle::is_beyond_golly(grid)
    }

    /// Without its dot.
    pub fn extension(self) -> &'static str {
        let known = Self::EXTENSIONS.into_iter().find(|&(_, format)| format == self);
        known.map_or("", |(extension, _)| &extension[1..])
    }

    /// Whether it spells out each live cell, as all but macrocell do.
    pub fn lists_cells(self) -> bool {
        match self {
            Self::Seed | Self::Csv | Self::Cells | Self::Rle | Self::RleGz => true,
            Self::Mc | Self::McGz => false,
        }
    }

    /// The cells that a grid or a picture spells out, dead ones too: the world, or on the plane the
    /// box of its live cells. An RLE or a macrocell has none.
    pub fn drawn_area(self, grid: &Grid) -> Option<Rect> {
        match self {
            Self::Seed | Self::Csv | Self::Cells => Some(area_to_draw(grid)),
            Self::Rle | Self::RleGz | Self::Mc | Self::McGz => None,
        }
    }

    /// Whether cgol is sure not to read back this world from this format.
    pub fn overflows(self, grid: &Grid) -> bool {
        self.drawn_area(grid).map(Rect::size).is_some_and(|size| {
            let row_bytes = if self == Self::Cells { size.cols + 1 } else { 2 * size.cols };
            !size.is_within_limits() || (size.rows * row_bytes) as u64 > MAX_TEXT_BYTES
        })
    }

    /// Whether it can tell more states than two apart.
    pub fn holds_states(self) -> bool {
        !matches!(self, Self::Seed | Self::Csv | Self::Cells)
    }

    /// What this format cannot hold of `grid`.
    pub fn losses(self, grid: &Grid) -> Vec<&'static str> {
        let edges = match grid.edges() {
            Edges::Dead => None,
            Edges::Wrap => Some("the wrapped edges"),
            Edges::None if self == Self::Cells && grid.population() > 0 => None,
            Edges::None => Some("the endless plane"),
            _ => Some("the edges"),
        };
        let tick_if_past = |last: u64| (grid.tick() > last).then_some("the tick");
        let lost = match self {
            Self::Seed | Self::Csv | Self::Cells => {
                [(grid.rule() != Rule::CONWAY).then_some("the rule"), edges, tick_if_past(0)]
            }
            Self::Rle | Self::RleGz | Self::Mc | Self::McGz => {
                [None, None, tick_if_past(rle::LAST_TICK)]
            }
        };
        lost.into_iter().flatten().collect()
    }

    /// Fails if the text grows past what cgol reads back.
    pub fn write(self, grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
        if self.lists_cells() && grid.is_too_large_to_list() {
            return Err(io::Error::other("there are too many cells to list; an .mc holds them"));
        }
        match self {
            Self::Seed => plain::write_grid(grid, area_to_draw(grid), b' ', &mut Limited::new(out)),
            Self::Csv => plain::write_grid(grid, area_to_draw(grid), b',', &mut Limited::new(out)),
            Self::Cells => plain::write_picture(grid, area_to_draw(grid), &mut Limited::new(out)),
            Self::Rle => rle::write(grid, &mut Limited::new(out)),
            Self::Mc => macrocell::write(grid, &mut Limited::new(out)),
            Self::RleGz => Self::Rle.write_zipped(grid, out),
            Self::McGz => Self::Mc.write_zipped(grid, out),
        }
    }

    fn write_zipped(self, grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
        let mut zipped =
            io::BufWriter::new(flate2::write::GzEncoder::new(out, flate2::Compression::default()));
        self.write(grid, &mut zipped)?;
        zipped.into_inner()?.finish().map(drop)
    }
}

fn area_to_draw(grid: &Grid) -> Rect {
    grid.bounds().or_else(|| grid.live_box()).unwrap_or(grid.size().rect())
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
            return Err(io::Error::other(format!(
                "it would be over {MAX_TEXT} of text, which cgol could not read back"
            )));
        }
        self.out.write(bytes).inspect(|&written| self.room -= written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
