//! What is saved is read back.

use super::support::*;
use crate::{
    formats::Format,
    life::{
        Cell, Edges, Grid, Size,
        naive::{Family, any_rule, any_rule_of, scattered},
    },
};

#[test]
fn every_writer_round_trips() {
    let mut random = fastrand::Rng::with_seed(9);
    for round in 0..200 {
        let most = if round % 10 == 0 { 600 } else { 5 };
        let size = Size::new(random.i64(1..5), random.i64(1..most));
        let (rule, edges) =
            (any_rule(&mut random), if random.bool() { Edges::Wrap } else { Edges::Dead });
        let mut grid = scattered(&mut random, size, rule, edges);
        grid.set_tick(random.u64(..1000));
        for (_, format) in Format::EXTENSIONS {
            let back = grid_of(&read(written(format, &grid)).unwrap());
            assert!(back.size() == size && back.same_cells(&grid), "{format:?} in round {round}");
            assert_eq!(
                (back.rule(), back.edges(), back.tick()) == (rule, edges, grid.tick()),
                format.losses(&grid).is_empty()
            );
        }
    }
}

#[test]
fn the_plane_round_trips_however_far_apart_its_cells_are() {
    let mut random = fastrand::Rng::with_seed(11);
    for round in 0..100 {
        let mut grid =
            Grid::new(Size::new(random.i64(1..99), 7), any_rule(&mut random), Edges::None);
        let reach = [9, 900, 999_999_999_999_000][round % 3];
        for _ in 0..random.usize(..20) {
            let first = Cell::new(random.i64(-reach..reach), random.i64(-reach..reach));
            grid.set((0..random.i64(1..200)).map(|col| first + Cell::new(0, col)), true);
        }
        grid.set_tick(random.u64(..1000));
        let back = grid_of(&read(written(Format::Rle, &grid)).unwrap());
        let settings = |grid: &Grid| (grid.size(), grid.rule(), grid.edges(), grid.tick());
        assert!(back.same_cells(&grid) && settings(&back) == settings(&grid), "round {round}");

        let Some(live) = grid.live_box().filter(|_| reach < 1000) else { continue };
        for format in [Format::Seed, Format::Csv, Format::Cells] {
            let mut back = Grid::new(grid.size(), grid.rule(), Edges::None);
            back.paint_states(read(written(format, &grid)).unwrap().cells.words(live.corner()));
            assert!(back.same_cells(&grid), "{format:?} in round {round}");
        }
    }
}

#[test]
fn every_state_is_saved_as_golly_spells_it() {
    let mut grid = Grid::new(Size::new(2, 9), "/2/256".parse().unwrap(), Edges::Wrap);
    for (col, state) in [(0, 1), (1, 2), (2, 2), (4, 24), (5, 25), (6, 49), (7, 255)] {
        grid.set_state([Cell::new(1, col)], state);
    }
    let text = String::from_utf8(written(Format::Rle, &grid)).unwrap();
    assert!(text.ends_with("rule = /2/256:T9,2\nA2B.XpAqAyO!\n"), "{text}");

    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..20 {
        let rule = any_rule_of(Family::Generations, &mut random);
        let mut grid = Grid::new(Size::new(5, 300), rule, Edges::Dead);
        for _ in 0..100 {
            let first = Cell::new(random.i64(0..5), random.i64(0..300));
            let run = (0..random.i64(1..90)).map(|col| first + Cell::new(0, col));
            grid.set_state(run, random.u16(..rule.states()) as u8);
        }
        let back = grid_of(&read(written(Format::RleGz, &grid)).unwrap());
        assert!(back.same_cells(&grid) && back.rule() == rule, "{rule}");
    }
}

#[test]
fn a_late_tick_is_saved_so_that_it_can_be_read() {
    let mut grid = grid_of(&read(b"3o!".to_vec()).unwrap());
    for (tick, kept) in [((1 << 62) + 5, (1 << 62) + 5), (1 << 63, 0)] {
        grid.set_tick(tick);
        assert_eq!(read(written(Format::Rle, &grid)).unwrap().tick, kept);
        assert_eq!(Format::Rle.losses(&grid).is_empty(), tick == kept);
    }
}
