//! Catagolue's soups: 16x16 cells from the SHA-256 of a name, repeated to have a symmetry.

use super::world::{Cell, Rect};

const SIDE: i64 = 16;

/// What is added to the square, whose top left corner is the middle of the soup.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Copies {
    None,
    HalfTurn,
    QuarterTurns,
    Above,
    Mirrors,
    /// Mirrors, of which those beside it come from the square's other half.
    Diagonals,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoupSymmetry {
    pub name: &'static str,
    /// Whether the square's upper right half is mirrored onto its lower left.
    is_folded: bool,
    copies: Copies,
    /// 1 where the copies lie beside the first row or column, and 0 where they share it.
    gap: Cell,
}

impl SoupSymmetry {
    pub const ALL: [Self; 16] = {
        use Copies::*;
        const fn of(
            name: &'static str,
            is_folded: bool,
            copies: Copies,
            rows: i64,
            cols: i64,
        ) -> SoupSymmetry {
            SoupSymmetry { name, is_folded, copies, gap: Cell::new(rows, cols) }
        }
        [
            of("C1", false, None, 0, 0),
            of("C2_1", false, HalfTurn, 0, 0),
            of("C2_2", false, HalfTurn, 0, 1),
            of("C2_4", false, HalfTurn, 1, 1),
            of("C4_1", false, QuarterTurns, 0, 0),
            of("C4_4", false, QuarterTurns, 1, 1),
            of("D2_+1", false, Above, 0, 0),
            of("D2_+2", false, Above, 1, 0),
            of("D2_x", true, None, 0, 0),
            of("D4_+1", false, Mirrors, 0, 0),
            of("D4_+2", false, Mirrors, 0, 1),
            of("D4_+4", false, Mirrors, 1, 1),
            of("D4_x1", true, Diagonals, 0, 0),
            of("D4_x4", true, Diagonals, 1, 1),
            of("D8_1", true, Mirrors, 0, 0),
            of("D8_4", true, Mirrors, 1, 1),
        ]
    };

    /// D8_1, which has every mirror and a cell in the middle.
    pub const FULLEST: Self = Self::ALL[14];

    /// In a link that was typed, a `+` arrives as a space.
    pub fn called(name: &str) -> Result<Self, String> {
        let found =
            Self::ALL.into_iter().find(|it| it.name.eq_ignore_ascii_case(&name.replace(' ', "+")));
        found
            .ok_or_else(|| format!("the symmetries are {}", Self::ALL.map(|it| it.name).join(", ")))
    }

    /// As a SEED.
    pub fn seed_name(self, id: &str) -> String {
        format!("soup:{}/{id}", self.name)
    }

    /// The box that all its soups fill.
    pub fn outline(self) -> Rect {
        let first = |is_copied: bool, gap: i64| if is_copied { 1 - SIDE - gap } else { 0 };
        let top = first(self.copies != Copies::None, self.gap.row);
        let left = first(!matches!(self.copies, Copies::None | Copies::Above), self.gap.col);
        Rect::new(top..SIDE, left..SIDE)
    }

    /// The live cells, from the top left of its outline. Some may come twice.
    pub fn cells(self, id: &str) -> Vec<Cell> {
        let hash = hmac_sha256::Hash::hash(id.as_bytes());
        let bit = |row: i64, col: i64| hash[(2 * row + col / 8) as usize] >> (7 - col % 8) & 1 == 1;
        let mut cells = Vec::new();
        for Cell { row, col } in Rect::new(0..SIDE, 0..SIDE).cells() {
            let (less, more) = (row.min(col), row.max(col));
            let own = if self.is_folded { bit(less, more) } else { bit(row, col) };
            let (above, left, across) = match self.copies {
                Copies::None => (false, false, false),
                Copies::HalfTurn => (false, false, own),
                Copies::QuarterTurns => (bit(col, row), bit(col, row), own),
                Copies::Above => (own, false, false),
                Copies::Mirrors => (own, own, own),
                Copies::Diagonals => (bit(more, less), bit(more, less), own),
            };
            let (up, back) = (-row - self.gap.row, -col - self.gap.col);
            let places = [(own, row, col), (above, up, col), (left, row, back), (across, up, back)];
            let live = places.into_iter().filter(|&(is_alive, ..)| is_alive);
            cells.extend(live.map(|(_, row, col)| Cell::new(row, col) - self.outline().corner()));
        }
        cells
    }
}
