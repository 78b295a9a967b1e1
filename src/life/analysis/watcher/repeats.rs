//! A world that comes round, in place or displaced: suspected from hashes, proved by comparing cells.

use std::{collections::HashMap, hash::BuildHasher};

use bevy::platform::hash::FixedHasher;

use super::finding::{Finding, first_world};
use crate::life::{
    Cell, Grid, Rect,
    analysis::{
        fate::{Cycle, Fate, FateKind},
        run_log::RunLog,
        stop::{Stop, Stopped},
    },
};

/// Hashes remembered. Tests keep few, so that short runs have to thin them.
const MOST_HASHES: usize = if cfg!(test) { 1 << 8 } else { 1 << 17 };
/// A world with more cells than this is not hashed cell by cell at every tick.
const FEW_CELLS: u64 = 4096;
/// Of a world with more cells than this, the shape's hash takes in only the top rows.
const MANY_CELLS: u64 = 1 << 18;
const TOP_ROWS: i64 = 64;

/// The hashes of worlds seen so far. They thin out evenly as the run grows, so that a period of
/// any length is noticed in the end.
#[derive(Default)]
pub struct Repeats {
    seen: HashMap<u64, u64, FixedHasher>,
    last_tick: Option<u64>,
    last_box: Option<Rect>,
    widest_gap: u64,
}

impl Repeats {
    /// Remembers this world, and returns an earlier tick that probably had the same one.
    pub fn note(&mut self, grid: &Grid) -> Option<u64> {
        let tick = grid.tick();
        let last_tick = self.last_tick.replace(tick).unwrap_or(tick);
        self.widest_gap = self.widest_gap.max(tick.saturating_sub(last_tick));
        if self.seen.len() >= MOST_HASHES {
            self.thin();
        }
        let phase = tick % ticks_of_rule(grid);
        let hashes = self.hashes(grid).map(|hash| self.seen.insert(hash? ^ phase, tick));
        hashes.into_iter().flatten().filter(|&earlier| earlier < tick).max()
    }

    /// Takes in that the ticks before the next note are left out on purpose.
    pub fn skip(&mut self) {
        self.last_tick = None;
    }

    /// How many more ticks must each be noted to be sure of any repeat so far. One of them is
    /// then a whole period after a remembered tick.
    pub fn ticks_to_be_sure(&self) -> u64 {
        if self.widest_gap > 1 { self.widest_gap } else { 0 }
    }

    /// The hash of the cells where they are, and the hash of their shape, as far as each is needed.
    fn hashes(&mut self, grid: &Grid) -> [Option<u64>; 2] {
        let Some(live) = grid.bounds().is_none().then(|| grid.live_box()).flatten() else {
            return [Some(grid.hash()), None];
        };
        let is_small = grid.population() <= FEW_CELLS;
        // A world that travels must give up ground again and again.
        let may_travel = self.last_box.replace(live).is_none_or(|last| !live.encloses(last));
        let across = place_across(grid, live);
        let shape_hash = || {
            let is_large = grid.population() > MANY_CELLS;
            let part = if is_large { Rect { bottom: live.top + TOP_ROWS, ..live } } else { live };
            let hash = |(cell, state)| {
                FixedHasher.hash_one(FixedHasher.hash_one((cell - live.corner(), state)))
            };
            let whole = FixedHasher.hash_one((
                grid.population(),
                live.size().rows,
                live.size().cols,
                across,
            ));
            grid.state_cells(part).map(hash).fold(whole, u64::wrapping_add)
        };
        [(!is_small).then(|| grid.hash()), (is_small || may_travel).then(shape_hash)]
    }

    fn thin(&mut self) {
        let mut seen: Vec<_> = self.seen.drain().map(|(hash, tick)| (tick, hash)).collect();
        seen.sort_unstable();
        let (first, last) = (seen[0].0, seen[seen.len() - 1].0);
        // With a power of two, what one thinning keeps is what the next one chooses from.
        let spacing = ((last - first) / (MOST_HASHES as u64 / 4) + 1).next_power_of_two();
        // Of each stretch of ticks, the hashes of the first are kept.
        for stretch in seen.chunk_by(|a, b| (a.0 - first) / spacing == (b.0 - first) / spacing) {
            let kept = stretch.iter().take_while(|(tick, _)| *tick == stretch[0].0);
            self.seen.extend(kept.map(|&(tick, hash)| (hash, tick)));
        }
        let mut ticks: Vec<_> = self.seen.values().copied().chain(self.last_tick).collect();
        ticks.sort_unstable();
        self.widest_gap = ticks.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(0);
    }
}

/// The exact fate of a run whose world `now` seems to repeat that of tick `earlier`, if it does.
pub fn prove(
    now: Grid,
    earlier: u64,
    log: &RunLog,
    stop: Stop,
) -> Result<Option<Finding>, Stopped> {
    let Some((period, shift)) = period_dividing(&now, now.tick() - earlier, log, stop)? else {
        return Ok(None);
    };
    let a_period_after = |grid: &Grid| log.world_at(grid.tick() + period, Some(grid), stop);
    let first = first_world(log, log.last_disturbed(), now, earlier, stop, |grid| {
        Ok(shift_between(grid, &a_period_after(grid)?, stop)?.is_some())
    })?;
    let since = first.tick();
    let fate = if shift == Cell::default() {
        Fate::of_cycle(Cycle { since, period }, first.population() == 0)
    } else {
        Fate { shift, ..Fate::new(FateKind::Moving, since, period) }
    };
    Ok(Some(Finding::new(fate, a_period_after(&first)?)))
}

/// The shortest time after which `grid` comes round, if that divides `multiple`, and how far it goes.
fn period_dividing(
    grid: &Grid,
    multiple: u64,
    log: &RunLog,
    stop: Stop,
) -> Result<Option<(u64, Cell)>, Stopped> {
    let small = (1..=multiple.isqrt()).filter(|&ticks| multiple.is_multiple_of(ticks));
    let large = small.clone().rev().map(|ticks| multiple / ticks);
    let mut later = grid.clone();
    for ticks in small.chain(large) {
        log.replay(&mut later, grid.tick() + ticks, stop)?;
        if ticks.is_multiple_of(ticks_of_rule(grid))
            && let Some(shift) = shift_between(grid, &later, stop)?
        {
            return Ok(Some((ticks, shift)));
        }
    }
    Ok(None)
}

/// Where a box lies across a tube or a strip, along which alone a world can travel for ever.
fn place_across(grid: &Grid, rect: Rect) -> Cell {
    rect.corner() - grid.topology().across(rect).corner()
}

/// The same cells have the same future only after a multiple of this.
fn ticks_of_rule(grid: &Grid) -> u64 {
    1 + u64::from(grid.rule().alternates())
}

/// How far the cells of `before` must go to be those of `after`. They move only where there is no end.
fn shift_between(before: &Grid, after: &Grid, stop: Stop) -> Result<Option<Cell>, Stopped> {
    if before.same_cells(after) {
        return Ok(Some(Cell::default()));
    } else if before.bounds().is_some() || before.population() != after.population() {
        return Ok(None);
    }
    let (from, to) = (before.live_box().unwrap_or_default(), after.live_box().unwrap_or_default());
    let shift = to.corner() - from.corner();
    let is_along = place_across(before, from) == place_across(after, to);
    if from.size() != to.size() || from == to || !is_along {
        return Ok(None);
    }
    for (round, (cell, state)) in (1..).zip(before.state_cells(from)) {
        stop.check_seldom(round)?;
        if after.state(cell + shift) != state {
            return Ok(None);
        }
    }
    Ok(Some(shift))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Edges, Size, naive::drawn};

    #[test]
    fn a_false_alarm_from_the_hash_proves_nothing() {
        for (edges, earlier) in [(Edges::Dead, 4), (Edges::None, 5)] {
            let log = RunLog::new(drawn(Size::DEFAULT, edges, Cell::new(1, 1), ".O. ..O OOO"));
            let now = log.world_at(20, None, Stop::NEVER).unwrap();
            assert!(prove(now, earlier, &log, Stop::NEVER).unwrap().is_none());
        }
    }

    #[test]
    fn the_hashes_of_an_endless_run_stay_few_and_evenly_spread() {
        let mut grid = drawn(Size::new(2000, 2000), Edges::Wrap, Cell::default(), ".O. ..O OOO");
        let mut repeats = Repeats::default();
        while grid.tick() < 7000 {
            assert_eq!(repeats.note(&grid), None);
            assert!(repeats.seen.len() <= MOST_HASHES);
            grid.advance(1);
        }
        assert!((2..=7000 / 32).contains(&repeats.ticks_to_be_sure()));
    }
}
