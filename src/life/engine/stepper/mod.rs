//! Steps a world in batches of ticks, visiting only the rows where something can happen.
//!
//! What a row becomes after a batch depends only on the cells within a batch's reach of it. If none
//! of those changed over the last batch, it repeats that batch and ends as it began, so it sleeps.
//! That skips empty space, still lifes and every period that divides the batch, exactly.

#[cfg(test)]
mod tests;
mod visit;

use std::{ops::Range, sync::Arc};

use rayon::prelude::*;

use self::visit::{Job, Visit};
use crate::life::{
    BATCH, Edges, Rect, Rule,
    engine::kernel::InstructionSet,
    engine::tile::{Row, TILE_ROWS, Tile},
    grid::Tiles,
};

/// A set of a tile's rows, in bands of [`BAND`] rows to a bit.
type Bands = u64;
const BAND: usize = TILE_ROWS / Bands::BITS as usize;

/// Fewer bands than this are stepped sooner than another thread can wake.
const BANDS_WORTH_SHARING: u32 = 1024;
/// Tiles that a thread takes at a time.
const SHARE: usize = 6;
/// Tiles visited before any is replaced. Tests take few, so that small worlds need several waves.
const WAVE: usize = if cfg!(test) { 2 * SHARE + 1 } else { 512 };

/// What is remembered from one batch to the next. None of it affects results.
pub struct Stepper {
    pub instructions: InstructionSet,
    /// The length of the batches that `awake` and `restless` hold for; 0 if nothing is known.
    batch: u64,
    /// For each tile, the bands that the next batch must visit.
    awake: Vec<Bands>,
    /// The tiles that have such bands.
    queue: Vec<usize>,
    /// For each tile, the bands that changed in the last tick of a batch. While there is one, the
    /// world is not in stasis.
    restless: Vec<Bands>,
    restless_tiles: usize,
    /// Rows of replaced tiles, kept for the next batch to write into.
    spare: Vec<Box<[Row]>>,
}

impl Default for Stepper {
    fn default() -> Self {
        Self {
            instructions: InstructionSet::chosen(),
            batch: 0,
            awake: Vec::new(),
            queue: Vec::new(),
            restless: Vec::new(),
            restless_tiles: 0,
            spare: Vec::new(),
        }
    }
}

impl Clone for Stepper {
    /// A copy starts afresh, so that keeping one costs no more than its cells.
    fn clone(&self) -> Self {
        Self { instructions: self.instructions, ..Self::default() }
    }
}

impl Stepper {
    /// Must be called when anything else changes the cells.
    pub fn forget(&mut self) {
        self.batch = 0;
    }

    /// Returns the ticks made, and whether the last of them changed nothing.
    pub fn advance(&mut self, cells: &mut Tiles, rule: Rule, ticks: u64) -> (u64, bool) {
        let (mut made, mut longest) = (0, BATCH);
        while made < ticks {
            let batch = longest.min(ticks - made);
            if self.try_batch(cells, rule, batch) {
                made += batch;
            } else if batch == 1 {
                return (made + 1, true);
            } else {
                // Stasis lies somewhere in this batch: find it one tick at a time.
                longest = 1;
            }
        }
        (made, false)
    }

    /// Makes `batch` ticks, unless the last would change nothing: then the cells stay as they were.
    fn try_batch(&mut self, cells: &mut Tiles, rule: Rule, batch: u64) -> bool {
        if batch != self.batch {
            self.wake_all(cells, batch);
        }
        // In reading order, a tile's neighbours are still in cache from the tiles before it.
        self.queue.sort_unstable();
        let take = |tile| Job::new(tile, std::mem::take(&mut self.awake[tile]));
        let mut jobs: Vec<_> = self.queue.drain(..).map(take).collect();

        // A tile is replaced once nothing can read it any more, and a later one reuses its memory.
        // On a torus the last row of tiles reads the first, so that waits until the end.
        let across = cells.across;
        let first_row = jobs.partition_point(|job| job.tile < across);
        let (mut replaced, mut surely_moving) = (first_row, false);
        for start in (0..jobs.len()).step_by(WAVE) {
            if surely_moving {
                let row = jobs[start].tile / across;
                let unread = jobs.partition_point(|job| job.tile / across + 1 < row).max(replaced);
                jobs[replaced..unread].iter_mut().for_each(|job| self.commit(cells, job));
                replaced = unread;
            }
            let end = (start + WAVE).min(jobs.len());
            self.visit(cells, rule, &mut jobs[start..end]);
            surely_moving |= jobs[start..end].iter().any(|job| job.restless != 0);
        }

        let moving = self.restless_tiles > 0;
        jobs.drain(first_row..replaced);
        for job in &mut jobs {
            if moving {
                self.commit(cells, job);
            } else {
                self.recycle(std::mem::take(&mut job.rows));
            }
        }
        if !moving {
            self.forget();
        }
        moving
    }

    fn visit(&mut self, cells: &Tiles, rule: Rule, jobs: &mut [Job]) {
        for job in &mut *jobs {
            let height = cells.area(job.tile).size().rows as usize;
            job.rows = self.spare.pop_if(|rows| rows.len() == height).unwrap_or_default();
        }
        let (ticks, instructions) = (self.batch as usize, self.instructions);
        let visit = |jobs: &mut [Job]| Visit { cells, rule, ticks, jobs }.run_on(instructions);
        let bands: u32 = jobs.iter().map(|job| job.awake.count_ones()).sum();
        if bands >= BANDS_WORTH_SHARING && rayon::current_num_threads() > 1 {
            jobs.par_chunks_mut(SHARE).for_each(visit);
        } else {
            visit(jobs);
        }

        for job in jobs {
            let restless = &mut self.restless[job.tile];
            self.restless_tiles -= usize::from(*restless != 0);
            *restless = *restless & !job.awake | job.restless;
            self.restless_tiles += usize::from(*restless != 0);
        }
    }

    fn commit(&mut self, cells: &mut Tiles, job: &mut Job) {
        let rows = std::mem::take(&mut job.rows);
        if job.changed == 0 {
            return self.recycle(rows);
        }
        self.wake_around(cells, job.tile, job.changed, job.changed_cols.clone());
        let tile = if job.is_dead {
            self.recycle(rows);
            None
        } else {
            Some(Arc::new(Tile::new(rows)))
        };
        let old = std::mem::replace(&mut cells.tiles[job.tile], tile);
        if let Some(old) = old.and_then(Arc::into_inner) {
            self.recycle(old.into_rows());
        }
    }

    fn recycle(&mut self, rows: Box<[Row]>) {
        if rows.len() == TILE_ROWS || self.spare.is_empty() && self.awake.len() == 1 {
            self.spare.push(rows);
        }
    }

    /// Starts over as if the last batch had made this world out of an empty one.
    fn wake_all(&mut self, cells: &Tiles, batch: u64) {
        self.batch = batch;
        self.queue.clear();
        self.restless_tiles = 0;
        for bands in [&mut self.awake, &mut self.restless] {
            bands.clear();
            bands.resize(cells.tiles.len(), 0);
        }
        for (index, tile) in cells.live_tiles() {
            let live = tile
                .rows()
                .chunks(BAND)
                .rev()
                .fold(0, |live, band| live << 1 | Bands::from(!band.iter().all(Row::is_dead)));
            self.wake_around(cells, index, live, 0..cells.area(index).size().cols);
        }
    }

    /// Wakes every band within a batch's reach of the changed part of a tile.
    fn wake_around(&mut self, cells: &Tiles, tile: usize, changed: Bands, cols: Range<i64>) {
        let area = cells.area(tile);
        for rows in stretches(changed) {
            let part =
                Rect::new(rows.start as i64..rows.end as i64, cols.clone()).moved(area.corner());
            let reach = part.intersect(area).grown(self.batch as i64);
            if cells.edges == Edges::Dead {
                self.wake(cells, reach);
                continue;
            }
            for rows in wrapped(reach.rows(), cells.size.rows) {
                for cols in wrapped(reach.cols(), cells.size.cols) {
                    self.wake(cells, Rect::new(rows.clone(), cols));
                }
            }
        }
    }

    fn wake(&mut self, cells: &Tiles, rect: Rect) {
        for tile in cells.overlapping(rect) {
            let area = cells.area(tile);
            let part = rect.intersect(area);
            let (first, last) = (
                (part.top - area.top) as usize / BAND,
                (part.bottom - 1 - area.top) as usize / BAND,
            );
            if self.awake[tile] == 0 {
                self.queue.push(tile);
            }
            self.awake[tile] |=
                Bands::MAX << first & Bands::MAX >> (Bands::BITS as usize - 1 - last);
        }
    }
}

/// The rows of each unbroken stretch of bands.
fn stretches(mut bands: Bands) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = (bands != 0).then(|| bands.trailing_zeros())?;
        let end = start + (bands >> start).trailing_ones();
        bands &= Bands::MAX.unbounded_shl(end);
        Some(start as usize * BAND..end as usize * BAND)
    })
}

/// Where `span` falls on a ring of `length`: two pieces, which may be empty or overshoot.
fn wrapped(span: Range<i64>, length: i64) -> [Range<i64>; 2] {
    let start = span.start.rem_euclid(length);
    let end = start + (span.end - span.start);
    [start..end, 0..end - length]
}
