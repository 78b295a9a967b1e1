//! One stride of a run: how many ticks it asks for, and making it on another thread.

use std::{
    sync::{Arc, Condvar, Mutex, Weak},
    time::Duration,
};

use super::history::History;
use crate::life::{BATCH, Grid, RunLog};

/// About how long a stride goes on, unless one batch of ticks takes longer.
pub const STRIDE_TIME: Duration = Duration::from_millis(10);

/// The bytes of tiles that take a frame or more just to read.
const VAST: usize = 128 << 20;

/// How many of the `wanted` ticks are best made at once, for the engine and for the graph.
pub fn best_length(world: &Grid, history: &History, wanted: u64) -> u64 {
    const SMALL: usize = 64 << 10;
    /// A long way is gone in at least this many strides, each a point of the graph.
    const FEWEST_STRIDES: u64 = 32;
    // A whole batch is the fastest way to step tiles. But a vast world would then seem to stand
    // still, and a small one can afford to give the graph every point that it wants.
    let short = match world.bytes() {
        VAST.. if !world.is_tree() => 1,
        SMALL.. => BATCH,
        _ => history.sample_spacing().clamp(1, BATCH),
    };
    if wanted <= 4 * BATCH || world.why_not_hashlife().is_some() {
        return short.min(wanted);
    }
    // HashLife is fastest at a power of two.
    let span = (world.tick() - history.first_tick()).saturating_add(wanted);
    short.max(1 << (span / FEWEST_STRIDES).ilog2()).min(wanted)
}

/// Whether these ticks are sure to be made within a frame.
pub fn is_quick(world: &Grid, ticks: u64) -> bool {
    const SMALL: usize = 1 << 20;
    ticks <= BATCH && world.bytes() <= SMALL && !world.is_tree()
}

/// The most ticks that play asks for at once. HashLife shows nothing until it has made all that it
/// set out to, so this follows what it can make several times a second.
pub struct Reach {
    ticks: u64,
    /// Strides in a row that have made no tick.
    stalls: u32,
}

impl Default for Reach {
    fn default() -> Self {
        Self { ticks: Self::LEAST, stalls: 0 }
    }
}

impl Reach {
    /// Enough for a world on tiles to give HashLife a try.
    const LEAST: u64 = 8 * BATCH;
    const FEW_STALLS: u32 = 8;
    const MOST_STALLS: u32 = 24;

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub fn learn(&mut self, made: u64) {
        if made == 0 && self.stalls < Self::MOST_STALLS {
            self.stalls += 1;
            return;
        } else if made == 0 {
            self.ticks = (self.ticks / 2).max(Self::LEAST);
        } else if made == self.ticks && self.stalls <= Self::FEW_STALLS {
            self.ticks = self.ticks.saturating_mul(2);
        }
        self.stalls = 0;
    }
}

/// Where a job leaves the world and the log that it has moved on.
#[derive(Default)]
struct Slot {
    result: Mutex<Option<(Grid, RunLog)>>,
    is_filled: Condvar,
}

/// A stride that can be made on any thread.
pub struct StrideJob {
    world: Grid,
    log: RunLog,
    ticks: u64,
    slot: Weak<Slot>,
}

/// The result of a [`StrideJob`]. Dropping it gives the stride up, and waits for nothing.
pub struct AwaitedStride(Arc<Slot>);

impl StrideJob {
    pub(super) fn new(world: Grid, log: RunLog, ticks: u64) -> (Self, AwaitedStride) {
        let slot = Arc::<Slot>::default();
        (Self { world, log, ticks, slot: Arc::downgrade(&slot) }, AwaitedStride(slot))
    }

    pub fn run(self) {
        let Self { mut world, mut log, ticks, slot } = self;
        if slot.strong_count() == 0 {
            return;
        }
        measure(&world);
        log.advance(&mut world, ticks, STRIDE_TIME);
        if let Some(slot) = slot.upgrade() {
            measure(&world);
            if let Ok(mut result) = slot.result.lock() {
                *result = Some((world, log));
            }
            slot.is_filled.notify_one();
        }
    }
}

/// A world remembers these and shares them with its clones, so that the frame finds them ready.
fn measure(world: &Grid) {
    let (_, live, _) = (world.population(), world.live_box(), world.hash());
    if let Some(live) = live.filter(|_| world.bytes() >= VAST && !world.is_tree()) {
        let side = (live.size().longer_side() as u64).next_power_of_two() as i64;
        world.densities(live.in_squares(side), side);
    }
}

impl AwaitedStride {
    /// Waits up to `patience`, and returns whether the result is there.
    pub fn wait(&self, patience: Duration) -> bool {
        let Slot { result, is_filled } = &*self.0;
        let waited = result.lock().ok().and_then(|result| {
            is_filled.wait_timeout_while(result, patience, |result| result.is_none()).ok()
        });
        waited.is_some_and(|(result, _)| result.is_some())
    }

    pub fn into_result(self) -> Option<(Grid, RunLog)> {
        self.0.result.lock().ok()?.take()
    }
}
