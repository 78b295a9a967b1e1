//! A run so far: enough to rebuild any of its ticks exactly, edits included.

use std::time::Duration;

use super::{
    checkpoints::Checkpoints,
    edit::{Change, Edit},
    ring::Ring,
    stop::{Stop, Stopped},
};
use crate::life::{Grid, Rule};

/// Cloning is cheap, so that a proof can take a copy to another thread.
#[derive(Clone)]
pub struct RunLog {
    checkpoints: Checkpoints,
    /// In order of tick.
    edits: Vec<Edit>,
    furthest: u64,
    stasis: Option<u64>,
    ring: Ring,
}

impl RunLog {
    /// Watches the outermost ring of a world with walls.
    pub fn new(start: Grid) -> Self {
        Self::watching(start, false)
    }

    pub(super) fn watching(start: Grid, ring_of_torus: bool) -> Self {
        let mut log = Self {
            edits: Vec::new(),
            furthest: start.tick(),
            stasis: None,
            ring: Ring::new(ring_of_torus),
            checkpoints: Checkpoints::new(start.clone()),
        };
        log.reach(&start);
        log
    }

    /// The rule in force after the last edit.
    pub fn rule(&self) -> Rule {
        let set = self.edits.iter().rev().find_map(|edit| match *edit.change {
            Change::World { rule, .. } => Some(rule),
            _ => None,
        });
        set.unwrap_or(self.checkpoints.start().rule())
    }

    /// What its copies of the world hold.
    pub fn bytes(&self) -> usize {
        self.checkpoints.bytes()
    }

    pub fn first_tick(&self) -> u64 {
        self.checkpoints.start().tick()
    }

    /// The latest tick reached since the edits last changed.
    pub fn furthest(&self) -> u64 {
        self.furthest
    }

    /// The tick that changed nothing, once it has been reached.
    pub fn stasis(&self) -> Option<u64> {
        self.stasis
    }

    /// The first tick with a live cell in the outermost ring.
    pub fn ring_tick(&self) -> Option<u64> {
        self.ring.touched
    }

    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// The tick from which the world is left to itself.
    pub fn last_disturbed(&self) -> u64 {
        self.edits.last().map_or(self.first_tick(), |edit| edit.tick)
    }

    /// The latest world, not past `tick`, that can be had without stepping. `near` is one of the
    /// run's worlds that the caller has at hand.
    pub fn resume(&self, tick: u64, near: Option<&Grid>) -> Grid {
        let checkpoint = self.checkpoints.at_or_before(tick);
        match near.filter(|near| (checkpoint.tick()..=tick).contains(&near.tick())) {
            Some(near) => near.clone(),
            None => {
                let mut grid = checkpoint.clone();
                // Any later checkpoint was taken after its tick's edits.
                if grid.tick() == self.first_tick() {
                    self.apply_edits(&mut grid);
                }
                grid
            }
        }
    }

    /// Fails if it is stopped, or if the world runs into a limit on the way.
    pub fn world_at(&self, tick: u64, near: Option<&Grid>, stop: Stop) -> Result<Grid, Stopped> {
        let mut grid = self.resume(tick, near);
        self.replay(&mut grid, tick, stop)?;
        Ok(grid)
    }

    /// Moves a world of this run on to `tick`, even through stasis, and records nothing.
    pub(super) fn replay(&self, grid: &mut Grid, tick: u64, stop: Stop) -> Result<(), Stopped> {
        while grid.tick() < tick {
            grid.advance_until(self.next_edit(grid).map_or(tick, |edit| edit.min(tick)), stop)?;
            self.apply_edits(grid);
        }
        Ok(())
    }

    /// Moves a world of this run on by up to `ticks`, for about `time` at most, and records what
    /// happens. It also stops at stasis and at a limit.
    pub fn advance(&mut self, grid: &mut Grid, ticks: u64, time: Duration) {
        let goal = grid.tick() + ticks;
        while grid.tick() < goal && self.stasis != Some(grid.tick()) {
            let end = grid.tick() + self.longest_stride(grid, goal - grid.tick());
            let is_still = grid.advance_for(end - grid.tick(), time);
            self.record(grid, end, is_still);
            if grid.tick() < end {
                break;
            }
        }
    }

    /// The most of the `wanted` ticks that a world of this run may make before it is recorded.
    pub fn longest_stride(&self, grid: &Grid, wanted: u64) -> u64 {
        let to_edit = self.next_edit(grid).map_or(wanted, |edit| edit - grid.tick());
        self.ring.longest_stride(grid, wanted.min(to_edit))
    }

    /// Takes in a stride that set out for tick `end`, and makes the edits that wait there.
    pub fn record(&mut self, grid: &mut Grid, end: u64, is_still: bool) {
        // A world that is still to be edited has not ended, however still it is.
        if is_still && self.edits.last().is_some_and(|edit| edit.tick >= end) {
            grid.set_tick(end);
        } else if is_still {
            self.stasis = Some(grid.tick());
        }
        if grid.tick() == end {
            self.apply_edits(grid);
        }
        self.reach(grid);
        if grid.limit_reached().is_none() {
            self.checkpoints.offer(grid);
        }
    }

    /// Notes that the run has got to this world.
    pub fn reach(&mut self, grid: &Grid) {
        self.furthest = self.furthest.max(grid.tick());
        self.ring.watch(grid);
    }

    /// Makes it the run with these edits. It forgets the ticks from the first that differs, and
    /// returns that one.
    pub fn set_edits(&mut self, edits: Vec<Edit>) -> Option<u64> {
        let same = self.edits.iter().zip(&edits).take_while(|(old, new)| old.id == new.id).count();
        let differing = [&self.edits, &edits].into_iter().filter_map(|edits| edits.get(same));
        let tick = differing.map(|edit| edit.tick).min()?;
        self.edits = edits;
        self.checkpoints.forget_from(tick);
        (self.furthest, self.stasis) = (tick.max(self.last_disturbed()), None);
        self.ring.touched = self.ring.touched.filter(|&touched| touched < tick);
        Some(tick)
    }

    fn next_edit(&self, grid: &Grid) -> Option<u64> {
        let later = self.edits.partition_point(|edit| edit.tick <= grid.tick());
        self.edits.get(later).map(|edit| edit.tick)
    }

    fn apply_edits(&self, grid: &mut Grid) {
        let tick = grid.tick();
        let first = self.edits.partition_point(|edit| edit.tick < tick);
        for edit in self.edits[first..].iter().take_while(|edit| edit.tick == tick) {
            edit.change.apply(grid);
        }
    }
}
