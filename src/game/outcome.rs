//! Notices when the game has reached its final cycle, and works out what it holds.

use std::thread::{self, JoinHandle};

use bevy::prelude::*;

use super::{History, Pace};
use crate::{
    life::{
        Census, Cycle, FateKind, Grid, Object, RepeatWatch, Symmetry, Tally, pin_down, symmetries,
    },
    words,
};

/// Hashes remembered, which bounds the memory of a game left running.
const MOST_NOTES: usize = 1 << 18;
/// Bytes of world times ticks to replay: less than this is judged within a frame.
const QUICK_TO_JUDGE: u64 = 1 << 18;

/// What became of a world.
#[derive(Clone)]
pub struct Verdict {
    pub cycle: Cycle,
    pub kind: FateKind,
    /// The objects, as they stand at `census_tick`.
    pub objects: Vec<Object>,
    pub census_tick: u64,
    pub tally: Tally,
    pub symmetries: Vec<Symmetry>,
    /// Views keep it to themselves before this tick.
    pub shown_from: u64,
}

impl Verdict {
    /// `grid` is any world of the cycle.
    pub fn of(grid: &Grid, cycle: Cycle) -> Self {
        let objects = Census::new(grid.rule()).take(grid, cycle.period);
        Self {
            tally: Tally::of(&objects),
            objects,
            symmetries: symmetries(grid).collect(),
            ..Self::without_census(grid, cycle)
        }
    }

    fn without_census(grid: &Grid, cycle: Cycle) -> Self {
        let kind = FateKind::of(Some(cycle), grid.population() == 0);
        Self {
            cycle,
            kind,
            objects: Vec::new(),
            census_tick: grid.tick(),
            tally: Tally::default(),
            symmetries: Vec::new(),
            shown_from: cycle.first_repeat(),
        }
    }

    /// Ever shorter ways to tell it, for a view to take the first that fits.
    pub fn sentences(&self, most: usize) -> impl Iterator<Item = String> {
        let without_symmetry =
            (1..=most).rev().map(|most| words::outcome(self.fate(), &self.tally, &[], most));
        std::iter::once(self.sentence(most)).chain(without_symmetry).chain([self.fate()])
    }

    fn fate(&self) -> String {
        words::fate(self.kind, self.cycle)
    }

    /// The fate, up to `most` kinds of object, and the symmetry.
    pub fn sentence(&self, most: usize) -> String {
        words::outcome(self.fate(), &self.tally, &self.symmetries, most)
    }
}

/// The fate of the run since its last edit, as far as it is known.
#[derive(Resource, Default)]
pub struct Outcome {
    watch: RepeatWatch,
    verdict: Option<Verdict>,
    judging: Option<JoinHandle<Option<Verdict>>>,
}

impl Outcome {
    /// An outcome that was worked out ahead of the game.
    pub fn foreseen(verdict: Verdict) -> Self {
        Self { verdict: Some(verdict), ..default() }
    }

    /// The verdict, if the game at `tick` has got far enough to show it.
    pub fn at(&self, tick: u64) -> Option<&Verdict> {
        self.verdict.as_ref().filter(|verdict| tick >= verdict.shown_from)
    }

    /// The line that a view prints when the game is over.
    pub fn last_words(&self, grid: &Grid) -> String {
        let stopped = || {
            format!(
                "Stopped at tick {} with {}",
                grid.tick(),
                words::counted(grid.population(), "live cell")
            )
        };
        self.at(grid.tick())
            .map_or_else(stopped, |verdict| verdict.sentence(words::KINDS_IN_A_REPORT))
    }

    pub fn is_judging(&self) -> bool {
        self.judging.is_some()
    }

    pub(super) fn watch(&mut self, grid: &Grid, history: &History, pace: Pace) {
        let start = history.last_edit().unwrap_or(history.first_tick());
        if self.verdict.is_some() || self.is_judging() || grid.tick() < start {
            return;
        }
        if history.stasis() == Some(grid.tick()) {
            let (grid, cycle) = (grid.clone(), Cycle::of_stasis(grid));
            self.verdict = Some(Verdict::without_census(&grid, cycle));
            self.judge(pace, grid.bytes() as u64, move || Some(Verdict::of(&grid, cycle)));
            return;
        }
        self.watch.keep_at_most(MOST_NOTES);
        if let Some(earlier) = self.watch.note(grid) {
            let (grid, history) = (grid.clone(), history.clone());
            self.judge(
                pace,
                (grid.bytes() as u64).saturating_mul(grid.tick() - earlier),
                move || {
                    pin_down(&grid, earlier, start, |tick| history.world_at(tick))
                        .map(|cycle| Verdict::of(&grid, cycle))
                },
            );
        }
    }

    fn judge(
        &mut self,
        pace: Pace,
        cost: u64,
        judge: impl FnOnce() -> Option<Verdict> + Send + 'static,
    ) {
        if pace == Pace::Responsive && cost > QUICK_TO_JUDGE {
            self.judging = thread::Builder::new().spawn(judge).ok();
        } else {
            self.verdict = judge();
        }
    }
}

pub(super) fn collect(mut outcome: ResMut<Outcome>) {
    if outcome.judging.as_ref().is_some_and(JoinHandle::is_finished) {
        outcome.verdict = outcome.judging.take().and_then(|judging| judging.join().ok()).flatten();
    }
}
