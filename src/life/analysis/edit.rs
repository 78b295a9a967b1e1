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
        state: u8,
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
    /// The whole run again on the plane, its other edits included.
    NoWalls,
}

impl Change {
    /// What gives `grid` the size, rule and edges of `model`, unless it has them.
    pub fn to_world_of(model: &Grid, grid: &Grid) -> Option<Self> {
        let is_other = (model.topology(), model.rule()) != (grid.topology(), grid.rule());
        is_other.then(|| Self::World {
            size: model.size(),
            rule: model.rule(),
            edges: model.edges(),
        })
    }

    /// Whether it is more than a change of size, rule or edges.
    pub fn changes_cells(&self) -> bool {
        !matches!(self, Self::World { .. } | Self::NoWalls)
    }

    pub fn apply(&self, grid: &mut Grid) {
        match self {
            Self::Paint { cells, state } => grid.set_state(cells.iter().copied(), *state),
            Self::Clear => grid.clear(),
            Self::Stamp { erase, piece, by } => {
                erase.iter().for_each(|&rect| grid.erase(rect));
                piece.iter().for_each(|piece| grid.stamp(piece, *by));
            }
            Self::World { size, rule, edges } => *grid = grid.reshaped(*size, *rule, *edges),
            Self::NoWalls => *grid = grid.with_edges(Edges::None),
        }
    }
}

/// What an edit did to the drawing at its tick.
#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Impact {
    Draws,
    /// It left no cell, or its new world had no room for some.
    Wipes,
    Keeps,
}

/// A change made to the world of `tick`, after that tick was evaluated.
#[derive(Clone)]
pub struct Edit {
    pub tick: u64,
    /// No other edit of any run has it.
    pub id: u64,
    pub change: Arc<Change>,
    pub impact: Impact,
}

impl Edit {
    pub fn new(tick: u64, change: Change, impact: Impact) -> Self {
        Self { tick, id: new_id(), change: Arc::new(change), impact }
    }

    /// Changes `grid`, and returns the edit that did so.
    pub fn make(change: Change, grid: &mut Grid) -> Self {
        let before = grid.population();
        change.apply(grid);
        let impact = match change {
            Change::World { .. } if grid.population() == before => Impact::Keeps,
            Change::World { .. } => Impact::Wipes,
            _ if grid.population() == 0 => Impact::Wipes,
            _ => Impact::Draws,
        };
        Self::new(grid.tick(), change, impact)
    }

    /// The one edit that this and the `next` make, if both are one stroke.
    pub(super) fn joined(&self, next: &Self) -> Option<Self> {
        match (&*self.change, &*next.change) {
            (Change::Paint { cells, state }, Change::Paint { cells: more, state: same })
                if (self.tick, state) == (next.tick, same) =>
            {
                let change = Change::Paint { cells: [&cells[..], more].concat(), state: *state };
                Some(Self { change: Arc::new(change), ..*next })
            }
            _ => None,
        }
    }

    /// Whether the player's cells still stand at its tick once it is made.
    pub fn leaves_drawing(&self) -> bool {
        self.impact != Impact::Wipes && !matches!(*self.change, Change::NoWalls)
    }

    /// The same edit, for a run that is to stay on the plane.
    pub(super) fn without_walls(&self) -> Self {
        let Change::World { size, rule, .. } = *self.change else { return self.clone() };
        Self { change: Arc::new(Change::World { size, rule, edges: Edges::None }), ..*self }
    }
}

fn new_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}
