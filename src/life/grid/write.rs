//! Changing a world's cells other than by a tick.

use bevy::platform::collections::HashMap;
use rayon::prelude::*;

use super::state::Grid;
use crate::life::{
    engine::{
        row::{GROUP, Row, TILE_COLS, TILE_ROWS},
        tile::TileRows,
        tiles::Place,
    },
    world::{Cell, Edges, Rect},
};

impl Grid {
    /// Changes cells. Those outside the world are ignored.
    pub(crate) fn set(&mut self, cells: impl IntoIterator<Item = Cell>, alive: bool) {
        self.set_words(cells.into_iter().map(|cell| (cell, 1)), alive);
    }

    /// Adds live cells, in any order: each word's lowest bit is the cell given with it, and its
    /// others are the 63 to the right. Those outside the world are ignored.
    pub(crate) fn paint_words(&mut self, words: impl IntoIterator<Item = (Cell, u64)>) {
        self.set_words(words, true);
    }

    /// Puts cells in a state. Those outside the world are ignored, as is a state that the rule lacks.
    pub(crate) fn set_state(&mut self, cells: impl IntoIterator<Item = Cell>, state: u8) {
        self.paint_states(cells.into_iter().map(|cell| (cell, 1, state)));
    }

    /// As [`Self::set_state`], for words of cells as in [`Self::paint_words`].
    pub(crate) fn paint_states(&mut self, words: impl IntoIterator<Item = (Cell, u64, u8)>) {
        let mut words = words.into_iter().filter(|&(.., state)| state < 2).peekable();
        while let Some(&(.., state)) = words.peek() {
            let same = std::iter::from_fn(|| words.next_if(|word| word.2 == state));
            self.set_words(same.map(|(first, word, _)| (first, word)), state == 1);
        }
    }

    pub(crate) fn clear(&mut self) {
        self.cells_mut().clear();
    }

    /// The same cells and tick within other edges. Cells beyond new walls are dropped.
    pub(crate) fn with_edges(&self, edges: Edges) -> Self {
        let mut grid = self.clone();
        grid.cells_mut().edges = edges;
        if let Some(bounds) = grid.bounds()
            && self.live_box().is_some_and(|live| !bounds.encloses(live))
        {
            grid.clear();
            grid.paint_words(self.live_words(bounds));
        }
        grid
    }

    /// Replaces every cell, on all threads. `paint` is given each row of the starting rectangle as
    /// dead cells, 64 to a word and lowest bit first, and must leave the bits beyond the last column
    /// alone.
    pub(in crate::life) fn paint(&mut self, paint: impl Fn(i64, &mut [u64]) + Sync) {
        self.clear();
        let area = self.size().rect();
        let [first, last] = Place::ends_of(area);
        let across = last.col as usize + 1;
        let paint_row_of_tiles = |row| {
            let tile = Place { row, col: 0 }.rect();
            let rows = tile.intersect(area).rows();
            let mut tiles = vec![TileRows::default(); across];
            let mut words = vec![0u64; (across * TILE_COLS).div_ceil(64)];
            for row in rows.clone() {
                words.fill(0);
                paint(row, &mut words[..(area.right as usize).div_ceil(64)]);
                let pieces = bytemuck::cast_slice::<_, u8>(&words).chunks_exact(TILE_COLS / 8);
                for (painted, piece) in tiles.iter_mut().zip(pieces) {
                    if piece != Row::DEAD.bytes() {
                        if painted.capacity() == 0 {
                            *painted = TileRows::with_capacity((rows.end - row) as usize);
                        }
                        painted
                            .row_mut((row - tile.top) as usize)
                            .bytes_mut()
                            .copy_from_slice(piece);
                    }
                }
            }
            (0..).zip(tiles).map(move |(col, rows)| (Place { row, col }, rows.compacted()))
        };
        let tiles: Vec<_> = if area.size().rows > TILE_ROWS as i64 {
            (first.row..=last.row).into_par_iter().flat_map_iter(paint_row_of_tiles).collect()
        } else {
            (first.row..=last.row).flat_map(paint_row_of_tiles).collect()
        };
        for (place, rows) in tiles {
            self.cells.replace(place, rows);
        }
    }

    fn set_words(&mut self, words: impl IntoIterator<Item = (Cell, u64)>, alive: bool) {
        let cells = self.cells_mut();
        let region = cells.region();
        // Each tile is taken out once, however the words jump about.
        let mut open: Vec<(Place, TileRows)> = Vec::new();
        let mut indices = HashMap::<Place, usize>::default();
        let mut index = 0;
        for (mut first, mut word) in words.into_iter().filter_map(|word| clipped(word, region)) {
            while word != 0 {
                first.col += i64::from(word.trailing_zeros());
                word >>= word.trailing_zeros();
                let place = Place::of(first);
                if open.get(index).is_none_or(|(last, _)| *last != place) {
                    index = *indices.entry(place).or_insert_with(|| {
                        open.push((place, cells.take(place)));
                        open.len() - 1
                    });
                }
                let within = first - place.corner();
                let (rows, row, col) =
                    (&mut open[index].1, within.row as usize, within.col as usize);
                // As many cells as go into one of the row's words, short of its halo.
                let (at, shift) = ((col + GROUP) / 64, (col + GROUP) % 64);
                let count = (64 - shift).min(TILE_COLS - col) as u32;
                let bits = (word & u64::MAX >> (64 - count)) << shift;
                if alive || rows.span().contains(&row) {
                    let words: &mut [u64; 8] = bytemuck::cast_mut(rows.row_mut(row));
                    words[at] = if alive { words[at] | bits } else { words[at] & !bits };
                }
                first.col += i64::from(count);
                word = word.unbounded_shr(count);
            }
        }
        for (place, rows) in open {
            cells.replace(place, rows.compacted());
        }
    }
}

/// The word with only its cells inside `region`, if it is in one of the region's rows.
fn clipped((first, word): (Cell, u64), region: Rect) -> Option<(Cell, u64)> {
    let from = |col: i64| u64::MAX.unbounded_shl(col.saturating_sub(first.col).clamp(0, 64) as u32);
    region
        .rows()
        .contains(&first.row)
        .then(|| (first, word & from(region.left) & !from(region.right)))
}
