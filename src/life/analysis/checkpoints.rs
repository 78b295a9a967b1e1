//! Copies of a world along its run, within a fixed amount of memory however long it gets.

use std::sync::Arc;

use crate::life::{BATCH, Grid};

const BUDGET: usize = 256 << 20;
const MOST: usize = 1024;

/// The world at its start, and at later ticks that spread further apart as the run grows.
#[derive(Clone)]
pub struct Checkpoints {
    /// In order of tick, from the start.
    worlds: Vec<Arc<Grid>>,
    /// What all but the start hold.
    bytes: usize,
    spacing: u64,
}

impl Checkpoints {
    pub fn new(start: Grid) -> Self {
        Self { worlds: vec![Arc::new(start)], bytes: 0, spacing: BATCH }
    }

    pub fn start(&self) -> &Grid {
        &self.worlds[0]
    }

    pub fn bytes(&self) -> usize {
        self.start().bytes() + self.bytes
    }

    /// Keeps a copy if the last one is far enough behind and there is room.
    pub fn offer(&mut self, grid: &Grid) {
        let last = self.worlds[self.worlds.len() - 1].tick();
        let budget = grid.memory_limit().min(BUDGET as u64) as usize;
        if grid.tick() < last.saturating_add(self.spacing) || grid.bytes() > budget {
            return;
        }
        while self.worlds.len() > MOST || self.bytes + grid.bytes() > budget {
            self.worlds = self.worlds.drain(..).step_by(2).collect();
            self.count_bytes();
            self.spacing = self.spacing.saturating_mul(2);
        }
        self.bytes += grid.bytes();
        self.worlds.push(Arc::new(grid.clone()));
    }

    /// The latest copy that is not past `tick`, or else the start.
    pub fn at_or_before(&self, tick: u64) -> &Grid {
        &self.worlds[self.worlds[1..].partition_point(|grid| grid.tick() <= tick)]
    }

    /// Drops the copies from `tick` on, but never the start.
    pub fn forget_from(&mut self, tick: u64) {
        self.worlds.truncate(1 + self.worlds[1..].partition_point(|grid| grid.tick() < tick));
        self.count_bytes();
        if self.worlds.len() == 1 {
            self.spacing = BATCH;
        }
    }

    fn count_bytes(&mut self) {
        self.bytes = self.worlds[1..].iter().map(|grid| grid.bytes()).sum();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Edges, Rule, Size, fill_randomly};

    #[test]
    fn a_world_that_is_short_of_memory_keeps_fewer_copies() {
        let mut grid = Grid::new(Size::new(512, 512), Rule::CONWAY, Edges::Dead);
        fill_randomly(&mut grid, 1, 50);
        grid.set_memory_limit(1 << 20);
        let mut checkpoints = Checkpoints::new(grid.clone());
        for tick in (0..10_000).step_by(16) {
            grid.set_tick(tick);
            checkpoints.offer(&grid);
        }
        assert!((1..=1 << 20).contains(&checkpoints.bytes));
    }

    #[test]
    fn a_long_run_stays_within_the_budget_and_evenly_covered() {
        let mut grid = Grid::new(Size::new(2048, 2048), Rule::CONWAY, Edges::Dead);
        fill_randomly(&mut grid, 1, 50);
        let mut checkpoints = Checkpoints::new(grid.clone());
        for tick in (0..1_000_000).step_by(16) {
            grid.set_tick(tick);
            checkpoints.offer(&grid);
        }
        assert!((BUDGET / 3..=BUDGET).contains(&checkpoints.bytes));
        for tick in (0..1_000_000).step_by(9973) {
            assert!(tick - checkpoints.at_or_before(tick).tick() <= 10_000);
        }
    }
}
