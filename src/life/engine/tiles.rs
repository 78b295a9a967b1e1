//! The cells of a world: its live tiles, by place. A box, a torus and the plane are stored alike.

use std::{
    collections::BTreeSet,
    sync::{Arc, OnceLock},
};

use bevy::platform::collections::HashMap;
use rayon::{iter::Either, prelude::*};

use super::{
    row::{TILE_COLS, TILE_ROWS},
    tile::{NO_ROWS, Tile, TileRows},
};
use crate::life::world::{Cell, Edges, Rect, Size, Topology};

pub const TILE_SIZE: Size = Size::new(TILE_ROWS as i64, TILE_COLS as i64);

/// Which tile, counted from the one whose top left is cell (0, 0). The order is reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub row: i64,
    pub col: i64,
}

impl Place {
    /// The tile that holds a cell.
    #[inline(always)]
    pub fn of(cell: Cell) -> Self {
        Self { row: cell.row.div_euclid(TILE_SIZE.rows), col: cell.col.div_euclid(TILE_SIZE.cols) }
    }

    /// The first and the last tile that a rectangle with cells in it overlaps.
    #[inline(always)]
    pub fn ends_of(rect: Rect) -> [Self; 2] {
        [Self::of(rect.corner()), Self::of(Cell::new(rect.bottom - 1, rect.right - 1))]
    }

    #[inline(always)]
    pub fn corner(self) -> Cell {
        Cell::new(self.row * TILE_SIZE.rows, self.col * TILE_SIZE.cols)
    }

    /// The tile's cells, whether or not the world reaches them all.
    #[inline(always)]
    pub fn rect(self) -> Rect {
        TILE_SIZE.at(self.corner())
    }

    #[inline(always)]
    pub fn moved(self, down: i64, along: i64) -> Self {
        Self { row: self.row + down, col: self.col + along }
    }
}

/// A smaller world is read sooner than another thread can wake.
const BYTES_WORTH_SHARING: usize = if cfg!(test) { 1 << 16 } else { 1 << 20 };

/// Only tiles with a live cell are kept, and a clone shares them.
#[derive(Clone)]
pub struct Tiles {
    pub size: Size,
    pub edges: Edges,
    live: HashMap<Place, Arc<Tile>>,
    /// The keys of `live`. Stepping looks tiles up far more often than it adds or removes one.
    order: BTreeSet<Place>,
    bytes: usize,
    /// A frame asks for these many times, and each takes a visit to every tile.
    population: OnceLock<u64>,
    live_box: OnceLock<Option<Rect>>,
}

impl Tiles {
    pub fn new(size: Size, edges: Edges) -> Self {
        let (live, order, population, live_box) = Default::default();
        Self { size, edges, live, order, bytes: 0, population, live_box }
    }

    /// Every cell that can be alive.
    #[inline(always)]
    pub fn region(&self) -> Rect {
        Topology { size: self.size, edges: self.edges }.region()
    }

    /// The cells of a tile that can be alive.
    #[inline(always)]
    pub fn area(&self, place: Place) -> Rect {
        place.rect().intersect(self.region())
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn population(&self) -> u64 {
        *self.population.get_or_init(|| self.survey(|_, tile| tile.population()).sum())
    }

    pub fn live_box(&self) -> Option<Rect> {
        let live_box = |place: Place, tile: &Tile| tile.live_box().moved(place.corner());
        *self.live_box.get_or_init(|| self.survey(live_box).reduce(Rect::union))
    }

    /// A fact about each tile, in no order. Only the pool's threads share the work: a frame must not wait for them.
    pub fn survey<T: Send>(
        &self,
        fact: impl Fn(Place, &Tile) -> T + Sync,
    ) -> impl Iterator<Item = T> {
        let tiles = self.live.iter();
        if self.bytes < BYTES_WORTH_SHARING || rayon::current_thread_index().is_none() {
            return Either::Left(tiles.map(move |(place, tile)| fact(*place, tile)));
        }
        let tiles = Vec::from_iter(tiles).into_par_iter();
        Either::Right(tiles.map(|(place, tile)| fact(*place, tile)).collect::<Vec<_>>().into_iter())
    }

    #[inline(always)]
    pub fn rows_at(&self, place: Place) -> &TileRows {
        self.live.get(&place).map_or(&NO_ROWS, |tile| tile.rows())
    }

    /// In reading order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Place, &Tile)> {
        self.order.iter().map(|place| (*place, &*self.live[place]))
    }

    /// The live tiles that overlap `rect`, in reading order. Those beside it are skipped in one
    /// search for each row of tiles.
    pub fn overlapping(&self, rect: Rect) -> impl Iterator<Item = (Place, &Tile)> {
        let rect = rect.intersect(self.region());
        let mut search = (!rect.is_empty()).then(|| {
            let [first, last] = Place::ends_of(rect);
            (first, last, self.order.range(first..))
        });
        std::iter::from_fn(move || {
            let (first, last, rest) = search.as_mut()?;
            loop {
                let place = *rest.next().filter(|&&place| place <= *last)?;
                if (first.col..=last.col).contains(&place.col) {
                    return Some((place, &*self.live[&place]));
                }
                let row = place.row + i64::from(place.col > last.col);
                *rest = self.order.range(Place { row, col: first.col }..);
            }
        })
    }

    /// Makes trimmed `rows` the tile at `place`. Returns the rows of the tile that was there, unless
    /// a clone shares them.
    pub fn replace(&mut self, place: Place, rows: TileRows) -> Option<TileRows> {
        if rows.stored().is_empty() {
            return self.remove(place).and_then(Arc::into_inner).map(Tile::into_rows);
        }
        (self.population, self.live_box) = Default::default();
        let new = Tile::new(rows);
        self.bytes += new.bytes();
        let Some(old) = self.live.get_mut(&place) else {
            self.order.insert(place);
            self.live.insert(place, Arc::new(new));
            return None;
        };
        self.bytes -= old.bytes();
        match Arc::get_mut(old) {
            Some(unshared) => Some(std::mem::replace(unshared, new).into_rows()),
            None => {
                *old = Arc::new(new);
                None
            }
        }
    }

    /// Takes a tile's rows out of the world, to be changed and put back.
    pub fn take(&mut self, place: Place) -> TileRows {
        let Some(tile) = self.remove(place) else { return TileRows::default() };
        Arc::try_unwrap(tile).map_or_else(|shared| shared.rows().clone(), Tile::into_rows)
    }

    fn remove(&mut self, place: Place) -> Option<Arc<Tile>> {
        let tile = self.live.remove(&place)?;
        (self.population, self.live_box) = Default::default();
        self.order.remove(&place);
        self.bytes -= tile.bytes();
        Some(tile)
    }
}
