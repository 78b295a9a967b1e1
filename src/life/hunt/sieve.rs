//! Plays 512 soups at once, to sort out the great majority that soon die, freeze, blink or pulse.
//!
//! Each place in the world holds one bit for each soup, so a cell's neighbours are whole vectors
//! and nothing is shifted. A soup that ends hands its bit on to the next.

use bytemuck::Zeroable;

use crate::life::{
    Cell, Cycle, Edges, Rule, Size,
    engine::kernel::{AnyRule, Conway, InstructionSet, Lanes, Logic, Sum, Vectorized},
    engine::row::{Row, set_bits},
    soup::centred_soup,
};

/// One bit for each soup in play.
type Soups = Row;
const SEATS: usize = 8 * size_of::<Soups>();
/// The sieve keeps this many worlds, and so sees the periods that divide it. Blinkers have 2 and
/// pulsars 3.
const MEMORY: usize = 6;
/// A soup that lasts longer than this probably has a period that the sieve cannot see.
const PATIENCE: u64 = 1500;

/// How a soup ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub cycle: Option<Cycle>,
    pub is_empty: bool,
    pub touched_edge: bool,
}

/// Plays each of `soups` and reports its ending, or `None` where the sieve gave up on it.
pub fn sift(
    size: Size,
    rule: Rule,
    edges: Edges,
    instructions: InstructionSet,
    mut soups: impl Iterator<Item = u32>,
    mut report: impl FnMut(u32, Option<Ending>),
) {
    let mut sieve = Sieve::new(size, rule, edges);
    // Who sits in each seat, and since which tick.
    let mut seated = [(0, 0); SEATS];
    let mut touched = Soups::DEAD;
    let mut vacant = Soups::FULL;
    for tick in 0.. {
        // A seat that was empty during the last tick has been wiped by it.
        for seat in seats(&vacant) {
            let Some(soup) = soups.next() else { break };
            sieve.seat(seat, soup);
            seated[seat] = (soup, tick);
        }
        vacant = sieve.playing.zip(&Soups::FULL, |playing, all| all & !playing);
        if vacant == Soups::FULL {
            return;
        }
        touched = touched.zip(&sieve.at_edge(), |a, b| a | b);
        let signs = instructions.run(&mut sieve);
        touched = touched.zip(&vacant, |touched, vacant| touched & !vacant);

        let moved_over_both = signs.moved_over_two.zip(&signs.moved_over_six, |a, b| a & b);
        let mut suspects = signs.moved.zip(&moved_over_both, |a, b| !(a & b));
        if tick % 128 == 0 {
            suspects = Soups::FULL;
        }
        for seat in seats(&suspects.zip(&sieve.playing, |a, b| a & b)) {
            let (soup, age) = (seated[seat].0, tick + 1 - seated[seat].1);
            let lag = if !has(&signs.moved, seat) {
                Some(1)
            } else if !has(&signs.moved_over_two, seat) && age >= 2 {
                Some(2)
            } else if !has(&signs.moved_over_six, seat) && age >= 6 {
                // A period of 3 shows here as one of 6, three ticks late.
                Some(6)
            } else if age > PATIENCE {
                None
            } else {
                continue;
            };
            let ending = |lag| Ending {
                cycle: Some(Cycle {
                    since: age - lag,
                    period: if lag == 6 && sieve.is_as_it_was(seat, 3) { 3 } else { lag },
                }),
                is_empty: !has(&signs.alive, seat),
                touched_edge: has(&touched, seat),
            };
            report(soup, lag.map(ending));
            sieve.playing.0[seat / 32] &= !(1 << (seat % 32));
        }
    }
}

fn has(soups: &Soups, seat: usize) -> bool {
    soups.0[seat / 32] >> (seat % 32) & 1 == 1
}

fn seats(soups: &Soups) -> impl Iterator<Item = usize> + use<> {
    let words: [u64; 8] = bytemuck::cast(*soups);
    (0..8).flat_map(move |word| set_bits(words[word]).map(move |bit| 64 * word + bit as usize))
}

struct Sieve {
    size: Size,
    rule: Rule,
    edges: Edges,
    /// The world with a border of one place all round, row by row: now, a tick ago, and so on.
    worlds: [Vec<Soups>; MEMORY],
    playing: Soups,
}

/// What a tick showed of each soup.
#[derive(Zeroable)]
struct Signs {
    alive: Soups,
    moved: Soups,
    /// Whether it differs from two ticks ago, and from six.
    moved_over_two: Soups,
    moved_over_six: Soups,
}

impl Sieve {
    fn new(size: Size, rule: Rule, edges: Edges) -> Self {
        let world = vec![Soups::DEAD; size.rect().grown(1).size().area() as usize];
        Self { size, rule, edges, worlds: std::array::repeat(world), playing: Soups::DEAD }
    }

    fn index(&self, cell: Cell) -> usize {
        ((cell.row + 1) * (self.size.cols + 2) + cell.col + 1) as usize
    }

    fn seat(&mut self, seat: usize, soup: u32) {
        let (word, bit) = (seat / 32, 1 << (seat % 32));
        self.playing.0[word] |= bit;
        for cell in centred_soup(soup, self.size) {
            let index = self.index(cell);
            self.worlds[0][index].0[word] |= bit;
        }
    }

    fn is_as_it_was(&self, seat: usize, ticks_ago: usize) -> bool {
        let (now, then, cols) = (&self.worlds[0], &self.worlds[ticks_ago], self.size.cols);
        (0..self.size.rows)
            .flat_map(|row| self.index(Cell::new(row, 0))..self.index(Cell::new(row, cols)))
            .all(|place| has(&now[place], seat) == has(&then[place], seat))
    }

    /// The places along the sides of the world, `outside` cells beyond its outermost ring.
    fn ring(&self, outside: i64) -> impl Iterator<Item = Cell> + use<> {
        let ring = self.size.rect().grown(outside);
        let top_and_bottom = ring
            .cols()
            .flat_map(move |col| [ring.top, ring.bottom - 1].map(|row| Cell::new(row, col)));
        top_and_bottom.chain(
            ring.rows()
                .flat_map(move |row| [ring.left, ring.right - 1].map(|col| Cell::new(row, col))),
        )
    }

    fn at_edge(&self) -> Soups {
        match self.edges {
            Edges::Dead | Edges::None => self.ring(0).fold(Soups::DEAD, |any, cell| {
                any.zip(&self.worlds[0][self.index(cell)], |a, b| a | b)
            }),
            Edges::Wrap => Soups::DEAD,
        }
    }

    #[inline(always)]
    fn tick<L: Lanes>(&mut self, l: L, logic: impl Logic<L>) -> Signs {
        let pitch = self.size.cols as usize + 2;
        let mut signs = Signs::zeroed();
        // The new world takes the place of the oldest.
        let [now, before, .., oldest] = &mut self.worlds;
        for row in 1..=self.size.rows as usize {
            let line = |row: usize| row * pitch..(row + 1) * pitch;
            let (above, here, below) = (&now[line(row - 1)], &now[line(row)], &now[line(row + 1)]);
            let (before, out) = (&before[line(row)], &mut oldest[line(row)]);
            for word in (0..Soups::WORDS).step_by(L::WORDS) {
                let playing = l.load(&self.playing.0[word..]);
                let mut alive = l.load(&signs.alive.0[word..]);
                let mut moved = l.load(&signs.moved.0[word..]);
                let mut over_two = l.load(&signs.moved_over_two.0[word..]);
                let mut over_six = l.load(&signs.moved_over_six.0[word..]);
                // The rule is the same turned on its side, so sums are taken down and carried along.
                let mut left = column_sum(l, [&above[0], &here[0], &below[0]], word);
                let mut middle = column_sum(l, [&above[1], &here[1], &below[1]], word);
                for col in 1..pitch - 1 {
                    let right =
                        column_sum(l, [&above[col + 1], &here[col + 1], &below[col + 1]], word);
                    let next = l.and(logic.next(l, left, middle, right), playing);
                    alive = l.or(alive, next);
                    moved = l.or(moved, l.xor(next, middle.cell));
                    over_two = l.or(over_two, l.xor(next, l.load(&before[col].0[word..])));
                    over_six = l.or(over_six, l.xor(next, l.load(&out[col].0[word..])));
                    l.store(&mut out[col].0[word..], next);
                    (left, middle) = (middle, right);
                }
                l.store(&mut signs.alive.0[word..], alive);
                l.store(&mut signs.moved.0[word..], moved);
                l.store(&mut signs.moved_over_two.0[word..], over_two);
                l.store(&mut signs.moved_over_six.0[word..], over_six);
            }
        }
        self.worlds.rotate_right(1);
        signs
    }
}

#[inline(always)]
fn column_sum<L: Lanes>(l: L, [above, here, below]: [&Soups; 3], word: usize) -> Sum<L> {
    Sum::of(l, l.load(&above.0[word..]), l.load(&here.0[word..]), l.load(&below.0[word..]))
}

impl Vectorized for &mut Sieve {
    type Output = Signs;

    #[inline(always)]
    fn run<L: Lanes>(self, l: L) -> Signs {
        if self.edges == Edges::Wrap {
            for cell in self.ring(1) {
                let (border, source) = (self.index(cell), self.index(self.size.wrap(cell)));
                self.worlds[0][border] = self.worlds[0][source];
            }
        }
        match self.rule {
            Rule::CONWAY => self.tick(l, Conway),
            rule => self.tick(l, AnyRule::new(l, rule)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Grid, naive::Naive, soup::nth_soup};

    #[test]
    fn endings_agree_with_the_naive_stepper() {
        for (size, rule, edges) in [
            (Size::new(9, 11), "B3/S23", Edges::Dead),
            (Size::new(5, 5), "B3/S23", Edges::Dead),
            (Size::new(7, 6), "B36/S125", Edges::Wrap),
        ] {
            let rule = rule.parse().unwrap();
            let expected: std::collections::BTreeMap<_, _> = (0..1200)
                .map(nth_soup)
                .map(|soup| {
                    let mut grid = Grid::new(size, rule, edges);
                    grid.set(centred_soup(soup, size), true);
                    let cycle =
                        Naive::of(&grid).cycle(PATIENCE).filter(|&(_, period)| 6 % period == 0);
                    (soup, cycle.map(|(since, period)| Cycle { since, period }))
                })
                .collect();
            for (name, instructions) in InstructionSet::available() {
                let mut found = std::collections::BTreeMap::new();
                sift(size, rule, edges, instructions, (0..1200).map(nth_soup), |soup, ending| {
                    assert_eq!(found.insert(soup, ending.and_then(|ending| ending.cycle)), None);
                });
                assert!(found == expected, "{name} in {size}");
            }
        }
    }
}
