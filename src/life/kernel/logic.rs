//! Neighbour counts and rules as logic gates. Each bit of a vector is a different cell, and a
//! number is held as one vector for each of its binary digits.

use super::Lanes;
use crate::life::Rule;

/// A row's share of the count. It is worked out once and serves that row and the two beside it.
#[derive(Clone, Copy)]
pub struct Sum<L: Lanes> {
    pub cell: L::Bits,
    /// Left + cell + right, 0 to 3.
    ones: L::Bits,
    twos: L::Bits,
    /// Left + right, 0 to 2.
    side_ones: L::Bits,
    side_twos: L::Bits,
}

impl<L: Lanes> Sum<L> {
    #[inline(always)]
    pub fn of(l: L, left: L::Bits, cell: L::Bits, right: L::Bits) -> Self {
        let (ones, twos) = l.add(left, right, cell);
        Self { cell, ones, twos, side_ones: l.xor(left, right), side_twos: l.and(left, right) }
    }
}

/// A rule as a circuit.
pub trait Logic<L: Lanes>: Copy {
    /// The next state of the cells of `row`.
    fn next(&self, l: L, above: Sum<L>, row: Sum<L>, below: Sum<L>) -> L::Bits;
}

/// B3/S23 in the fewest gates.
#[derive(Clone, Copy)]
pub struct Conway;

impl<L: Lanes> Logic<L> for Conway {
    #[inline(always)]
    fn next(&self, l: L, above: Sum<L>, row: Sum<L>, below: Sum<L>) -> L::Bits {
        if L::HAS_TERNARY {
            // The 3x3 block holds ones + 2 * (carry + twos) + 4 * fours cells. Its middle lives on
            // if that is 3, or is 4 and it is alive. A search of all circuits of three gates gave
            // these tables.
            let (ones, carry) = l.add(above.ones, row.ones, below.ones);
            let (twos, fours) = l.add(above.twos, row.twos, below.twos);
            let just_one = l.ternary::<0x16>(fours, twos, carry);
            let near = l.ternary::<0x34>(just_one, fours, ones);
            l.ternary::<0xa4>(near, row.cell, ones)
        } else {
            // There are 2 or 3 neighbours if exactly one of the four bits worth 2 is set: an odd
            // number of them, and all in one of the two pairs.
            let (ones, carry) = l.add(above.ones, below.ones, row.side_ones);
            let odd = l.xor(l.xor(above.twos, below.twos), l.xor(row.side_twos, carry));
            let one_pair = l.xor(l.or(above.twos, below.twos), l.or(row.side_twos, carry));
            l.and(l.and(odd, one_pair), l.or(ones, row.cell))
        }
    }
}

/// Any Life-like rule: a table looked up by the count of the 3x3 block, 0 to 9.
#[derive(Clone, Copy)]
pub struct AnyRule<L: Lanes> {
    if_dead: [L::Bits; 10],
    if_alive: [L::Bits; 10],
}

impl<L: Lanes> AnyRule<L> {
    #[inline(always)]
    pub fn new(l: L, rule: Rule) -> Self {
        let mut table = Self { if_dead: [l.splat(false); 10], if_alive: [l.splat(false); 10] };
        for neighbours in 0..=8 {
            table.if_dead[neighbours] = l.splat(rule.lives(false, neighbours));
            table.if_alive[neighbours + 1] = l.splat(rule.lives(true, neighbours));
        }
        table
    }

    /// The outcome where the block holds `count` cells.
    #[inline(always)]
    fn at(&self, l: L, cell: L::Bits, count: usize) -> L::Bits {
        l.select(cell, self.if_alive[count], self.if_dead[count])
    }
}

impl<L: Lanes> Logic<L> for AnyRule<L> {
    #[inline(always)]
    fn next(&self, l: L, above: Sum<L>, row: Sum<L>, below: Sum<L>) -> L::Bits {
        let (ones, carry) = l.add(above.ones, row.ones, below.ones);
        let (twos, fours) = l.add(above.twos, row.twos, below.twos);
        // Counts 0 and 9 leave no doubt about the cell itself, and 0 gives no birth.
        let from_0 = l.and(ones, self.at(l, row.cell, 1));
        let from_2 = l.select(ones, self.at(l, row.cell, 3), self.at(l, row.cell, 2));
        let from_4 = l.select(ones, self.at(l, row.cell, 5), self.at(l, row.cell, 4));
        let from_6 = l.select(ones, self.at(l, row.cell, 7), self.at(l, row.cell, 6));
        let from_8 = l.select(ones, self.if_alive[9], self.at(l, row.cell, 8));
        // `twos` and `carry` are each worth 2.
        let neither = l.select(fours, from_4, from_0);
        let either = l.select(fours, from_6, from_2);
        let both = l.select(fours, from_8, from_4);
        l.select(twos, l.select(carry, both, either), l.select(carry, either, neither))
    }
}
