//! What a rule says of a cell.

use std::sync::{Mutex, PoisonError};

use super::{
    arrangements::Arrangement,
    near::{AROUND, Near, Neighbourhoods, Neighbours},
    table::Table,
    wide::Wide,
};
use crate::life::world::geometry::Cell;

/// What becomes of a cell, given the cells around it.
///
/// State 0 is dead. Under a table, every other state is alive. Otherwise state 1 is, and a cell that
/// does not survive passes through the states from 2 up, one a tick, in which it is no neighbour and
/// cannot be born. A rule with such states is a Generations rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub(super) law: Law,
    pub(super) states: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Law {
    Near(Near),
    Wide(&'static Wide),
    Table(&'static Table),
}

impl Rule {
    pub const CONWAY: Self = Self { law: Law::Near(Near::CONWAY), states: 2 };

    pub const MOST_STATES: u16 = 256;

    /// The neighbour that each bit of a neighbourhood stands for, lowest first: reading order.
    pub const AROUND: [Cell; 8] = AROUND;

    pub fn states(self) -> u16 {
        self.states
    }

    pub fn has_many_states(self) -> bool {
        self.states > 2
    }

    /// Whether cells take some ticks to die, as under a Generations rule.
    pub fn has_dying_states(self) -> bool {
        self.has_many_states() && self.table().is_none()
    }

    pub fn has_state(self, state: impl Into<u64>) -> bool {
        state.into() < self.states().into()
    }

    pub fn is_alive(self, state: u8) -> bool {
        state == 1 || state > 1 && self.table().is_some()
    }

    pub fn table(self) -> Option<&'static Table> {
        if let Law::Table(table) = self.law { Some(table) } else { None }
    }

    /// Whether it is Life with its live cells in colours, in which any two-state seed can be played.
    pub fn is_coloured_life(self) -> bool {
        self.table().is_some_and(Table::is_coloured_life)
    }

    pub fn wide(self) -> Option<&'static Wide> {
        if let Law::Wide(wide) = self.law { Some(wide) } else { None }
    }

    /// Whether it goes by which of the eight cells around a cell are alive, as the bit engines do.
    pub fn is_near(self) -> bool {
        matches!(self.law, Law::Near(_))
    }

    /// Whether it is such a rule, and the same however the world is turned or mirrored.
    pub fn is_isotropic(self) -> bool {
        matches!(self.law, Law::Near(near) if near.is_isotropic())
    }

    /// Whether it is isotropic, leaves empty space empty and has no more states than dying ones.
    pub fn is_plain(self) -> bool {
        self.is_isotropic() && !self.lives(false, 0)
    }

    /// Whether its objects can be told apart, and named whichever way they face.
    pub fn has_census(self) -> bool {
        !self.has_many_states() && self.is_plain()
    }

    /// Whether [`Self::at`] differs between odd and even ticks.
    pub fn alternates(self) -> bool {
        matches!(self.law, Law::Near(near) if near.flashes())
    }

    /// What takes the world of `tick` to the next: itself, unless it has B0.
    pub fn at(self, tick: u64) -> Self {
        match self.law {
            Law::Near(near) => Self { law: Law::Near(near.at(tick)), ..self },
            Law::Wide(_) | Law::Table(_) => self,
        }
    }

    /// How far away its farthest neighbour is, in rows or in columns.
    pub fn range(self) -> i64 {
        self.wide().map_or(1, |wide| wide.range)
    }

    /// The offsets of the cells that count, in reading order.
    pub fn neighbours(self) -> &'static [Cell] {
        match self.law {
            Law::Near(near) => near.neighbours.offsets(),
            Law::Wide(wide) => wide.offsets(),
            Law::Table(table) => table.neighbours.offsets(),
        }
    }

    pub fn is_hexagonal(self) -> bool {
        self.wide().is_none() && self.neighbours() == Neighbours::Hexagonal.offsets()
    }

    /// The next state of a cell, given those [around](Self::AROUND) it. A wide rule needs more.
    pub fn next_state(self, state: u8, around: [u8; 8]) -> u8 {
        match self.law {
            Law::Table(table) => table.next_state(state, around),
            Law::Near(_) | Law::Wide(_) => {
                let live = around.iter().rev().fold(0, |bits, &one| bits << 1 | u8::from(one == 1));
                self.aged(state, self.lives(state == 1, live))
            }
        }
    }

    /// The next state of a cell whose neighbours would, or would not, let it live.
    #[inline(always)]
    pub fn aged(&self, state: u8, lives: bool) -> u8 {
        let is_gone = (state == 0) | (state == (self.states - 1) as u8);
        let older = if is_gone { 0 } else { state.wrapping_add(1) };
        if lives & (state <= 1) { 1 } else { older }
    }

    /// Whether a live or a dead cell lives in the next tick, if the rule [is near](Self::is_near).
    /// `neighbourhood` has a bit for each of [`Self::AROUND`] that is alive.
    #[inline]
    pub fn lives(&self, alive: bool, neighbourhood: u8) -> bool {
        matches!(&self.law, Law::Near(near) if near.lives(alive, neighbourhood))
    }

    /// Whether a cell lives with some arrangement of so many of its [`neighbours`](Self::neighbours).
    pub fn can_live(self, alive: bool, count: usize) -> bool {
        match self.law {
            Law::Near(near) => {
                near.living[usize::from(alive)].meets(near.neighbours.counting(count))
            }
            Law::Wide(wide) => wide.lives(alive, count as u32),
            Law::Table(_) => false,
        }
    }

    /// Whether it lives with every arrangement of so many.
    pub fn must_live(self, alive: bool, count: usize) -> bool {
        let is_split = |near: Near| self.living(alive).splits(near.neighbours.counting(count));
        self.can_live(alive, count) && !matches!(self.law, Law::Near(near) if is_split(near))
    }

    /// Whether it goes by the count of its [`neighbours`](Self::neighbours) alone.
    pub fn is_totalistic(self) -> bool {
        match self.law {
            Law::Near(near) => near.is_totalistic(),
            Law::Wide(_) => true,
            Law::Table(_) => false,
        }
    }

    /// Whether counts, with or without Hensel's letters, say all that it does.
    pub fn goes_by_counts(self) -> bool {
        self.is_totalistic() || self.is_isotropic() && self.neighbours() == AROUND
    }

    /// The letter of a neighbourhood in Hensel's notation, unless it is empty or full.
    pub fn arrangement(neighbourhood: u8) -> Option<char> {
        Arrangement::all().find(|one| one.neighbourhoods.holds(neighbourhood))?.letter
    }

    /// What follows a count in the rule's name: the letters with which a cell lives or, where that
    /// is shorter, a minus and those with which it does not. Empty if the count settles it.
    pub fn letters(self, alive: bool, count: usize) -> String {
        if self.can_live(alive, count) == self.must_live(alive, count) {
            return String::new();
        }
        let [with, without] = [self.living(alive), !self.living(alive)].map(|set| {
            let all = Arrangement::all().filter(|one| one.count == count);
            all.filter_map(|one| one.letter.filter(|_| set.meets(one.neighbourhoods)))
                .collect::<String>()
        });
        if with.len() <= without.len() + 1 { with } else { format!("-{without}") }
    }

    fn living(self, alive: bool) -> Neighbourhoods {
        match self.law {
            Law::Near(near) => near.living[usize::from(alive)],
            Law::Wide(_) | Law::Table(_) => Neighbourhoods::NONE,
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

impl From<Table> for Rule {
    fn from(table: Table) -> Self {
        static TABLES: Mutex<Vec<&Table>> = Mutex::new(Vec::new());
        Self { states: table.states, law: Law::Table(forever(&TABLES, table)) }
    }
}

/// Keeps one of each value until the program ends, so that a rule is as easy to copy as a number.
pub fn forever<T: PartialEq>(kept: &Mutex<Vec<&'static T>>, value: T) -> &'static T {
    let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
    kept.iter().copied().find(|&known| *known == value).unwrap_or_else(|| {
        kept.push(Box::leak(Box::new(value)));
        kept[kept.len() - 1]
    })
}
