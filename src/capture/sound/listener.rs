//! Notes where cells are born, each time that a picture shows another tick.

use crate::life::{Grid, Rect};

/// The colony's height is parted into this many bands, one for each note of the scale.
pub const BANDS: usize = 10;
/// Larger colonies are counted in squares of cells.
const MOST_SQUARES_A_SIDE: i64 = 128;

/// A tick that has come on show.
pub struct Beat {
    pub second: f64,
    pub tick: u64,
    /// Of the part in view.
    pub population: u64,
    /// From the bottom of the colony up.
    pub bands: [Births; BANDS],
}

#[derive(Clone, Copy, Default)]
pub struct Births {
    pub count: u64,
    /// Their middle, from -1 at the colony's left to 1 at its right.
    pub across: f64,
}

pub struct Listener {
    /// Whether the board lies a quarter turn clockwise.
    is_turned: bool,
    last: Option<Grid>,
    pub(super) beats: Vec<Beat>,
}

impl Listener {
    pub fn new(is_turned: bool) -> Self {
        Self { is_turned, last: None, beats: Vec::new() }
    }

    /// Takes in the picture that appears at `second`.
    pub fn watch(&mut self, second: f64, world: &Grid, visible: Rect) {
        // In a take, a player's pencil gives birth too.
        let state = |world: &Grid| (world.tick(), world.population());
        if self.last.as_ref().is_some_and(|last| state(last) == state(world)) {
            return;
        }
        // Nothing is born at a cut back.
        let before = self.last.replace(world.clone()).filter(|last| last.tick() <= world.tick());
        let before = before.as_ref().unwrap_or(world);
        // The camera may be on a repeat of a torus.
        let parts = world.topology().parts_of(visible).into_iter().map(|(part, _)| part);
        let visible = parts.filter(|part| !part.is_empty()).reduce(Rect::union).unwrap_or_default();
        let boxes = [before, world].into_iter().filter_map(Grid::live_box);
        let colony = boxes.reduce(Rect::union).unwrap_or_default().intersect(visible);
        let mut beat =
            Beat { second, tick: world.tick(), population: 0, bands: Default::default() };
        if !colony.is_empty() {
            let side = (colony.size().longer_side() as u64).div_ceil(MOST_SQUARES_A_SIDE as u64);
            let side = side.next_power_of_two() as i64;
            let squares = colony.in_squares(side);
            let (old, new) = (before.densities(squares, side), world.densities(squares, side));
            beat.population = new.iter().map(|&count| u64::from(count)).sum();
            for (square, (old, new)) in squares.cells().zip(old.into_iter().zip(new)) {
                let (place, size) = (square - squares.corner(), squares.size());
                let [down, right] = [(place.row, size.rows), (place.col, size.cols)]
                    .map(|(at, all)| (at as f64 + 0.5) / all as f64);
                let [down, right] =
                    if self.is_turned { [right, 1.0 - down] } else { [down, right] };
                let band = &mut beat.bands[((1.0 - down) * BANDS as f64) as usize];
                let born = u64::from(new.saturating_sub(old));
                band.count += born;
                band.across += born as f64 * (2.0 * right - 1.0);
            }
            beat.bands.iter_mut().for_each(|band| band.across /= band.count.max(1) as f64);
        }
        self.beats.push(beat);
    }
}
