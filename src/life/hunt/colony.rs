//! Tells which soups grow into the same colony, mirrored, turned, moved or a few ticks apart.
//!
//! Such soups have one future on the plane, so they reach their widest in the same shape. That
//! shape names the colony, and no soup need be compared with another.

use std::hash::BuildHasher;

use bevy::platform::{collections::HashSet, hash::FixedHasher};

use super::settings::soup_on_plane;
use crate::life::{
    grid::Grid,
    world::{Orientation, Rule},
};

/// A colony is followed until the height and width of its box add up to this, or for so many ticks.
const WIDEST: i64 = 128;
const MOST_TICKS: u64 = 1000;

/// A hash of the shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colony(u64);

impl Colony {
    pub fn of(soup: u32, rule: Rule) -> Self {
        let span =
            |grid: &Grid| grid.live_box().map_or(0, |live| live.size().rows + live.size().cols);
        let mut grid = soup_on_plane(soup, rule);
        let mut widest = grid.clone();
        let mut seen = HashSet::new();
        while span(&widest) < WIDEST && grid.tick() < MOST_TICKS && seen.insert(grid.hash()) {
            grid.advance(1);
            if span(&grid) > span(&widest) {
                widest = grid.clone();
            }
        }

        let live = widest.live_box().unwrap_or_default();
        let shapes = Orientation::ALL.map(|way| {
            let turned = |cell| way.within(cell - live.corner(), live.size());
            let mut cells: Vec<_> = widest.live_cells(live).map(turned).collect();
            cells.sort_unstable();
            cells
        });
        Self(FixedHasher.hash_one(shapes.iter().min()))
    }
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
