//! Circuits that a rule is wired into, at run time and with no code made for it.
//!
//! Every function of one or two signals is made and stored. The rest of a circuit is fixed, but for
//! its taps: each reads the function that the rule has chosen for it, by its place in memory, which
//! takes no gate. A tap is only ever and-ed with a fixed signal or xor-ed with other taps, so the
//! outcome is linear in the bits of the choices, and [`super::circuit`] can solve for them.

use std::{
    cell::Cell,
    hint::black_box,
    ops::{BitAnd, BitXor, Not},
};

use bytemuck::Zeroable;

use super::{
    lanes::Lanes,
    logic::{Logic, Sum},
};

/// For each tap, the truth table of its function.
pub type Wires<const TAPS: usize> = [u8; TAPS];

/// By truth table, for two rows. The first and last are constant, and are stored only once.
pub struct Functions<L: Lanes, const COUNT: usize>(pub(super) [[Cell<L::Bits>; 2]; COUNT]);

impl<L: Lanes, const COUNT: usize> Functions<L, COUNT> {
    #[inline(always)]
    pub fn new() -> Self {
        let mut functions = [[L::Bits::zeroed(); 2]; COUNT];
        bytemuck::bytes_of_mut(&mut functions[COUNT - 1]).fill(!0);
        Self(functions.map(|rows| rows.map(Cell::new)))
    }
}

/// A circuit with `TAPS` taps, each of which reads one of `FUNCTIONS`.
#[derive(Clone, Copy)]
pub struct Wired<'a, L: Lanes, const TAPS: usize, const FUNCTIONS: usize> {
    functions: &'a Functions<L, FUNCTIONS>,
    taps: [&'a [Cell<L::Bits>; 2]; TAPS],
    /// Hidden from the compiler, which would spend an instruction to make it again at every use.
    all_set: L::Bits,
}

impl<'a, L: Lanes, const TAPS: usize, const FUNCTIONS: usize> Wired<'a, L, TAPS, FUNCTIONS> {
    #[inline(always)]
    pub fn new(wires: &Wires<TAPS>, functions: &'a Functions<L, FUNCTIONS>) -> Self {
        let mut taps = [&functions.0[0]; TAPS];
        for (tap, &table) in taps.iter_mut().zip(wires) {
            *tap = &functions.0[usize::from(table) % FUNCTIONS];
        }
        Self { functions, taps, all_set: black_box(functions.0[FUNCTIONS - 1][0].get()) }
    }

    /// Stores a function for one of the two rows, and its opposite.
    #[inline(always)]
    fn store(&self, l: L, row: usize, table: usize, function: L::Bits) {
        self.functions.0[table][row].set(function);
        self.functions.0[FUNCTIONS - 1 - table][row].set(l.xor(function, self.all_set));
    }

    #[inline(always)]
    fn tap(&self, l: L, tap: usize) -> Both<L> {
        let [upper, lower] = self.taps[tap];
        Both(l, [upper.get(), lower.get()])
    }

    /// Any function of `signal` and what the taps read, from two taps.
    #[inline(always)]
    fn two_taps(&self, first: usize, signal: Both<L>) -> Both<L> {
        self.tap(signal.0, first) ^ signal & self.tap(signal.0, first + 1)
    }
}

/// A signal in two rows. They are worked on together so that a tap's place is looked up once.
#[derive(Clone, Copy)]
struct Both<L: Lanes>(L, [L::Bits; 2]);

impl<L: Lanes> Both<L> {
    #[inline(always)]
    fn zip<const N: usize>(l: L, upper: [L::Bits; N], lower: [L::Bits; N]) -> [Self; N] {
        let mut both = [Self(l, [upper[0]; 2]); N];
        for (index, both) in both.iter_mut().enumerate() {
            both.1 = [upper[index], lower[index]];
        }
        both
    }
}

impl<L: Lanes> BitAnd for Both<L> {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, Self(l, [upper, lower]): Self) -> Self {
        Self(l, [l.and(self.1[0], upper), l.and(self.1[1], lower)])
    }
}

impl<L: Lanes> BitXor for Both<L> {
    type Output = Self;
    #[inline(always)]
    fn bitxor(self, Self(l, [upper, lower]): Self) -> Self {
        Self(l, [l.xor(self.1[0], upper), l.xor(self.1[1], lower)])
    }
}

impl<L: Lanes> Not for Both<L> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self(self.0, [self.0.splat(true); 2])
    }
}

/// Rules that go by the count of all eight neighbours. The taps read functions of the cell. Most
/// rules need only 8, which treat a block of 8 or 9 live cells as one of 0 or 1; 9 play any.
pub type ByCount<'a, L, const TAPS: usize> = Wired<'a, L, TAPS, 4>;

impl<L: Lanes, const TAPS: usize> Logic<L> for ByCount<'_, L, TAPS> {
    #[inline(always)]
    fn next_two(&self, l: L, [above, upper, lower, below]: [Sum<L>; 4]) -> [L::Bits; 2] {
        self.store(l, 0, 0b10, upper.cell);
        self.store(l, 1, 0b10, lower.cell);
        [
            self.beside_pair(l, [upper, lower], above)[0],
            self.beside_pair(l, [upper, lower], below)[1],
        ]
    }
}

impl<L: Lanes, const TAPS: usize> ByCount<'_, L, TAPS> {
    /// For the blocks made of a pair of rows and the `outer` row on one side of them. Only the
    /// result for the row beside `outer` means anything, and the compiler drops the other: there
    /// are too few taps here to repay holding both rows in registers.
    #[inline(always)]
    fn beside_pair(&self, l: L, [a, b]: [Sum<L>; 2], outer: Sum<L>) -> [L::Bits; 2] {
        // The pair's sum serves the rows on both sides of it: the compiler makes it once.
        let (pair_ones, carry) = (l.xor(a.ones, b.ones), l.and(a.ones, b.ones));
        let odd_twos = l.xor(a.twos, b.twos);
        let pair_twos = l.xor(odd_twos, carry);
        let pair_twos_or_fours = l.or(odd_twos, l.xor(a.twos, carry));

        let (one, carry) = (l.xor(pair_ones, outer.ones), l.and(pair_ones, outer.ones));
        let odd_twos = l.xor(pair_twos, outer.twos);
        let two = l.xor(odd_twos, carry);
        let four = l.xor(pair_twos_or_fours, l.and(odd_twos, l.xor(pair_twos, carry)));
        let digits = [one, two, four, l.and(a.twos, b.twos)];
        let [one, two, four, at_least_four] = Both::zip(l, digits, digits);

        let mut without_four = self.two_taps(0, one) ^ two & self.two_taps(2, one);
        if TAPS > 8 {
            // A count of at least 4 without that digit is 8 or 9.
            without_four = without_four ^ at_least_four & self.tap(l, 8);
        }
        (self.two_taps(4, one) ^ two & self.two_taps(6, one) ^ !four & without_four).1
    }
}

/// Any isotropic rule, from what is the same about a neighbourhood however it is turned or mirrored.
/// Its taps read functions of the cell and of whether two sides that are not opposite live.
pub type ByArrangement<'a, L> = Wired<'a, L, 28, 16>;

impl<L: Lanes> Logic<L> for ByArrangement<'_, L> {
    const IS_LARGE: bool = true;

    #[inline(always)]
    fn next_two(&self, l: L, [above, upper, lower, below]: [Sum<L>; 4]) -> [L::Bits; 2] {
        let upper_signals = self.signals(l, 0, [above, upper, lower]);
        let lower_signals = self.signals(l, 1, [upper, lower, below]);
        let [odd, across, beside, odd_sides, sides_across, odd_pairs, three_in_a_row] =
            Both::zip(l, upper_signals, lower_signals);

        // These 18 taps tell the 36 pairings of an arrangement of corners with one of sides apart.
        let corners = [odd, across, beside];
        let by_pairing = self.by_corners(0, corners)
            ^ odd_sides & self.by_corners(6, corners)
            ^ sides_across & self.by_corners(12, corners);
        // A search found these 10 for the 15 arrangements that share a pairing with another.
        let by_pairs =
            self.two_taps(18, !beside) ^ odd_sides & self.tap(l, 20) ^ odd & self.tap(l, 21);
        let so_far = by_pairing ^ odd_pairs & by_pairs;
        let by_threes = self.tap(l, 22)
            ^ !odd_pairs & (self.two_taps(23, across) ^ beside & self.tap(l, 25))
            ^ !sides_across & self.two_taps(26, odd_pairs);
        (so_far ^ three_in_a_row & by_threes).1
    }
}

impl<L: Lanes> ByArrangement<'_, L> {
    /// Stores the functions for one of the two rows, and returns its other signals.
    #[inline(always)]
    fn signals(&self, l: L, row: usize, [above, here, below]: [Sum<L>; 3]) -> [L::Bits; 7] {
        let [nw, n, ne] = [above.left, above.cell, above.right];
        let [w, cell, e] = [here.left, here.cell, here.right];
        let [sw, s, se] = [below.left, below.cell, below.right];

        let [odd_sides, sides_across, beside] = arrangement_of_four(l, [n, s], [w, e]);
        self.store(l, row, 0b0010, l.and_not(cell, beside));
        self.store(l, row, 0b0100, l.and_not(beside, cell));
        self.store(l, row, 0b0110, l.xor(cell, beside));
        self.store(l, row, 0b1000, l.and(cell, beside));
        self.store(l, row, 0b1010, cell);
        self.store(l, row, 0b1100, beside);
        self.store(l, row, 0b1110, l.or(cell, beside));

        // Two signals say how the corners lie against the sides. Going round the neighbours:
        // whether an odd number of live ones follow a live one, and whether three live in a row.
        let odd_pairs = l.xor(
            l.xor(l.and(l.xor(nw, ne), l.xor(n, w)), l.and(l.xor(sw, se), l.xor(s, w))),
            l.and(l.xor(ne, se), l.xor(w, e)),
        );
        // The two rows have a pair of cells on each side in common, and share those gates.
        let [near, far] = if row == 0 { [below, above] } else { [above, below] };
        let (west, east) =
            (l.and(l.and(w, near.left), far.left), l.and(l.and(e, near.right), far.right));
        let north = l.and(n, l.or(l.and(nw, l.or(ne, w)), l.and(ne, e)));
        let south = l.and(s, l.or(l.and(sw, l.or(se, w)), l.and(se, e)));
        let three_in_a_row = l.or(l.or(west, east), l.or(north, south));

        let [odd, across, beside] = arrangement_of_four(l, [nw, se], [ne, sw]);
        [odd, across, beside, odd_sides, sides_across, odd_pairs, three_in_a_row]
    }

    /// Six taps, which give each arrangement of the corners a function of its own.
    #[inline(always)]
    fn by_corners(&self, first: usize, [odd, across, beside]: [Both<L>; 3]) -> Both<L> {
        let l = odd.0;
        self.two_taps(first, odd)
            ^ beside & self.tap(l, first + 2)
            ^ across & (self.two_taps(first + 3, odd) ^ beside & self.tap(l, first + 5))
    }
}

/// Tells apart the six arrangements of a cell's sides, or of its corners, given as opposite pairs:
/// whether an odd number live, whether two that are opposite do, and whether two that are not do.
#[inline(always)]
fn arrangement_of_four<L: Lanes>(l: L, [a, b]: [L::Bits; 2], [c, d]: [L::Bits; 2]) -> [L::Bits; 3] {
    [l.xor(l.xor(a, b), l.xor(c, d)), l.or(l.and(a, b), l.and(c, d)), l.and(l.or(a, b), l.or(c, d))]
}
