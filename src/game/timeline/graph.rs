//! The points of the population graph, which thin out as a run grows.

use crate::life::{BATCH, Grid};

const MOST_POINTS: usize = 2048;

#[derive(Clone, Default)]
pub struct Graph {
    pub first_tick: u64,
    /// Ticks and their populations. A new one comes at least `spacing` after the last.
    pub points: Vec<(u64, u64)>,
    spacing: u64,
}

impl Graph {
    pub fn new(start: &Grid) -> Self {
        Self {
            first_tick: start.tick(),
            points: vec![(start.tick(), start.population())],
            spacing: 1,
        }
    }

    /// How many of the `wanted` ticks are best made at once, for the engine and for the graph.
    pub fn best_stride(&self, world: &Grid, wanted: u64) -> u64 {
        const SMALL: usize = 64 << 10;
        /// A long way is gone in at least this many strides, each a point of the graph.
        const FEWEST_STRIDES: u64 = 32;
        // A whole batch is the fastest way to step. But a vast world would then seem to stand
        // still, and a small one can afford to give the graph every point that it wants.
        let short = match world.bytes() {
            _ if world.is_vast() => 1,
            SMALL.. => BATCH,
            _ => self.spacing.clamp(1, BATCH),
        };
        if wanted <= 4 * BATCH || !world.can_jump() {
            return short.min(wanted);
        }
        // HashLife is fastest at a power of two.
        let span = world.tick().saturating_sub(self.first_tick).saturating_add(wanted);
        short.max(1 << (span / FEWEST_STRIDES).ilog2()).min(wanted)
    }

    pub fn sample(&mut self, grid: &Grid) {
        if self.points.last().is_none_or(|&(last, _)| grid.tick() >= last + self.spacing) {
            self.points.push((grid.tick(), grid.population()));
        }
        if self.points.len() > MOST_POINTS {
            // By tick and not by turn, which keeps the few points of a long jump.
            let first = self.first_tick;
            let spacing = (grid.tick() - first) / (MOST_POINTS as u64 / 2);
            self.points.dedup_by_key(|&mut (tick, _)| (tick - first) / spacing);
            self.spacing = spacing;
        }
    }

    pub(super) fn forget_from(&mut self, tick: u64) {
        self.points.retain(|&(sampled, _)| sampled < tick);
        if self.points.len() < MOST_POINTS / 4 {
            self.spacing = 1;
        }
    }
}
