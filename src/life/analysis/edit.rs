//! What a player can do to a world between two ticks.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use crate::life::{Cell, Edges, Grid, Rect, Rule, Size};

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a run keeps each behind a pointer")]
pub enum Change {
    Paint {
        cells: Vec<Cell>,
        alive: bool,
    },
    Clear,
    /// Kills the cells of `erase`, then adds those of `piece` moved `by`: a cut, a paste or a move.
    Stamp {
        erase: Option<Rect>,
        piece: Option<Grid>,
        by: Cell,
    },
    /// Keeps the cells, about the middle.
    World {
        size: Size,
        rule: Rule,
        edges: Edges,
    },
}

impl Change {
    pub(super) fn apply(&self, grid: &mut Grid) {
        match self {
            Self::Paint { cells, alive } => grid.set(cells.iter().copied(), *alive),
            Self::Clear => grid.clear(),
            Self::Stamp { erase, piece, by } => {
                erase.iter().for_each(|&rect| grid.erase(rect));
                piece.iter().for_each(|piece| grid.stamp(piece, *by));
            }
            Self::World { size, rule, edges } => *grid = grid.reshaped(*size, *rule, *edges),
        }
    }
}

/// A change made to the world of `tick`, after that tick was evaluated.
#[derive(Clone)]
pub struct Edit {
    pub tick: u64,
    /// No other edit of any run has it.
    pub id: u64,
    pub(super) change: Arc<Change>,
}

impl Edit {
    pub(super) fn new(tick: u64, change: Change) -> Self {
        Self { tick, id: new_id(), change: Arc::new(change) }
    }

    /// Makes `more` part of this edit if both are one stroke, and otherwise gives it back.
    pub(super) fn extend(&mut self, more: Change) -> Option<Change> {
        match (Arc::make_mut(&mut self.change), more) {
            (Change::Paint { cells, alive }, Change::Paint { cells: more, alive: same })
                if *alive == same =>
            {
                cells.extend(more);
                self.id = new_id();
                None
            }
            (_, more) => Some(more),
        }
    }

    /// Whether it is more than a change of size, rule or edges.
    pub fn changes_cells(&self) -> bool {
        !matches!(*self.change, Change::World { .. })
    }

    /// The same edit, for a run that is to stay on the plane.
    pub fn without_walls(&self) -> Self {
        let Change::World { size, rule, .. } = *self.change else { return self.clone() };
        Self { change: Arc::new(Change::World { size, rule, edges: Edges::None }), ..self.clone() }
    }
}

fn new_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}
