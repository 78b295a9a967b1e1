//! States and pieces against a plain map of cells.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::life::{Cell, Edges, Grid, Orientation, Rect, Rule, Size, engine::row::set_bits};

type States = BTreeMap<Cell, u8>;

const SIZE: Size = Size::new(270, 500);

fn states_of(grid: &Grid) -> States {
    let cells: Vec<_> = (grid.state_words(Rect::PLANE))
        .flat_map(|(first, word, state)| {
            set_bits(word).map(move |bit| (first + Cell::new(0, bit.into()), state))
        })
        .collect();
    assert_eq!(cells.len() as u64, grid.population());
    cells.into_iter().collect()
}

/// The cells that `place` keeps, where it puts them.
fn placed(states: &States, place: impl Fn(Cell) -> Option<Cell>) -> States {
    states.iter().filter_map(|(&cell, &state)| Some((place(cell)?, state))).collect()
}

/// Worlds of each kind, painted over and over near their corners, and a tree.
fn worlds() -> Vec<(Grid, States)> {
    let mut random = Rng::with_seed(31);
    let mut worlds = Vec::new();
    for (edges, states) in
        [(Edges::Dead, 3), (Edges::Wrap, 256), (Edges::None, 6), (Edges::Wrap, 2), (Edges::None, 2)]
    {
        let rule = if states == 2 { Rule::CONWAY } else { format!("/2/{states}").parse().unwrap() };
        let (mut grid, mut expected) = (Grid::new(SIZE, rule, edges), States::new());
        for _ in 0..2000 {
            let cell = SIZE.wrap(Cell::new(random.i64(-20..12), random.i64(-30..20)));
            let state = random.u16(..states) as u8;
            grid.set_state([cell], state);
            expected.insert(cell, state);
        }
        expected.retain(|_, state| *state != 0);
        worlds.push((grid, expected));
    }
    let (plane, expected) = worlds[4].clone();
    worlds.push((Grid::of_tree(plane.to_tree(), SIZE, Rule::CONWAY), expected));
    worlds
}

#[test]
fn every_reader_gives_the_states_that_were_set() {
    for (grid, expected) in worlds() {
        assert_eq!(states_of(&grid), expected);
        assert_eq!(grid.live_box(), Rect::around(expected.keys().copied()));
        assert_eq!(grid.densities(Rect::new(0..1, 0..1), 512), [expected.len() as u32]);
        for (&cell, &state) in &expected {
            assert_eq!((grid.state(cell), grid.get(cell)), (state, state == 1));
        }
        let in_runs = grid.live_rows().flat_map(|row| {
            let cells = move |(run, state): (std::ops::Range<i64>, u8)| {
                run.map(move |col| (Cell::new(row, col), state))
            };
            grid.state_runs(row).flat_map(cells)
        });
        assert!(in_runs.eq(expected.clone()));

        let (&cell, &state) = expected.iter().max_by_key(|(_, state)| **state).unwrap();
        let mut other = grid.clone();
        other.set_state([cell], state - 1);
        assert!(!other.same_cells(&grid) && other.hash() != grid.hash());
        other.set_state([cell], state);
        assert!(other.same_cells(&grid) && other.hash() == grid.hash());
    }
}

#[test]
fn a_part_is_cut_out_and_stamped_back_anywhere() {
    for (grid, cells) in worlds() {
        let stands_for = |cell: Cell| match grid.edges() {
            Edges::Dead => SIZE.rect().contains(cell).then_some(cell),
            Edges::Wrap => Some(SIZE.wrap(cell)),
            _ => Some(cell),
        };
        for rect in
            [Rect::new(-9..7, -25..11), Rect::new(253..280, 475..510), Rect::new(3..3, 0..9)]
        {
            let places = rect.cells();
            let inside: States =
                places.filter_map(|cell| Some((cell, *cells.get(&stands_for(cell)?)?))).collect();
            let part = grid.part(rect);
            assert_eq!(states_of(&part), inside);

            let (mut edited, mut expected) = (grid.clone(), cells.clone());
            edited.erase(rect);
            let gone = placed(&inside, stands_for);
            expected.retain(|cell, _| !gone.contains_key(cell));
            assert_eq!(states_of(&edited), expected);
            for by in [Cell::new(-3, 5), Cell::new(1077, -1499)] {
                edited.stamp(&part, by);
                expected.extend(placed(&inside, |cell| stands_for(cell + by)));
                assert_eq!(states_of(&edited), expected);
            }
        }
    }
}

#[test]
fn a_piece_is_moved_and_turned_every_way() {
    for (grid, cells) in worlds() {
        let within = Rect::new(2..268, -7..495);
        for orientation in Orientation::ALL {
            let place =
                |cell| within.corner() + orientation.within(cell - within.corner(), within.size());
            let expected = placed(&cells, |cell| within.contains(cell).then(|| place(cell)));
            assert_eq!(states_of(&grid.oriented(orientation, within)), expected, "{orientation:?}");
        }
        for by in
            [Cell::new(0, -1), Cell::new(-64, 16), Cell::new(Rect::PLANE.bottom - 5, -123_456)]
        {
            let expected =
                placed(&cells, |cell| Some(cell + by).filter(|&to| Rect::PLANE.contains(to)));
            assert_eq!(states_of(&grid.moved(by)), expected);
            assert!(grid.to_tree().moved(by).same_cells(&grid.moved(by).to_tree()));
        }
    }
}

#[test]
fn a_world_of_another_shape_keeps_the_cells_about_its_middle() {
    for (mut grid, cells) in worlds() {
        grid.set_tick(9);
        let (size, by) = (Size::new(260, 480), Cell::new(-5, -10));
        let kept = placed(&cells, |cell| Some(cell + by).filter(|&to| size.rect().contains(to)));
        let smaller = grid.reshaped(size, grid.rule(), Edges::Wrap);
        assert_eq!((states_of(&smaller), smaller.tick()), (kept, 9));
        let mut live = placed(&cells, |cell| Some(cell + by));
        live.retain(|_, state| *state == 1);
        assert_eq!(states_of(&grid.reshaped(size, Rule::CONWAY, Edges::None)), live);
    }
}
