//! One small world that holds 512 soups at once.
//!
//! Each place in the world holds one bit for each soup, so a cell's neighbours are whole vectors
//! and nothing is shifted. The bit that a soup has in every place is its seat.

use bytemuck::Zeroable;

use crate::life::{
    engine::{
        kernel::{Lanes, Logic, Sum, Vectorized, pairs, with_logic},
        row::{Row, set_bits},
    },
    soup::centred_soup,
    world::{Cell, Rule, Size},
};

/// One bit for each seat.
pub type Seated = Row;
pub const SEATS: usize = 8 * size_of::<Seated>();
/// So many ticks are kept, which shows the periods that divide it. Blinkers have 2 and pulsars 3.
const MEMORY: usize = 6;

/// Live cells in reading order, kept small because thousands wait their turn or are remembered.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Ash(Vec<[u16; 2]>);

impl Ash {
    /// Of cells within 65,536 of the origin.
    pub fn of(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<_> =
            cells.into_iter().map(|it| [it.row as u16, it.col as u16]).collect();
        cells.sort_unstable();
        Self(cells)
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.0.iter().map(|&[row, col]| Cell::new(row.into(), col.into()))
    }

    pub fn moved_to_origin(&self) -> Self {
        let [top, left] =
            [0, 1].map(|axis| self.0.iter().map(|cell| cell[axis]).min().unwrap_or(0));
        Self(self.0.iter().map(|&[row, col]| [row - top, col - left]).collect())
    }
}

pub fn has(soups: &Seated, seat: usize) -> bool {
    soups.0[seat / 32] >> (seat % 32) & 1 == 1
}

pub fn seats(soups: &Seated) -> impl Iterator<Item = usize> + use<> {
    let words: [u64; 8] = bytemuck::cast(*soups);
    (0..8).flat_map(move |word| set_bits(words[word]).map(move |bit| 64 * word + bit as usize))
}

pub struct Seats {
    size: Size,
    rule: Rule,
    wraps: bool,
    /// The world with a border of one place all round, row by row: now, a tick ago, and so on.
    worlds: [Vec<Seated>; MEMORY],
    /// The soups with a live cell in each row.
    alive_by_row: Vec<Seated>,
    pub playing: Seated,
}

/// What a tick showed of each soup.
#[derive(Zeroable)]
pub struct Signs {
    pub alive: Seated,
    pub moved: Seated,
    /// Whether it differs from two ticks ago, and from six.
    pub moved_over_two: Seated,
    pub moved_over_six: Seated,
}

impl Seats {
    pub fn new(size: Size, rule: Rule, wraps: bool) -> Self {
        let world = vec![Seated::DEAD; size.rect().grown(1).size().area() as usize];
        let alive_by_row = vec![Seated::DEAD; size.rows as usize];
        Self {
            size,
            rule,
            wraps,
            worlds: std::array::repeat(world),
            alive_by_row,
            playing: Seated::DEAD,
        }
    }

    fn index(&self, cell: Cell) -> usize {
        ((cell.row + 1) * (self.size.cols + 2) + cell.col + 1) as usize
    }

    pub fn seat(&mut self, seat: usize, soup: u32) {
        let (word, bit) = (seat / 32, 1 << (seat % 32));
        self.playing.0[word] |= bit;
        for cell in centred_soup(soup, self.size) {
            let index = self.index(cell);
            self.worlds[0][index].0[word] |= bit;
        }
    }

    /// The next tick wipes the seat.
    pub fn vacate(&mut self, seat: usize) {
        self.playing.0[seat / 32] &= !(1 << (seat % 32));
    }

    /// A soup's live cells after the last tick.
    pub fn ash(&self, seat: usize) -> Ash {
        let mut cells = Vec::with_capacity(24);
        for (row, _) in (0..).zip(&self.alive_by_row).filter(|(_, alive)| has(alive, seat)) {
            let places =
                &self.worlds[0][self.index(Cell::new(row, 0))..][..self.size.cols as usize];
            for (first, places) in (0..).step_by(64).zip(places.chunks(64)) {
                let word = places
                    .iter()
                    .rev()
                    .fold(0, |word, place| word << 1 | u64::from(has(place, seat)));
                cells.extend(set_bits(word).map(|bit| [row as u16, (first + bit) as u16]));
            }
        }
        Ash(cells)
    }

    pub fn is_as_it_was(&self, seat: usize, ticks_ago: usize) -> bool {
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

    /// The soups with a live cell in the outermost ring.
    pub fn at_edge(&self) -> Seated {
        let places = self.ring(0).map(|cell| &self.worlds[0][self.index(cell)]);
        places.fold(Seated::DEAD, |any, place| any.zip(place, |a, b| a | b))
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
            for word in (0..Seated::WORDS).step_by(L::WORDS) {
                let mut seen = Seen::<L> {
                    playing: l.load(&self.playing.0[word..]),
                    alive: l.splat(false),
                    moved: l.load(&signs.moved.0[word..]),
                    over_two: l.load(&signs.moved_over_two.0[word..]),
                    over_six: l.load(&signs.moved_over_six.0[word..]),
                };
                // The rule is the same turned on its side, so sums are taken down and carried along.
                let mut left = column_sum(l, [&above[0], &here[0], &below[0]], word);
                let mut first = column_sum(l, [&above[1], &here[1], &below[1]], word);
                let columns = pairs(&above[2..]).zip(pairs(&here[2..])).zip(pairs(&below[2..]));
                let targets = pairs(&before[1..]).zip(out[1..].as_chunks_mut::<2>().0);
                for (((above, here), below), (before, out)) in columns.zip(targets) {
                    let second = column_sum(l, [&above[0], &here[0], &below[0]], word);
                    let right = column_sum(l, [&above[1], &here[1], &below[1]], word);
                    let next = logic.next_two(l, [left, first, second, right]);
                    seen.store(l, word, [first.cell, next[0]], &before[0], &mut out[0]);
                    seen.store(l, word, [second.cell, next[1]], &before[1], &mut out[1]);
                    (left, first) = (second, right);
                }
                if pitch % 2 == 1 {
                    let (last, border) = (pitch - 2, pitch - 1);
                    let right =
                        column_sum(l, [&above[border], &here[border], &below[border]], word);
                    let next = logic.next(l, left, first, right);
                    seen.store(l, word, [first.cell, next], &before[last], &mut out[last]);
                }
                l.store(&mut self.alive_by_row[row - 1].0[word..], seen.alive);
                let alive = l.or(seen.alive, l.load(&signs.alive.0[word..]));
                l.store(&mut signs.alive.0[word..], alive);
                l.store(&mut signs.moved.0[word..], seen.moved);
                l.store(&mut signs.moved_over_two.0[word..], seen.over_two);
                l.store(&mut signs.moved_over_six.0[word..], seen.over_six);
            }
        }
        self.worlds.rotate_right(1);
        signs
    }
}

/// One vector's share of the [`Signs`], while a row is worked out.
struct Seen<L: Lanes> {
    playing: L::Bits,
    alive: L::Bits,
    moved: L::Bits,
    over_two: L::Bits,
    over_six: L::Bits,
}

impl<L: Lanes> Seen<L> {
    /// Writes a place's next state over its `oldest`, and notes how it differs from its past.
    #[inline(always)]
    fn store(
        &mut self,
        l: L,
        word: usize,
        [now, next]: [L::Bits; 2],
        before: &Seated,
        oldest: &mut Seated,
    ) {
        let next = l.and(next, self.playing);
        self.alive = l.or(self.alive, next);
        self.moved = l.or(self.moved, l.xor(next, now));
        self.over_two = l.or(self.over_two, l.xor(next, l.load(&before.0[word..])));
        self.over_six = l.or(self.over_six, l.xor(next, l.load(&oldest.0[word..])));
        l.store(&mut oldest.0[word..], next);
    }
}

#[inline(always)]
fn column_sum<L: Lanes>(l: L, [above, here, below]: [&Seated; 3], word: usize) -> Sum<L> {
    Sum::of(l, l.load(&above.0[word..]), l.load(&here.0[word..]), l.load(&below.0[word..]))
}

impl Vectorized for &mut Seats {
    type Output = Signs;

    #[inline(always)]
    fn run<L: Lanes>(self, l: L) -> Signs {
        if self.wraps {
            for cell in self.ring(1) {
                let (border, source) = (self.index(cell), self.index(self.size.wrap(cell)));
                self.worlds[0][border] = self.worlds[0][source];
            }
        }
        with_logic!(self.rule, |logic| self.tick(l, logic))
    }
}
