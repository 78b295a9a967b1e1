//! One layer of a tile that a batch must visit and, afterwards, what came of it.

use std::ops::Range;

use super::bands::{BAND, Bands, bands_of, rows_of};
use crate::life::engine::{
    kernel::{FIRST_ROW, Lanes, Results},
    row::{Row, hull, overlap},
    tile::TileRows,
    tiles::{Place, Tiles},
};

/// Every eighth band. Between two of these that both change, a full batch wakes every row.
const POSTS: Bands = 0x0101_0101_0101_0101;

pub struct Task {
    pub place: Place,
    pub layer: usize,
    pub awake: Bands,
    /// A power of two that the tile's new rows cannot outnumber.
    pub capacity: usize,
    /// Room for the tile's new rows, and then those rows.
    pub rows: TileRows,
    /// Where the tile differs from what it was before the batch. In a busy tile, this and `restless`
    /// may take in quiet bands, which the next batch then visits and notes afresh.
    pub changed: Bands,
    pub changed_cols: Range<i64>,
    /// Where the batch's last tick changed it.
    pub restless: Bands,
}

impl Task {
    pub fn new(layers: &[Tiles], layer: usize, place: Place, awake: Bands) -> Self {
        // Looking a tile up waits on memory, and here could add nothing.
        let span = if awake == Bands::MAX { 0..0 } else { layers[layer].rows_at(place).span() };
        let capacity = hull(&rows_of(awake), &span).len().next_power_of_two();
        let rows = TileRows::default();
        Self { place, layer, awake, capacity, rows, changed: 0, changed_cols: 0..0, restless: 0 }
    }

    /// Takes the tile's `own` columns of `rows` from a strip, and notes how they differ from `old`.
    #[inline(always)]
    pub fn note<L: Lanes>(
        &mut self,
        l: L,
        results: impl Results,
        rows: Range<usize>,
        old: &TileRows,
        own: &Row,
    ) {
        self.rows.append(
            rows.clone(),
            #[inline(always)]
            |row| results.row(l, FIRST_ROW + row, own),
        );
        // A tile that changes at both its sides wakes all around, whatever the other rows do.
        let (mut changed_cols, mut wakes_all) = (Row::DEAD, false);
        let bands = bands_of(rows.clone());
        let mut unseen = bands;
        while unseen != 0 {
            let first = if unseen & POSTS != 0 { unseen & POSTS } else { unseen };
            let band = first.trailing_zeros() as usize;
            let rows = overlap(&rows, &(band * BAND..(band + 1) * BAND));
            let mut has_changed = false;
            for row in rows.clone() {
                let (old, new) = (old.row(row), self.rows.row(row));
                let mut any_since_old = l.splat(false);
                for word in (0..Row::WORDS).step_by(L::WORDS) {
                    let since_old = l.xor(l.load(&new.0[word..]), l.load(&old.0[word..]));
                    if !wakes_all {
                        let cols = l.or(l.load(&changed_cols.0[word..]), since_old);
                        l.store(&mut changed_cols.0[word..], cols);
                    }
                    any_since_old = l.or(any_since_old, since_old);
                }
                has_changed |= l.any(any_since_old);
                if wakes_all && has_changed {
                    break;
                }
            }
            wakes_all = wakes_all || changed_cols.0[0] != 0 && changed_cols.0[Row::WORDS - 1] != 0;
            let moved = results.moved(l, FIRST_ROW + rows.start..FIRST_ROW + rows.end, own);
            self.changed |= Bands::from(has_changed) << band;
            self.restless |= Bands::from(moved) << band;
            unseen ^= 1 << band;
            if wakes_all {
                let busy = self.changed & self.restless & bands & POSTS;
                let between = (busy & busy >> 8) * 0xff;
                self.changed |= between;
                self.restless |= between;
                unseen &= !between;
            }
        }
        if let Some(cols) = if wakes_all { own } else { &changed_cols }.extent() {
            let so_far = Some(self.changed_cols.clone()).filter(|cols| !cols.is_empty());
            self.changed_cols = so_far.map_or(cols.clone(), |so_far| {
                so_far.start.min(cols.start)..so_far.end.max(cols.end)
            });
        }
    }
}
