//! HashLife against the tiles and the naive stepper, and its limits.

use std::time::Duration;

use fastrand::Rng;

use crate::life::{
    Cell, Edges, Engine, Grid, Limit, Rect, Rule, Size,
    engine::{
        hashlife::{Leaf, Node, Tree},
        kernel::InstructionSet,
    },
    naive::{Family, NaivePlane, any_rule_of, drawn, scattered},
};

const GLIDER: &str = ".O. ..O OOO";
const ACORN: &str = ".O..... ...O... OO..OOO";

fn on(engine: Engine, grid: &Grid) -> Grid {
    let mut grid = grid.clone();
    grid.set_engine(engine);
    grid
}

fn plane(picture: &str) -> Grid {
    on(Engine::HashLife, &drawn(Size::DEFAULT, Edges::None, Cell::default(), picture))
}

/// A square of `level` that is this leaf over and over.
fn wallpaper(leaf: Leaf, level: u32) -> Grid {
    let square = (Leaf::LEVEL..level)
        .fold(Node::leaf(leaf.into()), |quarter, _| Node::join([(); 4].map(|()| quarter.clone())));
    Grid::of_tree(Tree::new(square), Size::DEFAULT, Rule::CONWAY)
}

#[test]
fn any_two_state_rule_goes_as_the_naive_stepper_says() {
    let mut random = Rng::with_seed(21);
    for family in [Family::LifeLike, Family::NonTotalistic, Family::VonNeumann].repeat(3) {
        let rule = any_rule_of(family, &mut random);
        let by = Cell::new(random.i64(-40..40), random.i64(-40..40) << random.u32(..40));
        let start = scattered(&mut random, Size::new(9, 11), rule, Edges::None).moved(by);
        let calls = [1, 8, random.u64(2..8), random.u64(9..24)];
        let mut naive = NaivePlane::of(&start);
        let expected = calls.map(|ticks| ((0..ticks).any(|_| !naive.step()), naive.clone()));
        for (name, instructions) in InstructionSet::available() {
            let mut grid = on(Engine::HashLife, &start);
            grid.set_node_memory(1 << 24);
            grid.stepper.instructions = instructions;
            for (ticks, expected) in calls.iter().zip(&expected) {
                assert!(
                    (grid.advance(*ticks), NaivePlane::of(&grid)) == *expected,
                    "{name}, {rule}"
                );
                assert!(grid.is_tree());
            }
        }
    }
}

#[test]
fn odd_tick_counts_changes_of_engine_and_edits_give_what_tiles_do() {
    let mut random = Rng::with_seed(22);
    for _ in 0..6 {
        let start = scattered(&mut random, Size::new(30, 30), Rule::CONWAY, Edges::None);
        let (mut tiles, mut mixed) = (on(Engine::Tiles, &start), start);
        for _ in 0..12 {
            let engine = [Engine::HashLife, Engine::HashLife, Engine::Tiles, Engine::Auto];
            mixed.set_engine(engine[random.usize(..4)]);
            let most = 2 << random.u32(..10);
            let ticks = random.u64(1..most);
            assert_eq!((mixed.advance(ticks), mixed.tick()), (tiles.advance(ticks), tiles.tick()));
            assert!(NaivePlane::of(&mixed) == NaivePlane::of(&tiles), "{}", tiles.tick());
            assert!(mixed.same_cells(&tiles) && tiles.same_cells(&mixed));
            let (cell, alive) = (Cell::new(random.i64(0..30), random.i64(0..30)), random.bool());
            mixed.set([cell], alive);
            tiles.set([cell], alive);
        }
    }
}

#[test]
fn a_table_that_is_always_being_collected_changes_nothing_and_spoils_no_clone() {
    let mut tiles = on(Engine::Tiles, &plane(ACORN));
    let mut grid = plane(ACORN);
    grid.set_node_memory(250_000);
    let mut kept = Vec::new();
    for ticks in [777, 1, 1500, 2999] {
        kept.push((grid.clone(), tiles.clone()));
        assert!(!grid.advance(ticks) && !tiles.advance(ticks));
    }
    assert_eq!((grid.tick(), grid.population()), (5277, 633));
    for (mut grid, mut tiles) in kept {
        assert!(NaivePlane::of(&grid) == NaivePlane::of(&tiles));
        grid.advance(65);
        tiles.advance(65);
        assert!(NaivePlane::of(&grid) == NaivePlane::of(&tiles));
    }
}

#[test]
fn a_table_too_small_for_the_world_is_a_limit_unless_tiles_may_take_over() {
    let start = scattered(&mut Rng::with_seed(23), Size::new(400, 400), Rule::CONWAY, Edges::None);
    let mut grid = on(Engine::HashLife, &start);
    grid.set_node_memory(50_000);
    assert!(!grid.advance(100));
    assert_eq!((grid.tick(), grid.limit_reached()), (0, Some(Limit::Memory)));
    assert!(grid.same_cells(&start));
    grid.set_engine(Engine::Auto);
    grid.advance(100);
    assert_eq!((grid.tick(), grid.limit_reached()), (100, None));
}

#[test]
fn work_that_is_broken_off_is_taken_up_again() {
    let mut grid = plane(ACORN);
    let mut calls = 0;
    while grid.tick() < 5206 {
        grid.advance_for(5206 - grid.tick(), Duration::ZERO);
        calls += 1;
    }
    assert!(calls > 20 && grid.population() == 633, "{calls}");
}

#[test]
fn clones_step_at_once_on_several_threads() {
    let start = plane(ACORN);
    std::thread::scope(|scope| {
        for mut grid in [(); 3].map(|()| start.clone()) {
            scope.spawn(move || {
                grid.advance(5206);
                assert_eq!(grid.population(), 633);
            });
        }
    });
}

#[test]
fn stasis_is_found_at_its_tick() {
    let diehard = "......O. OO...... .O...OOO";
    for (picture, stasis) in [("", 1), ("OO OO", 1), ("OO O.", 2), (diehard, 131)] {
        for ticks in [stasis - 1, stasis, stasis + 1, 128, 1000, u64::MAX] {
            let mut grid = plane(picture);
            assert_eq!((grid.advance(ticks), grid.tick()), (ticks >= stasis, ticks.min(stasis)));
        }
    }
    // A glider and a block destroy each other, later by four ticks for each cell between them.
    let crash = |engine, distance: i64| {
        let mut grid = on(engine, &plane(GLIDER));
        grid.stamp(&plane("OO OO"), Cell::new(distance, distance));
        assert!(grid.advance(u64::MAX));
        grid.tick() as i64 - 4 * distance
    };
    for engine in [Engine::HashLife, Engine::Auto] {
        assert_eq!(crash(engine, 1_234_567_890_123), crash(Engine::Tiles, 20));
    }
}

#[test]
fn any_number_of_ticks_can_be_made() {
    for engine in [Engine::HashLife, Engine::Auto] {
        let mut glider = on(engine, &plane(GLIDER));
        glider.advance(1_000_000_000_004);
        let far = 250_000_000_001;
        assert!(glider.same_cells(&plane(GLIDER).moved(Cell::new(far, far))));
        let mut blinker = on(engine, &plane("OOO"));
        blinker.advance(1);
        assert!(!blinker.advance(u64::MAX));
        assert_eq!((blinker.tick(), blinker.live_box()), (u64::MAX, Some(Rect::new(-1..2, 1..2))));
    }
}

#[test]
fn a_ship_stops_whole_at_the_end_of_the_plane() {
    for picture in [GLIDER, "OOO O.. .O."] {
        let mut grid = plane(picture);
        assert!(!grid.advance(u64::MAX));
        assert_eq!((grid.population(), grid.limit_reached()), (5, Some(Limit::Coordinates)));
        let live = grid.live_box().unwrap();
        assert!(Rect::PLANE.encloses(live) && !Rect::PLANE.encloses(live.grown(1)));
    }
}

#[test]
fn a_population_stops_short_of_what_64_bits_can_count() {
    // A cell becomes a solid diamond.
    let mut grid =
        plane("O").reshaped(Size::DEFAULT, "B1234/S01234V".parse().unwrap(), Edges::None);
    assert!(!grid.advance(1 << 40));
    let cells = |tick: u64| 2 * u128::from(tick) * u128::from(tick + 1) + 1;
    assert_eq!(grid.limit_reached(), Some(Limit::Population));
    assert_eq!(u128::from(grid.population()), cells(grid.tick()));
    assert!(cells(grid.tick() + 1) > u64::MAX.into());
}

#[test]
fn a_vast_world_is_counted_drawn_edited_and_stepped_without_being_expanded() {
    let mut blinker = Leaf::DEAD;
    blinker.0[5] = 0b111 << 4;
    let mut grid = wallpaper(blinker, 24);
    let population = 3 << 40;
    assert!(grid.is_too_large_to_list() && grid.population() == population);
    assert_eq!(grid.densities(Rect::new(-1..1, 0..1), 1 << 23), [3 << 20; 2]);
    assert_eq!(grid.densities(Rect::new(0..1, 0..2), 1 << 24), [3 << 18, 0]);

    let mut tiles = on(Engine::Tiles, &grid.part(Rect::new(-600..600, -600..600)));
    tiles.advance(2);
    for side in [1, 4, 16] {
        let squares = Rect::new(-35..37, -33..34);
        assert_eq!(grid.densities(squares, side), tiles.densities(squares, side));
    }

    let start = grid.clone();
    grid.erase(Rect::new(0..16 << 10, 0..16 << 10));
    grid.set([Cell::new(5, 5)], true);
    assert_eq!(grid.population(), population - (3 << 20) + 1);
    grid.stamp(&start.part(Rect::new(0..1 << 22, 0..1 << 22)), Cell::new(1 << 30, 7));
    assert!(!grid.advance(1001));
    assert_eq!(grid.population(), population - (3 << 20) + (3 << 36));
    assert!(grid.get(Cell::new((1 << 30) + 4, 12)) && grid.bytes() < 1 << 20);

    grid.set_engine(Engine::Tiles);
    grid.advance(1);
    assert_eq!((grid.tick(), grid.limit_reached()), (1001, Some(Limit::Memory)));
}

#[test]
fn the_automatic_choice_gives_what_tiles_do_whenever_it_changes() {
    let mut random = Rng::with_seed(24);
    for rule in ["B3/S23", "B2/S", "B34/S34"] {
        let start = scattered(&mut random, Size::new(24, 24), rule.parse().unwrap(), Edges::None);
        let (mut tiles, mut auto) = (on(Engine::Tiles, &start), on(Engine::HashLife, &start));
        auto.advance(1);
        auto.set_engine(Engine::Auto);
        auto.advance_to(401);
        tiles.advance_to(401);
        assert!(auto.same_cells(&tiles), "{rule}");
    }
}

#[test]
fn generations_and_edges_stay_on_tiles() {
    let generations = plane(ACORN).reshaped(Size::DEFAULT, "/2/3".parse().unwrap(), Edges::None);
    for mut grid in [generations, plane(ACORN).with_edges(Edges::Wrap)] {
        grid.advance(100);
        assert!(grid.why_not_hashlife().is_some() && !grid.is_tree());
    }
}

#[test]
fn equal_squares_of_tiles_become_one_node() {
    let mut blocks = Grid::new(Size::DEFAULT, Rule::CONWAY, Edges::None);
    let lines = || (-512..512_i64).filter(|line| line & 2 == 0);
    blocks.set(lines().flat_map(|row| lines().map(move |col| Cell::new(row, col))), true);
    let tree = blocks.to_tree();
    assert_eq!((tree.population(), tree.level()), (512 * 512, 10));
    assert_eq!(tree.bytes(), 7 * Node::BYTES, "one node for each level");
}
