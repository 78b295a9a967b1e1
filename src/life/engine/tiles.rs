//! The cells of a world: its live tiles, by place. A box, a torus and the plane are stored alike.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::Arc,
};

use super::{
    row::{TILE_COLS, TILE_ROWS},
    tile::{NO_ROWS, Tile, TileRows},
};
use crate::life::world::{Cell, Edges, Rect, Size};

const TILE_SIZE: Size = Size::new(TILE_ROWS as i64, TILE_COLS as i64);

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

/// Only tiles with a live cell are kept, and a clone shares them.
#[derive(Clone)]
pub struct Tiles {
    pub size: Size,
    pub edges: Edges,
    live: BTreeMap<Place, Arc<Tile>>,
    bytes: usize,
}

impl Tiles {
    pub fn new(size: Size, edges: Edges) -> Self {
        Self { size, edges, live: BTreeMap::new(), bytes: 0 }
    }

    /// Every cell that can be alive.
    #[inline(always)]
    pub fn region(&self) -> Rect {
        match self.edges {
            Edges::Dead | Edges::Wrap => self.size.rect(),
            Edges::None => Rect::PLANE,
        }
    }

    /// The cells of a tile that can be alive.
    #[inline(always)]
    pub fn area(&self, place: Place) -> Rect {
        place.rect().intersect(self.region())
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    pub fn rows_at(&self, place: Place) -> &TileRows {
        self.live.get(&place).map_or(&NO_ROWS, |tile| tile.rows())
    }

    /// The rows of the tile to the left of `place`, its own, and those of the tile to its right.
    #[inline]
    pub fn rows_abreast(&self, place: Place) -> [&TileRows; 3] {
        let mut abreast = [&NO_ROWS; 3];
        let last = place.moved(0, 1);
        for (found, tile) in
            self.live.range(place.moved(0, -1)..).take_while(|(at, _)| **at <= last)
        {
            abreast[(found.col - place.col + 1) as usize] = tile.rows();
        }
        abreast
    }

    /// In reading order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Place, &Tile)> {
        self.live.iter().map(|(&place, tile)| (place, &**tile))
    }

    /// The live tiles that overlap `rect`, in reading order. Those beside it are skipped in one
    /// search for each row of tiles.
    pub fn overlapping(&self, rect: Rect) -> impl Iterator<Item = (Place, &Tile)> {
        let rect = rect.intersect(self.region());
        let mut search = (!rect.is_empty()).then(|| {
            let [first, last] = Place::ends_of(rect);
            (first, last, self.live.range(first..))
        });
        std::iter::from_fn(move || {
            let (first, last, rest) = search.as_mut()?;
            loop {
                let (&place, tile) = rest.next().filter(|(place, _)| **place <= *last)?;
                if (first.col..=last.col).contains(&place.col) {
                    return Some((place, &**tile));
                }
                let row = place.row + i64::from(place.col > last.col);
                *rest = self.live.range(Place { row, col: first.col }..);
            }
        })
    }

    /// Makes trimmed `rows` the tile at `place`. Returns the rows of the tile that was there, unless
    /// a clone shares them.
    pub fn replace(&mut self, place: Place, rows: TileRows) -> Option<TileRows> {
        let new = (!rows.stored().is_empty()).then(|| Arc::new(Tile::new(rows)));
        self.bytes += new.as_ref().map_or(0, |new| new.bytes());
        let old = match (self.live.entry(place), new) {
            (Entry::Occupied(mut entry), Some(new)) => entry.insert(new),
            (Entry::Occupied(entry), None) => entry.remove(),
            (Entry::Vacant(entry), new) => {
                entry.insert(new?);
                return None;
            }
        };
        self.bytes -= old.bytes();
        Arc::into_inner(old).map(Tile::into_rows)
    }

    /// Takes a tile's rows out of the world, to be changed and put back.
    pub fn take(&mut self, place: Place) -> TileRows {
        let Some(tile) = self.live.remove(&place) else { return TileRows::default() };
        self.bytes -= tile.bytes();
        Arc::try_unwrap(tile).map_or_else(|shared| shared.rows().clone(), Tile::into_rows)
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.size, self.edges);
    }
}
