//! The timeline against `run`, and against the naive stepper.

mod edits;

use std::time::Duration;

use super::{Timeline, Verdict};
use crate::{
    files::{Seed, WorldOptions},
    life::{
        Cell, Census, Change, Edges, EditLog, FateKind, Grid, Rect, Search, Stop, naive::NaivePlane,
    },
};

fn open(seed: &str, edges: Edges) -> Grid {
    Seed::open(seed.as_ref(), &WorldOptions::default()).unwrap().grid.with_edges(edges)
}

fn paint(cells: &[(i64, i64)]) -> Change {
    Change::Paint { cells: cells.iter().map(|&(row, col)| Cell::new(row, col)).collect(), state: 1 }
}

/// A timeline and the world on show, with no Bevy.
struct Game {
    timeline: Timeline,
    grid: Grid,
}

impl Game {
    fn new(start: Grid) -> Self {
        let (timeline, grid) = Timeline::new(EditLog::new(start), false);
        Self { timeline, grid }
    }

    fn advance(&mut self, most: u64) {
        let stride = self.timeline.next_stride(&self.grid, most);
        let is_still = self
            .timeline
            .replayed()
            .unwrap_or(&mut self.grid)
            .advance_for(stride.ticks, Duration::MAX);
        self.timeline.record(&mut self.grid, stride, is_still);
    }

    fn collect(&mut self) {
        while self.timeline.has_answer() {
            self.timeline.collect_verdict(&self.grid);
        }
    }

    /// Plays to `tick` in strides of up to `most`, and takes in answers after one stride in `seldom`.
    fn play(&mut self, tick: u64, most: u64, seldom: u64) {
        let mut random = fastrand::Rng::with_seed(tick);
        while self.grid.tick() < tick && !self.timeline.is_at_stasis(&self.grid) {
            self.advance(random.u64(1..=most).min(tick - self.grid.tick()));
            if random.u64(..seldom) == 0 {
                self.collect();
            }
        }
        self.collect();
    }

    fn finish_replay(&mut self) {
        while self.timeline.is_replaying() {
            self.advance(u64::MAX);
        }
    }

    fn seek(&mut self, tick: u64) {
        self.timeline.seek(&mut self.grid, tick, true);
        self.finish_replay();
    }

    fn edit(&mut self, change: Change) {
        self.timeline.edit(&mut self.grid, change, false);
    }

    fn revise(&mut self, revise: fn(&mut EditLog) -> Option<u64>) -> bool {
        let is_revised = self.timeline.revise(&mut self.grid, revise);
        self.finish_replay();
        is_revised
    }

    fn remove_walls(&mut self) -> bool {
        self.timeline.remove_walls(&mut self.grid)
    }

    fn verdict(&self) -> Option<&Verdict> {
        self.timeline.verdict(&self.grid).map(|verdict| &**verdict)
    }

    fn wall_touch(&self) -> Option<u64> {
        self.timeline.wall_touch(&self.grid)
    }
}

fn verdict_of_run(start: &Grid) -> Verdict {
    let census = &mut Census::new(start.rule());
    let run = Search::new(99_999).run(start.clone(), census, Stop::NEVER);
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
        let said = |game: &Game| game.verdict().map(|verdict| verdict.sentence(99));
        for (most, seldom) in [(1, 1), (5, 40), (u64::MAX, 1), (u64::MAX, 1000)] {
            // Play goes on, and the verdict comes by itself.
            let mut game = Game::new(start.clone());
            game.play(tick + if most == 1 { 8 } else { 3000 }, most, seldom);
            assert_eq!(said(&game).as_ref(), Some(&sentence), "{seed}, {most}");

            // A game that ends on the very tick has it too, and one that ends sooner does not.
            for (last, is_known) in [(tick, true), (tick - 1, false)] {
                let mut game = Game::new(start.clone());
                game.play(last, most, seldom);
                let line = game.timeline.conclude(&game.grid).last_words(Stop::NEVER);
                assert_eq!(!line.starts_with("Stopped"), is_known, "{seed}, {most}: {line}");
                assert!(!is_known || line == expected.sentence(crate::words::KINDS_IN_A_REPORT));
            }
        }
    }
}

#[test]
fn an_undo_gives_back_the_verdict_of_the_unedited_run() {
    let start = open("gosper-gun", Edges::None);
    let mut game = Game::new(start.clone());
    game.play(1500, 16, 1);
    game.edit(Change::Clear);
    assert!(game.revise(EditLog::undo));
    game.play(2100, 16, 1);
    assert_eq!(game.verdict().unwrap().fate, verdict_of_run(&start).fate);
}

#[test]
fn growth_that_will_end_is_never_claimed() {
    // An eater, so far down the gun's stream that the first glider takes 2,400 ticks to reach it.
    let mut game = Game::new(open("gosper-gun", Edges::None));
    let corner = game.grid.live_box().unwrap().corner() + Cell::new(621, 635);
    let eater = [(0, 0), (0, 1), (1, 0), (1, 2), (2, 2), (3, 2), (3, 3)];
    game.edit(paint(&eater.map(|(row, col)| (corner.row + row, corner.col + col))));
    for (tick, kind) in [(2200, None), (6000, Some(FateKind::Oscillating))] {
        game.play(tick, 16, 1);
        assert_eq!(game.verdict().map(|verdict| verdict.fate.kind), kind);
    }
}

#[test]
fn growth_is_taken_back_when_a_later_world_contradicts_it() {
    let mut world = open("gosper-gun", Edges::None);
    let mut log = crate::life::RunLog::new(world.clone());
    let mut watch = super::fate_watch::FateWatch::new(&log, false);
    while watch.at(world.tick()).is_none() {
        assert!(world.tick() < 3000);
        log.advance(&mut world, 16, std::time::Duration::MAX);
        watch.watch(&world, &log);
        watch.collect(&log);
    }
    world.advance(1 << 40);
    watch.watch(&world, &log);
    assert_eq!(watch.at(world.tick()).unwrap().fate.kind, FateKind::Growing);
    world.erase(world.live_box().unwrap().grown(-100));
    watch.watch(&world, &log);
    assert!(watch.at(world.tick()).is_none() && watch.at(3000).is_none());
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
                _ => cells.all(is_placed),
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
fn a_wall_touch_follows_the_tick_on_show_and_the_edits() {
    let start = open("glider", Edges::Dead);
    let mut naive = NaivePlane::of(&start);
    let inner = start.size().rect().grown(-1);
    let mut is_inside = |_: &u64| naive.step() && naive.cells.iter().all(|&c| inner.contains(c));
    let touch = (1..).find(|tick| !is_inside(tick)).unwrap();

    let mut game = Game::new(start);
    game.play(touch + 3, u64::MAX, 1);
    assert_eq!(game.wall_touch(), Some(touch));
    game.seek(5);
    assert_eq!(game.wall_touch(), None);
    game.edit(paint(&[(0, 39)]));
    assert_eq!(game.wall_touch(), Some(5));
    for (revise, expected) in [(EditLog::undo as fn(&mut _) -> _, None), (EditLog::redo, Some(5))] {
        assert!(game.revise(revise));
        assert_eq!(game.wall_touch(), expected);
    }
}

#[test]
fn removing_the_walls_replays_the_edits_and_can_be_cancelled() {
    let start = open("R-pentomino", Edges::Dead);
    let mut naive = NaivePlane::of(&start);
    let mut game = Game::new(start);
    game.play(20, 16, 1);
    game.edit(paint(&[(2, 2), (2, 3), (2, 4)]));
    game.play(100, 16, 1);
    for tick in 1..=100 {
        naive.step();
        if tick == 20 {
            naive.cells.extend((2..5).map(|col| Cell::new(2, col)));
        }
    }

    let (walled, touch) = (game.grid.clone(), game.wall_touch());
    assert!(game.remove_walls() && game.timeline.is_replaying() && touch.is_some());
    game.advance(u64::MAX);
    game.timeline.cancel_replay();
    assert!(game.grid.same_cells(&walled) && game.wall_touch() == touch);

    assert!(game.remove_walls());
    game.finish_replay();
    assert_eq!((game.grid.tick(), game.wall_touch()), (100, None));
    assert_eq!(NaivePlane::of(&game.grid), naive);
    assert!(!game.remove_walls());
}
