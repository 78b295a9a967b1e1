//! Life on lists of cells, whose cost grows with the population and not with the world.

use crate::life::{Cell, Edges, Rect, Size};

#[derive(Clone, Copy)]
pub enum Space {
    Plane,
    World(Size, Edges),
}

/// A live cell as seen from a place that it covers or touches.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Touch {
    /// Row and column, packed so that touches sort quickly.
    place: u64,
    /// The label that the live cell carries.
    pub label: u32,
    /// Whether the live cell is at this very place.
    pub is_here: bool,
}

impl Touch {
    const BIAS: i64 = 1 << 31;

    pub fn place(self) -> Cell {
        Cell::new((self.place >> 32) as i64 - Self::BIAS, i64::from(self.place as u32) - Self::BIAS)
    }
}

/// Calls `visit`, in reading order, with the live cells in the 3x3 block around each place that has any.
pub fn for_each_neighbourhood(cells: &[(Cell, u32)], space: Space, visit: impl FnMut(&[Touch])) {
    let mut touches = Vec::with_capacity(cells.len() * 9);
    for offset in (0..9).map(|n| Cell::new(n / 3 - 1, n % 3 - 1)) {
        for &(cell, label) in cells {
            let place = match space {
                Space::World(size, Edges::Wrap) => size.wrap(cell + offset),
                Space::World(size, Edges::Dead) if !size.rect().contains(cell + offset) => continue,
                _ => cell + offset,
            };
            let place = ((place.row + Touch::BIAS) << 32) as u64 | (place.col + Touch::BIAS) as u64;
            touches.push(Touch { place, label, is_here: offset == Cell::default() });
        }
    }
    // Sorted cells make nine sorted runs, which a stable sort only has to merge.
    touches.sort_by_key(|touch| touch.place);
    touches.chunk_by(|a, b| a.place == b.place).for_each(visit);
}

/// Whether the middle of a neighbourhood is alive, and how many neighbours it has.
pub fn state(touches: &[Touch]) -> (bool, usize) {
    let alive = touches.iter().any(|touch| touch.is_here);
    (alive, touches.len() - usize::from(alive))
}

/// The box of some cells, and the cells in order, measured from its corner.
pub fn normalise(mut cells: Vec<Cell>) -> (Rect, Vec<Cell>) {
    let place = Rect::around(cells.iter().copied()).unwrap_or_default();
    for cell in &mut cells {
        *cell = *cell - place.corner();
    }
    cells.sort_unstable();
    (place, cells)
}
