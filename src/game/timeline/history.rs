//! What a player's run keeps beside its log: the edits that were undone, and the graph's points.

use crate::life::{Change, Edit, Grid, RunLog, Stop};

/// Points kept for the population graph.
const MOST_SAMPLES: usize = 2048;

#[derive(Clone)]
pub struct History {
    log: RunLog,
    undone: Vec<Edit>,
    revision: u64,
    /// Ticks and their populations. A new one comes at least `sample_spacing` after the last.
    populations: Vec<(u64, u64)>,
    sample_spacing: u64,
}

impl History {
    pub(super) fn new(start: Grid) -> Self {
        Self {
            undone: Vec::new(),
            revision: 0,
            populations: vec![(start.tick(), start.population())],
            sample_spacing: 1,
            log: RunLog::new(start),
        }
    }

    pub fn first_tick(&self) -> u64 {
        self.log.first_tick()
    }

    /// The latest tick reached since the last edit.
    pub fn furthest(&self) -> u64 {
        self.log.furthest()
    }

    /// The tick that changed nothing, once it has been reached.
    pub fn stasis(&self) -> Option<u64> {
        self.log.stasis()
    }

    /// The tick of the last edit, after which the world is left to itself.
    pub fn last_edit(&self) -> Option<u64> {
        self.log.edits().last().map(|edit| edit.tick)
    }

    /// Whether the world at `tick` owes anything to an edit of cells.
    pub fn is_edited_at(&self, tick: u64) -> bool {
        self.log.edits().iter().any(|edit| edit.changes_cells() && edit.tick <= tick)
    }

    /// Grows with each edit, undo and redo, and when the walls are removed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Names the edits as they stand, if any changes cells. No other drawing of any run has this name,
    /// and an undo and a redo give it back.
    pub fn drawing(&self) -> Option<u64> {
        self.log.edits().last().filter(|_| self.is_edited_at(u64::MAX)).map(|edit| edit.id)
    }

    pub fn populations(&self) -> &[(u64, u64)] {
        &self.populations
    }

    /// Replays the run to a tick that it has reached. `None` if there is not the memory to.
    pub fn world_at(&self, tick: u64) -> Option<Grid> {
        self.log.world_at(tick, None, Stop::NEVER).ok()
    }

    pub(super) fn log(&self) -> &RunLog {
        &self.log
    }

    pub(super) fn sample_spacing(&self) -> u64 {
        self.sample_spacing
    }

    /// For moving the run on.
    pub(super) fn log_mut(&mut self) -> &mut RunLog {
        &mut self.log
    }

    /// Notes a world that the run has got to without a step.
    pub(super) fn reach(&mut self, grid: &Grid) {
        self.log.reach(grid);
        self.sample(grid);
    }

    pub(super) fn edit(&mut self, grid: &mut Grid, change: Change, continues: bool) {
        self.log.edit(grid, change, continues);
        self.forget_undone();
        self.revise_from(grid.tick());
        self.sample(grid);
    }

    pub(super) fn forget_undone(&mut self) {
        self.undone.clear();
    }

    /// Returns the tick of the edit taken back.
    pub(super) fn undo(&mut self) -> Option<u64> {
        let edit = self.log.pop_edit()?;
        let tick = edit.tick;
        self.undone.push(edit);
        self.revise_from(tick);
        Some(tick)
    }

    pub(super) fn redo(&mut self) -> Option<u64> {
        let edit = self.undone.pop()?;
        let tick = edit.tick;
        self.log.push_edit(edit);
        self.revise_from(tick);
        Some(tick)
    }

    pub(super) fn remove_walls(&mut self) {
        self.log = self.log.without_walls();
        self.undone = self.undone.iter().map(Edit::without_walls).collect();
        self.revise_from(self.first_tick());
    }

    fn revise_from(&mut self, tick: u64) {
        self.populations.retain(|&(sampled, _)| sampled < tick);
        if self.populations.len() < MOST_SAMPLES / 4 {
            self.sample_spacing = 1;
        }
        self.revision += 1;
    }

    pub(super) fn sample(&mut self, grid: &Grid) {
        if self
            .populations
            .last()
            .is_none_or(|&(last, _)| grid.tick() >= last + self.sample_spacing)
        {
            self.populations.push((grid.tick(), grid.population()));
        }
        if self.populations.len() > MOST_SAMPLES {
            // By tick and not by turn, which keeps the few points of a long jump.
            let first = self.first_tick();
            let spacing = (grid.tick() - first) / (MOST_SAMPLES as u64 / 2);
            self.populations.dedup_by_key(|&mut (tick, _)| (tick - first) / spacing);
            self.sample_spacing = spacing;
        }
    }
}
