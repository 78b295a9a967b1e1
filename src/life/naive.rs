//! The judge in tests: Life as the textbook states it, one cell at a time, sharing no code with the kernel.

use std::collections::{BTreeSet, HashMap};

use super::{
    grid::Grid,
    soup::fill_randomly,
    world::{Cell, Edges, Rect, Rule, Size},
};

const NEIGHBOURS: [(i64, i64); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// A box or a torus.

#[derive(Clone, PartialEq, Debug)]
pub struct Naive {
    pub rows: Vec<Vec<bool>>,
    rule: Rule,
    wraps: bool,
}

impl Naive {
    pub fn of(grid: &Grid) -> Self {
        let wraps = match grid.edges() {
            Edges::Dead => false,
            Edges::Wrap => true,
            Edges::None => panic!("the plane takes a NaivePlane"),
        };
        let rows = (0..grid.rows())
            .map(|row| (0..grid.cols()).map(|col| grid.is_alive(row, col)).collect())
            .collect();
        Self { rows, rule: grid.rule(), wraps }
    }

    /// Makes one tick, and returns whether anything changed.
    pub fn step(&mut self) -> bool {
        let (height, width) = (self.rows.len() as i64, self.rows[0].len() as i64);
        let mut counts = vec![vec![0u8; width as usize]; height as usize];
        for (row, cells) in (0..).zip(&self.rows) {
            for (col, _) in (0..).zip(cells).filter(|(_, alive)| **alive) {
                for (down, along) in NEIGHBOURS {
                    let (row, col): (i64, i64) = (row + down, col + along);
                    if self.wraps || (0..height).contains(&row) && (0..width).contains(&col) {
                        counts[row.rem_euclid(height) as usize][col.rem_euclid(width) as usize] +=
                            1;
                    }
                }
            }
        }
        let mut changed = false;
        for (cell, &count) in self.rows.iter_mut().flatten().zip(counts.iter().flatten()) {
            let next = self.rule.lives(*cell, count.into());
            changed |= std::mem::replace(cell, next) != next;
        }
        changed
    }

    /// The first tick of the final cycle and its length, by remembering every world.
    pub fn cycle(mut self, max_ticks: u64) -> Option<(u64, u64)> {
        let mut seen = HashMap::new();
        (0..=max_ticks).find_map(|tick| {
            let since = seen.insert(self.rows.clone(), tick);
            self.step();
            since.map(|since| (since, tick - since))
        })
    }
}

/// The endless plane.
#[derive(Clone, PartialEq, Debug)]
pub struct NaivePlane {
    pub cells: BTreeSet<Cell>,
    rule: Rule,
}

impl NaivePlane {
    pub fn of(grid: &Grid) -> Self {
        Self { cells: grid.live_cells(Rect::PLANE).collect(), rule: grid.rule() }
    }

    /// Makes one tick, and returns whether anything changed.
    pub fn step(&mut self) -> bool {
        let mut counts: HashMap<Cell, usize> = self.cells.iter().map(|&cell| (cell, 0)).collect();
        for &cell in &self.cells {
            for (down, along) in NEIGHBOURS {
                *counts.entry(cell + Cell::new(down, along)).or_default() += 1;
            }
        }
        counts.retain(|cell, count| self.rule.lives(self.cells.contains(cell), *count));
        let before = std::mem::replace(&mut self.cells, counts.into_keys().collect());
        before != self.cells
    }
}

/// A world with a picture's `O`s as live cells, its top left at `corner`.
pub fn drawn(size: Size, edges: Edges, corner: Cell, picture: &str) -> Grid {
    let mut grid = Grid::new(size, Rule::CONWAY, edges);
    for (row, line) in (0..).zip(picture.split_whitespace()) {
        let live = (0..).zip(line.chars()).filter(|&(_, mark)| mark == 'O');
        let cells = live.map(|(col, _)| corner + Cell::new(row, col));
        match edges {
            Edges::Dead | Edges::Wrap => grid.set(cells.map(|cell| size.wrap(cell)), true),
            Edges::None => grid.set(cells, true),
        }
    }
    grid
}

/// Any rule without B0.
pub fn any_rule(random: &mut fastrand::Rng) -> Rule {
    let mut digits = |first| (first..='8').filter(|_| random.bool()).collect::<String>();
    format!("B{}/S{}", digits('1'), digits('0')).parse().unwrap()
}

/// A world with a third of its cells alive.
pub fn scattered(random: &mut fastrand::Rng, size: Size, rule: Rule, edges: Edges) -> Grid {
    let mut grid = Grid::new(size, rule, edges);
    fill_randomly(&mut grid, random.u64(..), 35);
    grid
}
