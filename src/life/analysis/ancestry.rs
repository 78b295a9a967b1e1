//! The live cells that led to one cell: its live neighbours and itself a tick before, theirs, and so on.

use super::{
    run_log::RunLog,
    stop::{Stop, Stopped},
};
use crate::life::{Cell, Grid, Rule};

/// The search ends once it has found so many, or gone so far back.
const MOST_TICKS: u64 = 10_000;
const MOST_ANCESTORS: usize = 2_000_000;
/// A run can only be replayed forwards, so it is gone through in stretches of worlds that fit in this.
const MOST_BYTES: usize = 64 << 20;
const LONGEST_STRETCH: usize = 256;

pub struct Ancestry {
    pub tick: u64,
    /// From the cell's own tick backwards, each in order. Only the last can be empty.
    generations: Vec<Vec<Cell>>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// So many of the seed's cells, out of so many.
    Seed(u64, u64),
    /// Cells that were drawn later.
    Drawing,
    /// So many cells of this tick, where the search ended.
    Unknown { cells: u64, tick: u64 },
}

impl Ancestry {
    /// Of a cell that is alive at `tick`.
    pub fn of(cell: Cell, tick: u64, run: &RunLog, stop: Stop) -> Result<Self, Stopped> {
        let (mut generations, mut found, mut stretch) = (vec![vec![cell]], 1, Vec::new());
        let mut world = run.world_at(tick, None, stop)?;
        // What a cell costs to follow, against one with eight neighbours.
        let weight = world.rule().neighbours().len().div_ceil(8);
        let origin = loop {
            stop.check()?;
            let (children, now) = (&generations[generations.len() - 1], world.tick());
            let cells = children.len() as u64;
            if cells == 0 {
                break Origin::Drawing;
            } else if now == run.first_tick() {
                break Origin::Seed(cells, world.population());
            } else if found.max(children.len() * weight) > MOST_ANCESTORS
                || tick - now == MOST_TICKS
            {
                break Origin::Unknown { cells, tick: now };
            }
            if stretch.is_empty() {
                let length = (MOST_BYTES / world.bytes().max(1)).clamp(1, LONGEST_STRETCH) as u64;
                for earlier in now.saturating_sub(length).max(run.first_tick())..now {
                    stretch.push(run.world_at(earlier, stretch.last(), stop)?);
                }
            }
            world = stretch.pop().ok_or(Stopped)?;
            let mut parents: Vec<_> =
                children.iter().flat_map(|&one| parents(one, &world)).collect();
            parents.sort_unstable();
            parents.dedup();
            found += parents.len() * weight;
            generations.push(parents);
        };
        Ok(Self { tick, generations, origin })
    }

    /// In order. The cell itself counts.
    pub fn at(&self, tick: u64) -> &[Cell] {
        let ago = self.tick.checked_sub(tick).and_then(|ago| usize::try_from(ago).ok());
        ago.and_then(|ago| self.generations.get(ago)).map_or(&[], Vec::as_slice)
    }
}

/// None, if the rule would not have made it live, so that it must have been drawn.
fn parents(child: Cell, before: &Grid) -> impl Iterator<Item = Cell> {
    let (rule, own) = (before.next_rule(), Cell::default());
    let at = move |by: Cell| before.topology().cell_at(child + by);
    let state = move |by: Cell| at(by).map_or(0, |cell| before.state(cell));
    let live =
        move || rule.neighbours().iter().copied().filter(move |&by| rule.is_alive(state(by)));
    let next = match rule.wide() {
        Some(wide) => rule.aged(state(own), wide.lives(state(own) == 1, live().count() as u32)),
        None => rule.next_state(state(own), Rule::AROUND.map(state)),
    };
    let all = live().chain(rule.is_alive(state(own)).then_some(own));
    rule.is_alive(next).then(|| all.filter_map(at)).into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::life::{
        Change, Edges, Edit, Size,
        naive::{Naive, drawn, scattered},
    };

    #[test]
    fn ancestors_are_those_of_a_naive_search() {
        let random = &mut fastrand::Rng::with_seed(31);
        let mut searches = 0;
        for (edges, rule) in [Edges::Dead, Edges::Wrap].into_iter().flat_map(|edges| {
            ["B3/S23", "B36/S23", "B2/S013V", "345/2/4", "B3/S2-i34q"].map(|rule| (edges, rule))
        }) {
            let size = Size::new(random.i64(9..16), random.i64(9..16));
            let start = scattered(random, size, rule.parse().unwrap(), edges);
            let mut worlds = vec![Naive::of(&start)];
            for _ in 0..300 {
                worlds.push(worlds[worlds.len() - 1].clone());
                worlds.last_mut().unwrap().step();
            }
            let live = |tick: usize| {
                let rows = &worlds[tick].rows;
                size.rect().cells().filter(|cell| rows[cell.row as usize][cell.col as usize])
            };
            let touches = |one: Cell, other: Cell| {
                let apart = |way: i64, side: i64| match edges {
                    Edges::Wrap => way.abs().min(side - way.abs()),
                    _ => way.abs(),
                };
                let way = one - other;
                let (rows, cols) = (apart(way.row, size.rows), apart(way.col, size.cols));
                if rule.ends_with('V') { rows + cols <= 1 } else { rows.max(cols) <= 1 }
            };
            for top in [0, 3, 11, 300] {
                let Some(cell) = live(top).last() else { continue };
                let run = RunLog::new(start.clone());
                let ancestry = Ancestry::of(cell, top as u64, &run, Stop::NEVER).unwrap();
                let mut wanted = BTreeSet::from([cell]);
                for tick in (0..top).rev() {
                    let is_parent = |&one: &Cell| wanted.iter().any(|&child| touches(one, child));
                    wanted = live(tick).filter(is_parent).collect();
                    assert!(wanted.iter().eq(ancestry.at(tick as u64)), "{rule} {edges:?} {tick}");
                }
                let seed = Origin::Seed(wanted.len() as u64, live(0).count() as u64);
                assert_eq!((ancestry.origin, ancestry.at(top as u64 + 1)), (seed, &[][..]));
                searches += 1;
            }
        }
        assert!(searches >= 30);
    }

    #[test]
    fn a_drawn_cell_owes_nothing_to_its_neighbours() {
        let block = drawn(Size::DEFAULT, Edges::Dead, Cell::new(4, 4), "OO OO");
        let (mut run, mut later) = (RunLog::new(block.clone()), block);
        later.advance_to(5);
        let piece = Some(drawn(Size::DEFAULT, Edges::None, Cell::new(3, 3), "O"));
        let stamp = Change::Stamp { erase: None, piece, by: Cell::default() };
        run.set_edits(vec![Edit::make(stamp, &mut later)]);
        let origin = |cell| Ancestry::of(cell, 5, &run, Stop::NEVER).unwrap().origin;
        assert_eq!(origin(Cell::new(3, 3)), Origin::Drawing);
        assert_eq!(origin(Cell::new(4, 4)), Origin::Seed(4, 4));
    }
}
