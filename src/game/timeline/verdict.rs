//! What became of a world, in a form that views can show.

use crate::{
    life::{Census, Cycle, FateKind, Grid, Object, Symmetry, Tally, symmetries},
    words,
};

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

    pub(super) fn without_census(grid: &Grid, cycle: Cycle) -> Self {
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
