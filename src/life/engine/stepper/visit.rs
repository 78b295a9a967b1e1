//! One batch's visit to a tile: gather its awake rows and their halo, tick, and note what changed.

use std::{cell::RefCell, ops::Range};

use super::{
    bands::{BAND, Bands, rows_of, stretches},
    gather::{gather, in_strip},
};
use crate::life::{
    engine::{
        kernel::{BATCH, FIRST_ROW, InstructionSet, Lanes, Strip, Ticks, Upcoming, Vectorized},
        row::{GROUP, Row, TILE_COLS, TILE_ROWS, hull, overlap},
        tile::TileRows,
        tiles::{Place, Tiles},
    },
    world::{Cell, Edges, Rect, Rule},
};

/// A tile to visit and, afterwards, what came of it.
pub struct Job {
    pub place: Place,
    pub awake: Bands,
    /// A power of two that the tile's new rows cannot outnumber.
    pub capacity: usize,
    /// Room for the tile's new rows, and then those rows.
    pub rows: TileRows,
    /// Where the tile differs from what it was before the batch.
    pub changed: Bands,
    pub changed_cols: Range<i64>,
    /// Where the batch's last tick changed it.
    pub restless: Bands,
}

impl Job {
    pub fn new(cells: &Tiles, place: Place, awake: Bands) -> Self {
        let capacity =
            hull(&rows_of(awake), &cells.rows_at(place).span()).len().next_power_of_two();
        let rows = TileRows::default();
        Self { place, awake, capacity, rows, changed: 0, changed_cols: 0..0, restless: 0 }
    }
}

pub struct Visit<'a> {
    pub cells: &'a Tiles,
    pub rule: Rule,
    pub ticks: usize,
    pub jobs: &'a mut [Job],
}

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
    let rows = |down, rows| cells.rows_at(next.place.moved(down, 1)).within(&rows).1;
    let rim = BATCH as usize;
    [
        next.rows.stored(),
        rows(0, 0..TILE_ROWS),
        rows(-1, TILE_ROWS - rim..TILE_ROWS),
        rows(1, 0..rim),
    ]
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
    let from_corner = |rect: Rect| rect.moved(Cell::default() - job.place.corner());
    let area = from_corner(cells.area(job.place));
    let walls = match cells.edges {
        Edges::Dead => Some(from_corner(cells.region())),
        Edges::Wrap | Edges::None => None,
    };
    let columns = walls
        .filter(|walls| walls.left == 0 || walls.right < (TILE_COLS + GROUP) as i64)
        .map(|walls| Row::spanning(walls.cols()));
    let own =
        if area.right == TILE_COLS as i64 { Row::WITHOUT_HALO } else { Row::spanning(area.cols()) };
    let old = cells.rows_at(job.place);

    job.rows.clear();
    let (mut changed_cols, mut done) = (Row::DEAD, 0);
    for awake in stretches(job.awake) {
        let awake = awake.start..awake.end.min(area.bottom as usize);
        job.rows.append_from(old, done..awake.start);
        done = awake.end;

        let wanted = Rect::new(awake.start as i64..awake.end as i64, area.cols());
        let reach = wanted.grown(count as i64);
        let inside = walls.map_or(reach, |walls| reach.intersect(walls)).rows();
        let meets_wall = walls.is_some_and(|walls| !walls.encloses(reach));
        let filled = gather(cells, job.place, inside.clone(), strip.input());
        let (wanted, inside) = (in_strip(wanted.rows()), in_strip(inside));
        let ticks = Ticks { count, rule, wanted, inside, filled, columns, meets_wall, upcoming };
        let live = strip.run(l, &ticks);

        // The other rows were dead, and are dead.
        let rows =
            hull(&(live.start - FIRST_ROW..live.end - FIRST_ROW), &overlap(&awake, &old.span()));
        if rows.is_empty() {
            continue;
        }
        job.rows.skip_to(rows.start);
        let [before_last, last] = strip.output(&in_strip(rows.start as i64..rows.end as i64));
        let (mut changed, mut restless) = (l.splat(false), l.splat(false));
        for (row, (before_last, last)) in rows.clone().zip(before_last.iter().zip(last)) {
            let (old, mut new) = (old.row(row), Row::DEAD);
            for word in (0..Row::WORDS).step_by(L::WORDS) {
                let (own, last) = (l.load(&own.0[word..]), l.load(&last.0[word..]));
                let cells = l.and(last, own);
                l.store(&mut new.0[word..], cells);
                let since_old = l.xor(cells, l.load(&old.0[word..]));
                let any_since_old = l.or(l.load(&changed_cols.0[word..]), since_old);
                l.store(&mut changed_cols.0[word..], any_since_old);
                changed = l.or(changed, since_old);
                restless = l.or(restless, l.and(own, l.xor(last, l.load(&before_last.0[word..]))));
            }
            job.rows.push(new);
            if (row + 1) % BAND == 0 || row + 1 == rows.end {
                job.changed |= Bands::from(l.any(changed)) << (row / BAND);
                job.restless |= Bands::from(l.any(restless)) << (row / BAND);
                (changed, restless) = (l.splat(false), l.splat(false));
            }
        }
    }

    if let Some(cols) = changed_cols.extent() {
        job.changed_cols = cols;
        job.rows.append_from(old, done..TILE_ROWS);
        job.rows.trim();
    }
}
