//! Tells which soups grow into the same colony, mirrored, turned, moved or a few ticks apart.
//!
//! Such soups have one future on the plane, so they reach their widest in the same shape. That
//! shape names the colony, and no soup need be compared with another.

use std::sync::Arc;

use bevy::platform::collections::HashSet;

use crate::life::{
    engine::tiles::TILE_SIZE,
    grid::Grid,
    soup::centred_soup,
    world::{Edges, Orientation, Rule},
};

/// A colony is followed until its [`span`] is this, or for so many ticks.
const WIDEST: i64 = 128;
const MOST_TICKS: u64 = 1000;

/// The rows, columns and states of a shape's cells, in the orientation that sorts first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Colony(Arc<[[u16; 3]]>);

impl Colony {
    pub fn of(soup: u32, rule: Rule) -> Self {
        // It steps fastest in the middle of a tile.
        let mut grid = Grid::new(TILE_SIZE, rule, Edges::None);
        grid.set(centred_soup(soup, TILE_SIZE), true);
        let mut widest = grid.clone();
        let mut seen = HashSet::new();
        while span(&widest) < WIDEST && grid.tick() < MOST_TICKS && seen.insert(grid.hash()) {
            grid.advance(1);
            if span(&grid) > span(&widest) {
                widest = grid.clone();
            }
        }

        Self::shaped_like(&widest)
    }

    fn shaped_like(grid: &Grid) -> Self {
        let live = grid.live_box().unwrap_or_default();
        let cells: Vec<_> =
            grid.state_cells(live).map(|(at, state)| (at - live.corner(), state)).collect();
        let ways = if grid.rule().is_isotropic() { Orientation::ALL.len() } else { 1 };
        let shapes = Orientation::ALL[..ways].iter().map(|way| {
            let mut turned: Vec<_> = cells
                .iter()
                .map(|&(cell, state)| (way.within(cell, live.size()), state))
                .map(|(cell, state)| [cell.row as u16, cell.col as u16, state.into()])
                .collect();
            turned.sort_unstable();
            turned
        });
        Self(shapes.min().unwrap_or_default().into())
    }
}

/// The height and width of the live cells' box, added up.
fn span(grid: &Grid) -> i64 {
    grid.live_box().map_or(0, |live| live.size().rows + live.size().cols)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn colony(picture: &str) -> Colony {
        let rows = picture.split_whitespace().zip((0..).step_by(5));
        let bits = rows.flat_map(|(line, first)| {
            line.match_indices('O').map(move |(col, _)| 1 << (first + col))
        });
        Colony::of(bits.sum(), Rule::CONWAY)
    }

    #[test]
    fn a_colony_is_the_same_turned_moved_and_later() {
        let r_pentomino = colony(".OO OO. .O.");
        for picture in [
            "OO. .OO .O.",
            "..... ..O.. .OOO. ...O.",
            "OOO O.. OO.",
            "....O ..... .OO.. OO... .O...",
        ] {
            assert_eq!(colony(picture), r_pentomino, "{picture}");
        }
        // A pi heptomino, a T tetromino, and two soups that soon die.
        let others = ["OOO O.O O.O", "OOO .O.", "O.. .O. ..O", "OO"].map(colony);
        assert_eq!(others.into_iter().chain([r_pentomino]).collect::<HashSet<_>>().len(), 5);
        assert_eq!(colony(".O. OOO OOO"), colony("OO. OOO OO."));
    }
}
