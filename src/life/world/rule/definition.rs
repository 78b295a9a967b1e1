//! What a rule says of a cell.

use super::arrangements::{AROUND, Arrangement, Arrangements, Neighbours};
use crate::life::world::geometry::Cell;

/// Which arrangements of live neighbours give birth, which let a cell survive, and how long a cell
/// takes to die. Every rule is the same turned or mirrored, and none gives birth to a lone cell.
///
/// State 0 is dead and state 1 alive. Under a Generations rule, a cell that does not survive passes
/// through the states from 2 up, one a tick, in which it is no neighbour and cannot be born.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub(super) birth: Arrangements,
    pub(super) survival: Arrangements,
    pub(super) neighbours: Neighbours,
    pub(super) states: u16,
}

impl Rule {
    pub const CONWAY: Self = Self {
        birth: Neighbours::Moore.counting(3),
        survival: Neighbours::Moore.counting(2) | Neighbours::Moore.counting(3),
        neighbours: Neighbours::Moore,
        states: 2,
    };

    pub const MOST_STATES: u16 = 256;

    /// The neighbour that each bit of a neighbourhood stands for, lowest first: reading order.
    pub const AROUND: [Cell; 8] = AROUND;

    /// More than 2 under a Generations rule.
    pub fn states(self) -> u16 {
        self.states
    }

    /// Whether cells take some ticks to die, as under a Generations rule. Only tiles can play those.
    pub fn has_dying_states(self) -> bool {
        self.states() > 2
    }

    pub fn has_state(self, state: impl Into<u64>) -> bool {
        state.into() < self.states().into()
    }

    /// Whether it can take over every cell of a world with the `other` rule.
    pub fn has_states_of(self, other: Self) -> bool {
        self.states() >= other.states()
    }

    /// The offsets of the cells that count: all eight around a cell, or von Neumann's four.
    pub fn neighbours(self) -> &'static [Cell] {
        self.neighbours.offsets()
    }

    /// Whether a live or a dead cell lives in the next tick. `neighbourhood` has a bit for each of
    /// [`Self::AROUND`] that is alive.
    pub fn lives(self, alive: bool, neighbourhood: u8) -> bool {
        self.living(alive) & Arrangement::of(neighbourhood).bit != 0
    }

    /// Whether a cell lives with some arrangement of so many of its [`neighbours`](Self::neighbours).
    pub fn can_live(self, alive: bool, count: usize) -> bool {
        self.living(alive) & self.neighbours.counting(count) != 0
    }

    /// Whether it lives with every arrangement of so many.
    pub fn must_live(self, alive: bool, count: usize) -> bool {
        self.can_live(alive, count) && self.neighbours.counting(count) & !self.living(alive) == 0
    }

    /// Whether it goes by the count of its [`neighbours`](Self::neighbours) alone.
    pub fn is_totalistic(self) -> bool {
        let is_settled = |alive, count| self.can_live(alive, count) == self.must_live(alive, count);
        (0..=8).all(|count| is_settled(false, count) && is_settled(true, count))
    }

    /// The letter of a neighbourhood in Hensel's notation, unless it is empty or full.
    pub fn arrangement(neighbourhood: u8) -> Option<char> {
        Arrangement::of(neighbourhood).letter
    }

    /// What follows a count in the rule's name: the letters with which a cell lives or, where that
    /// is shorter, a minus and those with which it does not. Empty if the count settles it.
    pub fn letters(self, alive: bool, count: usize) -> String {
        let all = self.neighbours.counting(count);
        let [with, without] = [self.living(alive), !self.living(alive)].map(|set| {
            let arrangements = Arrangement::all().filter(|one| one.bit & all & set != 0);
            arrangements.filter_map(|one| one.letter).collect::<String>()
        });
        if self.can_live(alive, count) == self.must_live(alive, count) {
            String::new()
        } else if with.len() <= without.len() + 1 {
            with
        } else {
            format!("-{without}")
        }
    }

    fn living(self, alive: bool) -> Arrangements {
        if alive { self.survival } else { self.birth }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}
