//! Cycles: suspected from hashes, then proved and measured by comparing cells.

use std::collections::HashMap;

use crate::life::{BATCH, Grid};

/// The loop that a world ends in. A still or empty world has period 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The first tick of the loop.
    pub since: u64,
    pub period: u64,
}

impl Cycle {
    /// The cycle of a world that has just made a tick that changed nothing.
    pub fn of_stasis(grid: &Grid) -> Self {
        Self { since: grid.tick() - 1, period: 1 }
    }

    /// The first tick whose world equals an earlier one.
    pub fn first_repeat(self) -> u64 {
        self.since + self.period
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FateKind {
    /// Every cell died
    Extinct,
    /// Nothing changes any more
    Still,
    /// The same ticks come round for ever
    Oscillating,
    /// No repeat was found
    Running,
}

impl FateKind {
    pub const ALL: [Self; 4] = [Self::Extinct, Self::Still, Self::Oscillating, Self::Running];

    pub fn of(cycle: Option<Cycle>, is_empty: bool) -> Self {
        match cycle {
            None => Self::Running,
            Some(Cycle { period: 2.., .. }) => Self::Oscillating,
            Some(_) if is_empty => Self::Extinct,
            Some(_) => Self::Still,
        }
    }
}

/// The hashes of worlds seen so far.
#[derive(Default)]
pub struct RepeatWatch {
    seen: HashMap<u64, u64>,
}

impl RepeatWatch {
    /// Remembers this world, and returns an earlier tick that probably had the same one.
    pub fn note(&mut self, grid: &Grid) -> Option<u64> {
        self.seen.insert(grid.hash(), grid.tick()).filter(|&earlier| earlier < grid.tick())
    }

    /// Bounds the memory of a run with no end, at the price of missing periods longer than `most` notes.
    pub fn keep_at_most(&mut self, most: usize) {
        if self.seen.len() >= most {
            self.seen.clear();
        }
    }
}

/// Finds the exact cycle of a run whose world `now` seems to repeat that of tick `earlier`, or
/// `None` if it does not. `world_at` replays the run to any tick from `start` on.
pub fn pin_down(
    now: &Grid,
    earlier: u64,
    start: u64,
    world_at: impl Fn(u64) -> Grid,
) -> Option<Cycle> {
    let period = period_dividing(now, now.tick() - earlier)?;
    let is_cycling = |grid: &Grid| {
        let mut later = grid.clone();
        later.advance(period);
        later.same_cells(grid)
    };

    // Step back in growing strides to a tick before the cycle, then halve the gap.
    let (mut inside, mut probe, mut stride) = (now.tick(), earlier, BATCH);
    let mut outside = loop {
        let grid = world_at(probe);
        if !is_cycling(&grid) {
            break grid;
        } else if probe == start {
            return Some(Cycle { since: start, period });
        }
        (inside, probe, stride) = (probe, probe.saturating_sub(stride).max(start), stride * 4);
    };
    while inside - outside.tick() > 1 {
        let mut middle = outside.clone();
        middle.advance_to(outside.tick().midpoint(inside));
        if is_cycling(&middle) {
            inside = middle.tick();
        } else {
            outside = middle;
        }
    }
    Some(Cycle { since: inside, period })
}

/// The shortest time after which `grid` comes round, if that divides `multiple`.
fn period_dividing(grid: &Grid, multiple: u64) -> Option<u64> {
    let mut later = grid.clone();
    (1..=multiple).filter(|&ticks| multiple.is_multiple_of(ticks)).find(|ticks| {
        later.advance_to(grid.tick() + ticks);
        later.same_cells(grid)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Cell, Edges, Size, naive::drawn};

    #[test]
    fn a_false_alarm_from_the_hash_proves_nothing() {
        let start = drawn(Size::DEFAULT, Edges::Dead, Cell::new(1, 1), ".O. ..O OOO");
        let world_at = |tick| {
            let mut grid = start.clone();
            grid.advance_to(tick);
            grid
        };
        assert_eq!(pin_down(&world_at(20), 4, 0, world_at), None);
    }
}
