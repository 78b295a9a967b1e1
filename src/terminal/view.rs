//! Which part of the world a frame shows.

use std::collections::BTreeMap;

use crate::life::{Cell, Grid, Rect, Size};

/// Words of cells looked at to find the crowd, which bounds the cost of a frame.
const MOST_WORDS: usize = 50_000;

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
        // With little room to spare, some ships have left the colony, or soon will.
        if size.rect().encloses(live.grown(size.rows.min(size.cols) / 8).size().rect()) {
            *middle = live.corner() + live.size().middle();
        } else if let Some(crowd) = crowd(grid, size)
            && 2 * population(grid, around(crowd)) > 3 * population(grid, view)
        {
            *middle = crowd;
        }
        around(*middle)
    }
}

pub fn population(grid: &Grid, rect: Rect) -> u64 {
    grid.live_words(rect).map(|(_, word)| u64::from(word.count_ones())).sum()
}

/// The middle of the cells in about the fullest area of this size.
fn crowd(grid: &Grid, size: Size) -> Option<Cell> {
    let half = Size::new((size.rows / 2).max(1), (size.cols / 2).max(1));
    // Areas overlap by half each way, so each cell is in four of them.
    let mut counts = BTreeMap::<Cell, u64>::new();
    for (first, word) in grid.live_words(Rect::PLANE).take(MOST_WORDS) {
        let col = first.col + i64::from(word.trailing_zeros());
        let area = Cell::new(first.row.div_euclid(half.rows), col.div_euclid(half.cols));
        for (up, left) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            *counts.entry(area - Cell::new(up, left)).or_default() += u64::from(word.count_ones());
        }
    }
    let (area, _) = counts.into_iter().max_by_key(|&(_, count)| count)?;
    let cells = grid.live_cells(size.at(Cell::new(area.row * half.rows, area.col * half.cols)));
    Rect::around(cells).map(|live| live.corner() + live.size().middle())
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
