//! One batch's visit to a tile: gather its awake rows and their halo, tick, and note what changed.

use std::{cell::RefCell, ops::Range};

use super::{BAND, Bands, stretches};
use crate::life::{
    BATCH, Cell, Edges, Rect, Rule,
    engine::kernel::{FIRST_ROW, InstructionSet, Lanes, Strip, Ticks, Upcoming, Vectorized},
    engine::tile::{GROUP, GROUPS, Row, TILE_COLS, TILE_ROWS, Tile},
    grid::Tiles,
};

/// A tile to visit and, afterwards, what came of it.
pub struct Job {
    pub tile: usize,
    pub awake: Bands,
    /// Room for the tile's new rows, if any was spare; then those rows, if any changed.
    pub rows: Box<[Row]>,
    pub is_dead: bool,
    /// Where the tile differs from what it was before the batch.
    pub changed: Bands,
    pub changed_cols: Range<i64>,
    /// Where the batch's last tick changed it.
    pub restless: Bands,
}

impl Job {
    pub fn new(tile: usize, awake: Bands) -> Self {
        let rows = Box::default();
        Self { tile, awake, rows, is_dead: false, changed: 0, changed_cols: 0..0, restless: 0 }
    }
}

pub struct Visit<'a> {
    pub cells: &'a Tiles,
    pub rule: Rule,
    pub ticks: usize,
    pub jobs: &'a mut [Job],
}

static DEAD_TILE: [Row; TILE_ROWS] = [Row::DEAD; TILE_ROWS];

impl Visit<'_> {
    pub fn run_on(self, instructions: InstructionSet) {
        thread_local!(static STRIP: RefCell<Box<Strip>> = RefCell::new(Strip::new()));
        STRIP.with_borrow_mut(|strip| instructions.run((self, &mut **strip)));
    }
}

impl Vectorized for (Visit<'_>, &mut Strip) {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, l: L) {
        let (Visit { cells, rule, ticks, mut jobs }, strip) = self;
        while let Some((job, later)) = jobs.split_first_mut() {
            let next = later.first().filter(|next| next.awake == Bands::MAX);
            let upcoming = next.map(|next| out_of_cache(cells, next)).unwrap_or_default();
            visit(l, cells, rule, ticks, job, strip, upcoming);
            jobs = later;
        }
    }
}

/// What the next job needs that this one has not just read as its halo: room for its new rows, the
/// tile to its right, and the rims of the tiles above and below that.
fn out_of_cache<'a>(cells: &'a Tiles, next: &'a Job) -> Upcoming<'a> {
    let rows = |tile: usize| if tile < cells.tiles.len() { rows_of(cells, tile) } else { &[] };
    let (right, rim) = (next.tile + 1, BATCH as usize);
    let above = rows(right.wrapping_sub(cells.across)).rchunks(rim).next();
    let below = rows(right + cells.across).chunks(rim).next();
    [&next.rows, rows(right), above.unwrap_or_default(), below.unwrap_or_default()]
}

#[inline(always)]
fn rows_of(cells: &Tiles, tile: usize) -> &[Row] {
    cells.tiles[tile].as_ref().map_or(&DEAD_TILE, |tile| tile.rows())
}

#[inline(always)]
fn visit<L: Lanes>(
    l: L,
    cells: &Tiles,
    rule: Rule,
    count: usize,
    job: &mut Job,
    strip: &mut Strip,
    upcoming: Upcoming,
) {
    let area = cells.area(job.tile);
    let (height, width) = (area.size().rows as usize, area.size().cols);
    let old = &rows_of(cells, job.tile)[..height];
    if job.rows.is_empty() {
        job.rows = Tile::dead_rows(height);
    }
    let own = Row::spanning(0..width);
    let world = cells.size.rect().moved(Cell::default() - area.corner());
    let has_dead_edges = cells.edges == Edges::Dead;
    let meets_side = world.left == 0 || world.right < (TILE_COLS + GROUP) as i64;
    let in_strip = |rows: Range<i64>| {
        (rows.start + FIRST_ROW as i64) as usize..(rows.end + FIRST_ROW as i64) as usize
    };

    let mut changed_cols = Row::DEAD;
    for rows in stretches(job.awake) {
        let rows = rows.start..rows.end.min(height);
        let wanted = Rect::new(rows.start as i64..rows.end as i64, 0..width);
        let reach = wanted.grown(count as i64);
        let inside = if has_dead_edges { reach.intersect(world) } else { reach }.rows();
        gather(cells, area, area.top + inside.start, &mut strip.input()[in_strip(inside.clone())]);
        let ticks = Ticks {
            count,
            rule,
            wanted: in_strip(wanted.rows()),
            inside: in_strip(inside),
            columns: (has_dead_edges && meets_side).then(|| Row::spanning(world.cols())),
            upcoming,
        };
        let [before_last, last] = strip.run(l, &ticks);

        let bands = job.rows[rows.clone()]
            .chunks_mut(BAND)
            .zip(old[rows.clone()].chunks(BAND))
            .zip(last.chunks(BAND).zip(before_last.chunks(BAND)));
        for (band, ((new, old), (last, before_last))) in (rows.start / BAND..).zip(bands) {
            let (mut changed, mut restless) = (Row::DEAD, Row::DEAD);
            for ((new, old), (last, before_last)) in
                new.iter_mut().zip(old).zip(last.iter().zip(before_last))
            {
                compare(l, &own, [old, before_last, last], [new, &mut changed, &mut restless]);
            }
            job.changed |= Bands::from(!changed.is_dead()) << band;
            job.restless |= Bands::from(!restless.is_dead()) << band;
            changed_cols = changed_cols.zip(&changed, |a, b| a | b);
        }
    }

    if let Some(cols) = changed_cols.extent() {
        job.changed_cols = cols;
        for asleep in stretches(!job.awake) {
            let asleep = asleep.start.min(height)..asleep.end.min(height);
            job.rows[asleep.clone()].copy_from_slice(&old[asleep]);
        }
        job.is_dead = job.rows.iter().all(Row::is_dead);
    }
}

/// Keeps the tile's `own` cells of a finished row, and adds to the records of what differs.
#[inline(always)]
fn compare<L: Lanes>(
    l: L,
    own: &Row,
    [old, before_last, last]: [&Row; 3],
    [new, changed, restless]: [&mut Row; 3],
) {
    for word in (0..Row::WORDS).step_by(L::WORDS) {
        let (own, last) = (l.load(&own.0[word..]), l.load(&last.0[word..]));
        let cells = l.and(last, own);
        l.store(&mut new.0[word..], cells);
        let since_old = l.or(l.load(&changed.0[word..]), l.xor(cells, l.load(&old.0[word..])));
        l.store(&mut changed.0[word..], since_old);
        let in_last_tick = l.and(own, l.xor(last, l.load(&before_last.0[word..])));
        let in_last_tick = l.or(l.load(&restless.0[word..]), in_last_tick);
        l.store(&mut restless.0[word..], in_last_tick);
    }
}

/// Fills `out` with the rows from `first_row` down, in the columns of `area` and their halo.
#[inline(always)]
fn gather(cells: &Tiles, area: Rect, first_row: i64, mut out: &mut [Row]) {
    let width = area.size().cols as usize;
    let wraps = cells.edges == Edges::Wrap;
    let (wraps_left, wraps_right) =
        (wraps && area.left == 0, wraps && area.right + GROUP as i64 > cells.size.cols);
    let mut row = first_row.rem_euclid(cells.size.rows) as usize;
    while !out.is_empty() {
        // As many rows as come from one row of tiles.
        let skipped = row % TILE_ROWS;
        let count = out.len().min(TILE_ROWS - skipped).min(cells.size.rows as usize - row);
        let (piece, rest) = out.split_at_mut(count);
        let tile = cells.index(row, area.left as usize);
        let left = if area.left > 0 { rows_of(cells, tile - 1) } else { &DEAD_TILE };
        let right =
            if area.right < cells.size.cols { rows_of(cells, tile + 1) } else { &DEAD_TILE };
        let sides = left[skipped..].iter().zip(&right[skipped..]);
        for ((out, own), (left, right)) in
            piece.iter_mut().zip(&rows_of(cells, tile)[skipped..]).zip(sides)
        {
            *out = *own;
            out.groups_mut()[0] = left.groups()[GROUPS];
            out.groups_mut()[GROUPS + 1] = right.groups()[1];
        }
        if wraps_left || wraps_right {
            for (row, out) in (row..).zip(piece) {
                if wraps_left {
                    out.groups_mut()[0] = group_on_torus(cells, row, -(GROUP as i64));
                }
                if wraps_right {
                    // The halo starts where the world ends, which may be in the middle of a group.
                    let halo = u32::from(group_on_torus(cells, row, area.right)) << (width % GROUP);
                    for (group, part) in
                        out.groups_mut()[1 + width / GROUP..].iter_mut().zip([halo, halo >> GROUP])
                    {
                        *group |= part as u16;
                    }
                }
            }
        }
        (row, out) = (if row + count == cells.size.rows as usize { 0 } else { row + count }, rest);
    }
}

/// The 16 cells from `col` on, going round the world as often as it takes.
fn group_on_torus(cells: &Tiles, row: usize, col: i64) -> u16 {
    let cols = cells.size.cols as usize;
    let mut col = (col as i32).rem_euclid(cols as i32) as usize;
    let (mut group, mut filled) = (0u32, 0);
    while filled < GROUP {
        let source = cells.row(row, col).groups()[1 + col % TILE_COLS / GROUP];
        group |= u32::from(source >> (col % GROUP)) << filled;
        let taken = (GROUP - col % GROUP).min(cols - col);
        (filled, col) = (filled + taken, if col + taken == cols { 0 } else { col + taken });
    }
    group as u16
}
