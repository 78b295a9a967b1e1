//! Changing a world's cells other than by a tick.

use rayon::prelude::*;

use super::{cells::Cells, state::Grid};
use crate::life::{
    engine::{
        hashlife::Tree,
        layers::Layers,
        painter::clipped,
        row::{Row, TILE_COLS, TILE_ROWS},
        tile::TileRows,
        tiles::Place,
    },
    world::{Cell, Rect},
};

impl Grid {
    /// Changes cells. Those outside the world are ignored.
    pub(crate) fn set(&mut self, cells: impl IntoIterator<Item = Cell>, alive: bool) {
        self.set_state(cells, alive.into());
    }

    /// Puts cells in a state. Those outside the world are ignored, as is a state that the rule lacks.
    pub(crate) fn set_state(&mut self, cells: impl IntoIterator<Item = Cell>, state: u8) {
        self.paint_states(cells.into_iter().map(|cell| (cell, 1, state)));
    }

    /// As [`Self::paint_states`], for live cells.
    #[cfg(test)]
    pub(crate) fn paint_words(&mut self, words: impl IntoIterator<Item = (Cell, u64)>) {
        self.paint_states(words.into_iter().map(|(first, word)| (first, word, 1)));
    }

    /// As [`Self::set_state`], by words in any order: each word's lowest bit is the cell given with
    /// it, and its others are the 63 to the right.
    pub(crate) fn paint_states(&mut self, words: impl IntoIterator<Item = (Cell, u64, u8)>) {
        let states = self.rule().states();
        let words = words.into_iter().filter(|&(.., state)| u16::from(state) < states);
        match self.cells_mut() {
            Cells::Tiles(layers) => layers.paint(words),
            Cells::Tree(tree) => {
                let mut words = words.peekable();
                while let Some(&(.., state)) = words.peek() {
                    let same =
                        std::iter::from_fn(|| words.next_if(|word| (word.2 > 0) == (state > 0)))
                            .map(|(first, word, state)| {
                                (first, clipped(first, word, Rect::PLANE), state.max(1))
                            });
                    *tree = tree.painted(&Tree::of_words(same), state > 0);
                }
            }
        }
    }

    /// Under Life in colours, gives each half or quarter of the live cells' box a colour of its own.
    pub(crate) fn colour_by_region(&mut self) {
        if !self.rule().is_coloured_life() || self.is_too_large_to_list() {
            return;
        }
        let live = self.live_box().unwrap_or_default();
        let middle = live.middle();
        let regions = [
            Rect { left: middle.col, ..live },
            Rect { top: middle.row, right: middle.col, ..live },
            Rect { top: middle.row, left: middle.col, ..live },
        ];
        let before = self.clone();
        for (state, region) in (2..).zip(regions) {
            self.paint_states(before.live_words(region).map(|(first, word)| (first, word, state)));
        }
    }

    pub(crate) fn clear(&mut self) {
        *self.cells_mut() = Cells::Tiles(self.no_tiles());
    }

    fn no_tiles(&self) -> Layers {
        Layers::new(self.size(), self.edges(), self.rule().states())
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
        let mut layers = self.no_tiles();
        for (place, rows) in tiles {
            layers[0].replace(place, rows);
        }
        *self.cells_mut() = Cells::Tiles(layers);
    }
}
