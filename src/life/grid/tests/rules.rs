//! Every family of rules against the naive stepper, with every kind of edge and instruction set.

use std::collections::HashSet;

use fastrand::Rng;

use crate::life::{
    Cell, Edges, Engine, Grid, Rect, Rule, Size,
    engine::kernel::InstructionSet,
    naive::{Family, Naive, NaivePlane, any_rule_of},
};

/// Advances by each of `calls` in turn, comparing states, tick and stasis after each.
fn check(start: &Grid, calls: &[u64]) {
    match start.edges() {
        Edges::Dead | Edges::Wrap => check_with(start, calls, Naive::of, Naive::step),
        Edges::None => check_with(start, calls, NaivePlane::of, NaivePlane::step),
    }
}

fn check_with<N: PartialEq>(
    start: &Grid,
    calls: &[u64],
    of: fn(&Grid) -> N,
    step: fn(&mut N) -> bool,
) {
    let on = |(name, instructions)| {
        let mut grid = start.clone();
        grid.stepper.instructions = instructions;
        grid.set_engine(Engine::Tiles);
        (name, grid)
    };
    let mut grids: Vec<_> = InstructionSet::available().map(on).collect();
    let (mut naive, mut tick) = (of(start), 0);
    for &ticks in calls {
        let stasis = (0..ticks).any(|_| {
            tick += 1;
            !step(&mut naive)
        });
        for (name, grid) in &mut grids {
            let context =
                format!("{name}, {} {:?} {}, tick {tick}", grid.size(), grid.edges(), grid.rule());
            assert_eq!((grid.advance(ticks), grid.tick()), (stasis, tick), "{context}");
            assert!(of(grid) == naive, "{context}");
        }
    }
}

/// Makes half the cells of `rect` alive, and under a Generations rule some others dying.
fn sprinkle(random: &mut Rng, grid: &mut Grid, rect: Rect) {
    let oldest = (grid.rule().states() - 1) as u8;
    let cells = rect.cells();
    let states = cells.filter_map(|cell| match random.u8(..8) {
        0..4 => Some((cell, 1, 1)),
        4 if oldest > 1 => Some((cell, 1, random.u8(2..=oldest))),
        _ => None,
    });
    grid.paint_states(states);
}

#[test]
fn every_arrangement_is_met_by_a_live_cell_and_a_dead_one() {
    let mut random = Rng::with_seed(21);
    for edges in [Edges::Dead, Edges::Wrap, Edges::None] {
        for family in Family::ALL.repeat(3) {
            let size = Size::new(80, 90);
            let mut grid = Grid::new(size, any_rule_of(family, &mut random), edges);
            sprinkle(&mut random, &mut grid, size.rect());
            let met = |cell: Cell| {
                let bits = Rule::AROUND.iter().enumerate();
                let around: u8 = bits.map(|(bit, &by)| u8::from(grid.get(cell + by)) << bit).sum();
                (grid.state(cell), around.count_ones(), Rule::arrangement(around))
            };
            let cells = (1..79).flat_map(|row| (1..89).map(move |col| Cell::new(row, col)));
            let met: HashSet<_> = cells.map(met).filter(|&(state, ..)| state < 2).collect();
            assert_eq!(met.len(), 2 * 51);
            check(&grid, &[1, 5]);
        }
    }
}

#[test]
fn colonies_on_the_seams_of_tiles_and_at_the_edges() {
    let mut random = Rng::with_seed(22);
    let size = Size::new(270, 490);
    for edges in [Edges::Dead, Edges::Wrap, Edges::None] {
        for family in
            [Family::NonTotalistic, Family::VonNeumann, Family::Generations, Family::Generations]
        {
            let mut grid = Grid::new(size, any_rule_of(family, &mut random), edges);
            for (row, col, side) in [(0, 0, 6), (251, 475, 9), (266, 200, 4), (100, 100, 3)] {
                sprinkle(&mut random, &mut grid, Size::new(side, side).at(Cell::new(row, col)));
            }
            check(&grid, &[16, 16, 3]);
        }
    }
}

#[test]
fn busy_tiles_under_every_circuit() {
    let mut random = Rng::with_seed(23);
    let rules = ["HighLife", "Day & Night", "Just Friends", "Star Wars"];
    for (rule, edges) in rules.into_iter().zip([Edges::Wrap, Edges::Dead].repeat(2)) {
        let size = Size::new(259, 1000);
        let mut grid = Grid::new(size, rule.parse().unwrap(), edges);
        sprinkle(&mut random, &mut grid, size.rect());
        check(&grid, &[7]);
    }
}

#[test]
fn columns_of_busy_tiles_hand_their_seams_on() {
    let mut random = Rng::with_seed(25);
    // The lowest tile is too short to follow a seam, just tall enough, or whole.
    for (rows, cols, edges) in
        [(520, 30, Edges::Dead), (740, 30, Edges::Dead), (512, 985, Edges::Wrap)]
    {
        let mut grid = Grid::new(Size::new(rows, cols), Rule::CONWAY, edges);
        let middle = Rect::new(0..rows, (cols - 520).max(0)..cols.min(510));
        sprinkle(&mut random, &mut grid, middle);
        check(&grid, &[16, 6]);
    }
}

#[test]
fn the_smallest_worlds() {
    let mut random = Rng::with_seed(24);
    for (rows, cols) in [(1, 1), (1, 9), (2, 2), (3, 17), (19, 1), (5, 481)] {
        for family in Family::ALL.repeat(2) {
            let (size, edges) =
                (Size::new(rows, cols), [Edges::Dead, Edges::Wrap][random.usize(..2)]);
            let mut grid = Grid::new(size, any_rule_of(family, &mut random), edges);
            sprinkle(&mut random, &mut grid, size.rect());
            check(&grid, &[2, 17, 40]);
        }
    }
}

#[test]
fn a_lone_cell_passes_through_every_state_before_stasis() {
    for states in [3, 4, 17, 18, 19, 34, 35, 256] {
        let mut grid =
            Grid::new(Size::DEFAULT, format!("/2/{states}").parse().unwrap(), Edges::None);
        grid.set([Cell::default()], true);
        let mut later = grid.clone();
        assert!(!later.advance(states - 2));
        assert_eq!((u64::from(later.state(Cell::default())), later.population()), (states - 1, 1));
        assert!(grid.advance(1000));
        assert_eq!((grid.tick(), grid.population()), (states, 0));
    }
}
