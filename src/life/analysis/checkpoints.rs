//! Copies of a world along its run, within a fixed amount of memory however long it gets.

use crate::life::{BATCH, Grid};

const BUDGET: usize = 256 << 20;
const MOST: usize = 1024;

/// The world at its start, and at later ticks that spread further apart as the run grows.
#[derive(Clone)]
pub struct Checkpoints {
    start: Grid,
    /// In order of tick, each with the bytes it holds.
    later: Vec<(Grid, usize)>,
    spacing: u64,
}

impl Checkpoints {
    pub fn new(start: Grid) -> Self {
        Self { start, later: Vec::new(), spacing: BATCH }
    }

    pub fn start(&self) -> &Grid {
        &self.start
    }

    /// Keeps a copy if the last one is far enough behind and there is room.
    pub fn offer(&mut self, grid: &Grid) {
        if grid.tick() < self.at_or_before(u64::MAX).tick() + self.spacing {
            return;
        }
        let bytes = grid.bytes();
        if bytes > BUDGET {
            return;
        }
        while self.later.len() >= MOST || self.bytes() + bytes > BUDGET {
            let mut keep = true;
            self.later.retain(|_| {
                keep = !keep;
                keep
            });
            self.spacing = self.spacing.saturating_mul(2);
        }
        self.later.push((grid.clone(), bytes));
    }

    /// The latest copy that is not past `tick`, or else the start.
    pub fn at_or_before(&self, tick: u64) -> &Grid {
        let count = self.later.partition_point(|(grid, _)| grid.tick() <= tick);
        self.later[..count].last().map_or(&self.start, |(grid, _)| grid)
    }

    /// Drops the copies from `tick` on, but never the start.
    pub fn forget_from(&mut self, tick: u64) {
        self.later.retain(|(grid, _)| grid.tick() < tick);
        if self.later.is_empty() {
            self.spacing = BATCH;
        }
    }

    fn bytes(&self) -> usize {
        self.later.iter().map(|(_, bytes)| bytes).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Edges, Rule, Size, fill_randomly};

    #[test]
    fn a_long_run_stays_within_the_budget_and_evenly_covered() {
        let mut grid = Grid::new(Size::new(2048, 2048), Rule::CONWAY, Edges::Dead);
        fill_randomly(&mut grid, 1, 50);
        let mut checkpoints = Checkpoints::new(grid.clone());
        for tick in (0..1_000_000).step_by(16) {
            grid.set_tick(tick);
            checkpoints.offer(&grid);
        }
        assert!((BUDGET / 3..=BUDGET).contains(&checkpoints.bytes()));
        for tick in (0..1_000_000).step_by(9973) {
            assert!(tick - checkpoints.at_or_before(tick).tick() <= 10_000);
        }
    }
}
