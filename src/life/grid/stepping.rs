//! Making ticks, on whichever engine is asked for or measured to be faster.

use std::time::Duration;

use bevy::platform::{collections::HashSet, time::Instant};

use super::{
    cells::{Cells, expanded},
    choice::Engine,
    on_tiles,
    state::Grid,
};
use crate::life::engine::{
    kernel::BATCH,
    stepper::{EarlyEnd, Limit},
    tiles::Tiles,
};

/// HashLife gains nothing on a call for this few, so they never make a tree of tiles.
const FEW_TICKS: u64 = 64;
/// How long tiles are timed for, unless two batches take longer.
const TIMING: Duration = Duration::from_micros(200);
/// About the room that a tile is given to be stepped, beyond its live rows.
const ROWS_TO_STEP: usize = 96;
/// No tree is expanded to more, whatever memory there is.
const MOST_TILE_BYTES: u64 = 8 << 30;

impl Grid {
    /// Makes up to `ticks` ticks, and returns whether it stopped on stasis: a tick that changed
    /// nothing. That tick is counted.
    ///
    /// A world that runs out of memory or of coordinates, or has too many cells to count, also
    /// stops short, whole and at the tick that [`tick`](Self::tick) gives.
    pub fn advance(&mut self, ticks: u64) -> bool {
        self.advance_before(ticks, None)
    }

    /// As [`Self::advance`], but returns after about `time`, perhaps with no tick made. The next call
    /// goes on with the same work.
    pub(crate) fn advance_for(&mut self, ticks: u64, time: Duration) -> bool {
        self.advance_before(ticks, Instant::now().checked_add(time))
    }

    /// Goes on to `tick` even through stasis, but not past a limit.
    pub(crate) fn advance_to(&mut self, tick: u64) {
        if self.advance(tick - self.tick) {
            self.tick = tick;
        }
    }

    fn advance_before(&mut self, ticks: u64, deadline: Option<Instant>) -> bool {
        let goal = self.tick.saturating_add(ticks);
        let engine = if self.why_not_hashlife().is_some() { Engine::Tiles } else { self.engine };
        let stop = match engine {
            _ if goal == self.tick => None,
            Engine::Tiles if !self.change_to_tiles() => Some(EarlyEnd::Limit(Limit::Memory)),
            Engine::Tiles => self.step(goal, deadline),
            Engine::HashLife => {
                self.change_to_tree();
                self.step(goal, deadline)
            }
            Engine::Auto if ticks <= FEW_TICKS && !self.is_tree() => self.step(goal, deadline),
            Engine::Auto => self.step_by_turns(goal, deadline),
        };
        self.limit_reached = match stop {
            Some(EarlyEnd::Limit(limit)) => Some(limit),
            Some(EarlyEnd::Stasis) | None => None,
        };
        stop == Some(EarlyEnd::Stasis)
    }

    /// Steps the cells in the form that they have.
    fn step(&mut self, goal: u64, deadline: Option<Instant>) -> Option<EarlyEnd> {
        let counts_rounds = self.why_not_hashlife().is_some();
        loop {
            if let Some(lap) = self.rounds.lap {
                self.tick += (goal - self.tick) / lap * lap;
            }
            let most = if deadline.is_some() && self.steps_in_bits() || counts_rounds {
                BATCH
            } else {
                u64::MAX
            };
            let (made, stop) = match self.rule().alternates() && self.tick < goal {
                true => self.step_alternating(),
                false => self.step_once(most.min(goal - self.tick), goal, deadline),
            };
            self.tick += made;
            if counts_rounds && stop.is_none() {
                self.rounds.note(&self.cells, made, self.stepper.memory_limit);
            }
            if stop.is_some() || self.tick == goal || has_passed(deadline) {
                return stop;
            }
        }
    }

    /// One call of an engine: `ticks` on tiles, or up to `goal` on a tree. Returns the ticks made.
    fn step_once(
        &mut self,
        ticks: u64,
        goal: u64,
        deadline: Option<Instant>,
    ) -> (u64, Option<EarlyEnd>) {
        let (rule, in_bits) = (self.next_rule(), self.steps_in_bits());
        match &mut self.cells {
            Cells::Tiles(layers) if in_bits => self.stepper.advance(layers, rule, ticks),
            Cells::Tiles(layers) => {
                self.general.advance(layers, rule, ticks, &self.stepper, deadline)
            }
            Cells::Tree(tree) => {
                let instructions = self.stepper.instructions;
                self.jumper.advance(tree, rule, self.tick..goal, instructions, deadline)
            }
        }
    }

    /// A tick of two rules that take turns. What one leaves as it is, the other may change.
    fn step_alternating(&mut self) -> (u64, Option<EarlyEnd>) {
        self.stepper.forget();
        self.general.forget();
        let (made, stop) = self.step_once(1, self.tick + 1, None);
        if stop != Some(EarlyEnd::Stasis) {
            return (made, stop);
        }
        let mut next = self.clone();
        next.tick ^= 1;
        (made, next.step_once(1, u64::MAX, None).1.filter(|&stop| stop == EarlyEnd::Stasis))
    }

    fn step_by_turns(&mut self, goal: u64, deadline: Option<Instant>) -> Option<EarlyEnd> {
        loop {
            if self.choice.time_to_review().is_zero() {
                self.review_engine(goal - self.tick);
            }
            let (began, first, in_hand) = (Instant::now(), self.tick, self.jumper.ticks_in_hand());
            let review = began + self.choice.time_to_review();
            let stop = self.step(goal, Some(deadline.map_or(review, |end| end.min(review))));
            let made = (self.tick - first) as f64 + self.jumper.ticks_in_hand() - in_hand;
            self.choice.record(made, began.elapsed());
            if stop == Some(EarlyEnd::Limit(Limit::Memory))
                && self.is_tree()
                && self.change_to_tiles()
            {
                self.choice.give_up_hashlife();
            } else if stop == Some(EarlyEnd::Limit(Limit::Coordinates)) && !self.is_tree() {
                // Tiles stop a batch short, so the last tick would depend on whose turn it was.
                self.change_to_tree();
            } else if stop.is_some() || self.tick == goal || has_passed(deadline) {
                return stop;
            }
        }
    }

    /// The costs of a change are rough, and only decide how soon it is worth trying.
    fn review_engine(&mut self, left: u64) {
        match &self.cells {
            Cells::Tiles(layers) => {
                let (bytes, cells) = (self.bytes() as u64, self.population());
                // The time that nodes take if no two squares are alike. They then take half as many bytes.
                let for_nodes = (10 * bytes).min(50 * cells);
                let fits = (bytes + for_nodes) / 2 < self.jumper.cap().min(self.memory_limit());
                let nanoseconds = bytes + (variety(&layers[0]) * for_nodes as f64) as u64;
                let change = Duration::from_nanos(if fits { nanoseconds } else { u64::MAX });
                if self.choice.tries_hashlife(left, change) {
                    self.change_to_tree();
                }
            }
            Cells::Tree(tree) => {
                let bytes = tree.tile_bytes(ROWS_TO_STEP).saturating_mul(self.slowness());
                let cost = TIMING + 2 * Duration::from_nanos(bytes);
                if self.choice.times_tiles(cost) {
                    let mut copy = self.clone();
                    let is_possible = !self.is_too_large_to_list() && copy.change_to_tiles();
                    let cells = copy.cells.clone();
                    let batch = if self.steps_in_bits() { BATCH } else { BATCH / 4 };
                    let speed =
                        if is_possible { copy.speed_of_tiles(left.min(batch)) } else { 0.0 };
                    if self.choice.prefers_tiles(speed) {
                        *self.cells_mut() = cells;
                    }
                }
            }
        }
    }

    /// In ticks a second. The first batch is left out, since nothing is asleep in it.
    fn speed_of_tiles(mut self, batch: u64) -> f64 {
        self.tick = 0;
        let mut stop = self.step(batch, None);
        let (began, first) = (Instant::now(), self.tick);
        while stop.is_none() && (self.tick < first + 2 * batch || began.elapsed() < TIMING) {
            stop = self.step(self.tick + batch, None);
        }
        match stop {
            Some(EarlyEnd::Limit(_)) => 0.0,
            Some(EarlyEnd::Stasis) => f64::INFINITY,
            None => (self.tick - first) as f64 / began.elapsed().as_secs_f64(),
        }
    }

    fn change_to_tree(&mut self) {
        if !self.is_tree() {
            *self.cells_mut() = Cells::Tree(self.to_tree());
        }
    }

    /// Returns whether there is memory for it.
    fn change_to_tiles(&mut self) -> bool {
        if let Cells::Tree(tree) = &self.cells {
            if self.expanded_bytes(tree, ROWS_TO_STEP) > self.memory_limit().min(MOST_TILE_BYTES) {
                return false;
            }
            *self.cells_mut() = Cells::Tiles(expanded(tree, self.size(), self.rule().states()));
        }
        true
    }
}

/// The share of distinct ones among a world's first leaves.
fn variety(tiles: &Tiles) -> f64 {
    const SAMPLE: usize = 2048;
    let sample: Vec<_> = on_tiles::leaves(tiles).take(SAMPLE).map(|(_, leaf)| leaf).collect();
    sample.iter().collect::<HashSet<_>>().len() as f64 / sample.len().max(1) as f64
}

fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}
