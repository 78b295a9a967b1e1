//! The plane against the naive stepper, and its limits.

use fastrand::Rng;

use crate::life::{
    Cell, Edges, Engine, Grid, Limit, Rect, Rule, Size,
    engine::kernel::InstructionSet,
    naive::{NaivePlane, any_rule, drawn, scattered},
};

const GLIDER: &str = ".O. ..O OOO";

/// Advances by each of `calls` in turn, comparing cells, tick and stasis after each.
fn check(start: &Grid, calls: &[u64]) {
    let mut naive = NaivePlane::of(start);
    let mut grids: Vec<_> = InstructionSet::available()
        .map(|(name, instructions)| {
            let mut grid = start.clone();
            grid.stepper.instructions = instructions;
            grid.set_engine(Engine::Tiles);
            (name, grid)
        })
        .collect();
    let mut tick = 0;
    for &ticks in calls {
        let stasis = (0..ticks).any(|_| {
            tick += 1;
            !naive.step()
        });
        let mut expected = Grid::new(start.size(), start.rule(), Edges::None);
        expected.set(naive.cells.iter().copied(), true);
        for (name, grid) in &mut grids {
            let context = format!("{name}, {}, tick {tick} of {calls:?}", grid.rule());
            assert_eq!((grid.advance(ticks), grid.tick()), (stasis, tick), "{context}");
            assert!(NaivePlane::of(grid) == naive, "{context}");
            assert!(grid.same_cells(&expected) && grid.hash() == expected.hash(), "{context}");
            assert_eq!(grid.live_box(), Rect::around(naive.cells.iter().copied()), "{context}");
        }
    }
}

fn sprinkle(random: &mut Rng, grid: &mut Grid, rect: Rect) {
    let cells = (0..rect.size().area() / 2)
        .map(|_| Cell::new(random.i64(rect.rows()), random.i64(rect.cols())));
    grid.set(cells, true);
}

#[test]
fn colonies_on_seams_near_and_far_under_any_rule() {
    let mut random = Rng::with_seed(11);
    for round in 0..12 {
        let rule = if round % 2 == 0 { Rule::CONWAY } else { any_rule(&mut random) };
        let mut grid = Grid::new(Size::DEFAULT, rule, Edges::None);
        for (row, col) in [(0, 0), (-1, -1), (1, -1), (-3_000_000_000_000, 2_000_000_000_000)] {
            let seam = Cell::new(256 * row + random.i64(-20..20), 480 * col + random.i64(-20..20));
            sprinkle(&mut random, &mut grid, Rect::new(-5..5, -5..5).moved(seam));
        }
        check(&grid, &[16, 1, 1, 7, if rule == Rule::CONWAY { 150 } else { 17 }]);
    }
}

#[test]
fn colonies_of_every_width_spread_at_the_speed_of_light() {
    let mut random = Rng::with_seed(12);
    for width in (1..130).step_by(3) {
        let mut grid = Grid::new(Size::DEFAULT, "B12/S3".parse().unwrap(), Edges::None);
        let left = if width % 2 == 0 { random.i64(-150..30) } else { random.i64(0..480) };
        sprinkle(&mut random, &mut grid, Rect::new(-4..0, left..left + width));
        check(&grid, &[random.u64(1..16), 16]);
    }
}

#[test]
fn small_colonies_anywhere_in_a_tile_or_its_halo() {
    let mut random = Rng::with_seed(16);
    for round in 0..150 {
        let rule = if round % 3 == 0 { any_rule(&mut random) } else { Rule::CONWAY };
        let mut grid = Grid::new(Size::DEFAULT, rule, Edges::None);
        let corner = Cell::new(random.i64(-40..30), random.i64(-40..70));
        let size = Size::new(random.i64(2..11), random.i64(2..11));
        sprinkle(&mut random, &mut grid, size.at(corner));
        check(&grid, &[random.u64(4..=16), if rule == Rule::CONWAY { 64 } else { 5 }]);
    }
}

#[test]
fn a_line_outgrows_the_room_first_left_for_it() {
    for size in [Size::new(1, 40), Size::new(40, 1)] {
        for corner in (0..32).step_by(5).map(|step| Cell::new(100, 100 + step)) {
            let mut grid = Grid::new(Size::DEFAULT, Rule::CONWAY, Edges::None);
            let line = size.at(corner);
            grid.set(line.cells(), true);
            check(&grid, &[16]);
        }
    }
}

#[test]
fn a_dense_colony_spills_over_every_side() {
    let mut random = Rng::with_seed(13);
    let mut grid = Grid::new(Size::DEFAULT, Rule::CONWAY, Edges::None);
    sprinkle(&mut random, &mut grid, Rect::new(-250..2, -60..1));
    check(&grid, &[16, 16, 7]);
}

#[test]
fn the_plane_is_a_box_whose_walls_are_out_of_reach() {
    let colony =
        scattered(&mut Rng::with_seed(14), Size::new(1100, 1500), Rule::CONWAY, Edges::None);
    let by = Cell::new(301, 333);
    let moved = |grid: &Grid| {
        let mut boxed = Grid::new(Size::new(1702, 2166), Rule::CONWAY, Edges::Dead);
        boxed.paint_words(grid.live_words(Rect::PLANE).map(|(first, word)| (first + by, word)));
        boxed
    };
    let (mut boxed, mut plane) = (moved(&colony), colony);
    boxed.advance(100);
    plane.advance(100);
    assert!(moved(&plane).same_cells(&boxed));
    assert_eq!(plane.population(), boxed.population());
}

#[test]
fn a_glider_leaves_no_tiles_behind() {
    let mut grid = drawn(Size::DEFAULT, Edges::None, Cell::new(0, 0), "OOO O.. .O.");
    grid.set_engine(Engine::Tiles);
    grid.advance(40_000);
    assert_eq!(grid.live_box(), Some(Rect::new(-10_000..-9_997, -10_000..-9_997)));
    assert!(grid.bytes() < 8192, "{}", grid.bytes());
}

#[test]
fn a_ship_stops_whole_at_the_end_of_the_coordinates() {
    let far = Rect::PLANE.bottom - 100;
    for (corner, picture) in [
        (Cell::new(far, 0), GLIDER),
        (Cell::new(0, far), GLIDER),
        (Cell::new(-far, 0), "OOO O.. .O."),
        (Cell::new(0, -far), "OOO O.. .O."),
    ] {
        let mut grid = drawn(Size::DEFAULT, Edges::None, corner, picture);
        let mut naive = NaivePlane::of(&grid);
        grid.advance_to(1000);
        let (tick, live) = (grid.tick(), grid.live_box().unwrap());
        assert!(!Rect::PLANE.encloses(live.grown(1)), "it stopped short, at tick {tick}");
        assert!(!grid.advance(16));
        assert_eq!((grid.tick(), grid.limit_reached()), (tick, Some(Limit::Coordinates)));
        (0..tick).for_each(|_| assert!(naive.step()));
        assert_eq!(NaivePlane::of(&grid), naive);
    }
}

#[test]
fn an_explosion_stops_whole_within_its_memory() {
    let mut unlimited = Grid::new(Size::DEFAULT, "B2/S".parse().unwrap(), Edges::None);
    sprinkle(&mut Rng::with_seed(15), &mut unlimited, Rect::new(0..6, 0..6));
    unlimited.set_engine(Engine::Tiles);
    let mut grid = unlimited.clone();
    grid.set_memory_limit(300_000);
    assert!(!grid.advance(10_000));
    assert_eq!(grid.limit_reached(), Some(Limit::Memory));
    assert!((50_000..=300_000).contains(&grid.bytes()), "{}", grid.bytes());
    unlimited.advance(grid.tick());
    assert!(grid.same_cells(&unlimited));

    grid.set_memory_limit(u64::MAX);
    grid.advance(20);
    unlimited.advance(20);
    assert!(grid.limit_reached().is_none() && grid.same_cells(&unlimited));
}

#[test]
fn walls_can_be_taken_away_and_put_back() {
    let mut grid = drawn(Size::DEFAULT, Edges::Dead, Cell::new(10, 5), GLIDER);
    grid.advance(4);
    let mut plane = grid.with_edges(Edges::None);
    assert!(plane.same_cells(&grid) && plane.tick() == 4 && plane.bounds().is_none());
    plane.advance(28);
    assert_eq!(plane.live_box(), Some(Rect::new(18..21, 13..16)));
    assert!(plane.get(Cell::new(20, 13)) && !plane.is_alive(20, 13));
    assert_eq!(plane.with_edges(Edges::Wrap).population(), 2);
}
