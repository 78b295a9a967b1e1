//! The judge in tests: Life as the textbook states it, one cell at a time, sharing no code with the kernel.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{
    grid::Grid,
    soup::fill_randomly,
    world::{Cell, Edges, Rect, Rule, Size, Topology},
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
            other => panic!("a {} takes another judge", other.noun()),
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

/// Any rule on any surface. It trusts `Rule` about one cell, and `Topology` about one place.
#[derive(Clone, PartialEq, Debug)]
pub struct NaiveStates {
    cells: BTreeMap<Cell, u8>,
    topology: Topology,
    rules: [Rule; 2],
}

impl NaiveStates {
    pub fn of(grid: &Grid) -> Self {
        let rules = [0, 1].map(|ahead| grid.rule().at(grid.tick() + ahead));
        Self { cells: grid.state_cells(Rect::PLANE).collect(), topology: grid.topology(), rules }
    }

    /// Makes one tick, and returns whether anything changed or ever will.
    pub fn step(&mut self) -> bool {
        let next = self.after(self.rules[0]);
        self.rules.reverse();
        std::mem::replace(&mut self.cells, next) != self.cells
            || self.after(self.rules[0]) != self.cells
    }

    fn after(&self, rule: Rule) -> BTreeMap<Cell, u8> {
        let state = |place| self.topology.cell_at(place).and_then(|cell| self.cells.get(&cell));
        let state = |place| state(place).copied().unwrap_or(0);
        let next = |cell: Cell| {
            if rule.wide().is_none() {
                return rule.next_state(state(cell), Rule::AROUND.map(|by| state(cell + by)));
            }
            let count = rule.neighbours().iter().filter(|&&by| state(cell + by) == 1).count();
            match state(cell) {
                own @ (0 | 1) if rule.can_live(own == 1, count) => 1,
                0 => 0,
                own => ((u16::from(own) + 1) % rule.states()) as u8,
            }
        };
        let reach =
            Rect::around(self.cells.keys().copied()).unwrap_or_default().grown(rule.range());
        let places = match self.topology.edges {
            Edges::Tube(_) => {
                reach.intersect(self.topology.region()).union(self.topology.size.rect())
            }
            _ => self.topology.bounds().unwrap_or(reach),
        };
        let cells = places.intersect(self.topology.region()).cells();
        cells.map(|cell| (cell, next(cell))).filter(|&(_, state)| state != 0).collect()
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
            _ => grid.set(cells, true),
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
    Hexagonal,
    Map,
    B0,
    Wide,
    Table,
}

impl Family {
    /// Those that are the same when turned or mirrored, and that a census or a class knows.
    pub const PLAIN: [Self; 4] =
        [Self::LifeLike, Self::NonTotalistic, Self::VonNeumann, Self::Generations];
    pub const OTHERS: [Self; 5] = [Self::Hexagonal, Self::Map, Self::B0, Self::Wide, Self::Table];

    pub fn all() -> Vec<Self> {
        [&Self::PLAIN[..], &Self::OTHERS].concat()
    }

    /// Those that one circuit plays.
    pub fn of_circuits() -> Vec<Self> {
        [&Self::PLAIN[..], &Self::OTHERS[..2]].concat()
    }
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
            format!("{}/C{states}", any_rule_of(Family::PLAIN[random.usize(..3)], random))
        }
        Family::Hexagonal => {
            let mut digits = |first| (first..='6').filter(|_| random.bool()).collect::<String>();
            format!("{}/{}/{}H", digits('0'), digits('1'), random.u8(2..4))
        }
        Family::Map => {
            // A first letter below `g` leaves empty space empty.
            let letters: String =
                (1..[6, 22, 86][random.usize(..3)]).map(|_| random.alphanumeric()).collect();
            format!("MAP{}{letters}/{}", random.uppercase(), random.u8(2..4))
        }
        Family::B0 => {
            any_rule_of(Family::PLAIN[random.usize(..3)], random).to_string().replace('B', "B0")
        }
        Family::Wide => {
            let (range, states) = (random.u32(1..=4), random.u8(2..5));
            let shape = ['M', 'N', 'C'][random.usize(..3)];
            let [birth, survival] = [1, 0].map(|first| {
                let counts = (first..=2 * range * (range + 1)).filter(|_| random.bool());
                counts.map(|count| count.to_string()).collect::<Vec<_>>().join(",")
            });
            format!("R{range},C{states},S{survival},B{birth},N{shape}")
        }
        Family::Table => {
            let states = [2, 3, 5, 256][random.usize(..4)];
            let (kind, around) =
                [("Moore", 8), ("vonNeumann", 4), ("hexagonal", 6)][random.usize(..3)];
            let mut text = format!(
                "@RULE Any\n@TABLE\nn_states:{states}\nneighborhood:{kind}\nsymmetries:rotate2\n"
            );
            for name in ('a'..='i').take(around + 1) {
                let all = (0..states).filter(|&state| state < 2 || random.u8(..8) > 0);
                text += &format!(
                    "var {name}={{{}}}\n",
                    all.map(|state| state.to_string()).collect::<Vec<_>>().join(",")
                );
            }
            for _ in 0..8 {
                let fixed = random.usize(..=around);
                for (at, name) in ('a'..='i').take(around + 1).enumerate() {
                    let state = random.usize(usize::from(at == fixed)..states.min(3));
                    text += &if at == fixed || random.u8(..5) == 0 {
                        format!("{state},")
                    } else {
                        format!("{name},")
                    };
                }
                let below = if random.bool() { states } else { 2 };
                text += &format!("{}\n", random.usize(..below));
            }
            text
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
