//! Circuits that a rule is wired into, at run time and with no code made for it.
//!
//! Two signals have 16 functions, and all are made. The rest of the circuit is fixed, but for its
//! taps: each reads the function that the rule has chosen for it, by its place in memory, which
//! takes no gate. A tap is only ever and-ed with a fixed signal or xor-ed with other taps, so the
//! outcome is linear in the bits of the choices, and [`super::circuit`] can solve for them.

use super::{
    lanes::Lanes,
    logic::{Logic, Sum},
};

/// For each tap, the truth table of its function: bit `a + 2b` is its output.
pub type Wires<const TAPS: usize> = [u8; TAPS];

/// Hands out a circuit's taps in turn.
struct Taps<'a, L: Lanes> {
    l: L,
    functions: &'a [L::Bits; 16],
    wires: std::slice::Iter<'a, u8>,
}

#[inline(always)]
fn functions_of<L: Lanes>(l: L, a: L::Bits, b: L::Bits) -> [L::Bits; 16] {
    let (only_a, only_b) = (l.and_not(a, b), l.and_not(b, a));
    let some = [l.splat(false), only_a, only_b, l.xor(a, b), l.and(a, b), a, b, l.or(a, b)];
    let mut all = [l.splat(false); 16];
    for (index, function) in some.into_iter().enumerate() {
        all[2 * index] = function;
        all[15 - 2 * index] = l.xor(function, l.splat(true));
    }
    all
}

impl<L: Lanes> Taps<'_, L> {
    #[inline(always)]
    fn next(&mut self) -> L::Bits {
        self.functions[usize::from(*self.wires.next().unwrap_or(&0)) % 16]
    }

    /// One more tap, xor-ed with each of `terms`.
    #[inline(always)]
    fn sum<const N: usize>(&mut self, terms: [L::Bits; N]) -> L::Bits {
        let mut sum = self.next();
        for term in terms {
            sum = self.l.xor(sum, term);
        }
        sum
    }

    /// The [`sum`](Self::sum) where `test` is set, and 0 elsewhere.
    #[inline(always)]
    fn when<const N: usize>(&mut self, test: L::Bits, terms: [L::Bits; N]) -> L::Bits {
        let sum = self.sum(terms);
        self.l.and(sum, test)
    }

    #[inline(always)]
    fn unless<const N: usize>(&mut self, test: L::Bits, terms: [L::Bits; N]) -> L::Bits {
        let sum = self.sum(terms);
        self.l.and_not(sum, test)
    }
}

/// Any rule that goes by the count of all eight neighbours.
#[derive(Clone, Copy)]
pub struct ByCount(pub Wires<5>);

impl<L: Lanes> Logic<L> for ByCount {
    #[inline(always)]
    fn next(&self, l: L, above: Sum<L>, row: Sum<L>, below: Sum<L>) -> L::Bits {
        let (odd, carry) = l.add(above.ones, row.ones, below.ones);
        let (twos, fours) = l.add(above.twos, row.twos, below.twos);
        let (two, carry) = (l.xor(twos, carry), l.and(twos, carry));
        let (four, eight) = (l.xor(fours, carry), l.and(fours, carry));
        let mut t = Taps { l, functions: &functions_of(l, row.cell, odd), wires: self.0.iter() };
        let both = t.when(two, []);
        let terms = [t.when(two, []), t.when(four, [both]), t.when(eight, [])];
        t.sum(terms)
    }
}

/// Any rule at all, from what is the same about a neighbourhood however it is turned or mirrored.
#[derive(Clone, Copy)]
pub struct ByArrangement(pub Wires<28>);

/// Tells the six arrangements of a cell's four sides apart, or those of its four corners.
#[derive(Clone, Copy)]
struct Four<L: Lanes> {
    odd: L::Bits,
    /// Whether two that are opposite live.
    across: L::Bits,
    /// Whether two that are not opposite do.
    beside: L::Bits,
}

impl<L: Lanes> Four<L> {
    /// From the two pairs of opposite cells.
    #[inline(always)]
    fn of(l: L, [a, b]: [L::Bits; 2], [c, d]: [L::Bits; 2]) -> Self {
        Self {
            odd: l.xor(l.xor(a, b), l.xor(c, d)),
            across: l.or(l.and(a, b), l.and(c, d)),
            beside: l.and(l.or(a, b), l.or(c, d)),
        }
    }

    /// Six taps, which can give each arrangement a function of its own.
    #[inline(always)]
    fn terms(self, t: &mut Taps<L>) -> [L::Bits; 3] {
        let across = [t.when(self.odd, []), t.when(self.beside, [])];
        [t.when(self.odd, []), t.when(self.beside, []), t.when(self.across, across)]
    }
}

impl<L: Lanes> Logic<L> for ByArrangement {
    #[inline(always)]
    fn next(&self, l: L, above: Sum<L>, row: Sum<L>, below: Sum<L>) -> L::Bits {
        let [nw, n, ne] = [above.left, above.cell, above.right];
        let [sw, s, se] = [below.left, below.cell, below.right];
        let (w, e) = (row.left, row.right);
        let sides = Four::of(l, [n, s], [w, e]);
        let functions = functions_of(l, row.cell, sides.beside);
        let t = &mut Taps { l, functions: &functions, wires: self.0.iter() };

        // Two more signals say how the corners lie against the sides. Going round the neighbours:
        // whether an odd number of live ones follow a live one, and whether three live in a row.
        let odd_pairs = l.xor(
            l.xor(l.and(l.xor(nw, ne), l.xor(n, w)), l.and(l.xor(sw, se), l.xor(s, w))),
            l.and(l.xor(ne, se), l.xor(w, e)),
        );
        let (west, east) = (l.and(w, l.and(nw, sw)), l.and(e, l.and(ne, se)));
        let north = l.and(n, l.or(l.and(nw, l.or(ne, w)), l.and(ne, e)));
        let south = l.and(s, l.or(l.and(sw, l.or(se, w)), l.and(se, e)));
        let three_in_a_row = l.or(l.or(west, east), l.or(north, south));
        let corners = Four::of(l, [nw, se], [ne, sw]);

        // The 36 pairings of sides and corners take 18 taps, and a search found these 10 for the
        // 15 arrangements that share a pairing with another.
        let terms = [t.unless(corners.beside, []), t.when(sides.odd, []), t.when(corners.odd, [])];
        let by_pairs = t.when(odd_pairs, terms);
        let if_even = [t.when(corners.across, []), t.when(corners.beside, [])];
        let if_odd = t.when(odd_pairs, []);
        let terms = [t.unless(odd_pairs, if_even), t.unless(sides.across, [if_odd])];
        let by_threes = t.when(three_in_a_row, terms);
        let mut next = l.xor(by_pairs, by_threes);
        for test in [sides.odd, sides.across, l.splat(true)] {
            let terms = corners.terms(t);
            next = l.xor(next, t.when(test, terms));
        }
        next
    }
}
