//! The timeline against `run`, and against the naive stepper.

mod edits;
mod strides;

use super::{Change, Timeline, Verdict};
use crate::{
    files::{Seed, WorldOptions},
    life::{Cell, Census, Edges, FateKind, Grid, Rect, Search, Stop, naive::NaivePlane},
};

fn open(seed: &str, edges: Edges) -> Grid {
    Seed::open(seed.as_ref(), &WorldOptions::default()).unwrap().grid.with_edges(edges)
}

fn paint(cells: &[(i64, i64)]) -> Change {
    Change::Paint {
        cells: cells.iter().map(|&(row, col)| Cell::new(row, col)).collect(),
        alive: true,
    }
}

fn run_jobs(timeline: &mut Timeline) {
    while let Some(job) = timeline.take_job() {
        job.run(|| false);
        timeline.collect_verdict();
    }
}

/// Plays to `tick` in strides of up to `most`, and attends to jobs after one stride in `seldom`.
fn play(timeline: &mut Timeline, tick: u64, most: u64, seldom: u64) {
    let mut random = fastrand::Rng::with_seed(tick);
    while timeline.grid().tick() < tick && !timeline.is_at_stasis() {
        timeline.advance(random.u64(1..=most).min(tick - timeline.grid().tick()));
        if random.u64(..seldom) == 0 {
            run_jobs(timeline);
        }
    }
    run_jobs(timeline);
}

fn finish_replay(timeline: &mut Timeline) {
    while timeline.is_replaying() {
        timeline.advance(u64::MAX);
    }
}

fn verdict_of_run(start: &Grid) -> Verdict {
    let census = &mut Census::new(start.rule());
    let run = Search::new(99_999).run(start.clone(), census, Stop::NEVER, |_| ());
    Verdict::of(&run, Stop::NEVER).unwrap().unwrap()
}

#[test]
fn the_verdict_is_that_of_run_at_any_speed() {
    for (seed, edges) in [
        ("R-pentomino", Edges::None),
        ("lightweight-spaceship", Edges::None),
        ("gosper-gun", Edges::None),
        ("soup:22765623", Edges::None),
        ("pulsar", Edges::None),
        ("diehard", Edges::None),
        ("gosper-gun", Edges::Dead),
        ("glider", Edges::Wrap),
    ] {
        let start = open(seed, edges);
        let expected = verdict_of_run(&start);
        let (tick, sentence) = (expected.fate.tick(), expected.sentence(99));
        let said = |timeline: &Timeline| timeline.verdict().map(|verdict| verdict.sentence(99));
        for (most, seldom) in [(1, 1), (5, 40), (u64::MAX, 1), (u64::MAX, 1000)] {
            // Play goes on, and the verdict comes by itself.
            let mut timeline = Timeline::new(start.clone());
            play(&mut timeline, tick + if most == 1 { 8 } else { 3000 }, most, seldom);
            assert_eq!(said(&timeline).as_ref(), Some(&sentence), "{seed}, {most}");

            // A game that ends on the very tick has it too, and one that ends sooner does not.
            for (last, expected) in [(tick, Some(&sentence)), (tick - 1, None)] {
                let mut timeline = Timeline::new(start.clone());
                play(&mut timeline, last, most, seldom);
                timeline.conclude(|| false);
                assert_eq!(said(&timeline).as_ref(), expected, "{seed}, {most}");
            }
        }
    }
}

#[test]
fn an_undo_gives_back_the_verdict_of_the_unedited_run() {
    let start = open("gosper-gun", Edges::None);
    let mut timeline = Timeline::new(start.clone());
    play(&mut timeline, 1500, 16, 1);
    timeline.edit(Change::Clear, false);
    assert!(timeline.undo());
    finish_replay(&mut timeline);
    play(&mut timeline, 2100, 16, 1);
    assert_eq!(timeline.verdict().unwrap().fate, verdict_of_run(&start).fate);
}

#[test]
fn growth_that_will_end_is_never_claimed() {
    // An eater, so far down the gun's stream that the first glider takes 2,400 ticks to reach it.
    let mut timeline = Timeline::new(open("gosper-gun", Edges::None));
    let corner = timeline.grid().live_box().unwrap().corner() + Cell::new(621, 635);
    let eater = [(0, 0), (0, 1), (1, 0), (1, 2), (2, 2), (3, 2), (3, 3)];
    timeline.edit(paint(&eater.map(|(row, col)| (corner.row + row, corner.col + col))), false);
    for (tick, kind) in [(2200, None), (6000, Some(FateKind::Oscillating))] {
        play(&mut timeline, tick, 16, 1);
        assert_eq!(timeline.verdict().map(|verdict| verdict.fate.kind), kind);
    }
}

#[test]
fn growth_is_taken_back_when_a_later_world_contradicts_it() {
    let mut world = open("gosper-gun", Edges::None);
    let mut log = crate::life::RunLog::new(world.clone());
    let mut outcome = super::outcome::Outcome::new(&log);
    while outcome.at(world.tick()).is_none() {
        assert!(world.tick() < 3000);
        log.advance(&mut world, 16, std::time::Duration::MAX);
        outcome.watch(&world, &log);
        outcome.take_job().into_iter().for_each(|job| job.run(|| false));
        outcome.collect(&log);
    }
    world.advance(1 << 40);
    outcome.watch(&world, &log);
    assert_eq!(outcome.at(world.tick()).unwrap().fate.kind, FateKind::Growing);
    world.erase(world.live_box().unwrap().grown(-100));
    outcome.watch(&world, &log);
    assert!(outcome.at(world.tick()).is_none() && outcome.at(3000).is_none());
}

#[test]
fn objects_are_where_their_cells_are_at_any_later_tick() {
    for (seed, edges, ships) in [
        ("R-pentomino", Edges::None, 6),
        ("lightweight-spaceship", Edges::None, 1),
        ("glider", Edges::Wrap, 1),
        ("pulsar", Edges::Dead, 0),
    ] {
        let mut world = open(seed, edges);
        let (verdict, size) = (verdict_of_run(&world), world.size());
        let laps = [-1, 0, 1].map(|rows| [-1, 0, 1].map(|cols| (rows, cols))).concat();
        for tick in (verdict.fate.since..).step_by(37).take(60) {
            world.advance_to(tick);
            let places: Vec<_> = verdict.objects_at(tick).map(|(place, _)| place).collect();
            let is_placed = |cell: Cell| places.iter().any(|place| place.contains(cell));
            let mut cells = world.live_cells(Rect::PLANE);
            assert!(match edges {
                Edges::Wrap => cells.all(|cell| {
                    let lapped = |&(r, c): &_| cell + Cell::new(r * size.rows, c * size.cols);
                    laps.iter().map(lapped).any(is_placed)
                }),
                Edges::Dead | Edges::None => cells.all(is_placed),
            });
            assert!(places.iter().all(|place| place.size().area() <= 15 * 15));
        }
        assert_eq!(verdict.objects_at(0).filter(|(_, object)| object.is_ship()).count(), ships);
    }
}

#[test]
fn a_short_sentence_keeps_the_rarest_object() {
    let mut ash = open("pulsar", Edges::None);
    let blinkers = (0..8).flat_map(|n| (0..3).map(move |col| Cell::new(40, 9 * n + col)));
    let blocks = (0..4).flat_map(|n| (0..4).map(move |i| Cell::new(50 + i / 2, 9 * n + i % 2)));
    ash.set(blinkers.chain(blocks), true);
    let verdict = verdict_of_run(&ash);
    for (most, objects) in [
        (3, "8 blinkers, 4 blocks and 1 pulsar"),
        (2, "8 blinkers, 1 pulsar and 4 others"),
        (1, "1 pulsar and 12 others"),
    ] {
        assert_eq!(
            verdict.sentence(most),
            format!("Oscillating with period 6 since tick 0: {objects}")
        );
    }
}

#[test]
fn a_stale_job_stops_by_itself() {
    use std::sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    };
    let mut timeline = Timeline::new(open("glider", Edges::Wrap));
    while !timeline.needs_attention() {
        timeline.advance(1);
    }
    let (job, checks) = (timeline.take_job().unwrap(), AtomicU64::new(0));
    let timeline = Mutex::new(timeline);
    job.run(|| {
        if checks.fetch_add(1, Relaxed) == 5 {
            timeline.lock().unwrap().edit(Change::Clear, false);
        }
        false
    });
    let timeline = timeline.into_inner().unwrap();
    assert_eq!(checks.into_inner(), 6);
    assert!(!timeline.is_judging() && timeline.verdict().is_none());
}

#[test]
fn a_wall_touch_follows_the_tick_on_show_and_the_edits() {
    let start = open("glider", Edges::Dead);
    let mut naive = NaivePlane::of(&start);
    let inner = start.size().rect().grown(-1);
    let mut is_inside = |_: &u64| naive.step() && naive.cells.iter().all(|&c| inner.contains(c));
    let touch = (1..).find(|tick| !is_inside(tick)).unwrap();

    let mut timeline = Timeline::new(start);
    play(&mut timeline, touch + 3, u64::MAX, 1);
    assert_eq!(timeline.wall_touch(), Some(touch));
    timeline.seek(5);
    finish_replay(&mut timeline);
    assert_eq!(timeline.wall_touch(), None);
    timeline.edit(paint(&[(0, 39)]), false);
    assert_eq!(timeline.wall_touch(), Some(5));
    for (revise, expected) in [(Timeline::undo as fn(&mut _) -> _, None), (Timeline::redo, Some(5))]
    {
        assert!(revise(&mut timeline));
        finish_replay(&mut timeline);
        assert_eq!(timeline.wall_touch(), expected);
    }
}

#[test]
fn removing_the_walls_replays_the_edits_and_can_be_cancelled() {
    let start = open("R-pentomino", Edges::Dead);
    let mut naive = NaivePlane::of(&start);
    let mut timeline = Timeline::new(start);
    play(&mut timeline, 20, 16, 1);
    timeline.edit(paint(&[(2, 2), (2, 3), (2, 4)]), false);
    play(&mut timeline, 100, 16, 1);
    for tick in 1..=100 {
        naive.step();
        if tick == 20 {
            naive.cells.extend((2..5).map(|col| Cell::new(2, col)));
        }
    }

    let (walled, touch) = (timeline.grid().clone(), timeline.wall_touch());
    assert!(timeline.remove_walls() && timeline.is_replaying() && touch.is_some());
    timeline.advance(u64::MAX);
    timeline.cancel_replay();
    assert!(timeline.grid().same_cells(&walled) && timeline.wall_touch() == touch);

    assert!(timeline.remove_walls());
    finish_replay(&mut timeline);
    assert_eq!((timeline.grid().tick(), timeline.wall_touch()), (100, None));
    assert_eq!(NaivePlane::of(timeline.grid()), naive);
    assert!(!timeline.remove_walls());
}
