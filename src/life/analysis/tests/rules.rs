//! The plane's fates under the other families of rule.

use std::collections::BTreeMap;

use super::*;
use crate::life::fill_randomly;

/// Ships of Brian's Brain, each two live cells ahead of two dying ones: a corner and a heading.
fn brain(ships: &[(i64, i64, i64)]) -> Grid {
    let mut grid = Grid::new(Size::DEFAULT, "/2/3".parse().unwrap(), Edges::None);
    for &(row, col, heading) in ships {
        grid.set_state([Cell::new(row, col), Cell::new(row + 1, col)], 1);
        grid.set_state([Cell::new(row, col - heading), Cell::new(row + 1, col - heading)], 2);
    }
    grid
}

#[test]
fn ships_with_dying_cells_move_disperse_and_meet() {
    let moving = Fate { shift: Cell::new(0, 1), ..Fate::new(FateKind::Moving, 0, 1) };
    assert_exact_at_the_tick_limit(&brain(&[(0, 0, 1), (9, 3, 1)]), moving);
    let dispersing = Fate::new(FateKind::Dispersing, 0, 1);
    assert_exact_at_the_tick_limit(&brain(&[(0, 0, -1), (0, 9, 1)]), dispersing);
    assert_exact_at_the_tick_limit(&brain(&[(0, 0, 1), (5, 100_000, -1)]), dispersing);
    assert_eq!(search(&brain(&[(0, 0, 1), (0, 100_000, -1)]), 500).fate, None);
}

/// Every cell's state at each tick.
fn worlds(start: &Grid, ticks: u64) -> Vec<BTreeMap<Cell, u8>> {
    let mut naive = NaivePlane::of(start);
    let mut next = || {
        let world = naive.cells.iter().map(|&cell| (cell, 1)).chain(naive.dying.clone()).collect();
        naive.step();
        world
    };
    (0..=ticks).map(|_| next()).collect()
}

#[test]
fn the_fates_of_soups_hold_in_the_naive_world() {
    let mut kinds = BTreeSet::new();
    for rule in ["B2-a/S12", "B3/S2-i34q", "/2/3", "345/2/4", "B3/S23/C3", "B2-a/S12/C4"] {
        for number in 0..60 {
            let mut start = Grid::new(Size::new(4, 5), rule.parse().unwrap(), Edges::None);
            fill_randomly(&mut start, number, 45);
            let Some(fate) = search(&start, 120).fate else { continue };
            let (since, period) = (fate.since as usize, fate.period as usize);
            let worlds = worlds(&start, fate.since + 2 * fate.period + 100);
            let comes_round = |tick: usize| {
                let moved = worlds[tick].iter().map(|(&cell, &state)| (cell + fate.shift, state));
                moved.eq(worlds[tick + period].clone())
            };
            if fate.kind == FateKind::Dispersing {
                let lengths = Vec::from_iter(worlds[since..].iter().map(BTreeMap::len));
                assert_eq!(
                    lengths[period..],
                    lengths[..lengths.len() - period],
                    "{rule}, {number}"
                );
                assert!(!comes_round(since + 100));
            } else {
                assert!(comes_round(since), "{rule}, {number}");
                assert!(since == 0 || !comes_round(since - 1), "{rule}, {number}");
            }
            assert_exact_at_the_tick_limit(&start, fate);
            kinds.insert((start.rule().has_dying_states(), fate.kind.name()));
        }
    }
    for kind in ["dispersing", "extinct", "moving", "still"] {
        assert!(kinds.contains(&(false, kind)) && kinds.contains(&(true, kind)), "{kinds:?}");
    }
}
