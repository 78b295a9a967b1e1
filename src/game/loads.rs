//! The games that opening a seed has replaced, so that it can be undone and redone.

use bevy::prelude::Resource;

use super::{
    flow::{Flow, Settings},
    speed::{Speed, Timing},
    take::Take,
    timeline::Timeline,
};
use crate::{
    files::Seed,
    life::{EditLog, Grid},
};

/// How many loads can be undone, and the bytes that all but the latest may keep.
const MOST: usize = 32;
pub(super) const BUDGET: usize = 512 << 20;

/// A game that is not on show.
pub(super) struct StoredGame {
    pub seed: Seed,
    pub grid: Grid,
    pub timeline: Timeline,
    pub flow: Flow,
}

impl StoredGame {
    /// A new game, on its way to tick `from`. A recovery copy brings its edits, and goes to where
    /// they left off.
    pub fn new(mut seed: Seed, settings: Settings, from: u64) -> Self {
        let edits = seed.edits.take().unwrap_or_else(|| EditLog::new(seed.grid.clone()));
        let from = if from > seed.grid.tick() { from } else { edits.last_tick() };
        seed.grid = edits.start.clone();
        // A view that must show every tick cannot have the verdict come at a time of its own.
        let may_wait = matches!(settings.timing, Timing::Responsive | Timing::Background);
        let (mut timeline, mut grid) = Timeline::new(edits, may_wait);
        if from > grid.tick() {
            timeline.seek(&mut grid, from, false);
        }
        Self { flow: Flow::new(settings, timeline.target_tick(&grid)), seed, grid, timeline }
    }

    fn bytes(&self) -> usize {
        self.grid.bytes() + self.timeline.bytes()
    }
}

#[derive(Resource, Default)]
pub(super) struct Loads {
    /// What each undo and each redo brings back, the next one last.
    pub to_undo: Vec<StoredGame>,
    pub to_redo: Vec<StoredGame>,
    pub aside: Option<Box<Aside>>,
}

/// All that the viewer had before a storyboard took the stage.
pub(super) struct Aside {
    pub game: StoredGame,
    pub loads: Loads,
    pub speed: Speed,
    pub take: Option<Take>,
}

impl Loads {
    /// Keeps the game that a new seed has replaced.
    pub fn add(&mut self, replaced: StoredGame) {
        self.to_redo.clear();
        let mut bytes: usize = self.to_undo.iter().map(StoredGame::bytes).sum();
        while self.to_undo.len() >= MOST || bytes > BUDGET {
            bytes -= self.to_undo.remove(0).bytes();
        }
        self.to_undo.push(replaced);
    }
}
