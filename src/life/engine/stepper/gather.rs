//! Copies a tile's rows into the strip, with a halo of the cells around them.

use std::ops::Range;

use crate::life::{
    engine::{
        kernel::{FIRST_ROW, Lanes, Weaving},
        row::{GROUP, Row, TILE_COLS, TILE_ROWS, hull, overlap},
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

/// The rows around one tile of one layer.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    cells: &'a Tiles,
    place: Place,
    torus: Option<Size>,
    /// On each side where the halo goes round the torus: its first column, measured from the tile.
    wrapped_halos: [Option<i64>; 2],
}

/// Rows that come from one row of tiles.
struct Piece<'a> {
    /// The tile in the middle.
    place: Place,
    left: &'a TileRows,
    own: &'a TileRows,
    right: &'a TileRows,
    rows: Range<usize>,
    /// Where the first goes in the strip.
    at: usize,
}

impl<'a> Surroundings<'a> {
    #[inline(always)]
    pub fn of(cells: &'a Tiles, place: Place) -> Self {
        let (torus, wrapped_halos) = match cells.edges {
            Edges::Wrap => {
                let (area, halo) = (cells.area(place), GROUP as i64);
                let left = (area.left == 0).then_some(-halo);
                let right = (area.right + halo > cells.size.cols).then_some(area.size().cols);
                (Some(cells.size), [left, right])
            }
            _ => (None, [None; 2]),
        };
        Self { cells, place, torus, wrapped_halos }
    }

    #[inline(always)]
    pub fn wrap_sideways(&self) -> bool {
        self.wrapped_halos != [None; 2]
    }

    /// Takes the first piece off `rows`, which are measured from the tile's top.
    #[inline(always)]
    fn next_piece(&self, rows: &mut Range<i64>) -> Option<Piece<'a>> {
        let (mut row, mut count) = (self.place.corner().row + rows.start, rows.end - rows.start);
        if count <= 0 {
            return None;
        } else if let Some(size) = self.torus {
            row = row.rem_euclid(size.rows);
            count = count.min(size.rows - row);
        }
        let place = Place { row: row.div_euclid(TILE_ROWS as i64), ..self.place };
        let first = row.rem_euclid(TILE_ROWS as i64) as usize;
        let piece = Piece {
            place,
            left: self.cells.rows_at(place.moved(0, -1)),
            own: self.cells.rows_at(place),
            right: self.cells.rows_at(place.moved(0, 1)),
            rows: first..(first + count as usize).min(TILE_ROWS),
            at: in_strip(rows.clone()).start,
        };
        rows.start += piece.rows.len() as i64;
        Some(piece)
    }

    /// Returns the rows of `strip` that it filled: the rest of those asked for are dead.
    #[inline(always)]
    pub fn gather<L: Lanes>(&self, l: L, mut rows: Range<i64>, strip: &mut [Row]) -> Range<usize> {
        let mut filled = in_strip(rows.start..rows.start);
        while let Some(mut piece) = self.next_piece(&mut rows) {
            if !self.wrap_sideways() {
                piece.trim();
            }
            let target = piece.at..piece.at + piece.rows.len();
            if target.is_empty() {
                continue;
            } else if !filled.is_empty() {
                strip[filled.end..target.start].fill(Row::DEAD);
            }
            filled = hull(&filled, &target);
            piece.copy(
                l,
                #[inline(always)]
                |row, word, cells| l.store(&mut strip[row].0[word..], cells),
            );
            for (size, col) in self.wrapped_halos.into_iter().filter_map(|col| self.torus.zip(col))
            {
                let out = &mut strip[target.clone()];
                add_wrapped_halo(self.cells, size, piece.place, piece.rows.start, col, out);
            }
        }
        filled
    }

    /// Only for a tile that does not [`wrap_sideways`](Self::wrap_sideways).
    #[inline(always)]
    pub fn weave<L: Lanes>(&self, l: L, mut rows: Range<i64>, mut weaving: Weaving<L>) {
        while let Some(piece) = self.next_piece(&mut rows) {
            piece.copy(
                l,
                #[inline(always)]
                |row, word, cells| weaving.put(row, word, cells),
            );
        }
        weaving.finish(in_strip(rows).end);
    }
}

impl Piece<'_> {
    /// Drops the rows at both ends that none of the three tiles stores.
    #[inline(always)]
    fn trim(&mut self) {
        let stored = |tile: &TileRows| overlap(&tile.span(), &self.rows);
        let live = hull(&hull(&stored(self.left), &stored(self.own)), &stored(self.right));
        self.at += live.start - self.rows.start;
        self.rows = live;
    }

    /// Hands `put` each vector of each row, with its row in the strip and its first word.
    #[inline(always)]
    fn copy<L: Lanes>(&self, l: L, mut put: impl FnMut(usize, usize, L::Bits)) {
        const HALO: Row = {
            let mut row = Row::DEAD;
            (row.0[0], row.0[Row::WORDS - 1]) = (!0 >> GROUP, !0 << GROUP);
            row
        };
        let (mut rows, mut at) = (self.rows.clone(), self.at);
        while !rows.is_empty() {
            let sides = self.left.rows_from(&rows).iter().zip(self.right.rows_from(&rows));
            let sources = self.own.rows_from(&rows).iter().zip(sides);
            rows.start += sources.len();
            for (own, (left, right)) in sources {
                // A tile's own halo is dead, so its end words hold just the groups that are wanted.
                let (left, right) =
                    (l.splat_word(left.0[Row::WORDS - 1]), l.splat_word(right.0[0]));
                for word in (0..Row::WORDS).step_by(L::WORDS) {
                    let sides = match (word == 0, word + L::WORDS == Row::WORDS) {
                        (true, true) => l.or(left, right),
                        (true, false) => left,
                        (false, _) => right,
                    };
                    let halo = l.and(sides, l.load(&HALO.0[word..]));
                    put(at, word, l.or(l.load(&own.0[word..]), halo));
                }
                at += 1;
            }
        }
    }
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
