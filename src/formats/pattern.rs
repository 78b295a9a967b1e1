//! What a file says: live cells, and whatever it adds about the world around them.

use super::{cells::Cells, credits::Credits};
use crate::life::{ApgcodeError, Cell, Edges, Rect, Rule, Size, read_apgcode};

/// The kind of world that a file's author had in mind, by its format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MadeFor {
    /// RLE without `:P` or `:T`, Life 1.0x, and plaintext with a `!` comment and no `!World`.
    Plane,
    /// A grid of 0 and 1, a sheet, or a file that announces its size.
    Walls,
    #[default]
    Either,
}

/// What the user says of a file that could be read in two ways.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The mark of a live cell; in an image, `dark` or `light`.
    pub live: Option<String>,
    /// Whether pairs without names are column, then row.
    pub xy: bool,
}

#[derive(Default)]
pub struct Pattern {
    pub cells: Cells,
    /// The rectangle that the file draws around its cells, dead margins included.
    pub outline: Option<Rect>,
    /// The size of the world, or on the plane of its starting rectangle, if the file gives one.
    pub world: Option<Size>,
    /// Where the file puts its cell (0, 0), measured from the middle of the world.
    pub position: Option<Cell>,
    pub rule: Option<Rule>,
    pub edges: Option<Edges>,
    pub made_for: MadeFor,
    pub credits: Credits,
    pub tick: u64,
    /// What was skipped or assumed, for the user to check.
    pub notes: Vec<String>,
}

impl Pattern {
    /// Few enough cells that they pass no limit.
    pub fn of_cells(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut pattern = Self::default();
        let all_added = cells.into_iter().all(|cell| pattern.cells.add_run(cell, 1).is_ok());
        debug_assert!(all_added);
        pattern
    }

    /// The cells of an apgcode, on the plane, unless the text is not shaped like one.
    pub fn of_apgcode(text: &str) -> Option<Result<Self, ApgcodeError>> {
        let cells = read_apgcode(text).filter(|_| !text.trim().contains(char::is_whitespace))?;
        Some(cells.map(|cells| Self {
            edges: Some(Edges::None),
            made_for: MadeFor::Plane,
            ..Self::of_cells(cells)
        }))
    }

    /// Cells that were drawn for the walls around `world`.
    pub fn within_walls(cells: Cells, world: Rect) -> Self {
        Self {
            outline: Some(world),
            made_for: MadeFor::Walls,
            ..Self::whole_world(cells, world.size())
        }
    }

    /// Cells drawn in a world of their own.
    pub fn whole_world(cells: Cells, size: Size) -> Self {
        Self { cells, outline: Some(size.rect()), world: Some(size), ..Self::default() }
    }
}
