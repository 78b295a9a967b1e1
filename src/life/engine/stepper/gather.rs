//! Copies a tile's rows into the strip, with a halo of the cells around them.

use std::ops::Range;

use crate::life::{
    engine::{
        kernel::FIRST_ROW,
        row::{GROUP, GROUPS, Row, TILE_COLS, TILE_ROWS, hull, overlap},
        tile::TileRows,
        tiles::{Place, Tiles},
    },
    world::{Edges, Size},
};

/// Where rows that are measured from a tile's top go in the strip.
#[inline(always)]
pub fn in_strip(rows: Range<i64>) -> Range<usize> {
    (rows.start + FIRST_ROW as i64) as usize..(rows.end + FIRST_ROW as i64) as usize
}

/// Gathers `rows`, measured from the top of the tile at `place`. Returns the rows of `strip` that it
/// filled: the rest of those asked for are dead.
#[inline(always)]
pub fn gather(cells: &Tiles, place: Place, rows: Range<i64>, strip: &mut [Row]) -> Range<usize> {
    let torus = match cells.edges {
        Edges::Wrap => Some(cells.size),
        Edges::Dead | Edges::None => None,
    };
    let area = cells.area(place);
    let wraps_left = torus.filter(|_| area.left == 0);
    let wraps_right = torus.filter(|size| area.right + GROUP as i64 > size.cols);

    let mut left_to_fill = in_strip(rows.clone());
    let mut filled = left_to_fill.start..left_to_fill.start;
    let mut row = place.corner().row + rows.start;
    while !left_to_fill.is_empty() {
        // As many rows as come from one row of tiles.
        let mut count = left_to_fill.len();
        if let Some(size) = torus {
            row = row.rem_euclid(size.rows);
            count = count.min((size.rows - row) as usize);
        }
        let source = Place { row: row.div_euclid(TILE_ROWS as i64), ..place };
        let first = row.rem_euclid(TILE_ROWS as i64) as usize;
        let piece = first..(first + count).min(TILE_ROWS);
        let target = |rows: &Range<usize>| {
            left_to_fill.start + rows.start - first..left_to_fill.start + rows.end - first
        };

        let own = cells.rows_at(source);
        let (left, right) = (cells.rows_at(source.moved(0, -1)), cells.rows_at(source.moved(0, 1)));
        let live = if wraps_left.or(wraps_right).is_some() {
            piece.clone()
        } else {
            let stored = |tile: &TileRows| overlap(&tile.span(), &piece);
            hull(&hull(&stored(left), &stored(own)), &stored(right))
        };
        if !live.is_empty() {
            let (mut rows, live) = (live.clone(), target(&live));
            if !filled.is_empty() {
                strip[filled.end..live.start].fill(Row::DEAD);
            }
            filled = hull(&filled, &live);
            while !rows.is_empty() {
                let sides = left.rows_from(&rows).iter().zip(right.rows_from(&rows));
                let copies = strip[target(&rows)].iter_mut().zip(own.rows_from(&rows)).zip(sides);
                rows.start += copies.len();
                for ((out, own), (left, right)) in copies {
                    *out = *own;
                    out.groups_mut()[0] = left.groups()[GROUPS];
                    out.groups_mut()[GROUPS + 1] = right.groups()[1];
                }
            }
            for (size, col) in [(wraps_left, -(GROUP as i64)), (wraps_right, area.size().cols)] {
                if let Some(size) = size {
                    add_wrapped_halo(cells, size, source, first, col, &mut strip[live.clone()]);
                }
            }
        }
        row += piece.len() as i64;
        left_to_fill.start += piece.len();
    }
    filled
}

/// Adds to `out` the 16 columns from `col` on, going round the torus as often as it takes. `out`
/// holds the rows from `first_row` on of the tile at `place`, from which `col` is measured too.
fn add_wrapped_halo(
    cells: &Tiles,
    torus: Size,
    place: Place,
    first_row: usize,
    col: i64,
    out: &mut [Row],
) {
    let mut done = 0;
    while done < GROUP {
        let from = (place.corner().col + col + done as i64).rem_euclid(torus.cols) as usize;
        let to = (col + GROUP as i64) as usize + done;
        // As many columns as come from one group and go into one.
        let count =
            (GROUP - (from % GROUP).max(to % GROUP).max(done)).min(torus.cols as usize - from);
        let source = cells.rows_at(Place { col: (from / TILE_COLS) as i64, ..place });
        let (span, rows) = source.within(&(first_row..first_row + out.len()));
        for (row, source) in span.zip(rows) {
            let group = source.groups()[1 + from % TILE_COLS / GROUP];
            let bits = group >> (from % GROUP) & u16::MAX >> (GROUP - count);
            out[row - first_row].groups_mut()[to / GROUP] |= bits << (to % GROUP);
        }
        done += count;
    }
}
