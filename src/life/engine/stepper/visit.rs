//! One batch's visit to a tile: gather its awake rows and their halo, tick, and note what changed.

use std::cell::RefCell;

use bevy::platform::collections::HashMap;

use super::{
    bands::{Bands, stretches},
    gather::{Surroundings, in_strip},
    task::Task,
};
use crate::life::{
    engine::{
        kernel::{
            BATCH, FIRST_ROW, Input, InstructionSet, Lanes, Link, Output, Seam, Strip, Ticks,
            Upcoming, Vectorized,
        },
        row::{GROUP, Row, TILE_COLS, TILE_ROWS, hull, overlap},
        tiles::Tiles,
    },
    world::{Cell, Edges, Rect, Rule},
};

/// For each column of tiles, within one batch: a seam, and the row of the tile that may follow it.
type Seams = HashMap<i64, (Box<Seam>, Option<i64>)>;

pub struct Visit<'a, 'b> {
    pub layers: &'a [Tiles],
    pub rule: Rule,
    pub ticks: usize,
    /// For each tile, a task for each layer.
    pub tiles: &'a mut dyn Iterator<Item = &'b mut [Task]>,
}

impl Visit<'_, '_> {
    pub fn run_on(self, instructions: InstructionSet) {
        thread_local!(static STRIP: RefCell<Box<Strip>> = RefCell::new(Strip::new()));
        STRIP.with_borrow_mut(|strip| instructions.run((self, &mut **strip)));
    }
}

impl Vectorized for (Visit<'_, '_>, &mut Strip) {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, l: L) {
        let (Visit { layers, rule, ticks, tiles }, strip) = self;
        let (mut tiles, mut seams) = (tiles.peekable(), Seams::new());
        strip.set_rule(rule);
        while let Some(tile) = tiles.next() {
            let next = tiles.peek().map(|next| &next[0]).filter(|next| next.awake == Bands::MAX);
            let upcoming = next.map(|next| out_of_cache(&layers[0], next)).unwrap_or_default();
            visit(l, layers, ticks, tile, strip, &mut seams, upcoming);
        }
    }
}

/// What the next task needs that this one has not just read as its halo: room for its new rows, the
/// tile to its right, and the rim of the tile below that.
fn out_of_cache<'a>(cells: &'a Tiles, next: &'a Task) -> Upcoming<'a> {
    let rows = |down, rows| cells.rows_at(next.place.moved(down, 1)).within(&rows).1;
    Upcoming { tiles: [next.rows.stored(), rows(0, 0..TILE_ROWS)], rim: rows(1, 0..BATCH as usize) }
}

#[inline(always)]
fn visit<L: Lanes>(
    l: L,
    layers: &[Tiles],
    count: usize,
    tasks: &mut [Task],
    strip: &mut Strip,
    seams: &mut Seams,
    upcoming: Upcoming,
) {
    let (live, Task { place, awake, .. }) = (&layers[0], &tasks[0]);
    let (place, awake) = (*place, *awake);
    let from_corner = |rect: Rect| rect.moved(Cell::default() - place.corner());
    let area = from_corner(live.area(place));
    let walls = (live.edges == Edges::Dead).then(|| from_corner(live.region()));
    let columns = walls
        .filter(|walls| walls.left == 0 || walls.right < (TILE_COLS + GROUP) as i64)
        .map(|walls| Row::spanning(walls.cols()));
    let own = if area.right == TILE_COLS as i64 {
        &Row::WITHOUT_HALO
    } else {
        &Row::spanning(area.cols())
    };
    let (old_live, around) = (live.rows_at(place), Surroundings::of(live, place));
    let old_rows =
        |task: &Task| if task.layer == 0 { old_live } else { layers[task.layer].rows_at(place) };

    let mut done = 0;
    for awake in stretches(awake) {
        let awake = awake.start..awake.end.min(area.bottom as usize);
        let wanted = Rect::new(awake.start as i64..awake.end as i64, area.cols());
        let reach = wanted.grown(count as i64);
        let mut rows = walls.map_or(reach, |walls| reach.intersect(walls)).rows();
        let meets_wall = walls.is_some_and(|walls| !walls.encloses(reach));
        let (wanted, inside) = (in_strip(wanted.rows()), in_strip(rows.clone()));

        let is_busy = strip.is_busy(overlap(&awake, &old_live.span()).len());
        let link = is_busy.then(|| {
            let (seam, follower) = seams.entry(place.col).or_default();
            let follows = *follower == Some(place.row) && awake.start == 0;
            *follower = (rows.end == (TILE_ROWS + count) as i64).then_some(place.row + 1);
            Link { seam, follows }
        });
        if link.is_some_and(|link| link.follows) {
            rows.start = Link::first_row(count) as i64;
        }
        let input = if is_busy
            && !around.wrap_sideways()
            && let Some(weaving) = strip.woven_input(l, count)
        {
            around.weave(l, rows, weaving);
            Input::Woven
        } else {
            let mut any_filled = 0..0;
            for (layer, cells) in layers.iter().enumerate() {
                let filled =
                    Surroundings::of(cells, place).gather(l, rows.clone(), strip.input(layer));
                strip.filled(layer, &filled, &inside);
                any_filled = hull(&any_filled, &filled);
            }
            Input::Rows(any_filled)
        };
        let columns = columns.as_ref();
        let live = strip
            .run(l, &Ticks { count, wanted, inside, input, link, columns, meets_wall, upcoming });
        let live = live.start - FIRST_ROW..live.end - FIRST_ROW;

        for task in &mut *tasks {
            let old = old_rows(task);
            if done == 0 {
                task.rows.clear();
            }
            task.rows.append_from(old, done..awake.start);
            // The other rows were dead, and are dead.
            let rows = hull(&live, &overlap(&awake, &old.span()));
            if !rows.is_empty() {
                match strip.output::<L>(task.layer, &(rows.start + FIRST_ROW..rows.end + FIRST_ROW))
                {
                    Output::Rows(results) => task.note(l, results, rows, old, own),
                    Output::Woven(results) => task.note(l, results, rows, old, own),
                }
            }
        }
        done = awake.end;
    }

    for task in tasks.iter_mut().filter(|task| task.changed != 0) {
        task.rows.append_from(old_rows(task), done..TILE_ROWS);
        task.rows.trim();
    }
}
