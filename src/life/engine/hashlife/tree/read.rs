//! Reading a tree by region, at a cost by the live squares in it.

use super::{
    node::{Body, Node, Square, address, leaf_of, quarter_corner, quarters_of},
    states::States,
    whole::Tree,
};
use crate::life::{
    engine::hashlife::leaf::Leaf,
    world::{Cell, Rect},
};

impl Tree {
    pub fn state(&self, cell: Cell) -> u8 {
        if self.live_box().is_none_or(|live| !live.contains(cell)) {
            return 0;
        }
        let Cell { row, col } = cell - Self::corner_at(self.level());
        let leaf = (Leaf::LEVEL..self.level()).rev().fold(self.root(), |square, bit| {
            &quarters_of(square)[(2 * (row >> bit & 1) + (col >> bit & 1)) as usize]
        });
        leaf_of(leaf).state(row as usize % Leaf::SIDE, col as usize % Leaf::SIDE)
    }

    /// The leaves whose live cells may be in `rect`, each with its top left. Those that cross one
    /// row come from left to right.
    fn leaves(&self, rect: Rect) -> impl Iterator<Item = (Cell, &States)> {
        let overlaps = move |&(corner, node): &(Cell, &Node)| {
            !node.live_box.moved(corner).intersect(rect).is_empty()
        };
        let root = self.root().as_deref().map(|root| (Self::corner_at(root.level), root));
        let mut unvisited: Vec<_> = root.into_iter().filter(overlaps).collect();
        std::iter::from_fn(move || {
            loop {
                let (corner, node) = unvisited.pop()?;
                let quarters = match &node.body {
                    Body::Leaf(leaf) => return Some((corner, leaf)),
                    Body::Quarters(quarters) => quarters,
                };
                for (index, quarter) in quarters.iter().enumerate().rev() {
                    let corner = corner + quarter_corner(node.level, index);
                    unvisited
                        .extend(quarter.as_deref().map(|node| (corner, node)).filter(overlaps));
                }
            }
        })
    }

    /// The cells of `rect`, in words that are not 0, each with the state of all its cells. One row's
    /// come from left to right.
    pub fn words(&self, rect: Rect) -> impl Iterator<Item = (Cell, u64, u8)> {
        let rect = rect.intersect(Rect::PLANE);
        self.leaves(rect).flat_map(move |(corner, leaf)| {
            let inside = Leaf::filling(rect.moved(Cell::default() - corner));
            let rows = leaf.occupied.zip(&inside, |cells, inside| cells & inside).0;
            rows.into_iter().enumerate().flat_map(move |(row, cells)| {
                let first = corner + Cell::new(row as i64, 0);
                leaf.by_state(row, cells).map(move |(cells, state)| (first, cells.into(), state))
            })
        })
    }

    /// The rows that have a live cell, from the top.
    pub fn live_rows(&self) -> impl Iterator<Item = i64> {
        // Bands of rows: the top, the level, and the different live squares that lie along each.
        let level = self.level();
        let mut bands: Vec<(i64, u32, Vec<&Square>)> =
            vec![(Self::corner_at(level).row, level, vec![self.root()])];
        let next_band_of_leaves = move || {
            loop {
                let (top, level, squares) = bands.pop()?;
                if level == Leaf::LEVEL {
                    let add = |any: Leaf, square| any.zip(&leaf_of(square).occupied, |a, b| a | b);
                    let any = squares.into_iter().fold(Leaf::DEAD, add);
                    return Some(
                        (top..).zip(any.0).filter_map(|(row, any)| (any != 0).then_some(row)),
                    );
                }
                for first in [2, 0] {
                    let halves =
                        squares.iter().flat_map(|square| &quarters_of(square)[first..first + 2]);
                    let mut band: Vec<_> = halves.filter(|square| square.is_some()).collect();
                    band.sort_unstable_by_key(|square| address(square));
                    band.dedup_by_key(|square| address(square));
                    if !band.is_empty() {
                        bands.push((top + quarter_corner(level, first).row, level - 1, band));
                    }
                }
            }
        };
        std::iter::from_fn(next_band_of_leaves).flatten()
    }
}
