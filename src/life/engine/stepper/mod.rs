//! Steps a world in batches of ticks, visiting only the rows where something can happen.

mod awake;
mod bands;
mod gather;
mod job;
mod spare;
mod visit;

use bevy::platform::collections::{HashMap, hash_map::Entry};
use rayon::prelude::*;

use self::{
    awake::Awake,
    bands::Bands,
    job::Job,
    spare::Spare,
    visit::{Seams, Visit},
};
use super::{
    kernel::{BATCH, InstructionSet},
    tile::Tile,
    tiles::{Place, Tiles},
};
use crate::life::world::Rule;

/// Fewer bands than this are stepped sooner than another thread can wake.
const BANDS_WORTH_SHARING: u32 = 1024;
/// Tiles that a thread takes at a time.
const SHARE: usize = 6;
/// Tiles visited before any is replaced. Tests take few, so that small worlds need several waves.
const WAVE: usize = if cfg!(test) { 2 * SHARE + 1 } else { 512 };

/// What a world ran out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Memory,
    /// A cell came near the end of `Rect::PLANE`.
    Coordinates,
    /// The live cells would be too many to count in 64 bits.
    Population,
}

/// Why stepping ended early.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    /// A tick changed nothing.
    Stasis,
    Limit(Limit),
}

/// Two settings, and what is remembered from one batch to the next, which affects no cell.
pub struct Stepper {
    pub instructions: InstructionSet,
    /// The bytes that the tiles, and those that are to replace them, may take.
    pub memory_limit: u64,
    awake: Awake,
    /// The bands that changed in the last tick of a batch. While there are any, the world is not
    /// in stasis.
    restless: HashMap<Place, Bands>,
    spare: Spare,
}

impl Default for Stepper {
    fn default() -> Self {
        Self {
            instructions: InstructionSet::chosen(),
            memory_limit: u64::MAX,
            awake: Awake::default(),
            restless: HashMap::default(),
            spare: Spare::default(),
        }
    }
}

impl Clone for Stepper {
    /// A copy starts afresh, so that keeping one costs no more than its cells.
    fn clone(&self) -> Self {
        Self { instructions: self.instructions, memory_limit: self.memory_limit, ..Self::default() }
    }
}

impl Stepper {
    /// Must be called when anything else changes the cells.
    pub fn forget(&mut self) {
        self.awake.batch = 0;
    }

    /// `layers` are those of [`Layers`](super::layers::Layers) for the rule. Returns the ticks made. On stasis they include the tick that changed nothing.
    pub fn advance(&mut self, layers: &mut [Tiles], rule: Rule, ticks: u64) -> (u64, Option<Stop>) {
        let (mut made, mut longest) = (0, BATCH);
        while made < ticks {
            let batch = longest.min(ticks - made);
            let Err(stop) = self.try_batch(layers, rule, batch) else {
                made += batch;
                continue;
            };
            self.forget();
            match stop {
                // Stasis lies somewhere in this batch: find it one tick at a time.
                Stop::Stasis if batch > 1 => longest = 1,
                Stop::Stasis => return (made + 1, Some(stop)),
                Stop::Limit(_) => return (made, Some(stop)),
            }
        }
        (made, None)
    }

    /// Makes `batch` ticks. If they could pass a limit, or the last would change nothing, the cells
    /// stay as they were.
    fn try_batch(&mut self, layers: &mut [Tiles], rule: Rule, batch: u64) -> Result<(), Stop> {
        if batch != self.awake.batch {
            self.awake.wake_all(layers, batch);
            self.restless.clear();
        }
        let mut jobs = self.plan(layers).map_err(Stop::Limit)?;

        // A tile is replaced once nothing can read it any more, and a later one reuses its memory.
        // On a torus the last row of tiles reads the first, so that waits until the end.
        let first_row = jobs.partition_point(|job| job.place.row == jobs[0].place.row);
        let (mut replaced, mut surely_moving) = (first_row, false);
        let wave = WAVE * layers.len();
        for start in (0..jobs.len()).step_by(wave) {
            if surely_moving {
                let row = jobs[start].place.row;
                let unread = jobs.partition_point(|job| job.place.row + 1 < row).max(replaced);
                jobs[replaced..unread].iter_mut().for_each(|job| self.commit(layers, job));
                replaced = unread;
            }
            let end = (start + wave).min(jobs.len());
            self.visit(layers, rule, &mut jobs[start..end]);
            surely_moving |= jobs[start..end].iter().any(|job| job.restless != 0);
        }

        if self.restless.is_empty() {
            return Err(Stop::Stasis);
        }
        jobs.drain(first_row..replaced);
        jobs.iter_mut().for_each(|job| self.commit(layers, job));
        Ok(())
    }

    /// The next batch's jobs, one for each layer of a tile. Limits are checked here because a batch cannot be undone halfway.
    fn plan(&mut self, layers: &[Tiles]) -> Result<Vec<Job>, Limit> {
        if self.awake.leaves_plane {
            return Err(Limit::Coordinates);
        }
        // In reading order, a tile's neighbours are still in cache from the tiles before it.
        let awake = self.awake.drain_in_order();
        let mut jobs = Vec::with_capacity(awake.len() * layers.len());
        for (place, awake) in awake {
            jobs.extend((0..layers.len()).map(|layer| Job::new(layers, layer, place, awake)));
        }
        // A clone may share the old tiles, so none of their memory is sure to come back.
        let new_bytes: u64 = jobs.iter().map(|job| Tile::bytes_for(job.capacity) as u64).sum();
        if layers.iter().map(Tiles::bytes).sum::<usize>() as u64 + new_bytes > self.memory_limit {
            return Err(Limit::Memory);
        }
        Ok(jobs)
    }

    fn visit(&mut self, layers: &[Tiles], rule: Rule, jobs: &mut [Job]) {
        for job in &mut *jobs {
            job.rows = self.spare.take(job.capacity);
        }
        let (ticks, instructions) = (self.awake.batch as usize, self.instructions);
        let visit = |seams: &mut Seams, jobs: &mut [Job]| {
            Visit { layers, rule, ticks, jobs, seams }.run_on(instructions)
        };
        let bands: u32 = jobs.iter().map(|job| job.awake.count_ones()).sum();
        if bands >= BANDS_WORTH_SHARING && rayon::current_num_threads() > 1 {
            jobs.par_chunks_mut(SHARE * layers.len()).for_each_init(Seams::new, visit);
        } else {
            visit(&mut Seams::new(), jobs);
        }

        for tile in jobs.chunks(layers.len()) {
            let Job { place, awake, .. } = tile[0];
            let now = tile.iter().fold(0, |bands, job| bands | job.restless);
            match self.restless.entry(place) {
                Entry::Occupied(bands) if *bands.get() & !awake | now == 0 => _ = bands.remove(),
                Entry::Occupied(mut bands) => *bands.get_mut() = *bands.get() & !awake | now,
                Entry::Vacant(bands) if now != 0 => _ = bands.insert(now),
                Entry::Vacant(_) => {}
            }
        }
        for job in jobs.iter_mut().filter(|job| job.changed == 0) {
            self.spare.keep(std::mem::take(&mut job.rows));
        }
    }

    fn commit(&mut self, layers: &mut [Tiles], job: &mut Job) {
        if job.changed == 0 {
            return;
        }
        let cells = &mut layers[job.layer];
        self.awake.wake_around(cells, job.place, job.changed, job.changed_cols.clone());
        if let Some(old) = cells.replace(job.place, std::mem::take(&mut job.rows)) {
            self.spare.keep(old);
        }
    }
}
