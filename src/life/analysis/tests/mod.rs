//! Fates against their definitions, played out naively.

mod rules;

use std::collections::BTreeSet;

use super::*;
use crate::life::{
    Cell, Edges, Grid, Limit, Rect, Rule, Size,
    naive::{Family, Naive, NaivePlane, any_rule_of, drawn, scattered},
    soup::centred_soup,
};

const GLIDER: &str = ".O. ..O OOO";
const SHIP: &str = ".O..O O.... O...O OOOO.";
const GUN: &str = "\
    ........................O........... ......................O.O........... \
    ............OO......OO............OO ...........O...O....OO............OO \
    OO........O.....O...OO.............. OO........O...O.OO....O.O........... \
    ..........O.....O.......O........... ...........O...O.................... \
    ............OO......................";

fn search(start: &Grid, max_ticks: u64) -> Run {
    Search::new(max_ticks).run(start.clone(), &mut Census::new(start.rule()), Stop::NEVER)
}

fn soup(number: u32, size: Size, edges: Edges) -> Grid {
    let mut grid = Grid::new(size, Rule::CONWAY, edges);
    grid.set(centred_soup(number, size), true);
    grid
}

/// The plane with these pictures at these rows and columns.
fn plane(pictures: &[(i64, i64, &str)]) -> Grid {
    let mut grid = Grid::new(Size::DEFAULT, Rule::CONWAY, Edges::None);
    for &(row, col, picture) in pictures {
        let part = drawn(Size::DEFAULT, Edges::None, Cell::new(row, col), picture);
        grid.set(part.live_cells(Rect::PLANE), true);
    }
    grid
}

/// The fate is the same when it falls on the last tick allowed, and unknown a tick before.
fn assert_exact_at_the_tick_limit(start: &Grid, fate: Fate) {
    let just = search(start, fate.tick());
    assert_eq!((just.fate, just.end.tick()), (Some(fate), fate.tick()));
    if let Some(ticks) = fate.tick().checked_sub(1) {
        let short = search(start, ticks);
        assert_eq!((short.fate, short.end.tick()), (None, ticks));
    }
}

#[test]
fn cycles_are_exact_even_at_the_tick_limit() {
    let mut random = fastrand::Rng::with_seed(6);
    for round in 0..300 {
        let size = Size::new(random.i64(1..10), random.i64(1..10));
        let rule = if round % 6 == 0 {
            Rule::CONWAY
        } else {
            any_rule_of(Family::PLAIN[round / 2 % 4], &mut random)
        };
        let edges = if round % 3 == 0 { Edges::Wrap } else { Edges::Dead };
        let start = scattered(&mut random, size, rule, edges);
        let expected = Naive::of(&start).cycle(300).map(|(since, period)| Cycle { since, period });
        let fate = search(&start, 300).fate;
        assert_eq!(fate.and_then(|fate| fate.cycle()), expected, "round {round}");
        fate.into_iter().for_each(|fate| assert_exact_at_the_tick_limit(&start, fate));
    }
}

#[test]
fn a_period_longer_than_the_watcher_remembers_is_exact() {
    let glider = drawn(Size::new(61, 67), Edges::Wrap, Cell::default(), GLIDER);
    let fate = Fate::of_cycle(Cycle { since: 0, period: 4 * 61 * 67 }, false);
    let run = search(&glider, u64::MAX);
    assert_eq!((run.fate, run.end.tick()), (Some(fate), fate.tick()));
    assert_exact_at_the_tick_limit(&glider, fate);
}

#[test]
fn a_resumed_world_reports_absolute_ticks() {
    let mut glider = drawn(Size::DEFAULT, Edges::Wrap, Cell::new(0, 0), GLIDER);
    glider.set_tick(1003);
    let fate = Fate::of_cycle(Cycle { since: 1003, period: 160 }, false);
    assert_eq!(search(&glider, 160).fate, Some(fate));
    for pictures in [&[(0, 0, GUN)][..], &[(0, 0, ".OO OO. .O.")], &[(0, 0, SHIP)]] {
        let mut start = plane(pictures);
        let fate = search(&start, 9999).fate.unwrap();
        start.set_tick(1 << 62);
        assert_eq!(search(&start, 9999).fate, Some(Fate { since: fate.since + (1 << 62), ..fate }));
    }
}

#[test]
fn the_edge_tick_is_the_first_touch() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..150 {
        let size = Size::new(random.i64(5..45), random.i64(5..45));
        let start = soup(random.u32(..1 << 25), size, Edges::Dead);
        let run = search(&start, 200);
        let mut naive = Naive::of(&start);
        let expected = (0..=run.end.tick()).find(|_| {
            let rows = naive.rows.clone();
            naive.step();
            rows[0].contains(&true)
                || rows[rows.len() - 1].contains(&true)
                || rows.iter().any(|row| row[0] || row[row.len() - 1])
        });
        assert_eq!(run.edge_tick, expected);
    }
}

/// The fate of a soup that is over by tick `late`, from every tick's cells and nothing else. Its
/// objects must have periods that divide 12, and ships must be gliders or spaceships.
fn fate_by_brute_force(start: &Grid, late: usize) -> Fate {
    let mut naive = NaivePlane::of(start);
    let mut next = || {
        let cells = naive.cells.clone();
        naive.step();
        cells
    };
    let worlds: Vec<_> = (0..late + 48).map(|_| next()).collect();
    let corner = |tick: usize| Rect::around(worlds[tick].clone()).unwrap_or_default().corner();
    let shape = |tick: usize| Vec::from_iter(worlds[tick].iter().map(|&cell| cell - corner(tick)));
    if let Some(period) = (1..=12).find(|period| shape(late) == shape(late + period)) {
        let since = (0..).find(|&tick| shape(tick) == shape(tick + period)).unwrap() as u64;
        let (period, shift) = (period as u64, corner(late + period) - corner(late));
        return match shift {
            Cell { row: 0, col: 0 } => {
                Fate::of_cycle(Cycle { since, period }, shape(late).is_empty())
            }
            _ => Fate { shift, ..Fate::new(FateKind::Moving, since, period) },
        };
    }

    // Each cell of a late world comes back every 12 ticks, moved by one of these.
    let courses = [(0, 0), (3, 3), (3, -3), (-3, 3), (-3, -3), (6, 0), (-6, 0), (0, 6), (0, -6)];
    let along = |cell: Cell, (rows, cols): (i64, i64), laps: i64| {
        cell + Cell::new(rows * laps, cols * laps)
    };
    let played_back = |tick: usize| -> BTreeSet<Cell> {
        let laps = (late + 11 - tick) / 12;
        let then = tick + 12 * laps;
        let back = |&cell| {
            let is_its_course = |course: &&(i64, i64)| {
                (1..=3).all(|n| worlds[then + 12 * n].contains(&along(cell, **course, n as i64)))
            };
            along(cell, *courses.iter().find(is_its_course).unwrap(), -(laps as i64))
        };
        worlds[then].iter().map(back).collect()
    };
    let since = (0..late).rfind(|&tick| worlds[tick] != played_back(tick)).map_or(0, |t| t + 1);
    let ash = |tick: usize| worlds[tick].intersection(&worlds[tick + 12]).collect::<Vec<_>>();
    let period = if ash(late) == ash(late + 4) { 4 } else { 12 };
    Fate::new(FateKind::Dispersing, since as u64, period)
}

#[test]
fn soups_on_the_plane_get_the_fate_that_brute_force_gives() {
    let mut random = fastrand::Rng::with_seed(13);
    let mut kinds = BTreeSet::new();
    for _ in 0..400 {
        let number = random.u32(..1 << 25);
        let start = soup(number, Size::DEFAULT, Edges::None);
        let fate = search(&start, 20_000).fate.unwrap();
        // The naive plane is slow, so it gets the shorter lives.
        if fate.since < 500 {
            assert_eq!(fate, fate_by_brute_force(&start, fate.since as usize + 300), "{number}");
        }
        assert_exact_at_the_tick_limit(&start, fate);
        kinds.insert(fate.kind.name());
    }
    assert_eq!(Vec::from_iter(kinds), ["dispersing", "extinct", "moving", "oscillating", "still"]);
}

#[test]
fn a_ship_disperses_only_if_it_passes_without_a_trace() {
    let mut outcomes = BTreeSet::new();
    for obstacle in ["OO OO", "OOO", ".O. O.O O.O .O.", ".O. O.. OOO"] {
        for (ship, row, col) in [(GLIDER, 30, 30), (SHIP, 0, -40)] {
            for lane in -9..12 {
                let start = plane(&[(0, 0, ship), (row + lane, col, obstacle)]);
                let fate = search(&start, 20_000).fate.unwrap();
                if fate.since < 500 {
                    assert_eq!(fate, fate_by_brute_force(&start, fate.since as usize + 400));
                }
                outcomes.insert((fate.kind == FateKind::Dispersing, fate.since == 0));
            }
        }
    }
    assert!(outcomes.contains(&(true, true)) && outcomes.contains(&(true, false)));
}

#[test]
fn a_meeting_in_the_far_future_is_foreseen() {
    let far = 1_000_000_000;
    assert_eq!(search(&plane(&[(0, 0, GLIDER), (far, far, "OO OO")]), 5000).fate, None);
    let missed = search(&plane(&[(0, 0, GLIDER), (far + 7, far, "OO OO")]), 5000).fate;
    assert_eq!(missed, Some(Fate::new(FateKind::Dispersing, 0, 4)));
}

#[test]
fn oscillators_of_many_parts_disperse_beside_a_glider() {
    let eater = "OO.. O.O. ..O. ..OO";
    for (pictures, period, count) in [
        (&[(0, 0, "OOOOOOOOOO")][..], 60, 2),
        (&[(0, 0, GUN), (21, 35, eater)], 60, 3),
        (&[(0, 0, "OOOOOOOOOO"), (30, 0, ".OOOOO. O.....O .OOOOO.")], 60, 3),
    ] {
        let alone = search(&plane(pictures), 9999).fate.unwrap();
        let run = search(&plane(&[pictures, &[(90, 90, GLIDER)]].concat()), 9999);
        assert_eq!(alone.kind, FateKind::Oscillating);
        assert_eq!(run.fate, Some(Fate::new(FateKind::Dispersing, alone.since, period)));
        let objects = run.objects(&mut Census::new(Rule::CONWAY), Stop::NEVER).unwrap();
        assert_eq!(objects.len(), count);
    }
}

#[test]
fn ships_move_together_and_disperse_apart() {
    let fleet = plane(&[(0, 0, GLIDER), (0, 5000, "O.O .OO .O.")]);
    let fate = Fate { shift: Cell::new(1, 1), ..Fate::new(FateKind::Moving, 0, 4) };
    assert_exact_at_the_tick_limit(&fleet, fate);
    let parting = plane(&[(0, 0, SHIP), (20, 0, GLIDER)]);
    assert_exact_at_the_tick_limit(&parting, Fate::new(FateKind::Dispersing, 0, 4));

    // Too many cells to hash one by one at every tick.
    let places: Vec<_> = (0..900).map(|n| (n / 30 * 9, n % 30 * 9, GLIDER)).collect();
    let run = search(&plane(&places), 999);
    let objects = run.objects(&mut Census::new(Rule::CONWAY), Stop::NEVER).unwrap();
    assert_eq!((run.fate, objects.len()), (Some(fate), 900));
    assert!(objects.iter().all(|object| object.is_ship() && object.species().is("glider")));
}

/// The growth that is shown first, by trying every period at every tick.
fn growth_by_brute_force(start: &Grid, ticks: usize) -> Option<Fate> {
    let mut grid = start.clone();
    let mut populations = Vec::new();
    let mut steady_since = vec![0; ticks];
    (0..ticks).find_map(|tick| {
        grid.advance_to(tick as u64);
        populations.push(grid.population() as i64);
        (1..tick).find_map(|period| {
            let gain = |from: usize| populations[from + period] - populations[from];
            let from = tick - period;
            if gain(from) != gain(from - 1) {
                steady_since[period] = from;
            }
            let since = steady_since[period];
            (gain(from) > 0 && from - since >= (20 * period).max(2000)).then(|| Fate {
                growth: gain(from) as u64,
                ..Fate::new(FateKind::Growing, since as u64, period as u64)
            })
        })
    })
}

#[test]
fn growth_is_reported_at_the_first_tick_that_shows_it() {
    for (start, period, growth) in [
        (plane(&[(0, 0, GUN)]), 30, 5),
        (plane(&[(0, 0, GUN), (-40, 0, "......O. OO...... .O...OOO")]), 30, 5),
        (plane(&[(0, 0, GUN), (-60, 0, "OOOOOOOOOO"), (-90, 0, "OO.. OO.. ..OO ..OO")]), 30, 5),
        (soup(22_765_623, Size::DEFAULT, Edges::None), 144, 16),
    ] {
        let fate = search(&start, 20_000).fate.unwrap();
        assert_eq!((fate.kind, fate.period, fate.growth), (FateKind::Growing, period, growth));
        assert_eq!(Some(fate), growth_by_brute_force(&start, fate.tick() as usize + 1));
        assert_exact_at_the_tick_limit(&start, fate);
    }
}

#[test]
fn growth_is_tested_past_an_eater_however_far_down_the_stream() {
    let with_eater = |far: i64| plane(&[(0, 0, GUN), (21 + far, 35 + far, "OO.. O.O. ..O. ..OO")]);
    let fate = search(&with_eater(30_000), 1_000_000).fate.unwrap();
    assert_eq!((fate.kind, fate.period), (FateKind::Oscillating, 30));
    assert!((120_000..120_200).contains(&fate.since), "{fate:?}");
    let run = search(&with_eater(3_000_000_000), 1_000_000);
    assert_eq!((run.fate, run.halt, run.end.tick()), (None, None, 1_000_000));
}

#[test]
fn the_new_fates_are_found_only_on_the_plane() {
    let gun = drawn(Size::new(2000, 2000), Edges::Wrap, Cell::default(), GUN);
    assert_eq!(search(&gun, 3000).fate, None);
}

#[test]
fn an_explosion_ends_the_search_and_a_limit_ends_any_run() {
    let mut start = Grid::new(Size::DEFAULT, "B2/S".parse().unwrap(), Edges::None);
    start.set(centred_soup(1_234_567, Size::DEFAULT), true);
    let census = &mut Census::new(start.rule());
    let search = Search { population_limit: 20_000, ..Search::new(u64::MAX) };
    let run = search.run(start.clone(), census, Stop::NEVER);
    let before = Run::of_ticks(start.clone(), run.end.tick() - 16, Stop::NEVER);
    assert_eq!((run.fate, run.halt), (None, Some(Halt::Population)));
    let limit = run.start_population + 20_000;
    assert!(before.end.population() <= limit && limit < run.end.population());

    start.set_memory_limit(400_000);
    let limit = Some(Halt::Limit(Limit::Memory));
    assert_eq!(Search::new(9999).run(start.clone(), census, Stop::NEVER).halt, limit);
    assert_eq!(Run::of_ticks(start, 9999, Stop::NEVER).halt, limit);
}

#[test]
fn a_search_stops_in_whichever_phase_it_is_told_to() {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    let torus = drawn(Size::new(31, 37), Edges::Wrap, Cell::default(), GLIDER);
    for start in [torus, plane(&[(0, 0, GUN)]), plane(&[(0, 0, ".OO OO. .O.")])] {
        let run = |allowed: u64| {
            let checks = AtomicU64::new(0);
            let is_requested = || checks.fetch_add(1, Relaxed) >= allowed;
            let census = &mut Census::new(Rule::CONWAY);
            let run = Search::new(99_999).run(start.clone(), census, Stop::new(&is_requested));
            (run, checks.into_inner())
        };
        let (_, checks) = run(u64::MAX);
        for allowed in (0..20).map(|part| part * checks / 20) {
            let (run, asked) = run(allowed);
            assert_eq!((run.fate, run.halt), (None, Some(Halt::Stopped)));
            assert!(asked <= allowed + 3);
        }
    }
}
