//! The things that a player can do, by their meaning and not by their keys or pixels.

use std::sync::Arc;

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use crate::{
    files::Seed,
    game::speed::Speed,
    life::{Cell, Change, Edges, Grid, Rect, Rule},
};

#[derive(Clone)]
pub struct Move {
    /// The second at which it begins.
    pub at: f64,
    /// How long a stroke, a jump or a caption lasts, if not the usual time.
    pub seconds: Option<f64>,
    /// The tick that a playing game had reached. It pins the pace, which a slow machine may have set.
    pub tick: Option<u64>,
    /// The key that was pressed for it, as that is written down.
    pub key: Option<String>,
    pub deed: Deed,
}

impl Move {
    pub fn new(at: f64, deed: Deed) -> Self {
        Self { at, seconds: None, tick: None, key: None, deed }
    }

    /// The seconds that it takes.
    pub fn length(&self) -> f64 {
        self.seconds.unwrap_or(match &self.deed {
            Deed::Stroke { cells, .. } => (0.15 * (cells.len() as f64 - 1.0)).clamp(0.0, 3.0),
            Deed::Go(_) => 0.6,
            _ => 0.0,
        })
    }

    /// Whether the game, and not only the view, must hear of it.
    pub fn is_for_game(&self) -> bool {
        use Deed::*;
        self.tick.is_some()
            || !matches!(self.deed, Nothing | Look(_) | Point(_) | Click(_) | Show(..) | Caption(_))
    }
}

#[derive(Clone)]
pub enum Deed {
    /// The move is only its key or its tick.
    Nothing,
    Act(Act),
    Speed(Speed),
    Go(u64),
    /// With `continues`, one undo takes it back together with the stroke before it.
    Stroke {
        cells: Vec<Cell>,
        state: u8,
        continues: bool,
    },
    Stamp {
        wipe: Option<Rect>,
        piece: Option<Arc<Grid>>,
        by: Cell,
    },
    /// What it leaves out stays as it is.
    World {
        rows: Option<i64>,
        cols: Option<i64>,
        rule: Option<Rule>,
        edges: Option<Edges>,
    },
    Open(Arc<Seed>),
    Look(Look),
    /// The pointer comes to this column and row.
    Point(DVec2),
    Click(DVec2),
    Show(Aid, bool),
    Caption(String),
}

impl Deed {
    pub(in crate::game) fn of_edit(change: &Change, continues: bool) -> Self {
        match change.clone() {
            Change::Paint { cells, state } => Self::Stroke { cells, state, continues },
            Change::Clear => Self::Act(Act::Clear),
            Change::Stamp { erase, piece, by } => {
                Self::Stamp { wipe: erase, piece: piece.map(Arc::new), by }
            }
            Change::World { size, rule, edges } => Self::World {
                rows: Some(size.rows),
                cols: Some(size.cols),
                rule: Some(rule),
                edges: Some(edges),
            },
            Change::NoWalls => Self::Act(Act::NoWalls),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Act {
    Yes,
    No,
    Pause,
    Resume,
    Restart,
    Clear,
    Undo,
    Redo,
    NoWalls,
}

/// What the player had in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    /// The world, or on the plane its starting rectangle.
    Whole,
    /// The colony, wherever it goes.
    Follow,
    Cells(Rect),
}

impl Look {
    /// What a new world with these edges opens on.
    pub fn usual(edges: Edges) -> Self {
        if edges.is_endless() { Self::Follow } else { Self::Whole }
    }
}

/// A help to understanding, which can be shown with the cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aid {
    Explain,
    Labels,
    Graph,
    Tower,
}
