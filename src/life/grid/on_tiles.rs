//! Reading one layer of tiles. Empty space costs nothing.

use crate::life::{
    engine::{
        hashlife::Leaf,
        row::{GROUP, GROUPS, Row, TILE_COLS, TILE_ROWS, set_bits},
        states::state_in,
        tile::Tile,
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

/// The state of a cell, from whether each layer holds it.
pub fn state_of(held: impl DoubleEndedIterator<Item = bool>) -> u8 {
    state_in(held.rev().fold(0, |layers, is_held| layers << 1 | u16::from(is_held)))
}

/// The cells in states above 1, given the layers after the first.
pub fn later_words(layers: &[Tiles], rect: Rect) -> impl Iterator<Item = (Cell, u64, u8)> {
    let rows = layers.first().into_iter().flat_map(move |dying| tile_rows(dying, rect));
    rows.flat_map(move |(start, cells)| {
        let mut ages = [&Row::DEAD; u8::BITS as usize];
        for (digits, tiles) in ages.iter_mut().zip(&layers[1..]) {
            *digits = tile_row_at(tiles, start);
        }
        cells.words().enumerate().flat_map(move |(index, (col, mut word))| {
            let ages = ages.map(|digits| bytemuck::cast_ref::<_, [u64; 8]>(digits)[index]);
            // Each turn takes all the cells that are as old as the first one left.
            std::iter::from_fn(move || {
                let bit = set_bits(word).next()?;
                let has = |digits: &u64| digits >> bit & 1 == 1;
                let same = ages
                    .iter()
                    .fold(word, |same, digits| same & if has(digits) { *digits } else { !digits });
                word &= !same;
                let state = state_of([false, true].into_iter().chain(ages.iter().map(has)));
                Some((start + Cell::new(0, col), same, state))
            })
        })
    })
}
