//! The judge in tests: Life as the textbook states it, one cell at a time, sharing no code with the kernel.

use super::{Cell, Edges, Grid, Rule, Size};

#[derive(Clone, PartialEq, Debug)]
pub struct Naive {
    pub rows: Vec<Vec<bool>>,
    rule: Rule,
    edges: Edges,
}

impl Naive {
    pub fn of(grid: &Grid) -> Self {
        let rows = (0..grid.rows())
            .map(|row| (0..grid.cols()).map(|col| grid.is_alive(row, col)).collect())
            .collect();
        Self { rows, rule: grid.rule(), edges: grid.edges() }
    }

    /// Makes one tick, and returns whether anything changed.
    pub fn step(&mut self) -> bool {
        let (height, width) = (self.rows.len() as i64, self.rows[0].len() as i64);
        let mut counts = vec![vec![0u8; width as usize]; height as usize];
        for (row, cells) in (0..).zip(&self.rows) {
            for (col, _) in (0..).zip(cells).filter(|(_, alive)| **alive) {
                for (down, along) in
                    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
                {
                    let (row, col): (i64, i64) = (row + down, col + along);
                    if self.edges == Edges::Wrap
                        || (0..height).contains(&row) && (0..width).contains(&col)
                    {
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
        let mut seen = std::collections::HashMap::new();
        (0..=max_ticks).find_map(|tick| {
            let since = seen.insert(self.rows.clone(), tick);
            self.step();
            since.map(|since| (since, tick - since))
        })
    }
}

/// A world with a picture's `O`s as live cells, its top left at `corner`.
pub fn drawn(size: Size, edges: Edges, corner: Cell, picture: &str) -> Grid {
    let mut grid = Grid::new(size, Rule::CONWAY, edges);
    for (row, line) in (0..).zip(picture.split_whitespace()) {
        let live = (0..).zip(line.chars()).filter(|&(_, mark)| mark == 'O');
        grid.set(live.map(|(col, _)| size.wrap(corner + Cell::new(row, col))), true);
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
    super::fill_randomly(&mut grid, random.u64(..), 35);
    grid
}
