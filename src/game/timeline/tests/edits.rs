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
            _ => Some(cell),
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
            Change::Paint { .. } | Change::Clear | Change::NoWalls => unreachable!(),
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
        let mut game = Game::new(open("random:1", edges));
        // The world of each tick, and the tick and the world before each change.
        let (mut worlds, mut befores) = (vec![Model::of(&game.grid)], Vec::new());
        for _ in 0..30 {
            let (tick, change) = (game.grid.tick(), any_change(&game.grid, &mut random));
            let world = worlds.last_mut().unwrap();
            befores.push((tick, world.clone()));
            *world = world.changed(&change);
            game.edit(change);
            // Several changes share a tick, and many such ticks have a checkpoint.
            game.play(tick + [0, 0, 3, 16][random.usize(..4)], 16, 1);
            for _ in tick..game.grid.tick() {
                worlds.push(worlds[worlds.len() - 1].stepped());
            }
        }
        let check_every_tick = |game: &mut Game| {
            for (tick, world) in worlds.iter().enumerate().rev() {
                game.seek(tick as u64);
                assert_eq!(Model::of(&game.grid), *world, "seed {seed}, tick {tick}");
            }
        };
        check_every_tick(&mut game);
        for before in befores.into_iter().rev() {
            assert!(game.revise(EditLog::undo));
            assert_eq!((game.grid.tick(), Model::of(&game.grid)), before, "seed {seed}");
        }
        assert!(!game.revise(EditLog::undo));
        while game.revise(EditLog::redo) {}
        check_every_tick(&mut game);
    }
}

#[test]
fn the_verdict_and_the_walls_follow_a_change_of_the_world() {
    let world = |rule: &str, edges| Change::World {
        size: Size::DEFAULT,
        rule: rule.parse().unwrap(),
        edges,
    };
    let mut game = Game::new(open("glider", Edges::None));
    game.edit(world("B3/S23", Edges::Dead));
    game.play(200, 16, 1);
    assert!(game.timeline.is_at_stasis(&game.grid) && game.wall_touch().is_some());
    // The block that the glider has left cannot live under this rule.
    game.edit(world("B3/S2", Edges::Wrap));
    game.play(200, 16, 1);
    assert_eq!((game.verdict().unwrap().fate.kind, game.wall_touch()), (FateKind::Extinct, None));

    assert!(game.revise(EditLog::undo));
    assert!(game.remove_walls());
    game.finish_replay();
    assert_eq!((game.grid.edges(), game.grid.population()), (Edges::None, 5));
}
