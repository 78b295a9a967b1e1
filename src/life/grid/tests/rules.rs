//! Every family of rules against the naive stepper, with every kind of edge and instruction set.

use std::collections::HashSet;

use fastrand::Rng;

use crate::life::{
    Cell, Edges, Engine, Grid, Rect, Rule, Size,
    engine::kernel::InstructionSet,
    naive::{Family, Naive, NaivePlane, NaiveStates, any_rule_of},
};

/// Advances by each of `calls` in turn, comparing states, tick and stasis after each.
fn check(start: &Grid, calls: &[u64]) {
    match start.edges() {
        _ if !start.rule().is_near()
            || start.rule().can_live(false, 0)
            || !start.edges().is_plain() =>
        {
            check_with(start, calls, NaiveStates::of, NaiveStates::step)
        }
        Edges::Dead | Edges::Wrap => check_with(start, calls, Naive::of, Naive::step),
        _ => check_with(start, calls, NaivePlane::of, NaivePlane::step),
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

/// Makes half the cells of `rect` alive, and puts some others in any later states.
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
        for family in Family::of_circuits().repeat(3) {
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
        for family in [
            Family::NonTotalistic,
            Family::VonNeumann,
            Family::Generations,
            Family::Generations,
            Family::Map,
            Family::Hexagonal,
        ] {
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
    let rules = [
        "HighLife",
        "Day & Night",
        "Just Friends",
        "Star Wars",
        "HexLife",
        "MAPARYXfhZofugWaH7oaIDogA",
    ];
    for (rule, edges) in rules.into_iter().zip([Edges::Wrap, Edges::Dead].repeat(3)) {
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
        for family in Family::of_circuits().repeat(2) {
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

const SURFACES: [&str; 15] = [
    "dead",
    "wrap",
    "none",
    "wrap+3",
    "wrap-sides-2",
    "klein",
    "klein-sides",
    "klein+1",
    "klein-sides+1",
    "cross",
    "sphere",
    "tube",
    "tube-sides",
    "strip",
    "strip-sides",
];

#[test]
fn every_family_on_every_surface() {
    let mut random = Rng::with_seed(26);
    for name in SURFACES {
        let edges: Edges = name.parse().unwrap();
        assert_eq!(edges.to_string(), name);
        for family in Family::all() {
            let size = Size::new(random.i64(1..14), random.i64(1..14));
            let mut grid = Grid::new(size, any_rule_of(family, &mut random), edges);
            let whole = grid.size().rect();
            sprinkle(&mut random, &mut grid, whole);
            check(&grid, &[1, 2, 4]);
        }
    }
}

#[test]
fn colonies_on_the_seams_of_the_general_engine() {
    let mut random = Rng::with_seed(27);
    for name in ["dead", "wrap+70", "klein+1", "cross", "sphere"] {
        for rule in ["B3/S23", "345/2/4", "QuadLife", "R2,C2,S6-9,B7-8,NC"] {
            let mut grid =
                Grid::new(Size::new(132, 134), rule.parse().unwrap(), name.parse().unwrap());
            for (row, col) in [(0, 0), (59, 59), (123, 60), (124, 124), (20, 126)] {
                sprinkle(&mut random, &mut grid, Size::new(10, 10).at(Cell::new(row, col)));
            }
            check(&grid, &[5, 2]);
        }
    }
}

#[test]
fn hashlife_plays_tables_maps_and_b0_with_s8_as_tiles_do() {
    let mut random = Rng::with_seed(28);
    let families = [Family::Table, Family::Table, Family::Map, Family::Hexagonal, Family::B0];
    let mut played = 0;
    for family in families.repeat(12) {
        let mut tiles = Grid::new(Size::DEFAULT, any_rule_of(family, &mut random), Edges::None);
        let corner = Cell::new(random.i64(-40..40), random.i64(-40..40));
        sprinkle(&mut random, &mut tiles, Size::new(20, 23).at(corner));
        let mut tree = tiles.clone();
        tiles.set_engine(Engine::Tiles);
        tree.set_engine(Engine::HashLife);
        for ticks in [1, 2, 7, 64] {
            assert_eq!((tree.advance(ticks), tree.tick()), (tiles.advance(ticks), tiles.tick()));
            assert!(NaiveStates::of(&tree) == NaiveStates::of(&tiles), "{}", tree.rule().in_full());
            assert!(tree.same_cells(&tiles));
        }
        played += u32::from(tree.is_tree());
    }
    assert!(played >= 36, "{played}");
}

#[test]
fn a_tree_keeps_its_states_through_every_edit() {
    let mut random = Rng::with_seed(29);
    let mut tiles = Grid::new(Size::DEFAULT, "QuadLife".parse().unwrap(), Edges::None);
    sprinkle(&mut random, &mut tiles, Rect::new(-20..30, -9..40));
    let tree = Grid::of_tree(tiles.to_tree(), Size::DEFAULT, tiles.rule());
    let [tiles, tree] = [tiles, tree].map(|mut grid| {
        let part = Rect::new(-3..22, 1..20);
        let piece = grid.oriented(crate::life::Orientation::QuarterTurn, part);
        grid.erase(Rect::new(5..9, -5..33));
        grid.stamp(&piece, Cell::new(7, -13));
        grid.set_state(Rect::new(0..3, 0..20).cells(), 3);
        grid.set_state(Rect::new(1..2, 0..40).cells(), 1);
        grid
    });
    assert!(tree.is_tree() && NaiveStates::of(&tree) == NaiveStates::of(&tiles));
    let under = |rule: &str| tree.reshaped(Size::DEFAULT, rule.parse().unwrap(), Edges::None);
    assert_eq!(under("Life").live_cells(Rect::PLANE).count() as u64, tiles.population());
}

/// On a torus there is no outside, so the real world can be played beside the one that is shown.
#[test]
fn b0_shows_the_real_world_or_its_negative_so_that_space_stays_empty() {
    let mut random = Rng::with_seed(30);
    for _ in 0..20 {
        let (rule, size) = (any_rule_of(Family::B0, &mut random), Size::new(9, 11));
        let mut shown = Grid::new(size, rule, Edges::Wrap);
        sprinkle(&mut random, &mut shown, size.rect());
        let mut space = rule.lives(true, !0);
        let mut real = Naive::of(&shown);
        real.rows.iter_mut().flatten().for_each(|alive| *alive ^= space);
        for tick in 1..9 {
            real.step();
            shown.advance_to(tick);
            space = rule.lives(space, if space { !0 } else { 0 });
            let cells = size.rect().cells().map(|cell| shown.get(cell) != space);
            assert!(cells.eq(real.rows.concat()), "{rule} at {tick}");
        }
    }
}

#[test]
fn life_in_colours_is_life_and_starts_coloured_by_region() {
    let mut life = Grid::new(Size::new(40, 50), Rule::CONWAY, Edges::Wrap);
    sprinkle(&mut Rng::with_seed(31), &mut life, Rect::new(0..40, 0..50));
    for (name, corners) in [("Immigration", [1, 2, 1, 2]), ("QuadLife", [1, 2, 3, 4])] {
        let mut coloured = life.reshaped(life.size(), name.parse().unwrap(), Edges::Wrap);
        for (cell, state) in coloured.state_cells(Rect::PLANE) {
            assert_eq!(state, corners[(cell.row / 20 * 2 + cell.col / 25) as usize]);
        }
        let mut later = life.clone();
        assert!(!later.advance(60) && !coloured.advance(60));
        assert!(coloured.reshaped(life.size(), Rule::CONWAY, Edges::Wrap).same_cells(&later));
    }
}
