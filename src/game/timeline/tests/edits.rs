//! Stamps and changes of the world, against a model that keeps every tick.

use std::collections::BTreeMap;

use super::*;
use crate::life::{Rule, Size, naive::Naive};

const RULES: [&str; 4] = ["B3/S23", "B2-a/S12", "B2/S/C3", "345/2/6"];

/// A world as plain data, and a stepper for it.
#[derive(Clone, Debug, PartialEq)]
struct Model {
    cells: BTreeMap<Cell, u8>,
    size: Size,
    rule: Rule,
    edges: Edges,
}

impl Model {
    fn of(grid: &Grid) -> Self {
        let runs = grid.live_rows().flat_map(|row| grid.state_runs(row).map(move |run| (row, run)));
        let cells =
            runs.flat_map(|(row, (cols, state))| cols.map(move |col| (Cell::new(row, col), state)));
        Self { cells: cells.collect(), size: grid.size(), rule: grid.rule(), edges: grid.edges() }
    }

    fn place(&self, cell: Cell) -> Option<Cell> {
        match self.edges {
            Edges::Dead => self.size.rect().contains(cell).then_some(cell),
            Edges::Wrap => Some(self.size.wrap(cell)),
            Edges::None => Some(cell),
        }
    }

    fn stepped(&self) -> Self {
        let mut grid = Grid::new(self.size, self.rule, self.edges);
        grid.paint_states(self.cells.iter().map(|(&cell, &state)| (cell, 1, state)));
        let (live, dying): (Vec<_>, _) = if self.edges == Edges::None {
            let mut naive = NaivePlane::of(&grid);
            naive.step();
            (naive.cells.into_iter().collect(), naive.dying)
        } else {
            let mut naive = Naive::of(&grid);
            naive.step();
            let is_alive = |cell: &Cell| naive.rows[cell.row as usize][cell.col as usize];
            (self.size.rect().cells().filter(is_alive).collect(), naive.dying)
        };
        let cells = live.into_iter().map(|cell| (cell, 1)).chain(dying).collect();
        Self { cells, ..*self }
    }

    fn changed(&self, change: &Change) -> Self {
        let mut model = self.clone();
        match *change {
            Change::Stamp { erase, ref piece, by } => {
                for cell in erase.unwrap_or_default().cells() {
                    self.place(cell).map(|cell| model.cells.remove(&cell));
                }
                let cells = piece.iter().flat_map(|piece| Self::of(piece).cells);
                model.cells.extend(
                    cells.filter_map(|(cell, state)| Some((self.place(cell + by)?, state))),
                );
            }
            Change::World { size, rule, edges } => {
                model = Self { size, rule, edges, ..model };
                model.cells = (self.cells.iter())
                    .map(|(&cell, &state)| (cell + size.middle() - self.size.middle(), state))
                    .filter(|&(cell, state)| {
                        model.place(cell) == Some(cell) && u16::from(state) < rule.states()
                    })
                    .collect();
            }
            Change::Paint { .. } | Change::Clear => unreachable!(),
        }
        model
    }
}

fn any_change(grid: &Grid, random: &mut fastrand::Rng) -> Change {
    let mut cell = |reach: i64| Cell::new(random.i64(-reach..reach), random.i64(-reach..reach));
    let (corner, by) = (grid.size().middle() + cell(14), cell(9));
    let rect = Size::new(random.i64(1..10), random.i64(1..10)).at(corner);
    match random.u8(..5) {
        0 => Change::World {
            size: Size::new(random.i64(12..30), random.i64(12..30)),
            rule: RULES[random.usize(..RULES.len())].parse().unwrap(),
            edges: [Edges::Dead, Edges::Wrap, Edges::None][random.usize(..3)],
        },
        1 => Change::Stamp { erase: Some(rect), piece: None, by },
        2 => Change::Stamp { erase: Some(rect), piece: Some(grid.part(rect)), by },
        _ => {
            Change::Stamp { erase: None, piece: Some(open("random:2", Edges::Dead).part(rect)), by }
        }
    }
}

#[test]
fn each_change_is_one_undo_and_exact_under_rewinding() {
    for (seed, edges) in (0..).zip([Edges::Dead, Edges::Wrap, Edges::None].repeat(3)) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut timeline = Timeline::new(open("random:1", edges));
        // The world of each tick, and the tick and the world before each change.
        let (mut worlds, mut befores) = (vec![Model::of(timeline.grid())], Vec::new());
        for _ in 0..30 {
            let (tick, change) = (timeline.grid().tick(), any_change(timeline.grid(), &mut random));
            let world = worlds.last_mut().unwrap();
            befores.push((tick, world.clone()));
            *world = world.changed(&change);
            timeline.edit(change, false);
            // Several changes share a tick, and many such ticks have a checkpoint.
            play(&mut timeline, tick + [0, 0, 3, 16][random.usize(..4)], 16, 1);
            for _ in tick..timeline.grid().tick() {
                worlds.push(worlds[worlds.len() - 1].stepped());
            }
        }
        let check_every_tick = |timeline: &mut Timeline| {
            for (tick, world) in worlds.iter().enumerate().rev() {
                timeline.seek(tick as u64);
                finish_replay(timeline);
                assert_eq!(Model::of(timeline.grid()), *world, "seed {seed}, tick {tick}");
            }
        };
        check_every_tick(&mut timeline);
        for before in befores.into_iter().rev() {
            assert!(timeline.undo());
            finish_replay(&mut timeline);
            assert_eq!((timeline.grid().tick(), Model::of(timeline.grid())), before, "seed {seed}");
        }
        assert!(!timeline.undo());
        while timeline.redo() {}
        check_every_tick(&mut timeline);
    }
}

#[test]
fn the_verdict_and_the_walls_follow_a_change_of_the_world() {
    let world = |rule: &str, edges| Change::World {
        size: Size::DEFAULT,
        rule: rule.parse().unwrap(),
        edges,
    };
    let mut timeline = Timeline::new(open("glider", Edges::None));
    timeline.edit(world("B3/S23", Edges::Dead), false);
    play(&mut timeline, 200, 16, 1);
    assert!(timeline.is_at_stasis() && timeline.wall_touch().is_some());
    assert_eq!(timeline.history().drawing(), None);
    // The block that the glider has left cannot live under this rule.
    timeline.edit(world("B3/S2", Edges::Wrap), false);
    play(&mut timeline, 200, 16, 1);
    assert_eq!(
        (timeline.verdict().unwrap().fate.kind, timeline.wall_touch()),
        (FateKind::Extinct, None)
    );

    assert!(timeline.undo());
    finish_replay(&mut timeline);
    assert!(timeline.remove_walls());
    finish_replay(&mut timeline);
    assert_eq!((timeline.grid().edges(), timeline.grid().population()), (Edges::None, 5));
}
