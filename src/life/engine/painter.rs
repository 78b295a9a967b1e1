//! Changes cells of one layer of tiles, a word at a time.

use bevy::platform::collections::HashMap;

use super::{
    row::{GROUP, TILE_COLS},
    tile::TileRows,
    tiles::{Place, Tiles},
};
use crate::life::world::{Cell, Rect};

/// Takes each tile out once, however the words jump about, and puts them all back at the end.
pub struct Painter<'a> {
    tiles: &'a mut Tiles,
    region: Rect,
    open: Vec<(Place, TileRows)>,
    indices: HashMap<Place, usize>,
    last: usize,
}

impl<'a> Painter<'a> {
    pub fn new(tiles: &'a mut Tiles) -> Self {
        Self { region: tiles.region(), tiles, open: Vec::new(), indices: HashMap::new(), last: 0 }
    }

    /// Cells outside the world are ignored.
    #[inline]
    pub fn paint(&mut self, first: Cell, word: u64, alive: bool) {
        let (mut first, mut word) = (first, clipped(first, word, self.region));
        while word != 0 {
            first.col += i64::from(word.trailing_zeros());
            word >>= word.trailing_zeros();
            let place = Place::of(first);
            if self.open.get(self.last).is_none_or(|(last, _)| *last != place) {
                self.last = *self.indices.entry(place).or_insert_with(|| {
                    self.open.push((place, self.tiles.take(place)));
                    self.open.len() - 1
                });
            }
            let within = first - place.corner();
            let (rows, row, col) =
                (&mut self.open[self.last].1, within.row as usize, within.col as usize);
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

    pub fn finish(self) {
        for (place, rows) in self.open {
            self.tiles.replace(place, rows.compacted());
        }
    }
}

/// The word with only its cells inside `region`.
#[inline]
pub fn clipped(first: Cell, word: u64, region: Rect) -> u64 {
    let from = |col: i64| u64::MAX.unbounded_shl(col.saturating_sub(first.col).clamp(0, 64) as u32);
    if region.rows().contains(&first.row) {
        word & from(region.left) & !from(region.right)
    } else {
        0
    }
}
