//! All that a player has done to a world. Undo, rewinding and the recovery copy are this one log.

use super::edit::{Change, Edit, Impact};
use crate::life::Grid;

#[derive(Clone)]
pub struct EditLog {
    pub start: Grid,
    /// In the order of their making. One that is made at an earlier tick puts the later ones out of
    /// force, but they stay here, so that undoing it brings them back.
    pub done: Vec<Edit>,
    /// The next to be redone comes last.
    pub undone: Vec<Edit>,
}

impl EditLog {
    pub fn new(start: Grid) -> Self {
        Self { start, done: Vec::new(), undone: Vec::new() }
    }

    /// With `continues`, it becomes part of the last edit if it can.
    pub fn push(&mut self, edit: Edit, continues: bool) {
        let joined = self.done.last().filter(|_| continues).and_then(|last| last.joined(&edit));
        self.done.pop_if(|_| joined.is_some());
        self.done.push(joined.unwrap_or(edit));
        self.undone.clear();
    }

    /// Returns the tick of the edit that it took back.
    pub fn undo(&mut self) -> Option<u64> {
        self.undone.push(self.done.pop()?);
        self.undone.last().map(|edit| edit.tick)
    }

    pub fn redo(&mut self) -> Option<u64> {
        self.done.push(self.undone.pop()?);
        self.done.last().map(|edit| edit.tick)
    }

    /// The edits that made up the run when the first `count` had been done, in order of tick.
    pub fn in_force(&self, count: usize) -> Vec<Edit> {
        let mut edits: Vec<Edit> = Vec::new();
        for edit in &self.done[..count] {
            if let Change::NoWalls = *edit.change {
                let first = Edit { tick: self.start.tick(), ..edit.clone() };
                edits = [first].into_iter().chain(edits.iter().map(Edit::without_walls)).collect();
            } else {
                edits.truncate(edits.partition_point(|earlier| earlier.tick <= edit.tick));
                edits.push(edit.clone());
            }
        }
        edits
    }

    /// The places in `done` of the edits that finish a drawing. There is one for each tick at which the
    /// player drew, and one more before each wipe.
    pub fn drawings(&self) -> Vec<usize> {
        // The open ones are still in force, so an edit at the same tick goes on with them.
        let (mut finished, mut open) = (Vec::new(), Vec::<usize>::new());
        for (index, edit) in self.done.iter().enumerate() {
            if let Change::NoWalls = *edit.change {
                continue;
            }
            finished
                .extend(open.drain(open.partition_point(|&at| self.done[at].tick <= edit.tick)..));
            let continued = open.pop_if(|&mut at| self.done[at].tick == edit.tick);
            match edit.impact {
                Impact::Draws => open.push(index),
                Impact::Keeps => open.extend(continued.map(|_| index)),
                Impact::Wipes => finished.extend(continued),
            }
        }
        finished.extend(open);
        finished.sort_unstable();
        finished
    }

    /// Where the player left off: at the last edit, or if that was a wipe, at the last drawing.
    pub fn last_tick(&self) -> u64 {
        let last = self.done.iter().rfind(|edit| edit.leaves_drawing());
        last.or(self.done.last()).map_or(self.start.tick(), |edit| edit.tick)
    }
}
