//! The mirrors and turns that map the live cells onto themselves, within their own box.

use super::stop::{Stop, Stopped};
use crate::life::{Grid, Orientation};

/// A tree in which so many cells agree is turned whole, which costs by its nodes and not its cells.
const FIRST_CELLS: usize = 4096;

/// The symmetries that the world has, dying states included. An empty world has none, and none are
/// looked for in one that is too large to list.
pub fn symmetries(grid: &Grid) -> impl Iterator<Item = Orientation> {
    each_symmetry(grid, Stop::NEVER).flatten()
}

/// [`symmetries`], for a world that may be too large to wait for.
pub fn all_symmetries(grid: &Grid, stop: Stop) -> Result<Vec<Orientation>, Stopped> {
    each_symmetry(grid, stop).collect()
}

fn each_symmetry(grid: &Grid, stop: Stop) -> impl Iterator<Item = Result<Orientation, Stopped>> {
    // What a quarter turn leaves alone, so do three.
    let ways = Orientation::ALL
        .into_iter()
        .filter(|way| !matches!(way, Orientation::Unchanged | Orientation::ThreeQuarterTurn));
    grid.live_box().filter(|_| !grid.is_too_large_to_list()).into_iter().flat_map(move |live| {
        let (corner, size) = (live.corner(), live.size());
        ways.clone().filter(move |way| way.size(size) == size).filter_map(move |way| {
            for (round, (cell, state)) in (1..).zip(grid.state_cells(live)) {
                if let Err(stopped) = stop.check_seldom(round) {
                    return Some(Err(stopped));
                } else if grid.state(corner + way.within(cell - corner, size)) != state {
                    return None;
                } else if grid.is_tree() && round == FIRST_CELLS {
                    return grid.oriented(way, live).same_cells(grid).then_some(Ok(way));
                }
            }
            Some(Ok(way))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::{Orientation::*, *};
    use crate::life::{Cell, Edges, Size, naive::drawn};

    #[test]
    fn each_symmetry_is_told_from_the_others() {
        for (picture, expected) in [
            (".", &[][..]),
            (".O. ..O OOO", &[]),
            ("OO OO", &[LeftRight, TopBottom, Diagonal, Antidiagonal, HalfTurn, QuarterTurn]),
            (".O. OOO", &[LeftRight]),
            ("O. OO O.", &[TopBottom]),
            ("OO. O.O .O.", &[Diagonal]),
            (".OO O.O .O.", &[Antidiagonal]),
            (".OOO OOO.", &[HalfTurn]),
            (".O.. ...O O... ..O.", &[HalfTurn, QuarterTurn]),
        ] {
            let grid = drawn(Size::DEFAULT, Edges::Dead, Cell::new(3, 8), picture);
            assert_eq!(symmetries(&grid).collect::<Vec<_>>(), expected, "{picture}");
        }
    }
}
