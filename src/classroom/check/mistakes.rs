//! The mistakes that can be named, and a game that makes one of them.

use super::{
    picture::{Picture, cells, index},
    replay::Game,
};
use crate::life::{Cell, Grid, Rect, Rule, Size, explain::neighbourhood};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    /// One array, changed row by row.
    InPlace,
    InPlaceByColumns,
    /// Two names for one array, from the end of the first tick on.
    Aliased,
    StepsTwice,
    /// It looks across these sides.
    Wraps(Sides),
    /// The column is not checked, so a row's end touches the start of the next, as in C.
    RowsRunOn(Sides),
    /// The same, and it reads on past the ends of the array, where anything may lie.
    Overruns(Sides),
    /// A place outside stands for the nearest cell inside.
    Clamps,
    AliveOutside,
    /// It has walls where a torus or the plane was asked for.
    Walled,
    /// Part of the program leaves out the outermost cells of these sides.
    LeavesOut(Sides, Part),
    /// It takes the number of rows for the number of columns, or the other way round.
    SwapsLimits(Part),
    /// It prints rows as columns.
    Transposes,
    Counts(Counting),
    Rule(CountRule),
}

/// The part of a program that misses some cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// They are dead in the seed.
    Reading,
    /// They are nobody's neighbours.
    Counting,
    /// The same; and a live one is taken from the sum of its block, though it was never added.
    Summing,
    /// They are dead after each tick, as in a fresh array.
    Filling,
    /// They never change.
    Updating,
    Printing,
    Everything,
}

/// Top, bottom, left and right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sides(pub [bool; 4]);

/// How many times each cell of the 3x3 block is counted, in reading order.
pub type Weights = [u8; 9];

/// The weights in each zone of the world: its corners, its edges and its inside, as a 3x3 block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counting {
    pub zones: [Weights; 9],
    /// No other weights as simple fit the frames.
    pub is_certain: bool,
}

/// For a dead and for a live cell, whether it lives with each count. Unlike a [`Rule`], it can have B0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CountRule(pub [[bool; 9]; 2]);

pub const MIDDLE: usize = 4;

/// From the middle of a 3x3 block to one of its places.
pub fn offset(place: usize) -> Cell {
    Cell::new(place as i64 / 3 - 1, place as i64 % 3 - 1)
}

pub fn zone(size: Size, cell: Cell) -> usize {
    let third = |at: i64, side: i64| usize::from(at > 0) + usize::from(at > 0 && at == side - 1);
    3 * third(cell.row, size.rows) + third(cell.col, size.cols)
}

pub fn right_weights(rule: Rule) -> Weights {
    std::array::from_fn(|place| u8::from(rule.neighbours().contains(&offset(place))))
}

impl Mistake {
    /// The name that `--json` gives it.
    pub fn name(self, right: Rule) -> &'static str {
        match self {
            Self::InPlace | Self::InPlaceByColumns => "in-place",
            Self::Aliased => "aliased",
            Self::StepsTwice => "steps-twice",
            Self::Wraps(_) | Self::RowsRunOn(_) | Self::Overruns(_) => "wraps",
            Self::Clamps | Self::AliveOutside => "outside",
            Self::LeavesOut(Sides([false, _, false, _]), _) => "last-row-or-column",
            Self::LeavesOut(..) | Self::Walled => "dead-border",
            Self::SwapsLimits(_) | Self::Transposes => "rows-for-columns",
            Self::Counts(counting) if counting.only_adds_itself(right) => "counts-itself",
            Self::Counts(_) => "neighbours",
            Self::Rule(_) => "rule",
        }
    }

    /// Whether the inside of the world is played right.
    pub fn is_at_edges(self) -> bool {
        match self {
            Self::Wraps(_) | Self::RowsRunOn(_) | Self::Clamps | Self::AliveOutside => true,
            Self::Overruns(_) | Self::Walled | Self::LeavesOut(..) => true,
            Self::Counts(counting) => !counting.is_uniform(),
            _ => false,
        }
    }

    /// The cells that `part` of the program deals with.
    fn reach(self, part: Part, size: Size) -> Rect {
        let hits = |missing| missing == part || missing == Part::Everything;
        match self {
            Self::LeavesOut(Sides(sides), missing) if hits(missing) => {
                let [top, bottom, left, right] = sides.map(i64::from);
                Rect::new(top..size.rows - bottom, left..size.cols - right)
            }
            Self::SwapsLimits(missing) if hits(missing) => Size::new(size.cols, size.rows).rect(),
            _ => size.rect(),
        }
    }
}

impl Counting {
    pub fn is_uniform(self) -> bool {
        self.zones == [self.zones[0]; 9]
    }

    pub fn only_adds_itself(self, right: Rule) -> bool {
        let mut weights = right_weights(right);
        weights[MIDDLE] = 1;
        self.zones == [weights; 9]
    }
}

impl CountRule {
    pub fn of(rule: Rule) -> Self {
        let counts = rule.neighbours().len();
        Self([false, true].map(|alive| {
            std::array::from_fn(|count| count <= counts && rule.can_live(alive, count))
        }))
    }

    pub fn lives(self, alive: bool, count: u8) -> bool {
        self.0[usize::from(alive)].get(usize::from(count)) == Some(&true)
    }

    /// As `B36/S23`, for a rule over the same neighbours as `right`.
    pub fn name(self, right: Rule) -> String {
        let [birth, survival] = self.0.map(|lives| {
            (0..9).filter(|&count| lives[count]).map(|count| count.to_string()).collect::<String>()
        });
        format!("B{birth}/S{survival}{}", if right.neighbours().len() == 4 { "V" } else { "" })
    }
}

/// A game as a student would write it, with one mistake.
#[derive(Clone)]
pub struct Faulty {
    mistake: Mistake,
    rule: Rule,
    by_counts: CountRule,
    is_torus: bool,
    size: Size,
    counted: Rect,
    states: Vec<u8>,
    tick: u64,
}

impl Faulty {
    pub fn new(seed: &Grid, mistake: Mistake) -> Self {
        let (size, rule) = (seed.size(), seed.rule());
        let read = mistake.reach(Part::Reading, size);
        let state = |cell| if read.contains(cell) { seed.state(cell) } else { 0 };
        Self {
            mistake,
            rule,
            by_counts: CountRule::of(rule),
            is_torus: seed.topology().torus().is_some(),
            size,
            counted: mistake
                .reach(Part::Counting, size)
                .intersect(mistake.reach(Part::Summing, size)),
            states: cells(size).map(state).collect(),
            tick: seed.tick(),
        }
    }

    fn step(&mut self) {
        let size = self.size;
        let order: Vec<_> = match self.mistake {
            Mistake::InPlace => cells(size).collect(),
            Mistake::Aliased if self.tick > 0 => cells(size).collect(),
            Mistake::InPlaceByColumns => {
                let turned = cells(Size::new(size.cols, size.rows));
                turned.map(|cell| Cell::new(cell.col, cell.row)).collect()
            }
            mistake => {
                let [filled, updated] =
                    [Part::Filling, Part::Updating].map(|part| mistake.reach(part, size));
                let next = |cell| match (filled.contains(cell), updated.contains(cell)) {
                    (false, _) => 0,
                    (_, false) => self.states[index(size, cell)],
                    _ => self.next_state(cell),
                };
                self.states = cells(size).map(next).collect();
                return;
            }
        };
        for cell in order {
            self.states[index(size, cell)] = self.next_state(cell);
        }
    }

    fn next_state(&self, cell: Cell) -> u8 {
        let state = self.states[index(self.size, cell)];
        let alive = state == 1;
        let around = || neighbourhood(self.rule, |by| self.is_seen_alive(cell + by));
        let lives = match &self.mistake {
            Mistake::Counts(counting) => {
                let weights = counting.zones[zone(self.size, cell)];
                let seen = (0..9).filter(|&place| self.is_seen_alive(cell + offset(place)));
                self.by_counts.lives(alive, seen.map(|place| weights[place]).sum())
            }
            Mistake::Rule(rule) => rule.lives(alive, around().count_ones() as u8),
            Mistake::LeavesOut(_, Part::Summing) if alive && !self.counted.contains(cell) => {
                self.by_counts.lives(alive, (around().count_ones() as u8).wrapping_sub(1))
            }
            _ => self.rule.lives(alive, around()),
        };
        match state {
            0 | 1 if lives => 1,
            0 => 0,
            _ => ((u16::from(state) + 1) % self.rule.states()) as u8,
        }
    }

    fn is_seen_alive(&self, place: Cell) -> bool {
        let size = self.size;
        let is_alive = |cell| self.counted.contains(cell) && self.states[index(size, cell)] == 1;
        if size.rect().contains(place) {
            return is_alive(place);
        }
        let beyond = [place.row < 0, place.row >= size.rows, place.col < 0, place.col >= size.cols];
        let crosses = |Sides(sides)| (0..4).all(|side| sides[side] || !beyond[side]);
        match self.mistake {
            Mistake::RowsRunOn(Sides([.., left, right]))
            | Mistake::Overruns(Sides([.., left, right])) => {
                let at = usize::try_from(place.row * size.cols + place.col);
                (beyond[2] && left || beyond[3] && right)
                    && at.is_ok_and(|at| self.states.get(at) == Some(&1))
            }
            Mistake::Wraps(sides) => crosses(sides) && is_alive(size.wrap(place)),
            Mistake::Clamps => is_alive(Cell::new(
                place.row.clamp(0, size.rows - 1),
                place.col.clamp(0, size.cols - 1),
            )),
            Mistake::AliveOutside => true,
            Mistake::Walled => false,
            _ => self.is_torus && is_alive(size.wrap(place)),
        }
    }
}

impl Game for Faulty {
    const MOST_WORK: u64 = 1 << 18;
    const FURTHEST_SKIP: u64 = 100;

    fn tick(&self) -> u64 {
        self.tick
    }

    fn play_to(&mut self, tick: u64) {
        while self.tick < tick {
            self.step();
            if self.mistake == Mistake::StepsTwice {
                self.step();
            }
            self.tick += 1;
        }
    }

    fn shows(&mut self, picture: &Picture) -> bool {
        if let Mistake::Overruns(Sides([top, bottom, left, right])) = self.mistake {
            let Size { rows, cols } = self.size;
            let is_unknown = |&Cell { row, col }: &Cell| {
                (top && row == 0 || left && row <= 1 && col == 0)
                    || (bottom && row == rows - 1 || right && row >= rows - 2 && col == cols - 1)
            };
            for cell in cells(self.size).filter(is_unknown).filter(|_| self.tick > 0) {
                self.states[index(self.size, cell)] = picture.get(cell).into();
            }
        }
        let printed = self.mistake.reach(Part::Printing, self.size).intersect(self.size.rect());
        *picture
            == Picture::from_fn(self.size, |cell| {
                let turned = Cell::new(cell.col, cell.row);
                let cell = if self.mistake == Mistake::Transposes { turned } else { cell };
                printed.contains(cell) && self.states[index(self.size, cell)] == 1
            })
    }
}
