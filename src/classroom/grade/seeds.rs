//! The seeds that a program is tried on. They are the same for every student.

use super::{assignment::Assignment, trial::Trial};
use crate::life::{Cell, Grid, Rect, Size};

/// Two digits, and more ticks than any mistake needs to show.
pub const USUAL_TICKS: u64 = 12;
pub const FEW_TICKS: u64 = 7;

pub struct Plan<T> {
    /// Crowded worlds, whose corners are made to show a miscount.
    pub crowded: [T; 3],
    /// Answered n; then y, y and n; then y and n, with no TICKS.
    pub refused: T,
    pub continued: T,
    pub untold: T,
    pub settling: T,
    /// Near opposite corners, since some programs compare only part of the world.
    pub oscillating: [T; 2],
}

impl<T> Plan<T> {
    pub fn into_array(self) -> [T; 9] {
        let ([a, b, c], [d, e]) = (self.crowded, self.oscillating);
        [a, b, c, self.refused, self.continued, self.untold, self.settling, d, e]
    }

    pub fn from_array(all: [T; 9]) -> Self {
        let [a, b, c, refused, continued, untold, settling, d, e] = all;
        Self { crowded: [a, b, c], refused, continued, untold, settling, oscillating: [d, e] }
    }
}

impl Plan<Trial> {
    pub fn of(assignment: &Assignment) -> Self {
        let told = |ticks| Some(if assignment.takes_ticks() { ticks } else { assignment.ticks });
        let trial = |seed, ticks, yeses| Trial { seed, ticks, yeses };
        let whole = assignment.size().rect();
        let soups = |area: Rect| {
            (1..400).map(move |number| {
                let mut random = fastrand::Rng::with_seed(number);
                assignment.world(area.cells().filter(|_| random.u8(..100) < 38))
            })
        };
        let lasts = |seed: &Grid, ticks| !seed.clone().advance(ticks);
        let lively =
            first(soups(whole), |seed| lasts(seed, 2 * assignment.ticks.max(USUAL_TICKS) + 4));

        // For the corner, the cell beside it in its row, the one in its column, and the one inside:
        // a birth that needs all three, a survival that needs two, and a cell with one too few.
        let corners =
            [[false, true, true, true], [true, true, true, false], [true, false, false, true]];
        let mut crowded = soups(whole).skip(100);
        let crowded = corners.map(|corner| {
            let mut seed = crowded.next().unwrap_or_else(|| lively.clone());
            for (row, down) in [(0, 1), (whole.bottom - 1, -1)] {
                for (col, across) in [(0, 1), (whole.right - 1, -1)] {
                    let cells = [(0, 0), (0, across), (down, 0), (down, across)];
                    for ((r, c), is_alive) in cells.into_iter().zip(corner) {
                        seed.set([Cell::new(row + r, col + c)], is_alive);
                    }
                }
            }
            trial(seed, told(USUAL_TICKS), 1)
        });

        // Three cells that do as is wanted in Life, and then small soups for other rules.
        let small = |place: Cell, cells: [(i64, i64); 3]| {
            let known = assignment.world(cells.map(|(row, col)| place + Cell::new(row, col)));
            let patch = Size::new(1, 1).at(place).grown(2).intersect(whole);
            [known].into_iter().chain(soups(patch))
        };
        let settling = small(whole.middle(), [(0, 0), (0, 1), (1, 0)]);
        let settling = first(settling, |seed| lasts(seed, 1) && !lasts(seed, 5));
        let oscillating =
            [Cell::new(2, 2), Cell::new(whole.bottom - 3, whole.right - 3)].map(|place| {
                let seeds = small(place, [(0, -1), (0, 0), (0, 1)]);
                let seed = first(seeds, |seed| lasts(seed, assignment.ticks.max(USUAL_TICKS) + 2));
                trial(seed, told(USUAL_TICKS), 1)
            });
        Self {
            crowded,
            refused: trial(lively.clone(), told(USUAL_TICKS), 0),
            continued: trial(lively.clone(), told(FEW_TICKS), 2),
            untold: trial(
                lively,
                Some(assignment.ticks).filter(|_| !assignment.may_omit_ticks()),
                1,
            ),
            settling: trial(settling, told(USUAL_TICKS), 1),
            oscillating,
        }
    }
}

/// The first seed that suits, or the first of all if none does.
fn first(seeds: impl Iterator<Item = Grid>, suits: impl Fn(&Grid) -> bool) -> Grid {
    let mut seeds = seeds.peekable();
    let fallback = seeds.peek().cloned().expect("there are always soups");
    seeds.find(suits).unwrap_or(fallback)
}
