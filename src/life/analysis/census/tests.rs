//! The census against published codes, and against its own definition played out naively.

use std::ops::ControlFlow;

use super::*;
use crate::life::{
    Story,
    naive::{Naive, drawn, scattered},
};

fn settle(grid: Grid) -> (Grid, u64) {
    let story = Story::to_first_repeat(grid, 100_000, |_| ControlFlow::Continue(()));
    (story.end, story.cycle.unwrap().period)
}

/// The objects that a world ends with, by name, else by code.
fn outcome(grid: Grid) -> String {
    let (grid, period) = settle(grid);
    let tally = Tally::of(&Census::new(grid.rule()).take(&grid, period));
    let words = tally.ranked().into_iter().map(|(species, count)| {
        format!("{count} {}", species.name.or(species.apgcode.as_deref()).unwrap_or("edge"))
    });
    words.collect::<Vec<_>>().join(", ")
}

#[test]
fn groups_are_joined_only_where_they_depend_on_each_other() {
    for (picture, expected) in [
        ("OO.OO OO.OO", "2 block"),
        (".O. OOO", "4 blinker"),
        ("OOOOOOO", "4 beehive"),
        ("OO.. O..O ..OO", "1 aircraft carrier"),
        ("..OO ..OO .... OOOO O..O", "1 block on table"),
        ("OO.. O... ...O ..OO", "1 beacon"),
        (".OOOOO. O.....O .OOOOO.", "1 pulsar"),
        ("OOOOOOOOOO", "1 pentadecathlon"),
    ] {
        assert_eq!(
            outcome(drawn(Size::new(40, 40), Edges::Dead, Cell::new(18, 16), picture)),
            expected,
            "{picture}"
        );
    }
}

#[test]
fn edges_and_rules() {
    assert_eq!(outcome(drawn(Size::DEFAULT, Edges::Wrap, Cell::new(-1, -1), "OO OO")), "1 block");
    // A table stands only with its back to the wall, and a line only if it goes right round.
    assert_eq!(outcome(drawn(Size::DEFAULT, Edges::Dead, Cell::new(0, 5), "OOOO O..O")), "1 edge");
    assert_eq!(outcome(drawn(Size::new(2, 8), Edges::Wrap, Cell::new(0, 0), "OOOOOOOO")), "1 edge");
    let mut twins = drawn(Size::new(20, 20), Edges::Wrap, Cell::new(0, 0), ".O. ..O OOO");
    let cells: Vec<_> = twins.live_cells(twins.size().rect()).collect();
    twins.set(cells.iter().map(|&cell| cell + Cell::new(10, 10)), true);
    assert_eq!(outcome(twins), "2 glider");
    let mut high_life = Grid::new(Size::DEFAULT, "B36/S23".parse().unwrap(), Edges::Dead);
    high_life.set((4..7).map(|col| Cell::new(4, col)), true);
    assert_eq!(outcome(high_life), "1 xp2_7");
}

/// The cells that an apgcode spells.
fn decode(apgcode: &str) -> Vec<Cell> {
    let mut cells = Vec::new();
    let (mut top, mut col) = (0, 0);
    let mut values = apgcode
        .split_once('_')
        .unwrap()
        .1
        .chars()
        .map(|digit| i64::from(digit.to_digit(36).unwrap()));
    while let Some(value) = values.next() {
        match value {
            35 => (top, col) = (top + 5, 0),
            34 => col += 4 + values.next().unwrap(),
            32 | 33 => col += value - 30,
            _ => {
                cells.extend(
                    (0..5).filter(|bit| value >> bit & 1 == 1).map(|bit| Cell::new(top + bit, col)),
                );
                col += 1;
            }
        }
    }
    cells
}

#[test]
fn every_named_object_is_known_in_any_phase_and_orientation() {
    assert!(names::table().count() >= 44);
    let size = Size::new(32, 32);
    for (apgcode, name) in names::table() {
        for way in 0..8 {
            let mut grid = Grid::new(size, Rule::CONWAY, Edges::Wrap);
            let turned = decode(apgcode).into_iter().map(|Cell { row, col }| {
                let (row, col) =
                    (if way & 1 == 0 { row } else { -row }, if way & 2 == 0 { col } else { -col });
                size.wrap(if way & 4 == 0 {
                    Cell::new(row - 2, col - 1)
                } else {
                    Cell::new(col, row)
                })
            });
            grid.set(turned, true);
            grid.advance(way);
            assert_eq!(outcome(grid), format!("1 {name}"), "{apgcode}");
        }
    }
}

#[test]
fn each_object_of_random_ash_lives_through_the_cycle_alone() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..20 {
        let (ash, period) =
            settle(scattered(&mut random, Size::new(40, 60), Rule::CONWAY, Edges::Dead));
        let cells = ash.live_cells(ash.size().rect()).collect();
        for group in
            groups::split(cells, Space::World(ash.size(), Edges::Dead), Rule::CONWAY, period)
        {
            let mut alone = Grid::new(ash.size(), Rule::CONWAY, Edges::Dead);
            alone.set(group, true);
            let (since, own_period) = Naive::of(&alone).cycle(period).unwrap();
            assert_eq!((since, period % own_period), (0, 0));
        }
    }
}
