//! The classic mistakes, and a game that makes one of them.

use super::{
    picture::{Picture, cells, index},
    replay::Game,
    transcript::Frame,
};
use crate::life::{Cell, Grid, Rule, Size, explain::neighbourhood};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    /// One array, changed row by row.
    InPlace,
    InPlaceByColumns,
    Wraps,
    /// Index -1 is the last, as in Python, while an index too large is caught.
    WrapsBackwards,
    /// The column is not checked, so a row's end touches the start of the next, as in C.
    RowsRunOn,
    CountsItself,
    /// The outermost ring is left out of the loops, and so is dead in a fresh array.
    ClearsBorder,
    FreezesBorder,
    /// It has walls where a torus or the plane was asked for.
    Walled,
    Rule(CountRule),
}

/// For a dead and for a live cell, whether it lives with each count. Unlike a [`Rule`], it can have B0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CountRule(pub [[bool; 9]; 2]);

impl Mistake {
    /// Likeliest first. Some rule fits almost any short transcript, so rules come last.
    pub fn candidates(seed: &Grid, frames: &[Frame]) -> Vec<Self> {
        use Mistake::*;
        let mut all = vec![InPlace, InPlaceByColumns, Wraps, WrapsBackwards, RowsRunOn];
        all.extend([CountsItself, Walled, ClearsBorder, FreezesBorder]);
        if !seed.rule().has_dying_states() {
            all.push(Rule(CountRule::seen_in(seed, frames)));
            // Frames that skip ticks show no rule, so each single slip is tried too.
            all.extend((0..2 * 9).map(|slip| {
                let CountRule(mut lives) = CountRule::of(seed.rule());
                lives[slip / 9][slip % 9] ^= true;
                Rule(CountRule(lives))
            }));
        }
        all
    }

    /// The name that `--json` gives it.
    pub fn name(self) -> &'static str {
        match self {
            Self::InPlace | Self::InPlaceByColumns => "in-place",
            Self::Wraps | Self::WrapsBackwards | Self::RowsRunOn => "wraps",
            Self::CountsItself => "counts-itself",
            Self::ClearsBorder | Self::FreezesBorder | Self::Walled => "dead-border",
            Self::Rule(_) => "rule",
        }
    }
}

impl CountRule {
    pub fn of(rule: Rule) -> Self {
        let counts = rule.neighbours().len();
        Self([false, true].map(|alive| {
            std::array::from_fn(|count| count <= counts && rule.can_live(alive, count))
        }))
    }

    /// As `B36/S23`, for a rule over the same neighbours as `right`.
    pub fn name(self, right: Rule) -> String {
        let [birth, survival] = self.0.map(|lives| {
            (0..9).filter(|&count| lives[count]).map(|count| count.to_string()).collect::<String>()
        });
        format!("B{birth}/S{survival}{}", if right.neighbours().len() == 4 { "V" } else { "" })
    }

    /// What became of each count from one frame to the next. Counts that never arose are taken as right.
    fn seen_in(seed: &Grid, frames: &[Frame]) -> Self {
        let (first, right) = (Picture::of(seed), Self::of(seed.rule()));
        // It only serves to count neighbours, within the seed's edges.
        let mut game = Faulty::new(seed, Mistake::Rule(right));
        let pictures = [&first].into_iter().chain(frames.iter().map(|frame| &frame.picture));
        let mut steps: Vec<_> = pictures.zip(frames.iter().map(|frame| &frame.picture)).collect();
        // A frame that is the same as the last may only be printed twice, so it has the least say.
        steps.sort_by_key(|(before, after)| before != after);
        let Self(mut lives) = right;
        for (before, after) in steps {
            game.states = before.alive.iter().map(|&alive| u8::from(alive)).collect();
            for cell in cells(game.size) {
                let count = game.neighbourhood(cell).count_ones() as usize;
                lives[usize::from(before.get(cell))][count] = after.get(cell);
            }
        }
        Self(lives)
    }
}

/// A game as a student would write it, with one mistake.
#[derive(Clone)]
pub struct Faulty {
    mistake: Mistake,
    rule: Rule,
    is_torus: bool,
    size: Size,
    states: Vec<u8>,
    tick: u64,
}

impl Faulty {
    pub fn new(seed: &Grid, mistake: Mistake) -> Self {
        let is_torus = seed.topology().torus().is_some();
        let states = cells(seed.size()).map(|cell| seed.state(cell)).collect();
        Self { mistake, rule: seed.rule(), is_torus, size: seed.size(), states, tick: seed.tick() }
    }

    fn step(&mut self) {
        let size = self.size;
        let order: Vec<_> = match self.mistake {
            Mistake::InPlace => cells(size).collect(),
            Mistake::InPlaceByColumns => {
                let turned = cells(Size::new(size.cols, size.rows));
                turned.map(|cell| Cell::new(cell.col, cell.row)).collect()
            }
            _ => {
                self.states = cells(size).map(|cell| self.next_state(cell)).collect();
                return;
            }
        };
        for cell in order {
            self.states[index(size, cell)] = self.next_state(cell);
        }
    }

    fn next_state(&self, cell: Cell) -> u8 {
        let state = self.states[index(self.size, cell)];
        let (alive, neighbourhood) = (state == 1, self.neighbourhood(cell));
        let count = neighbourhood.count_ones() as usize;
        let is_on_border = !self.size.rect().grown(-1).contains(cell);
        let lives = match self.mistake {
            Mistake::ClearsBorder if is_on_border => return 0,
            Mistake::FreezesBorder if is_on_border => return state,
            Mistake::CountsItself if alive => {
                count < self.rule.neighbours().len() && self.rule.can_live(true, count + 1)
            }
            Mistake::Rule(CountRule(lives)) => lives[usize::from(alive)][count],
            _ => self.rule.lives(alive, neighbourhood),
        };
        match state {
            0 | 1 if lives => 1,
            0 => 0,
            _ => ((u16::from(state) + 1) % self.rule.states()) as u8,
        }
    }

    fn neighbourhood(&self, cell: Cell) -> u8 {
        let is_alive = |by| self.looked_at(cell + by).is_some_and(|index| self.states[index] == 1);
        neighbourhood(self.rule, is_alive)
    }

    /// The index that the program reads for a place, if it reads any.
    fn looked_at(&self, place: Cell) -> Option<usize> {
        let size = self.size;
        let wraps = match self.mistake {
            _ if size.rect().contains(place) => return Some(index(size, place)),
            Mistake::RowsRunOn => {
                let index = place.row * size.cols + place.col;
                return (0..size.area()).contains(&index).then_some(index as usize);
            }
            Mistake::Wraps => true,
            Mistake::WrapsBackwards => place.row < size.rows && place.col < size.cols,
            Mistake::Walled => false,
            _ => self.is_torus,
        };
        wraps.then(|| index(size, size.wrap(place)))
    }
}

impl Game for Faulty {
    const MOST_WORK: u64 = 1 << 20;

    fn tick(&self) -> u64 {
        self.tick
    }

    fn play_to(&mut self, tick: u64) {
        (self.tick..tick).for_each(|_| self.step());
        self.tick = tick;
    }

    fn picture(&self) -> Picture {
        Picture { size: self.size, alive: self.states.iter().map(|&state| state == 1).collect() }
    }
}
