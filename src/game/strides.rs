//! How long a stride of play is, and making a slow one on a clone in the background.

use std::{
    sync::{Mutex, Once},
    time::Duration,
};

use bevy::prelude::Resource;

use super::timeline::Stride;
use crate::{
    life::{BATCH, Grid},
    platform::{Job, lower_thread_priority},
};

/// About how long a stride goes on, unless one batch of ticks takes longer.
pub const STRIDE_TIME: Duration = Duration::from_millis(10);

/// Enough for a world on tiles to give HashLife a try.
const LEAST_REACH: u64 = 8 * BATCH;
const FEW_STALLS: u32 = 8;
const MOST_STALLS: u32 = 24;

#[derive(Resource)]
pub struct Strides {
    /// The one in the background. It gives the later world, and whether that is still.
    pub slow: Option<(Stride, Job<Option<(Grid, bool)>>)>,
    /// The most ticks that play asks for at once. HashLife shows nothing until it has made all that
    /// it set out to, so this follows what it can make several times a second.
    pub reach: u64,
    /// Strides in a row that have made no tick.
    stalls: u32,
}

impl Default for Strides {
    fn default() -> Self {
        Self { slow: None, reach: LEAST_REACH, stalls: 0 }
    }
}

impl Strides {
    pub fn start(&mut self, world: &mut Grid, stride: Stride) {
        /// One that was given up must end first, or they could fill the memory between them.
        static TURN: Mutex<()> = Mutex::new(());
        static GIVE_WAY: Once = Once::new();
        // Stepping fills every core, and a frame must not have to share one with it.
        GIVE_WAY.call_once(|| rayon::spawn_broadcast(|_| lower_thread_priority()));
        // The job takes the original, since a clone does not know which of its cells are at rest.
        let mut world = std::mem::replace(world, world.clone());
        let job = Job::spawn(async move |stop| {
            lower_thread_priority();
            let _turn = TURN.lock();
            stop.check().ok()?;
            measure(&world);
            let is_still = world.advance_for(stride.ticks, STRIDE_TIME);
            stop.check().ok()?;
            measure(&world);
            Some((world, is_still))
        });
        self.slow = Some((stride, job));
    }

    /// Takes in how many ticks a stride of play has made.
    pub fn learn(&mut self, made: u64) {
        if made == 0 && self.stalls < MOST_STALLS {
            self.stalls += 1;
            return;
        } else if made == 0 {
            self.reach = (self.reach / 2).max(LEAST_REACH);
        } else if made == self.reach && self.stalls <= FEW_STALLS {
            self.reach = self.reach.saturating_mul(2);
        }
        self.stalls = 0;
    }
}

/// Puts the later world in the place of the earlier.
pub fn swap_in(world: &mut Grid, later: Grid) {
    /// Freeing more holds up a frame, which must wait its turn at the allocator behind the next stride.
    const SLOW_TO_FREE: usize = 16 << 20;
    let earlier = std::mem::replace(world, later);
    if earlier.bytes() > SLOW_TO_FREE {
        rayon::spawn(move || drop(earlier));
    }
}

/// A world remembers these and shares them with its clones, so that the frame finds them ready.
fn measure(world: &Grid) {
    let (_, live, _) = (world.population(), world.live_box(), world.hash());
    if let Some(live) = live.filter(|_| world.is_vast()) {
        let side = (live.size().longer_side() as u64).next_power_of_two() as i64;
        world.densities(live.in_squares(side), side);
    }
}
