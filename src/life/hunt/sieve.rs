//! Sorts out the great majority of soups, which soon die, freeze, blink or pulse.
//!
//! They are played 512 at a time, and one that ends hands its seat on to the next.

use std::{collections::VecDeque, rc::Rc};

use super::{
    seats::{Ash, SEATS, Seated, Seats, Signs, has, seats},
    settings::Hunt,
    soups::Soups,
};
use crate::life::{
    analysis::{Cycle, Fate, Object, Stop},
    engine::kernel::InstructionSet,
    soup::nth_soup,
    world::Edges,
};

/// The sieve pays for every cell of the world, and the tiled engine only for the busy ones.
const LARGEST_AREA: i64 = 25_000;
/// A soup that lasts longer than this probably has a period that the sieve cannot see.
const PATIENCE: u64 = 1500;

/// How a soup ended.
#[derive(Clone)]
pub struct Sifted {
    pub fate: Fate,
    pub touched_edge: bool,
    /// The first world of the cycle, if the hunt needs it.
    pub ash: Ash,
    /// If they are needed, and were found on the way.
    pub objects: Option<Rc<[Object]>>,
}

pub struct Sieve {
    seats: Seats,
    instructions: InstructionSet,
    keeps_cells: bool,
    tick: u64,
    /// For each seat: how many soups were seated before this one, and the tick at which it was.
    seated: [(usize, u64); SEATS],
    touched: Seated,
    /// The seats that were empty during the last tick, which wiped them.
    vacant: Seated,
    /// The soups not yet handed on, in the order that they were seated.
    queue: VecDeque<Queued>,
    handed_on: usize,
}

struct Queued {
    place: u64,
    is_playing: bool,
    sifted: Option<Sifted>,
}

impl Sieve {
    /// `None` if the hunt's world is too large to gain by one, or has more than two states.
    pub fn new(hunt: &Hunt, instructions: InstructionSet) -> Option<Self> {
        let is_small =
            matches!(hunt.edges, Edges::Dead | Edges::Wrap) && hunt.size.area() <= LARGEST_AREA;
        (hunt.soups == Soups::Small && is_small && hunt.rule.has_census()).then(|| Self {
            seats: Seats::new(hunt.size, hunt.rule, hunt.edges == Edges::Wrap),
            instructions,
            keeps_cells: hunt.needs_last_cells(),
            tick: 0,
            seated: [(0, 0); SEATS],
            touched: Seated::DEAD,
            vacant: Seated::FULL,
            queue: VecDeque::new(),
            handed_on: 0,
        })
    }

    /// Each of `places` in turn with its soup's ending, or `None` where the sieve gave up on it.
    pub fn sift(
        mut self,
        places: impl Iterator<Item = u64>,
        stop: Stop,
    ) -> impl Iterator<Item = (u64, Option<Sifted>)> {
        let mut places = places.fuse();
        std::iter::from_fn(move || {
            while self.queue.front().is_none_or(|first| first.is_playing) {
                stop.check().ok()?;
                self.fill_seats(&mut places);
                self.queue.front()?;
                self.tick();
            }
            self.handed_on += 1;
            self.queue.pop_front().map(|first| (first.place, first.sifted))
        })
    }

    fn fill_seats(&mut self, places: impl Iterator<Item = u64>) {
        for (seat, place) in seats(&self.vacant).zip(places) {
            self.seats.seat(seat, nth_soup(place));
            self.seated[seat] = (self.handed_on + self.queue.len(), self.tick);
            self.queue.push_back(Queued { place, is_playing: true, sifted: None });
        }
        self.vacant = self.seats.playing.zip(&Seated::FULL, |playing, all| all & !playing);
    }

    fn tick(&mut self) {
        let touched = self.touched.zip(&self.seats.at_edge(), |a, b| a | b);
        self.touched = touched.zip(&self.vacant, |touched, vacant| touched & !vacant);
        let signs = self.instructions.run(&mut self.seats);
        self.tick += 1;

        let moved_over_both = signs.moved_over_two.zip(&signs.moved_over_six, |a, b| a & b);
        let mut suspects = signs.moved.zip(&moved_over_both, |a, b| !(a & b));
        if self.tick.is_multiple_of(128) {
            suspects = Seated::FULL;
        }
        for seat in seats(&suspects.zip(&self.seats.playing, |a, b| a & b)) {
            let (before, age) = (self.seated[seat].0, self.tick - self.seated[seat].1);
            let touched_edge = has(&self.touched, seat);
            let sifted = self.cycle(seat, age, &signs).map(|cycle| {
                let is_empty = !has(&signs.alive, seat);
                let ash = if self.keeps_cells && !is_empty {
                    self.seats.ash(seat)
                } else {
                    Ash::default()
                };
                Sifted { fate: Fate::of_cycle(cycle, is_empty), touched_edge, ash, objects: None }
            });
            if sifted.is_some() || age > PATIENCE {
                let queued = &mut self.queue[before - self.handed_on];
                (queued.is_playing, queued.sifted) = (false, sifted);
                self.seats.vacate(seat);
            }
        }
    }

    /// The cycle that a soup has just completed, if any.
    fn cycle(&self, seat: usize, age: u64, signs: &Signs) -> Option<Cycle> {
        if !has(&signs.moved, seat) {
            Some(Cycle { since: age - 1, period: 1 })
        } else if !has(&signs.moved_over_two, seat) && age >= 2 {
            Some(Cycle { since: age - 2, period: 2 })
        } else if !has(&signs.moved_over_six, seat) && age >= 6 {
            // A period of 3 shows here as one of 6, three ticks late.
            let period = if self.seats.is_as_it_was(seat, 3) { 3 } else { 6 };
            Some(Cycle { since: age - 6, period })
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{
        hunt::settings::Ranking,
        naive::Naive,
        world::{Rect, Size},
    };

    #[test]
    fn endings_agree_with_the_naive_stepper() {
        for (size, rule, edges) in [
            (Size::new(9, 11), "B3/S23", Edges::Dead),
            (Size::new(5, 5), "B3/S23", Edges::Dead),
            (Size::new(7, 6), "B36/S125", Edges::Wrap),
            (Size::new(6, 7), "B2-a/S12", Edges::Dead),
        ] {
            let hunt = Hunt {
                places: 0..1200,
                size,
                rule: rule.parse().unwrap(),
                ranking: Ranking::Population,
                ..Hunt::new(Soups::Small, edges)
            };
            let sifted = |place| {
                let mut grid = hunt.world(nth_soup(place));
                let (since, period) =
                    Naive::of(&grid).cycle(PATIENCE).filter(|&(_, period)| 6 % period == 0)?;
                grid.advance(since);
                Some((since, period, grid.live_cells(Rect::PLANE).collect::<Vec<_>>()))
            };
            let expected: Vec<_> =
                hunt.places.clone().map(|place| (place, sifted(place))).collect();
            for (name, instructions) in InstructionSet::available() {
                let sieve = Sieve::new(&hunt, instructions).unwrap();
                let found = sieve.sift(hunt.places.clone(), Stop::NEVER).map(|(place, sifted)| {
                    (
                        place,
                        sifted.map(|sifted| {
                            (sifted.fate.since, sifted.fate.period, sifted.ash.cells().collect())
                        }),
                    )
                });
                assert!(found.eq(expected.iter().cloned()), "{name} in {size}");
            }
        }
    }
}
