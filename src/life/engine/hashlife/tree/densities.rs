//! A tree from afar: the population of each square, at a cost by the squares and not by the cells.

use bevy::platform::collections::HashMap;

use super::{
    node::{Body, Square, address, quarter_corner, quarters_of},
    whole::Tree,
};
use crate::life::{
    engine::{hashlife::leaf::Leaf, row::set_bits},
    world::{Cell, Rect, Size},
};

/// A node of 2^this many squares a side is counted once, and copied to wherever else it stands.
const COPIED: u32 = 5;

struct Counter<'a, F> {
    squares: Rect,
    /// The level of a square.
    level: u32,
    counts: &'a mut [u32],
    scaled: F,
    /// Where in `counts` each node that can be copied starts.
    counted: HashMap<usize, usize>,
}

impl Tree {
    /// Fills `counts`, which are 0, with the `scaled` population of each square of `side` cells, a
    /// power of two, row by row. `squares` counts in squares from cell (0, 0).
    pub fn count_squares(
        &self,
        squares: Rect,
        side: i64,
        counts: &mut [u32],
        scaled: impl Fn(u64) -> u32,
    ) {
        let mut counter =
            Counter { squares, level: side.ilog2(), counts, scaled, counted: HashMap::new() };
        // The root itself does not start at a multiple of its side.
        for (at, quarter) in quarters_of(self.root()).iter().enumerate() {
            counter
                .count(quarter, Self::corner_at(self.level()) + quarter_corner(self.level(), at));
        }
    }
}

impl<F: Fn(u64) -> u32> Counter<'_, F> {
    fn count(&mut self, square: &Square, corner: Cell) {
        let Some(node) = square else { return };
        let side = 1 << node.level.saturating_sub(self.level);
        let covered =
            Size::new(side, side).at(Cell::new(corner.row >> self.level, corner.col >> self.level));
        if covered.intersect(self.squares).is_empty() {
            return;
        } else if side == 1 {
            self.counts[self.index(covered.corner())] = (self.scaled)(node.population);
            return;
        } else if side == 1 << COPIED && self.squares.encloses(covered) {
            let (to, width) = (self.index(covered.corner()), self.squares.size().cols as usize);
            if let Some(from) = self.counted.insert(address(square), to) {
                for row in (0..side as usize).map(|row| row * width) {
                    self.counts.copy_within(from + row..from + row + side as usize, to + row);
                }
                return;
            }
        }
        match &node.body {
            Body::Leaf(leaf) => self.count_leaf(&leaf.occupied, covered.corner()),
            Body::Quarters(quarters) => {
                for (at, quarter) in quarters.iter().enumerate() {
                    self.count(quarter, corner + quarter_corner(node.level, at));
                }
            }
        }
    }

    /// For squares smaller than a leaf, of which `first` is at its top left.
    fn count_leaf(&mut self, leaf: &Leaf, first: Cell) {
        for (row, cells) in (0..).zip(leaf.0) {
            for col in set_bits(cells.into()) {
                let square = first + Cell::new(row >> self.level, (col >> self.level).into());
                if self.squares.contains(square) {
                    self.counts[self.index(square)] += 1;
                }
            }
        }
    }

    fn index(&self, square: Cell) -> usize {
        let Cell { row, col } = square - self.squares.corner();
        (row * (self.squares.right - self.squares.left) + col) as usize
    }
}
