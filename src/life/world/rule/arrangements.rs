//! The 51 ways to arrange a cell's live neighbours, where turned and mirrored ones count as one.
//! Hensel's notation names each by its count and a letter.

use std::sync::LazyLock;

use super::near::{AROUND, Neighbourhoods};
use crate::life::world::orientation::Orientation;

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

#[derive(Clone, Copy)]
pub struct Arrangement {
    pub count: usize,
    /// Counts of 0 and 8 have one arrangement each, and no letter.
    pub letter: Option<char>,
    /// It, turned and mirrored in every way.
    pub neighbourhoods: Neighbourhoods,
}

impl Arrangement {
    /// Those of any one count are in alphabetical order.
    pub fn all() -> impl Iterator<Item = Self> {
        static EACH: LazyLock<[Arrangement; 51]> = LazyLock::new(|| {
            ALL.map(|(letter, example)| {
                let turned = Orientation::ALL.map(|way| {
                    let places = AROUND.map(|at| AROUND.iter().position(|&to| to == way.apply(at)));
                    let moves = places.into_iter().flatten().enumerate();
                    moves.map(|(from, to)| (example >> from & 1) << to).sum::<u8>()
                });
                let neighbourhoods = Neighbourhoods::of(|one| turned.contains(&one));
                Arrangement { count: example.count_ones() as usize, letter, neighbourhoods }
            })
        });
        EACH.iter().copied()
    }
}
