//! The judge in tests: Life as the textbook states it, one cell at a time, sharing no code with the kernel.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{
    grid::Grid,
    soup::fill_randomly,
    world::{Cell, Edges, Rect, Rule, Size},
};

const NEIGHBOURS: [(i64, i64); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// The state of each cell that is in one of a Generations rule's dying states.
type Dying = BTreeMap<Cell, u8>;

fn dying_in(grid: &Grid) -> Dying {
    let words = grid.state_words(Rect::PLANE).filter(|&(_, _, state)| state > 1);
    let cells = words.flat_map(|(first, word, state)| {
        let bits = (0..64).filter(move |bit| word >> bit & 1 == 1);
        bits.map(move |bit| (first + Cell::new(0, bit), state))
    });
    cells.collect()
}

/// A tick later, when the cells that `died` in it have begun to die.
fn aged(dying: &Dying, died: impl Iterator<Item = Cell>, rule: Rule) -> Dying {
    let older = dying.iter().map(|(&cell, &state)| (cell, u16::from(state) + 1));
    let all = older.chain(died.map(|cell| (cell, 2))).filter(|&(_, state)| state < rule.states());
    all.map(|(cell, state)| (cell, state as u8)).collect()
}

/// A box or a torus.
#[derive(Clone, PartialEq, Debug)]
pub struct Naive {
    pub rows: Vec<Vec<bool>>,
    pub dying: Dying,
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
        Self { rows, dying: dying_in(grid), rule: grid.rule(), wraps }
    }

    /// Makes one tick, and returns whether anything changed.
    pub fn step(&mut self) -> bool {
        let (height, width) = (self.rows.len() as i64, self.rows[0].len() as i64);
        let mut around = vec![vec![0u8; width as usize]; height as usize];
        for (row, cells) in (0..).zip(&self.rows) {
            for (col, _) in (0..).zip(cells).filter(|(_, alive)| **alive) {
                for (bit, (down, along)) in NEIGHBOURS.into_iter().enumerate() {
                    let (row, col): (i64, i64) = (row - down, col - along);
                    if self.wraps || (0..height).contains(&row) && (0..width).contains(&col) {
                        around[row.rem_euclid(height) as usize][col.rem_euclid(width) as usize] |=
                            1 << bit;
                    }
                }
            }
        }
        let (mut changed, mut died) = (!self.dying.is_empty(), Vec::new());
        for (row, (cells, around)) in (0..).zip(self.rows.iter_mut().zip(around)) {
            for (col, (alive, around)) in (0..).zip(cells.iter_mut().zip(around)) {
                let cell = Cell::new(row, col);
                let next = self.rule.lives(*alive, around) && !self.dying.contains_key(&cell);
                died.extend((*alive && !next).then_some(cell));
                changed |= std::mem::replace(alive, next) != next;
            }
        }
        self.dying = aged(&self.dying, died.into_iter(), self.rule);
        changed
    }

    /// The first tick of the final cycle and its length, by remembering every world.
    pub fn cycle(mut self, max_ticks: u64) -> Option<(u64, u64)> {
        let mut seen = HashMap::new();
        (0..=max_ticks).find_map(|tick| {
            let since = seen.insert((self.rows.clone(), self.dying.clone()), tick);
            self.step();
            since.map(|since| (since, tick - since))
        })
    }
}

/// The endless plane.
#[derive(Clone, PartialEq, Debug)]
pub struct NaivePlane {
    pub cells: BTreeSet<Cell>,
    pub dying: Dying,
    rule: Rule,
}

impl NaivePlane {
    pub fn of(grid: &Grid) -> Self {
        Self {
            cells: grid.live_cells(Rect::PLANE).collect(),
            dying: dying_in(grid),
            rule: grid.rule(),
        }
    }

    /// Makes one tick, and returns whether anything changed.
    pub fn step(&mut self) -> bool {
        let mut around: HashMap<Cell, u8> = self.cells.iter().map(|&cell| (cell, 0)).collect();
        for &cell in &self.cells {
            for (bit, (down, along)) in NEIGHBOURS.into_iter().enumerate() {
                *around.entry(cell - Cell::new(down, along)).or_default() |= 1 << bit;
            }
        }
        around.retain(|cell, around| {
            self.rule.lives(self.cells.contains(cell), *around) && !self.dying.contains_key(cell)
        });
        let before = std::mem::replace(&mut self.cells, around.into_keys().collect());
        let changed = before != self.cells || !self.dying.is_empty();
        self.dying = aged(&self.dying, before.difference(&self.cells).copied(), self.rule);
        changed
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

/// Any Life-like rule without B0.
pub fn any_rule(random: &mut fastrand::Rng) -> Rule {
    let mut digits = |first| (first..='8').filter(|_| random.bool()).collect::<String>();
    format!("B{}/S{}", digits('1'), digits('0')).parse().unwrap()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    LifeLike,
    NonTotalistic,
    VonNeumann,
    /// A rule of any other family, with dying states added.
    Generations,
}

impl Family {
    pub const ALL: [Self; 4] =
        [Self::LifeLike, Self::NonTotalistic, Self::VonNeumann, Self::Generations];
}

pub fn any_rule_of(family: Family, random: &mut fastrand::Rng) -> Rule {
    const LETTERS: [&str; 5] = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];
    let rule = match family {
        Family::LifeLike => return any_rule(random),
        Family::NonTotalistic => {
            let [birth, survival] = [1, 0].map(|first| {
                let mut half = String::new();
                for count in first..=8 {
                    let all = LETTERS[count.min(8 - count)];
                    let letters: String = all.chars().filter(|_| random.bool()).collect();
                    if !letters.is_empty() || all.is_empty() && random.bool() {
                        half += &format!("{count}{letters}");
                    }
                }
                half
            });
            format!("B{birth}/S{survival}")
        }
        Family::VonNeumann => {
            let mut digits = |first| (first..='4').filter(|_| random.bool()).collect::<String>();
            format!("B{}/S{}V", digits('1'), digits('0'))
        }
        Family::Generations => {
            let states = if random.bool() { random.u16(3..=7) } else { random.u16(3..=256) };
            format!("{}/C{states}", any_rule_of(Family::ALL[random.usize(..3)], random))
        }
    };
    rule.parse().unwrap()
}

/// A world with a third of its cells alive.
pub fn scattered(random: &mut fastrand::Rng, size: Size, rule: Rule, edges: Edges) -> Grid {
    let mut grid = Grid::new(size, rule, edges);
    fill_randomly(&mut grid, random.u64(..), 35);
    grid
}
