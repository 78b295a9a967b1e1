//! The part of a world that is worth looking at: its live cells, without the ships that have left.

use std::collections::{BinaryHeap, HashSet};

use super::ship::Ship;
use crate::life::{Cell, Grid, Rect};

/// Among more cells than this, looking for ships would hold up a frame.
const MOST_CELLS: usize = 200_000;
/// Where there are only ships, those that part are kept together until they are this far apart.
const PARTING: i64 = 24;

/// The box of the live cells in `within`, but for ships that are outside it and heading away.
/// `None` if there are no live cells. Among very many, no ships are looked for.
pub fn colony(grid: &Grid, within: Rect) -> Option<Rect> {
    let is_all_within = || grid.live_box().is_some_and(|live| within.encloses(live));
    if grid.is_too_large_to_list() || grid.population() > MOST_CELLS as u64 && is_all_within() {
        return grid.live_box();
    }
    let cells = grid.state_cells(within).map(|(cell, _)| cell);
    let cells: Vec<_> = cells.take(MOST_CELLS + 1).collect();
    if cells.is_empty() || cells.len() > MOST_CELLS {
        return grid
            .live_box()
            .map(|live| if cells.is_empty() { live } else { live.intersect(within) });
    }
    let (mut ships, mut in_ships) = (Vec::new(), HashSet::new());
    // From each side, go inwards past ships to the first cell that is not of one.
    let outermost = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(down, right)| {
        let by_distance = cells.iter().map(|&cell| (cell.row * down + cell.col * right, cell));
        let mut inwards: BinaryHeap<_> = by_distance.collect();
        loop {
            let (_, cell) = inwards.pop()?;
            if !in_ships.contains(&cell) {
                let Some(ship) = Ship::at(grid, cell) else { return Some(cell) };
                in_ships.extend(ship.cells.iter().copied());
                ships.push(ship);
            }
        }
    });
    let (core, course, margin) = match Rect::around(outermost.into_iter().flatten()) {
        Some(ash) => (ash, Cell::default(), 0),
        None => {
            // By speed and not by size, which changes from tick to tick.
            let rank = |ship: &&Ship| (ship.shift.row.abs().max(ship.shift.col.abs()), ship.shift);
            let leader = ships.iter().max_by_key(rank)?;
            (leader.place, leader.shift, PARTING)
        }
    };
    let near = core.grown(margin);
    let has_left = |ship: &&Ship| {
        let away = ship.shift - course;
        away.row < 0 && ship.place.top < near.top
            || away.row > 0 && ship.place.bottom > near.bottom
            || away.col < 0 && ship.place.left < near.left
            || away.col > 0 && ship.place.right > near.right
    };
    Some(ships.iter().filter(|ship| !has_left(ship)).fold(core, |all, ship| all.union(ship.place)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Edges, Size, naive::drawn};

    #[test]
    fn a_glider_counts_on_its_way_in_and_not_on_its_way_out() {
        let block = Size::new(2, 2).rect();
        let with_glider = |corner: Cell| {
            let mut grid = drawn(Size::DEFAULT, Edges::None, corner, ".O. ..O OOO");
            grid.set([(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, col)| Cell::new(row, col)), true);
            colony(&grid, Rect::PLANE)
        };
        assert_eq!(with_glider(Cell::new(-30, -30)), Some(Rect::new(-30..2, -30..2)));
        assert_eq!(with_glider(Cell::new(30, 30)), Some(block));
    }

    #[test]
    fn the_r_pentomino_leaves_ash_of_the_published_size() {
        let mut grid = drawn(Size::DEFAULT, Edges::None, Cell::default(), ".OO OO. .O.");
        grid.advance(1103);
        assert_eq!(colony(&grid, Rect::PLANE).map(Rect::size), Some(Size::new(51, 109)));
    }
}
