//! Readers and writers against a plain set of cells.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::life::{Cell, Edges, Grid, Rect, Rule, Size};

const FAR: Cell = Cell::new(-256 * 3_000_000_000_000, 480 * 2_000_000_000_000);
const EVERYWHERE: Rect = Rect { top: i64::MIN, left: i64::MIN, bottom: i64::MAX, right: i64::MAX };

/// Worlds painted and erased around the corners of tiles, with the cells that they should hold.
fn worlds() -> impl Iterator<Item = (Grid, BTreeSet<Cell>)> {
    [(Edges::Dead, false), (Edges::None, false), (Edges::None, true)].into_iter().map(
        |(edges, is_tree)| {
            let mut random = Rng::with_seed(5);
            let mut grid = Grid::new(Size::new(270, 531), Rule::CONWAY, edges);
            if is_tree {
                grid = Grid::of_tree(grid.to_tree(), grid.size(), grid.rule());
            }
            let corners = [Cell::new(0, 0), Cell::new(256, 480), Cell::new(-256, 0), FAR];
            let mut near_a_corner =
                || corners[random.usize(..4)] + Cell::new(random.i64(-20..20), random.i64(-90..60));
            let firsts: Vec<_> = (0..500).map(|_| near_a_corner()).collect();
            let erased: Vec<_> = (0..3000).map(|_| near_a_corner()).collect();
            let words: Vec<_> = firsts.into_iter().map(|first| (first, random.u64(..))).collect();
            let mut cells: BTreeSet<_> = words
                .iter()
                .flat_map(|&(first, word)| {
                    (0..64)
                        .filter(move |bit| word >> bit & 1 == 1)
                        .map(move |bit| first + Cell::new(0, bit))
                })
                .filter(|&cell| grid.bounds().is_none_or(|bounds| bounds.contains(cell)))
                .collect();
            for cell in &erased {
                cells.remove(cell);
            }
            grid.paint_words(words);
            grid.set(erased, false);
            grid.set(
                [Cell::new(0, i64::MAX), Cell::new(0, i64::MIN), Cell::new(i64::MIN, 0)],
                true,
            );
            (grid, cells)
        },
    )
}

#[test]
fn cells_are_found_in_any_rectangle() {
    for (grid, cells) in worlds() {
        assert_eq!(grid.population(), cells.len() as u64);
        assert_eq!(grid.live_box(), Rect::around(cells.iter().copied()));
        for rect in [
            EVERYWHERE,
            Rect::new(250..262, 470..490),
            Rect::new(-5..3, -70..2),
            Rect::new(400..410, 0..9),
            Rect::new(i64::MIN..i64::MAX, 3..4),
            Rect::new(-1..0, Rect::PLANE.cols()),
            Rect::new(-9..9, -9..9).moved(FAR),
            Rect::new(5..5, 0..40),
        ] {
            let mut found: Vec<_> = grid.live_cells(rect).collect();
            found.sort();
            let expected = cells.iter().copied().filter(|&cell| rect.contains(cell));
            assert!(found.iter().copied().eq(expected), "{rect:?}");
            assert_eq!(grid.any_alive(rect), !found.is_empty());
        }
        for &cell in &cells {
            let beside = cell + Cell::new(-1, 1);
            assert!(grid.get(cell) && grid.get(beside) == cells.contains(&beside));
        }
    }
}

#[test]
fn runs_come_whole_and_in_reading_order() {
    for (grid, cells) in worlds() {
        let mut found = Vec::new();
        for row in grid.live_rows() {
            let runs: Vec<_> = grid.runs(row).collect();
            assert!(!runs.is_empty() && runs.is_sorted_by(|a, b| a.end < b.start));
            found.extend(runs.into_iter().flatten().map(|col| Cell::new(row, col)));
        }
        assert!(found.iter().eq(&cells));
    }
}

#[test]
fn densities_count_each_square() {
    for (grid, cells) in worlds() {
        for side in [1, 2, 4, 8, 16, 64, 256, 512, 1 << 46, 1 << 61] {
            for middle in [Cell::new(0, 0), Cell::new(256, 480), FAR] {
                let square =
                    |cell: Cell| Cell::new(cell.row.div_euclid(side), cell.col.div_euclid(side));
                let squares = Rect::new(-7..9, -11..13).moved(square(middle));
                let mut expected = vec![0; 16 * 24];
                for at in cells.iter().map(|&cell| square(cell)).filter(|&at| squares.contains(at))
                {
                    expected[(24 * (at.row - squares.top) + at.col - squares.left) as usize] += 1;
                }
                let times = u128::pow((side / Grid::DENSITY_SIDE).max(1) as u128, 2);
                let expected: Vec<_> =
                    expected.into_iter().map(|count: u128| count.div_ceil(times) as u32).collect();
                assert_eq!(grid.densities(squares, side), expected, "{side} at {middle:?}");
            }
        }
    }
}

#[test]
fn erasing_every_cell_leaves_nothing() {
    for (mut grid, cells) in worlds() {
        let copy = grid.clone();
        grid.set(cells.iter().copied(), false);
        assert_eq!((grid.bytes(), grid.live_box(), grid.hash()), (0, None, 0));
        assert_eq!(copy.population(), cells.len() as u64);
        grid.set(cells.iter().rev().copied(), true);
        assert!(grid.same_cells(&copy) && grid.hash() == copy.hash());
    }
}
