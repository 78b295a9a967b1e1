//! The place that a film opens on, when its world is too large to be made out whole.

use crate::life::{Cell, Grid, Rect, Size};

/// Ticks after which the commonest oscillators look as they did, and how far gliders and the
/// standard ships have then gone.
const LATER: u64 = 12;
const JOURNEYS: [(i64, i64); 8] =
    [(3, 3), (3, -3), (-3, 3), (-3, -3), (6, 0), (-6, 0), (0, 6), (0, -6)];
const ENOUGH_CHANGES: usize = 5000;
const MOST_CELLS: usize = 1 << 20;

/// Near the middle: where most ships fly, or else where most changes, or else where anything lives.
pub fn opening_detail(start: &Grid) -> Option<Rect> {
    let live = start.live_box()?;
    let middle = Size::new(1, 1).at(live.middle());
    let mut later = start.clone();
    later.advance(LATER);
    let mut changes = Vec::new();
    for power in 5..52 {
        let around = middle.grown(1 << power);
        let cells: Vec<_> = later.live_cells(around).take(MOST_CELLS).collect();
        changes = cells.iter().copied().filter(|&cell| !start.get(cell)).collect();
        if changes.len() >= ENOUGH_CHANGES || cells.len() == MOST_CELLS || around.encloses(live) {
            break;
        }
    }
    changes.truncate(8 * ENOUGH_CHANGES);
    let has_flown = |&cell: &Cell| {
        let around =
            || (-3..=3).flat_map(|row| (-3..=3).map(move |col| cell + Cell::new(row, col)));
        let mut journeys = JOURNEYS.iter().map(|&(rows, cols)| Cell::new(rows, cols));
        journeys.any(|by| {
            start.get(cell - by) && around().all(|near| later.get(near) == start.get(near - by))
        })
    };
    let nearest = || (0..52).find_map(|power| start.live_cells(middle.grown(1 << power)).next());
    thickest(changes.iter().copied().filter(has_flown).collect())
        .or_else(|| thickest(changes))
        .or_else(|| Rect::around(nearest()))
}

/// Where most changes.
pub fn busiest(world: &Grid) -> Option<Rect> {
    let mut later = world.clone();
    later.advance(LATER);
    let cells = later.live_cells(Rect::PLANE).take(MOST_CELLS);
    thickest(cells.filter(|&cell| !world.get(cell)).collect())
}

/// The box of those in the square of 32 cells that has the most.
pub fn thickest(mut cells: Vec<Cell>) -> Option<Rect> {
    let square = |cell: &Cell| (cell.row >> 5, cell.col >> 5);
    cells.sort_by_key(square);
    let most = cells.chunk_by(|a, b| square(a) == square(b)).max_by_key(|cells| cells.len())?;
    Rect::around(most.iter().copied())
}
