//! Steps a box, a torus or the plane in batches of ticks, visiting only the rows where something can happen.

mod awake;
mod bands;
mod gather;
mod shares;
mod spare;
mod task;
mod visit;

use std::mem::take;

use bevy::platform::collections::{HashMap, hash_map::Entry};
use rayon::prelude::*;

use self::{awake::Awake, bands::Bands, shares::Shares, spare::Spare, task::Task, visit::Visit};
use super::{
    kernel::{BATCH, InstructionSet},
    tile::Tile,
    tiles::{Place, Tiles},
};
use crate::life::world::Rule;

/// Fewer bands than this are stepped sooner than another thread can wake. A test's wave has fewer.
const BANDS_WORTH_SHARING: u32 = if cfg!(test) { 256 } else { 1024 };
/// Tiles visited before any is replaced. Tests take few, so that small worlds need several waves.
const WAVE: usize = if cfg!(test) { 13 } else { 384 };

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
pub enum EarlyEnd {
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
    pub fn advance(
        &mut self,
        layers: &mut [Tiles],
        rule: Rule,
        ticks: u64,
    ) -> (u64, Option<EarlyEnd>) {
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
                EarlyEnd::Stasis if batch > 1 => longest = 1,
                EarlyEnd::Stasis => return (made + 1, Some(stop)),
                EarlyEnd::Limit(_) => return (made, Some(stop)),
            }
        }
        (made, None)
    }

    /// Makes `batch` ticks. If they could pass a limit, or the last would change nothing, the cells
    /// stay as they were.
    fn try_batch(&mut self, layers: &mut [Tiles], rule: Rule, batch: u64) -> Result<(), EarlyEnd> {
        if batch != self.awake.batch {
            self.awake.wake_all(layers, batch);
            self.restless.clear();
        }
        let mut tasks = self.plan(layers).map_err(EarlyEnd::Limit)?;

        // A tile is replaced once nothing can read it any more, and a later one reuses its memory.
        // On a torus the last row of tiles reads the first, so that waits until the end.
        let first_row = tasks.partition_point(|task| task.place.row == tasks[0].place.row);
        let (mut replaced, mut surely_moving) = (first_row, false);
        let wave = WAVE * layers.len();
        for start in (0..tasks.len()).step_by(wave) {
            if surely_moving {
                let row = tasks[start].place.row;
                let unread = tasks.partition_point(|task| task.place.row + 1 < row).max(replaced);
                self.commit(layers, &mut tasks[replaced..unread]);
                replaced = unread;
            }
            let end = (start + wave).min(tasks.len());
            let (visited, next) =
                tasks[start.saturating_sub(wave)..end].split_at_mut(start.min(wave));
            self.visit(layers, rule, visited, next);
            surely_moving |= tasks[start..end].iter().any(|task| task.restless != 0);
        }

        self.learn_from(layers, tasks.chunks(wave).last().unwrap_or_default());
        if self.restless.is_empty() {
            return Err(EarlyEnd::Stasis);
        }
        tasks.drain(first_row..replaced);
        self.commit(layers, &mut tasks);
        Ok(())
    }

    /// The next batch's tasks, one for each layer of a tile. Limits are checked here because a batch cannot be undone halfway.
    fn plan(&mut self, layers: &[Tiles]) -> Result<Vec<Task>, Limit> {
        if self.awake.leaves_plane {
            return Err(Limit::Coordinates);
        }
        // In reading order, a tile's neighbours are still in cache from the tiles before it.
        let awake = self.awake.drain_in_order();
        let mut tasks = Vec::with_capacity(awake.len() * layers.len());
        for (place, awake) in awake {
            tasks.extend((0..layers.len()).map(|layer| Task::new(layers, layer, place, awake)));
        }
        // A clone may share the old tiles, so none of their memory is sure to come back.
        let new_bytes: u64 = tasks.iter().map(|task| Tile::bytes_for(task.capacity) as u64).sum();
        if layers.iter().map(Tiles::bytes).sum::<usize>() as u64 + new_bytes > self.memory_limit {
            return Err(Limit::Memory);
        }
        Ok(tasks)
    }

    /// Also learns from the wave that was `visited` before, which one thread does while the others begin.
    fn visit(&mut self, layers: &[Tiles], rule: Rule, visited: &[Task], tasks: &mut [Task]) {
        for task in &mut *tasks {
            task.rows = self.spare.take(task.capacity);
        }
        let (ticks, instructions) = (self.awake.batch as usize, self.instructions);
        let bands: u32 = tasks.iter().map(|task| task.awake.count_ones()).sum();
        let threads = if bands >= BANDS_WORTH_SHARING { rayon::current_num_threads() } else { 1 };
        let mut learn = || self.learn_from(layers, visited);
        if threads > 1 {
            let shares = Shares::new(tasks, layers.len(), threads);
            let visit = |thread| {
                let tiles = &mut std::iter::from_fn(|| shares.next(thread));
                Visit { layers, rule, ticks, tiles }.run_on(instructions);
            };
            rayon::join(|| (learn(), visit(0)), || (1..threads).into_par_iter().for_each(visit));
        } else {
            learn();
            let tiles = &mut tasks.chunks_mut(layers.len());
            Visit { layers, rule, ticks, tiles }.run_on(instructions);
        }
        for task in tasks.iter_mut().filter(|task| task.changed == 0) {
            self.spare.keep(take(&mut task.rows));
        }
    }

    /// Notes what a wave of visits has woken, and where it has left the world restless.
    fn learn_from(&mut self, layers: &[Tiles], visited: &[Task]) {
        self.awake.wake_after(&layers[0], visited);
        for tile in visited.chunks(layers.len()) {
            let Task { place, awake, .. } = tile[0];
            let now = tile.iter().fold(0, |bands, task| bands | task.restless);
            match self.restless.entry(place) {
                Entry::Occupied(bands) if *bands.get() & !awake | now == 0 => _ = bands.remove(),
                Entry::Occupied(mut bands) => *bands.get_mut() = *bands.get() & !awake | now,
                Entry::Vacant(bands) if now != 0 => _ = bands.insert(now),
                Entry::Vacant(_) => {}
            }
        }
    }

    fn commit(&mut self, layers: &mut [Tiles], tasks: &mut [Task]) {
        for task in tasks.iter_mut().filter(|task| task.changed != 0) {
            if let Some(old) = layers[task.layer].replace(task.place, take(&mut task.rows)) {
                self.spare.keep(old);
            }
        }
    }
}
