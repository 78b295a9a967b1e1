//! The 51 ways to arrange a cell's live neighbours, where turned and mirrored ones count as one.
//! Hensel's notation names each by its count and a letter.

use std::sync::LazyLock;

use crate::life::world::{geometry::Cell, orientation::Orientation};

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

/// An example of each letter for counts of 1 to 4, row by row. For 5 to 7, the letters are those
/// of the dead neighbours.
#[rustfmt::skip]
#[allow(clippy::unusual_byte_groupings)]
const EXAMPLES: [(char, u8); 31] = [
    ('c', 0b100_00_000), ('e', 0b010_00_000),

    ('a', 0b110_00_000), ('c', 0b101_00_000), ('e', 0b010_10_000), ('i', 0b000_11_000),
    ('k', 0b100_01_000), ('n', 0b001_00_100),

    ('a', 0b110_10_000), ('c', 0b101_00_100), ('e', 0b010_11_000), ('i', 0b111_00_000),
    ('j', 0b011_10_000), ('k', 0b010_01_100), ('n', 0b101_10_000), ('q', 0b011_00_100),
    ('r', 0b100_11_000), ('y', 0b100_01_100),

    ('a', 0b111_10_000), ('c', 0b101_00_101), ('e', 0b010_11_010), ('i', 0b101_11_000),
    ('j', 0b010_11_100), ('k', 0b110_01_100), ('n', 0b111_00_100), ('q', 0b011_01_100),
    ('r', 0b110_11_000), ('t', 0b100_11_100), ('w', 0b011_10_100), ('y', 0b101_01_100),
    ('z', 0b001_11_100),
];

const ALL: [(Option<char>, u8); 51] = {
    let mut all = [(None, 0); 51];
    all[50].1 = !0;
    let mut index = 0;
    while index < EXAMPLES.len() {
        let (letter, example) = EXAMPLES[index];
        all[1 + index] = (Some(letter), example);
        if example.count_ones() < 4 {
            all[1 + EXAMPLES.len() + index] = (Some(letter), !example);
        }
        index += 1;
    }
    all
};

/// One bit for each of [`Arrangement::all`].
pub type Arrangements = u64;

#[derive(Clone, Copy)]
pub struct Arrangement {
    pub bit: Arrangements,
    /// Counts of 0 and 8 have one arrangement each, and no letter.
    pub letter: Option<char>,
    pub example: u8,
}

impl Arrangement {
    /// Those of any one count are in alphabetical order.
    pub fn all() -> impl Iterator<Item = Self> {
        let all = ALL.iter().zip(0..);
        all.map(|(&(letter, example), index)| Self { bit: 1 << index, letter, example })
    }

    pub fn of(neighbourhood: u8) -> Self {
        static OF: LazyLock<Vec<Arrangement>> = LazyLock::new(|| {
            let mut of = vec![Arrangement { bit: 0, letter: None, example: 0 }; 256];
            for way in Orientation::ALL {
                let places = AROUND.map(|cell| AROUND.iter().position(|&to| to == way.apply(cell)));
                for arrangement in Arrangement::all() {
                    let moves = places.into_iter().flatten().enumerate();
                    let turned = moves.map(|(from, to)| (arrangement.example >> from & 1) << to);
                    of[usize::from(turned.sum::<u8>())] = arrangement;
                }
            }
            of
        });
        OF[usize::from(neighbourhood)]
    }
}

/// Which of the eight cells around a cell are its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbours {
    /// All eight neighbours.
    Moore,
    /// The four that share a side with it.
    VonNeumann,
}

impl Neighbours {
    pub fn offsets(self) -> &'static [Cell] {
        match self {
            Self::Moore => &AROUND,
            Self::VonNeumann => &[AROUND[1], AROUND[3], AROUND[4], AROUND[6]],
        }
    }

    /// The arrangements in which so many neighbours are alive.
    pub const fn counting(self, count: usize) -> Arrangements {
        const MOORE: [Arrangements; 9] = by_count(0b1111_1111);
        const VON_NEUMANN: [Arrangements; 9] = by_count(0b0101_1010);
        match self {
            _ if count > 8 => 0,
            Self::Moore => MOORE[count],
            Self::VonNeumann => VON_NEUMANN[count],
        }
    }
}

const fn by_count(counted: u8) -> [Arrangements; 9] {
    let mut sets = [0; 9];
    let mut index = 0;
    while index < ALL.len() {
        sets[(ALL[index].1 & counted).count_ones() as usize] |= 1 << index;
        index += 1;
    }
    sets
}
