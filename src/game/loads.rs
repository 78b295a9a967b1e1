//! The games that opening a seed has replaced, so that it can be undone and redone.

use bevy::prelude::Resource;

use super::{flow::Flow, timeline::Timeline};
use crate::files::Seed;

/// How many loads can be undone, and the bytes that all but the latest may keep.
const MOST: usize = 32;
const BUDGET: usize = 512 << 20;

/// A game that is not on show.
pub(super) struct StoredGame {
    pub seed: Seed,
    pub timeline: Timeline,
    pub flow: Flow,
}

#[derive(Resource, Default)]
pub(super) struct Loads {
    /// What each undo and each redo brings back, the next one last.
    pub to_undo: Vec<StoredGame>,
    pub to_redo: Vec<StoredGame>,
}

impl Loads {
    /// Keeps the game that a new seed has replaced.
    pub fn add(&mut self, replaced: StoredGame) {
        self.to_redo.clear();
        let mut bytes: usize = self.to_undo.iter().map(|game| game.timeline.bytes()).sum();
        while self.to_undo.len() >= MOST || bytes > BUDGET {
            bytes -= self.to_undo.remove(0).timeline.bytes();
        }
        self.to_undo.push(replaced);
    }
}
