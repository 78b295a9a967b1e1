//! What a file says: live cells, and whatever it adds about the world around them.

use super::{cells::Cells, credits::Credits, error::Fault, fields::read_rule};
use crate::life::{Cell, Edges, MAX_SIDE, Rect, Rule, Size, read_apgcode};

/// The kind of world that a file's author had in mind, by its format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MadeFor {
    /// RLE without `:P` or `:T`, Life 1.0x, plaintext with no `!World`, macrocells and apgcodes.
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
    /// The lines of its heading. All the rest is cells.
    pub skip: Option<usize>,
    /// Whether its pairs count from 1.
    pub from_one: bool,
}

/// One way to read a file that was refused.
#[derive(Debug)]
pub struct Reading {
    /// What is so if this is the right one: "`x` is live".
    pub meaning: String,
    pub hints: Hints,
    /// The size in a heading that the hints skip, and the top left of the live cells.
    pub world: Option<(Size, Cell)>,
}

impl Reading {
    pub(super) fn new(meaning: impl Into<String>, hints: Hints) -> Self {
        Self { meaning: meaning.into(), hints, world: None }
    }

    /// That `mark` is the live one, in these words.
    pub(super) fn of_live(words: &str, mark: &str) -> Self {
        let hints = Hints { live: Some(mark.to_owned()), ..Hints::default() };
        Self::new(format!("{words} is live"), hints)
    }
}

/// Whether it would be absurd to take the commoner of two marks for the live one. A tight picture
/// can be mostly live, as a glider is.
pub(super) fn is_far_rarer(rarer: u64, commoner: u64) -> bool {
    commoner >= 3 * rarer.max(3)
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
    /// Whether the file is a rule table, and says nothing else.
    pub is_rule_alone: bool,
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

    /// The cells of an apgcode, and the rule after it as in `xq4_153/b3s23`, unless the text is not
    /// shaped like one.
    pub fn of_apgcode(text: &str) -> Option<Result<Self, Fault<'_>>> {
        let text = Some(text.trim()).filter(|text| !text.contains(char::is_whitespace))?;
        let (code, rule) =
            text.split_once('/').map_or((text, None), |(code, rule)| (code, Some(rule)));
        let cells = read_apgcode(code)?
            .map_err(|error| Fault::at(code, error.to_string(), "copy the whole code again"));
        Some(cells.and_then(|cells| {
            let rule = rule.map(read_rule).transpose()?;
            Ok(Self { rule, made_for: MadeFor::Plane, ..Self::of_cells(cells) })
        }))
    }

    /// Gives the side of a tube or a strip that has no end the length that it starts with: the
    /// file's `own`, or else one with room for its `cells`.
    pub(super) fn start_endless_side(&mut self, own: Option<Size>, cells: Size) {
        let roomy = |cells: i64, least: i64| (cells + cells / 2).clamp(least, MAX_SIDE);
        let Size { rows, cols } = Size::DEFAULT;
        let start = own.unwrap_or(Size::new(roomy(cells.rows, rows), roomy(cells.cols, cols)));
        match &mut self.world {
            Some(Size { rows: rows @ 0, .. }) => *rows = start.rows,
            Some(Size { cols: cols @ 0, .. }) => *cols = start.cols,
            _ => {}
        }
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
