//! Rules of life and death that go by which of the eight cells around a cell are alive.

use std::ops::{BitAnd, BitOr, Not};

use super::arrangements::Arrangement;
use crate::life::world::geometry::Cell;

/// The neighbour that each bit of a neighbourhood stands for, lowest first.
pub const AROUND: [Cell; 8] = [
    Cell::new(-1, -1),
    Cell::new(-1, 0),
    Cell::new(-1, 1),
    Cell::new(0, -1),
    Cell::new(0, 1),
    Cell::new(1, -1),
    Cell::new(1, 0),
    Cell::new(1, 1),
];

/// A set of the 256 neighbourhoods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Neighbourhoods([u64; 4]);

impl Neighbourhoods {
    pub const NONE: Self = Self([0; 4]);

    pub fn of(holds: impl Fn(u8) -> bool) -> Self {
        (0..=u8::MAX).filter(|&one| holds(one)).fold(Self::NONE, Self::with)
    }

    const fn with(mut self, one: u8) -> Self {
        self.0[one as usize / 64] |= 1 << (one % 64);
        self
    }

    #[inline]
    pub fn holds(&self, one: u8) -> bool {
        self.0[usize::from(one / 64)] >> (one % 64) & 1 == 1
    }

    pub fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    /// Whether it holds some of `other`, but not all.
    pub fn splits(self, other: Self) -> bool {
        self.meets(other) && other.meets(!self)
    }
}

impl BitAnd for Neighbourhoods {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Neighbourhoods {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl Not for Neighbourhoods {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

/// Which of the eight cells around a cell are its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbours {
    Moore,
    /// The four that share a side with it.
    VonNeumann,
    /// All but the top right and the bottom left: the six around a hexagon, once each row is drawn
    /// half a cell to the left of the one above.
    Hexagonal,
}

impl Neighbours {
    pub const ALL: [Self; 3] = [Self::Moore, Self::VonNeumann, Self::Hexagonal];

    /// In reading order.
    pub fn offsets(self) -> &'static [Cell] {
        match self {
            Self::Moore => &AROUND,
            Self::VonNeumann => &[AROUND[1], AROUND[3], AROUND[4], AROUND[6]],
            Self::Hexagonal => &[AROUND[0], AROUND[1], AROUND[3], AROUND[4], AROUND[6], AROUND[7]],
        }
    }

    /// Their bits in a neighbourhood.
    const fn bits(self) -> u8 {
        match self {
            Self::Moore => 0b1111_1111,
            Self::VonNeumann => 0b0101_1010,
            Self::Hexagonal => 0b1101_1011,
        }
    }

    /// The neighbourhoods in which so many of them are alive.
    pub fn counting(self, count: usize) -> Neighbourhoods {
        static SETS: [[Neighbourhoods; 9]; 3] = {
            let (mut sets, mut index) = ([[Neighbourhoods::NONE; 9]; 3], 0);
            while index < 27 {
                sets[index / 9][index % 9] =
                    Neighbours::ALL[index / 9].with_counts(1 << (index % 9));
                index += 1;
            }
            sets
        };
        SETS[self as usize].get(count).copied().unwrap_or(Neighbourhoods::NONE)
    }

    /// The same for each count that has its bit set.
    const fn with_counts(self, counts: u16) -> Neighbourhoods {
        let (mut set, mut one) = (Neighbourhoods::NONE, 0u16);
        while one < 256 {
            if counts >> (one as u8 & self.bits()).count_ones() & 1 == 1 {
                set = set.with(one as u8);
            }
            one += 1;
        }
        set
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Near {
    /// The neighbourhoods in which a dead cell is born, and those in which a live one survives.
    pub living: [Neighbourhoods; 2],
    pub neighbours: Neighbours,
}

impl Near {
    pub const CONWAY: Self = Self {
        living: [Neighbours::Moore.with_counts(0b1000), Neighbours::Moore.with_counts(0b1100)],
        neighbours: Neighbours::Moore,
    };

    pub fn of(neighbours: Neighbours, lives: impl Fn(bool, u8) -> bool) -> Self {
        let living = [false, true].map(|alive| Neighbourhoods::of(|around| lives(alive, around)));
        Self { living, neighbours }
    }

    #[inline]
    pub fn lives(&self, alive: bool, neighbourhood: u8) -> bool {
        self.living[usize::from(alive)].holds(neighbourhood)
    }

    pub fn is_totalistic(self) -> bool {
        (0..=8).all(|count| self.treats_alike(self.neighbours.counting(count)))
    }

    pub fn is_isotropic(self) -> bool {
        self == Self::CONWAY
            || self.neighbours != Neighbours::Hexagonal
                && Arrangement::all().all(|one| self.treats_alike(one.neighbourhoods))
    }

    fn treats_alike(self, neighbourhoods: Neighbourhoods) -> bool {
        !self.living.iter().any(|set| set.splits(neighbourhoods))
    }

    /// Whether empty space comes alive and dies again, over and over.
    pub fn flashes(self) -> bool {
        self.lives(false, 0) && !self.lives(true, !0)
    }

    /// What takes the world of `tick` to the next. Under B0, a world whose empty space is alive is
    /// kept as its negative, so that space stays empty and nothing flashes.
    pub fn at(self, tick: u64) -> Self {
        if !self.lives(false, 0) {
            return self;
        }
        let [is_negative, will_be] = match self.flashes() {
            true => [tick % 2 == 1, tick.is_multiple_of(2)],
            false => [true; 2],
        };
        let flip = if is_negative { !0 } else { 0 };
        Self::of(self.neighbours, |alive, around| {
            self.lives(alive != is_negative, around ^ flip) != will_be
        })
    }
}
