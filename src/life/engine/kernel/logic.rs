//! Neighbour counts and rules as logic gates. Each bit of a vector is a different cell, and a
//! number is held as one vector for each of its binary digits.

use super::lanes::Lanes;

/// A row's share of the count. It is worked out once and serves that row and the two beside it.
#[derive(Clone, Copy)]
pub struct Sum<L: Lanes> {
    pub(super) left: L::Bits,
    pub cell: L::Bits,
    pub(super) right: L::Bits,
    /// Left + cell + right, 0 to 3.
    pub(super) ones: L::Bits,
    pub(super) twos: L::Bits,
    /// Left + right, 0 to 2.
    side_ones: L::Bits,
    side_twos: L::Bits,
}

impl<L: Lanes> Sum<L> {
    #[inline(always)]
    pub fn of(l: L, left: L::Bits, cell: L::Bits, right: L::Bits) -> Self {
        let (ones, twos) = l.add(left, right, cell);
        Self {
            left,
            cell,
            right,
            ones,
            twos,
            side_ones: l.xor(left, right),
            side_twos: l.and(left, right),
        }
    }

    /// For words of consecutive cells, given the words before and after each in its row.
    #[inline(always)]
    pub fn between(l: L, before: L::Bits, cell: L::Bits, after: L::Bits) -> Self {
        Self::of(l, l.window(cell, before, 31), cell, l.window(after, cell, 1))
    }
}

/// A rule as a circuit.
pub trait Logic<L: Lanes>: Copy {
    /// Whether one more gate would go unnoticed, so that no loop is compiled twice to spare it.
    const IS_LARGE: bool = false;
    /// Whether rows may be given to it mirrored or in reverse.
    const IS_ISOTROPIC: bool = true;

    /// The next state of the middle two of four rows, which can share some of the work.
    fn next_two(&self, l: L, rows: [Sum<L>; 4]) -> [L::Bits; 2];

    /// The next state of the cells of `row`.
    #[inline(always)]
    fn next(&self, l: L, above: Sum<L>, row: Sum<L>, below: Sum<L>) -> L::Bits {
        self.next_two(l, [above, row, below, below])[0]
    }
}

/// Rows two by two, for [`Logic::next_two`]. An odd one at the end is left out.
#[inline(always)]
pub fn pairs<T>(rows: &[T]) -> std::slice::Iter<'_, [T; 2]> {
    rows.as_chunks().0.iter()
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

    #[inline(always)]
    fn next_two(&self, l: L, [above, upper, lower, below]: [Sum<L>; 4]) -> [L::Bits; 2] {
        if L::HAS_TERNARY {
            [self.next(l, above, upper, lower), self.next(l, upper, lower, below)]
        } else {
            let pair = [upper, lower];
            [beside_pair(l, pair, above, upper.cell), beside_pair(l, pair, below, lower.cell)]
        }
    }
}

/// B3/S23 for the 3x3 blocks made of a pair of rows and the `outer` row on one side of them.
///
/// A `cell` lives on if its block holds 3, or holds 4 and it is alive. If the three ones are mixed,
/// they add up to 1 or 2, and that takes exactly one of the twos. If they add up to 3 it takes none,
/// and if to 0, two.
#[inline(always)]
fn beside_pair<L: Lanes>(l: L, [a, b]: [Sum<L>; 2], outer: Sum<L>, cell: L::Bits) -> L::Bits {
    // These four gates serve the rows on both sides of the pair: the compiler makes them once.
    let (pair_ones, pair_twos) = (l.xor(a.ones, b.ones), l.xor(a.twos, b.twos));
    let both_twos = l.and(a.twos, b.twos);
    let flipped_twos = l.xor(pair_twos, a.ones);

    let mixed = l.or(pair_ones, l.xor(b.ones, outer.ones));
    let wrong_parity = l.xor(mixed, l.xor(pair_twos, outer.twos));
    // With the parity right, the pair's own twos settle it: not both, or neither, or at least one.
    let right_count = l.xor(l.or(mixed, flipped_twos), both_twos);
    let odd_or_alive = l.or(l.xor(pair_ones, outer.ones), cell);
    l.and_not(l.and(right_count, odd_or_alive), wrong_parity)
}
