//! Which rows the next batch must visit.
//!
//! What a row becomes after a batch depends only on the cells within a batch's reach of it. If none
//! of those changed over the last batch, it repeats that batch and ends as it began, so it sleeps.
//! That skips empty space, still lifes and every period that divides the batch, exactly.

use std::ops::Range;

use bevy::platform::collections::HashMap;

use super::{
    bands::{BAND, Bands, bands_of, stretches},
    task::Task,
};
use crate::life::{
    engine::{
        tile::Tile,
        tiles::{Place, Tiles},
    },
    world::{Edges, Rect},
};

#[derive(Default)]
pub struct Awake {
    /// The length of the batches that this holds for; 0 if nothing is known.
    pub batch: u64,
    /// Whether the next batch could put a cell where the plane has no coordinates.
    pub leaves_plane: bool,
    bands: HashMap<Place, Bands>,
    /// Empty between batches, and kept for its memory.
    sorted: Vec<(Place, Bands)>,
}

impl Awake {
    /// Starts over as if the last batch had made this world out of an empty one.
    pub fn wake_all(&mut self, layers: &[Tiles], batch: u64) {
        (self.batch, self.leaves_plane) = (batch, false);
        self.bands.clear();
        let live_part = |place, tile: &Tile| {
            let cols = tile.live_box().cols();
            let rows = tile.rows().span().zip(tile.rows().stored());
            let live = rows
                .fold(0, |live, (row, cells)| live | Bands::from(!cells.is_dead()) << (row / BAND));
            (place, live, cols)
        };
        for (place, live, cols) in layers.iter().flat_map(|layer| layer.survey(live_part)) {
            self.wake_around(&layers[0], place, live, cols);
        }
    }

    /// Wakes what the changes that these tasks made can reach.
    pub fn wake_after(&mut self, cells: &Tiles, tasks: &[Task]) {
        for task in tasks.iter().filter(|task| task.changed != 0) {
            self.wake_around(cells, task.place, task.changed, task.changed_cols.clone());
        }
    }

    /// Wakes every band within a batch's reach of the changed part of a tile.
    fn wake_around(&mut self, cells: &Tiles, place: Place, changed: Bands, cols: Range<i64>) {
        let region = cells.region();
        for rows in stretches(changed) {
            let part = Rect::new(rows.start as i64..rows.end as i64, cols.clone());
            let reach = part.moved(place.corner()).intersect(region).grown(self.batch as i64);
            match cells.edges {
                Edges::None => {
                    self.leaves_plane |= !region.encloses(reach);
                    self.wake(reach);
                }
                Edges::Wrap => {
                    for rows in wrapped(reach.rows(), cells.size.rows) {
                        for cols in wrapped(reach.cols(), cells.size.cols) {
                            self.wake(Rect::new(rows.clone(), cols).intersect(region));
                        }
                    }
                }
                _ => self.wake(reach.intersect(region)),
            }
        }
    }

    /// Hands over the tiles that have bands awake.
    pub fn drain_in_order(&mut self) -> impl ExactSizeIterator<Item = (Place, Bands)> {
        // Draining costs by the map's capacity, which must not stay at that of a busier time.
        self.bands.shrink_to(4 * self.bands.len());
        self.sorted.extend(self.bands.drain());
        self.sorted.sort_unstable_by_key(|&(place, _)| place);
        self.sorted.drain(..)
    }

    fn wake(&mut self, rect: Rect) {
        if rect.is_empty() {
            return;
        }
        let [first, last] = Place::ends_of(rect);
        for row in first.row..=last.row {
            let tile = Place { row, ..first }.rect();
            let part = rect.intersect(tile);
            let bands = bands_of((part.top - tile.top) as usize..(part.bottom - tile.top) as usize);
            for col in first.col..=last.col {
                *self.bands.entry(Place { row, col }).or_default() |= bands;
            }
        }
    }
}

/// Where `span` falls on a ring of `length`: two pieces, which may be empty or overshoot.
fn wrapped(span: Range<i64>, length: i64) -> [Range<i64>; 2] {
    let start = span.start.rem_euclid(length);
    let end = start + (span.end - span.start);
    [start..end, 0..end - length]
}
