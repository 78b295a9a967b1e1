//! Reading and painting one layer of tiles. Empty space costs nothing.

use bevy::platform::collections::HashMap;

use crate::life::{
    engine::{
        hashlife::Leaf,
        row::{GROUP, GROUPS, Row, TILE_COLS, TILE_ROWS},
        tile::{Tile, TileRows},
        tiles::{Place, Tiles},
    },
    world::{Cell, Rect},
};

/// Each live tile that overlaps `rect`: its corner, and the overlap measured from there.
fn parts(tiles: &Tiles, rect: Rect) -> impl Iterator<Item = (Cell, Rect, &Tile)> {
    tiles.overlapping(rect).map(move |(place, tile)| {
        let part = rect.intersect(place.rect()).moved(Cell::default() - place.corner());
        (place.corner(), part, tile)
    })
}

/// Each row of a tile that has cells in `rect`: where it starts, and those cells.
pub fn tile_rows(tiles: &Tiles, rect: Rect) -> impl Iterator<Item = (Cell, Row)> {
    parts(tiles, rect).flat_map(|(corner, part, tile)| {
        let columns = Row::spanning(part.cols());
        let (span, rows) = tile.rows().within(&(part.top as usize..part.bottom as usize));
        span.zip(rows)
            .map(move |(row, cells)| {
                (corner + Cell::new(row as i64, 0), cells.zip(&columns, |a, b| a & b))
            })
            .filter(|(_, cells)| !cells.is_dead())
    })
}

/// The whole row of a tile that holds a cell.
pub fn tile_row_at(tiles: &Tiles, cell: Cell) -> &Row {
    let place = Place::of(cell);
    tiles.rows_at(place).row((cell.row - place.corner().row) as usize)
}

pub fn holds(tiles: &Tiles, cell: Cell) -> bool {
    tiles.region().contains(cell)
        && tile_row_at(tiles, cell).get(cell.col.rem_euclid(TILE_COLS as i64) as usize)
}

pub fn words(tiles: &Tiles, rect: Rect) -> impl Iterator<Item = (Cell, u64)> {
    tile_rows(tiles, rect).flat_map(|(start, cells)| {
        let live = cells.words().filter(|&(_, word)| word != 0);
        live.map(move |(col, word)| (start + Cell::new(0, col), word))
    })
}

/// The squares of 16x16 cells that have a live one, with their places counted in such squares.
pub fn leaves(tiles: &Tiles) -> impl Iterator<Item = (Cell, Leaf)> {
    tiles.iter().flat_map(|(place, tile)| {
        let span = tile.rows().span();
        (span.start / GROUP..span.end.div_ceil(GROUP)).flat_map(move |band| {
            let rows: [&Row; GROUP] =
                std::array::from_fn(|row| tile.rows().row(band * GROUP + row));
            let any = rows.iter().fold(Row::DEAD, |any, row| any.zip(row, |a, b| a | b));
            (0..GROUPS).filter(move |group| any.groups()[group + 1] != 0).map(move |group| {
                let corner =
                    place.corner() + Cell::new((band * GROUP) as i64, (group * GROUP) as i64);
                let place = Cell::new(corner.row >> Leaf::LEVEL, corner.col >> Leaf::LEVEL);
                (place, Leaf(rows.map(|row| row.groups()[group + 1])))
            })
        })
    })
}

/// The rows that have a cell, from the top.
pub fn rows(tiles: &Tiles) -> impl Iterator<Item = i64> {
    let mut tiles = tiles.iter().peekable();
    let next_row_of_tiles = move || {
        let first = tiles.peek()?.0;
        let mut is_live = [false; TILE_ROWS];
        while let Some((_, tile)) = tiles.next_if(|(place, _)| place.row == first.row) {
            for (row, cells) in tile.rows().span().zip(tile.rows().stored()) {
                is_live[row] = is_live[row] || !cells.is_dead();
            }
        }
        Some(first.rect().rows().zip(is_live).filter_map(|(row, live)| live.then_some(row)))
    };
    std::iter::from_fn(next_row_of_tiles).flatten()
}

/// Adds the cells of `rect`, which is made of squares of `side`, to the count that `index` gives.
pub fn count_squares(
    tiles: &Tiles,
    rect: Rect,
    side: i64,
    counts: &mut [u32],
    index: impl Fn(Cell) -> usize,
) {
    for (corner, part, tile) in parts(tiles, rect) {
        let (span, rows) = tile.rows().within(&(part.top as usize..part.bottom as usize));
        let cols = part.left as usize..part.right as usize;
        let index = |row: usize, col: usize| index(corner + Cell::new(row as i64, col as i64));
        if rows.is_empty() {
            continue;
        } else if side >= GROUP as i64 {
            // A square's bands are added up first, in vectors.
            let bands = (side as usize).min(TILE_ROWS) / GROUP;
            for first in
                (span.start / GROUP / bands * bands..span.end.div_ceil(GROUP)).step_by(bands)
            {
                let mut sums = [0u16; GROUPS];
                for line in &tile.squares()[first..first + bands] {
                    sums.iter_mut().zip(line).for_each(|(sum, count)| *sum += count);
                }
                let mut col = cols.start;
                while col < cols.end {
                    let to_next = side - (corner.col + col as i64).rem_euclid(side);
                    let end = (col as i64 + to_next).min(cols.end as i64) as usize;
                    let sum =
                        sums[col / GROUP..end.div_ceil(GROUP)].iter().map(|&sum| u32::from(sum));
                    let count = &mut counts[index(first * GROUP, col)];
                    (*count, col) = (count.saturating_add(sum.sum()), end);
                }
            }
            continue;
        }
        let mask = u8::MAX >> (8 - side);
        for (row, cells) in span.zip(rows) {
            let bytes = cells.bytes();
            let line = &mut counts[index(row, cols.start)..];
            for (count, col) in line.iter_mut().zip(cols.clone().step_by(side as usize)) {
                *count += u32::from(BITS_IN_BYTE[usize::from(bytes[col / 8] >> (col % 8) & mask)]);
            }
        }
    }
}

/// The portable build cannot count on a population-count instruction.
const BITS_IN_BYTE: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    table
};

pub fn same_cells(ours: &Tiles, theirs: &Tiles) -> bool {
    let (ours, theirs) = (ours.iter(), theirs.iter());
    ours.len() == theirs.len()
        && ours.zip(theirs).all(|((here, a), (there, b))| {
            here == there && (std::ptr::eq(a, b) || a.rows() == b.rows())
        })
}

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
