//! Steps a tree in jumps that double while they can, and finds stasis and the limits to the tick.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use bevy::platform::time::Instant;

use super::{
    memory::{Memory, Root},
    table::Break,
    tree::Tree,
};
use crate::life::{
    engine::{
        kernel::InstructionSet,
        stepper::{EarlyEnd, Limit},
    },
    world::Rule,
};

const DEFAULT_CAP: u64 = 1 << 30;
/// A shorter jump saves little, so this one is never given up for taking long.
const FIRST_STRIDE: u64 = 64;
/// The side of the square that makes a jump is eight times its ticks, and must fit a word.
const LONGEST_STRIDE: u64 = 1 << 60;
/// A jump is given up for shorter ones once it takes this, and four times as long as the last few.
const PATIENCE: Duration = Duration::from_millis(10);

/// A table that clones share, and how a world's own jumps have gone. None of it affects a cell.
#[derive(Clone)]
pub struct Jumper {
    /// The second is for a clone that steps while the first is in use.
    memories: Arc<[Mutex<Option<Box<Memory>>>; 2]>,
    cap: u64,
    /// The ticks of a full jump: a power of two.
    stride: u64,
    /// The ticks of the latest jump, the time spent on it if it is unfinished, and about the longest
    /// time of the last few.
    under_way: u64,
    pending: Duration,
    usual: Duration,
    /// Whether the table has been collected since a jump was completed.
    has_collected: bool,
}

/// One call's work.
struct Trip {
    root: Root,
    tick: u64,
    goal: u64,
    deadline: Option<Instant>,
}

impl Default for Jumper {
    fn default() -> Self {
        Self::with_cap(DEFAULT_CAP)
    }
}

impl Jumper {
    /// Its tables take at most `cap` bytes.
    pub fn with_cap(cap: u64) -> Self {
        Self {
            memories: Arc::default(),
            cap,
            stride: FIRST_STRIDE,
            under_way: 0,
            pending: Duration::ZERO,
            usual: Duration::ZERO,
            has_collected: false,
        }
    }

    pub fn cap(&self) -> u64 {
        self.cap
    }

    /// A guess at the ticks that the work on an unfinished jump is worth.
    pub fn ticks_in_hand(&self) -> f64 {
        self.under_way as f64
            * self.pending.div_duration_f64(self.pending + self.usual + Duration::from_nanos(1))
    }

    /// Must be called when anything else changes the cells.
    pub fn forget(&mut self) {
        (self.pending, self.has_collected) = (Duration::ZERO, false);
    }

    /// Steps `tree` from the first of `ticks` to their end, or as far as it gets by `deadline`.
    /// Returns the ticks made; on stasis they include the tick that changed nothing.
    pub fn advance(
        &mut self,
        tree: &mut Tree,
        rule: Rule,
        ticks: std::ops::Range<u64>,
        instructions: InstructionSet,
        deadline: Option<Instant>,
    ) -> (u64, Option<EarlyEnd>) {
        const OUT_OF_MEMORY: Option<EarlyEnd> = Some(EarlyEnd::Limit(Limit::Memory));
        let (memories, cap) = (self.memories.clone(), self.cap.try_into().unwrap_or(usize::MAX));
        let lock = |index: usize| memories[index].lock().unwrap_or_else(PoisonError::into_inner);
        let mut tick = ticks.start;
        let mut go_on = |slot: &mut Option<Box<Memory>>, cap| {
            if slot.as_ref().is_none_or(|memory| memory.rule() != rule) {
                *slot = Memory::new(rule, instructions, cap).map(Box::new);
            }
            let Some(memory) = slot else { return OUT_OF_MEMORY };
            let mut trip = match memory.import(tree, deadline) {
                Ok(root) => Trip { root, tick, goal: ticks.end, deadline },
                Err(Break::Late) => return None,
                Err(Break::Full) => return OUT_OF_MEMORY,
            };
            let Ok(stop) = self.jump_on(memory, &mut trip) else { return OUT_OF_MEMORY };
            if trip.tick > tick {
                (*tree, tick) = (memory.export(trip.root), trip.tick);
            }
            stop
        };
        let stop = if let Ok(mut first) = memories[0].try_lock() {
            go_on(&mut first, cap / 8 * 7)
        } else {
            let stop = go_on(&mut lock(1), cap / 8);
            if stop == OUT_OF_MEMORY { go_on(&mut lock(0), cap / 8 * 7) } else { stop }
        };
        (tick - ticks.start, stop)
    }

    /// Fails if a collection does, which loses the trip's root.
    fn jump_on(&mut self, memory: &mut Memory, trip: &mut Trip) -> Result<Option<EarlyEnd>, Break> {
        while trip.tick < trip.goal {
            // Jumps start at multiples of their length where they can, so that a replay, or a
            // pattern whose period is a power of two, meets squares that are already known.
            let left = trip.goal - trip.tick;
            let ticks = if left <= self.stride {
                left
            } else {
                1 << (trip.tick | self.stride).trailing_zeros()
            };
            let began = Instant::now();
            let patience = (4 * self.usual + PATIENCE).saturating_sub(self.pending);
            let overdue = (ticks > FIRST_STRIDE).then(|| began + patience);
            let outcome =
                memory.jump(trip.root, ticks, trip.deadline.into_iter().chain(overdue).min());
            let now = Instant::now();
            (self.under_way, self.pending) = (ticks, self.pending + (now - began));
            match outcome {
                Ok(Ok(root)) => {
                    (trip.root, trip.tick) = (root, trip.tick + ticks);
                    self.usual = std::mem::take(&mut self.pending).max(self.usual / 2);
                    if !std::mem::take(&mut self.has_collected) && ticks == self.stride {
                        self.stride = (2 * ticks).min(LONGEST_STRIDE);
                    }
                }
                Ok(Err(stop)) if ticks == 1 => {
                    trip.tick += u64::from(stop == EarlyEnd::Stasis);
                    return Ok(Some(stop));
                }
                // What ends the run lies somewhere in this jump.
                Ok(Err(_)) => self.shorten(ticks),
                Err(Break::Late) if overdue.is_some_and(|time| now >= time) => self.shorten(ticks),
                Err(Break::Late) => break,
                Err(Break::Full) => {
                    if std::mem::replace(&mut self.has_collected, true) {
                        if ticks == 1 {
                            self.has_collected = false;
                            return Ok(Some(EarlyEnd::Limit(Limit::Memory)));
                        }
                        self.shorten(ticks);
                    }
                    trip.root.id = memory.collect(trip.root.id)?;
                }
            }
            if trip.deadline.is_some_and(|deadline| now >= deadline) {
                break;
            }
        }
        Ok(None)
    }

    fn shorten(&mut self, ticks: u64) {
        (self.stride, self.pending) = (ticks.next_power_of_two() / 2, Duration::ZERO);
    }
}
