//! A player's run: the log of edits, the ticks that follow from it, and their graph.

use super::graph::Graph;
use crate::life::{EditLog, Grid, RunLog, Stop, Stopped};

/// Cloning is cheap, so that a job can take a copy.
#[derive(Clone)]
pub struct History {
    edits: EditLog,
    pub(super) log: RunLog,
    pub graph: Graph,
}

impl History {
    pub(super) fn new(edits: EditLog) -> Self {
        let (log, graph) = (RunLog::new(edits.start.clone()), Graph::new(&edits.start));
        let mut history = Self { edits, log, graph };
        history.revise(|_| ());
        history
    }

    pub fn edits(&self) -> &EditLog {
        &self.edits
    }

    pub fn run(&self) -> &RunLog {
        &self.log
    }

    pub fn first_tick(&self) -> u64 {
        self.log.first_tick()
    }

    /// The latest tick reached since the last edit.
    pub fn furthest(&self) -> u64 {
        self.log.furthest()
    }

    /// The tick from which the world is left to itself.
    pub fn last_disturbed(&self) -> u64 {
        self.log.last_disturbed()
    }

    /// Whether the world at `tick` owes anything to an edit of cells.
    pub fn is_edited_at(&self, tick: u64) -> bool {
        self.log.edits().iter().any(|edit| edit.change.changes_cells() && edit.tick <= tick)
    }

    /// Whether a seed and its options give this run: no cell was edited, and no world set after the start.
    pub fn follows_from_seed(&self) -> bool {
        !self.is_edited_at(u64::MAX) && self.last_disturbed() == self.first_tick()
    }

    pub fn is_edited_after(&self, tick: u64) -> bool {
        self.log.edits().iter().any(|edit| edit.change.changes_cells() && edit.tick > tick)
    }

    /// Names the edits as they stand. An undo and a redo give it back.
    pub fn revision(&self) -> Option<u64> {
        self.edits.done.last().map(|edit| edit.id)
    }

    /// Replays the run to a tick.
    pub fn world_at(&self, tick: u64, stop: Stop) -> Result<Grid, Stopped> {
        self.log.world_at(tick, None, stop)
    }

    /// The world as it stood just after the edit with this place in the log.
    pub fn world_after(&self, place: usize, stop: Stop) -> Result<Grid, Stopped> {
        let mut log = self.log.clone();
        log.set_edits(self.edits.in_force(place + 1));
        log.world_at(self.edits.done[place].tick, None, stop)
    }

    /// Changes the log of edits, and forgets the ticks that no longer follow from it.
    pub(super) fn revise<T>(&mut self, revise: impl FnOnce(&mut EditLog) -> T) -> T {
        let result = revise(&mut self.edits);
        if let Some(tick) = self.log.set_edits(self.edits.in_force(self.edits.done.len())) {
            self.graph.forget_from(tick);
        }
        result
    }

    /// Notes a world that the run has got to without a step.
    pub(super) fn reach(&mut self, grid: &Grid) {
        self.log.reach(grid);
        self.graph.sample(grid);
    }
}
