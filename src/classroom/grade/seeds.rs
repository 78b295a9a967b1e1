//! The seeds that a program is tried on. They are the same for every student.

use super::{assignment::Assignment, trial::Trial};
use crate::life::{Cell, Grid, Rect};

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
    pub oscillating: T,
}

impl<T> Plan<T> {
    pub fn into_array(self) -> [T; 8] {
        let [a, b, c] = self.crowded;
        [a, b, c, self.refused, self.continued, self.untold, self.settling, self.oscillating]
    }

    pub fn from_array(all: [T; 8]) -> Self {
        let [a, b, c, refused, continued, untold, settling, oscillating] = all;
        Self { crowded: [a, b, c], refused, continued, untold, settling, oscillating }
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

        // Far from the top left, which is all that some programs compare.
        let place = Cell::new(
            (whole.bottom - 6).max(whole.bottom / 2 - 1),
            (whole.right - 6).max(whole.right / 2 - 1),
        );
        let shape = |cells: [(i64, i64); 3]| {
            assignment.world(cells.map(|(row, col)| place + Cell::new(row, col)))
        };
        let patch = Rect::around([place]).unwrap_or(whole).grown(2).intersect(whole);
        let small = |known: Grid| [known].into_iter().chain(soups(patch));
        let settling =
            first(small(shape([(0, 0), (0, 1), (1, 0)])), |seed| lasts(seed, 1) && !lasts(seed, 5));
        let oscillating = first(small(shape([(0, -1), (0, 0), (0, 1)])), |seed| {
            lasts(seed, assignment.ticks.max(USUAL_TICKS) + 2)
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
            oscillating: trial(oscillating, told(USUAL_TICKS), 1),
        }
    }
}

/// The first seed that suits, or the first of all if none does.
fn first(seeds: impl Iterator<Item = Grid>, suits: impl Fn(&Grid) -> bool) -> Grid {
    let mut seeds = seeds.peekable();
    let fallback = seeds.peek().cloned().expect("there are always soups");
    seeds.find(suits).unwrap_or(fallback)
}
