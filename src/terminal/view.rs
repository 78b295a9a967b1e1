//! Which part of the world a frame shows.

use crate::life::{Cell, Grid, Rect, Size, colony};

/// The most squares on a side in which cells are counted to find the crowd.
const MOST_SQUARES: i64 = 128;

/// The middle of a world with edges, or on the plane wherever the colony is.
#[derive(Clone, Default)]
pub struct View {
    middle: Option<Cell>,
}

impl View {
    /// It moves in jumps and only when it must, so that a ship is seen to travel and ash stays put.
    pub fn follow(&mut self, grid: &Grid, size: Size) -> Rect {
        let around = |middle: Cell| size.at(middle - size.middle());
        let middle = self.middle.get_or_insert(grid.size().middle());
        let (None, Some(live)) = (grid.bounds(), grid.live_box()) else { return around(*middle) };
        let view = around(*middle);
        if view.encloses(live) {
            return view;
        }
        let colony = colony(grid, Rect::PLANE).unwrap_or(live);
        // With little room to spare, the colony would soon be over the border again.
        if size.rect().encloses(colony.grown(size.rows.min(size.cols) / 8).size().rect()) {
            if !view.encloses(colony) {
                *middle = colony.middle();
            }
        } else if let crowd = crowd(grid, colony, size)
            && population(grid, around(crowd)) / 3 > population(grid, view) / 2
        {
            *middle = crowd;
        }
        around(*middle)
    }
}

pub fn population(grid: &Grid, rect: Rect) -> u64 {
    grid.state_words(rect).map(|(_, word, _)| u64::from(word.count_ones())).sum()
}

/// The middle of the cells in about the fullest part of `area` that has this size.
fn crowd(grid: &Grid, mut area: Rect, size: Size) -> Cell {
    let side_for = |cells: i64| (cells.max(1) as u64).next_power_of_two() as i64;
    let finest = side_for(size.longer_side() / 8);
    // A wide area is narrowed down in steps, each to its fullest squares.
    loop {
        let side = side_for(area.size().longer_side() / MOST_SQUARES).max(finest);
        let squares = area.in_squares(side);
        let (counts, across) = (grid.densities(squares, side), squares.size());
        let part = Size::new((size.rows / side).max(1), (size.cols / side).max(1));
        let count = |&corner: &Cell| -> u64 {
            let inside = part.at(corner).intersect(across.rect()).cells();
            inside.map(|at| u64::from(counts[(at.row * across.cols + at.col) as usize])).sum()
        };
        let corner = squares.corner() + across.rect().cells().max_by_key(count).unwrap_or_default();
        area = Size::new(part.rows * side, part.cols * side)
            .at(Cell::new(corner.row * side, corner.col * side));
        if side == finest {
            return grid.part(area).live_box().unwrap_or(area).middle();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Edges, naive::drawn};

    /// The views that differ, in order.
    fn views(picture: &str, ticks: u64, mut check: impl FnMut(&Grid, Rect)) -> Vec<Rect> {
        let mut grid = drawn(Size::DEFAULT, Edges::None, Cell::new(9, 19), picture);
        let mut view = View::default();
        let mut views: Vec<_> = (0..ticks)
            .map(|_| {
                grid.advance(1);
                let rect = view.follow(&grid, Size::DEFAULT);
                check(&grid, rect);
                rect
            })
            .collect();
        views.dedup();
        views
    }

    #[test]
    fn it_travels_with_a_ship_in_few_jumps() {
        let seen = views("OOO O.. .O.", 400, |grid, view| assert_eq!(population(grid, view), 5));
        assert!(seen.len() < 20 && seen[seen.len() - 1].bottom < -50, "{seen:?}");
    }

    #[test]
    fn it_lets_escaped_gliders_go_and_rests_on_the_ash() {
        let mut late = Vec::new();
        views(".OO OO. .O.", 1500, |grid, view| {
            assert!(population(grid, view) >= 5, "tick {}", grid.tick());
            late.extend((grid.tick() > 1200).then_some((view, population(grid, view))));
        });
        assert!(late.iter().all(|&(view, cells)| view == late[0].0 && cells > 15), "{late:?}");
    }
}
