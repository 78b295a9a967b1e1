//! The look of each visible cell: alive and how old, dead and how lately, or how dense from afar.
//!
//! It is worked out from the last few worlds, so it does not depend on the theme or the camera
//! that they were seen with.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

use super::{layout::SceneSystems, theme::Theme, viewport::Viewport};
use crate::{
    game::{Session, Speed},
    life::{self, Cell, Grid},
};

/// More visible cells than this are drawn by the board's shader, not given sprites.
const MOST_SPRITES: i64 = 8_000;
/// Ticks until a cell has its last colour, and until its trail has gone.
const OLD: u32 = 12;
const TRAIL: u32 = 10;
/// Earlier worlds are kept only within this.
const MOST_BYTES: usize = 64 << 20;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Recent>().init_resource::<Shades>().init_resource::<Easing>().add_systems(
        Update,
        (remember.run_if(resource_exists::<Session>), shade)
            .chain()
            .after(SceneSystems::Arrange)
            .before(SceneSystems::Draw),
    );
}

/// The moment that the picture shows. Whoever owns the clock sets it.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Easing {
    /// How far the last tick's births and deaths have got, from 0 to 1.
    pub progress: f32,
    /// The ticks that blend into one picture, from 1 to [`Self::LONGEST_EXPOSURE`].
    pub exposure: f32,
}

impl Default for Easing {
    fn default() -> Self {
        Self { progress: 1.0, exposure: 1.0 }
    }
}

impl Easing {
    /// Ticks after which a cell's look no longer depends on its past.
    pub const MEMORY: u64 = OLD as u64 + 1;
    /// A multiple of 2 and 3, so that the common oscillators blend to a steady picture.
    pub const LONGEST_EXPOSURE: f32 = 6.0;

    pub fn is_over(&self) -> bool {
        self.progress >= 1.0
    }

    /// About 100 ms, and less when ticks follow faster.
    pub fn length(speed: Speed) -> Duration {
        match speed {
            Speed::Hertz(hertz) if hertz <= 20.0 => Duration::from_secs_f64((0.6 / hertz).min(0.1)),
            Speed::Hertz(_) | Speed::Max => Duration::ZERO,
        }
    }

    /// How many ticks before the last one a picture depends on, in this theme.
    pub fn ticks_needed(&self, theme: &Theme) -> u64 {
        self.exposure.ceil() as u64 + if theme.has_memory() { OLD.into() } else { 0 }
    }

    /// The share in the picture of the last tick, of the one before, and so on.
    fn weights(&self) -> Vec<f32> {
        // An even blend of many ticks needs time to run evenly.
        let eased = EaseFunction::QuadraticOut.sample_clamped(self.progress);
        let newest = f32::lerp(eased, self.progress, (self.exposure - 1.0).min(1.0));
        let earlier = (0..).map(|ticks| (self.exposure - newest - ticks as f32).min(1.0));
        let weights = std::iter::once(newest).chain(earlier.take_while(|&weight| weight > 0.0));
        weights.map(|weight| weight / self.exposure).collect()
    }
}

/// The worlds lately on show. A game keeps it up to date; without one, whoever sets the `Grid` does.
#[derive(Resource, Default)]
pub struct Recent {
    /// Latest first.
    worlds: VecDeque<Grid>,
    /// The tick before which there is no past.
    first_tick: u64,
}

impl Recent {
    pub fn since(first_tick: u64) -> Self {
        Self { worlds: VecDeque::new(), first_tick }
    }

    /// Adds a world, and forgets those that are not its past.
    pub fn push(&mut self, grid: &Grid) {
        let most = Easing::MEMORY as usize + Easing::LONGEST_EXPOSURE as usize;
        let kind = |world: &Grid| (world.edges(), world.size(), world.rule());
        self.worlds.retain(|world| world.tick() < grid.tick() && kind(world) == kind(grid));
        self.worlds.push_front(grid.clone());
        self.worlds.truncate(most.min(MOST_BYTES / grid.bytes().max(1)));
    }
}

fn remember(grid: Res<Grid>, session: Res<Session>, mut recent: ResMut<Recent>) {
    if session.is_changed() {
        *recent = Recent::since(session.grid.tick());
    }
    if grid.is_changed() {
        recent.push(&grid);
    }
}

/// A cell part of the way from one tick to another.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub colour: Srgba,
    /// The share of its full size.
    pub scale: f32,
}

#[derive(Resource, Default)]
pub struct Shades {
    /// What is visible, in squares of `side` cells. A square is one cell unless cells are under a pixel.
    pub squares: life::Rect,
    pub side: i64,
    /// Row by row.
    values: Vec<u32>,
    meaning: Meaning,
}

/// What a square's value is.
#[derive(Clone, Copy, Default)]
enum Meaning {
    /// Bit `k` says that the cell lived `k` ticks ago.
    #[default]
    Past,
    /// Under a Generations rule: the cell's state in the lowest byte, and its last in the next.
    States { count: u16 },
    /// The square's population. The one given is as bright as a square gets.
    Population { brightest: u32 },
}

impl Shades {
    pub fn are_sprites(&self, viewport: &Viewport) -> bool {
        viewport.is_crisp
            && viewport.view.pitch >= 3.0
            && self.squares.size().area() <= MOST_SPRITES
    }

    pub fn size(&self) -> UVec2 {
        let size = self.squares.size();
        UVec2::new(size.cols as u32, size.rows as u32)
    }

    pub fn cell(&self, index: usize) -> Cell {
        let (index, width) = (index as i64, self.squares.size().cols);
        self.squares.corner() + Cell::new(index / width, index % width)
    }

    /// The squares that show anything, each with its place in reading order.
    pub fn looks<'a>(
        &'a self,
        theme: &'a Theme,
        easing: &Easing,
    ) -> impl Iterator<Item = (usize, Look)> + use<'a> {
        let (easing, bits_a_tick) = match self.meaning {
            // Dying states are a trail already, and a long exposure would smear them.
            Meaning::States { .. } => (Easing { exposure: 1.0, ..*easing }, 8),
            Meaning::Past | Meaning::Population { .. } => (*easing, 1),
        };
        let (weights, exposure, palette) = (easing.weights(), easing.exposure, Palette::of(theme));
        let look = move |value: u32| {
            let look_at =
                |ticks_ago: usize| match (self.meaning, value >> (bits_a_tick * ticks_ago)) {
                    (Meaning::States { count }, states) => {
                        palette.of_state(theme, states as u8, count)
                    }
                    (Meaning::Past | Meaning::Population { .. }, past) => palette.look(past),
                };
            if let Meaning::Population { brightest } = self.meaning {
                let share = (value as f32 / brightest as f32).min(1.0).sqrt();
                let strength = f32::lerp(0.3, 1.0, f32::from((share * 16.0) as u8) / 16.0);
                // Most of what is seen from afar is ash, so it has the colour that ash has close up.
                let old = palette.ages[OLD as usize].colour;
                return Look { colour: theme.board.mix(&old, strength), scale: 1.0 };
            }
            let (mut mean, mut mean_square, mut scale) = (Vec4::ZERO, Vec4::ZERO, 0.0);
            for (ticks_ago, &weight) in weights.iter().enumerate() {
                let look = look_at(ticks_ago);
                let colour = look.colour.to_vec4();
                mean += colour * weight;
                mean_square += colour * colour * weight;
                scale += look.scale * weight;
            }
            // A long exposure adds up light. The mean of the colours would turn flickering cells grey.
            let colour = if exposure > 1.0 {
                mean.lerp(mean_square.map(f32::sqrt), (exposure - 1.0).min(1.0))
            } else {
                mean
            };
            Look { colour: Srgba::from_vec4(colour), scale }
        };
        let lit = self.values.iter().enumerate().filter(|&(_, &value)| value != 0);
        lit.map(move |(index, &value)| (index, look(value)))
            .filter(|(_, look)| look.colour != theme.board)
    }
}

/// A theme's looks, by a cell's age and by the ticks since it died.
struct Palette {
    ages: [Look; OLD as usize + 1],
    trails: [Look; TRAIL as usize + 1],
}

impl Palette {
    fn of(theme: &Theme) -> Self {
        let ages = std::array::from_fn(|age| {
            // Most cells die young, so the first ticks get most of the range.
            Look { colour: theme.aged((age as f32 / OLD as f32).sqrt()), scale: 1.0 }
        });
        let trails = std::array::from_fn(|ticks| match theme.trail {
            Some(trail) => Look {
                colour: theme.board.mix(&trail, 1.0 - ticks as f32 / TRAIL as f32),
                scale: 1.0,
            },
            None => Look { colour: theme.board, scale: 0.4 },
        });
        Self { ages, trails }
    }

    fn of_state(&self, theme: &Theme, state: u8, states: u16) -> Look {
        let share = match (state, states) {
            (0, _) => return Look { colour: theme.board, scale: 1.0 },
            (1, _) => return self.ages[0],
            // A single dying state must not be taken for a live one.
            (_, 3) => 0.4,
            _ => f32::from(state - 2) / f32::from(states - 3),
        };
        Look { colour: theme.dying(share.min(1.0)), scale: 1.0 }
    }

    fn look(&self, past: u32) -> Look {
        match past.trailing_ones() {
            0 => self.trails[(past.trailing_zeros() - 1).min(TRAIL) as usize],
            ticks => self.ages[(ticks - 1).min(OLD) as usize],
        }
    }
}

fn shade(
    grid: Res<Grid>,
    recent: Res<Recent>,
    viewport: Res<Viewport>,
    theme: Res<Theme>,
    easing: Res<Easing>,
    mut shades: ResMut<Shades>,
    mut depth: Local<u64>,
) {
    let side = viewport.square_side();
    // Cells just out of view shine into it.
    let squares =
        viewport.visible.grown(if theme.glow > 0.0 { 6 * side } else { 0 }).in_squares(side);
    let old_depth = std::mem::replace(&mut *depth, easing.ticks_needed(&theme));
    if !recent.is_changed() && (squares, side, *depth) == (shades.squares, shades.side, old_depth) {
        return;
    }
    let earlier = recent.worlds.iter().filter(|world| world.tick() < grid.tick());
    let worlds = std::iter::once(&*grid).chain(earlier);
    let (values, meaning) = match (side, grid.rule().states()) {
        (1, 2) => (pasts(worlds, squares, *depth, recent.first_tick), Meaning::Past),
        (1, count) => (states(worlds, squares), Meaning::States { count }),
        _ => {
            let counts =
                mean_populations(worlds.take(easing.exposure.ceil() as usize), squares, side);
            // A vast machine is nearly all empty space, so it is shaded against its own densest part.
            let half_full = (side.min(Grid::DENSITY_SIDE).pow(2) / 2) as u32;
            let brightest = counts.iter().copied().fold(1, u32::max).min(half_full);
            (counts, Meaning::Population { brightest })
        }
    };
    *shades = Shades { squares, side, values, meaning };
}

/// Each cell's state in the first of `worlds`, and in the second if that is the tick before.
fn states<'a>(mut worlds: impl Iterator<Item = &'a Grid>, cells: life::Rect) -> Vec<u32> {
    let mut states = vec![0u32; cells.size().area() as usize];
    let Some(now) = worlds.next() else { return states };
    let before = worlds.next().filter(|world| world.tick() + 1 == now.tick()).unwrap_or(now);
    for (world, shift) in [(now, 0), (before, 8)] {
        for (first, mut word, state) in world.state_words(cells) {
            let start = (first.row - cells.top) * cells.size().cols + first.col - cells.left;
            while word != 0 {
                let index = start + i64::from(word.trailing_zeros());
                states[index as usize] |= u32::from(state) << shift;
                word &= word - 1;
            }
        }
    }
    states
}

fn mean_populations<'a>(
    worlds: impl Iterator<Item = &'a Grid>,
    squares: life::Rect,
    side: i64,
) -> Vec<u32> {
    let (mut totals, mut count) = (Vec::new(), 0);
    for populations in worlds.map(|world| world.densities(squares, side)) {
        count += 1;
        if totals.is_empty() {
            totals = populations;
        } else {
            totals.iter_mut().zip(populations).for_each(|(total, more)| *total += more);
        }
    }
    if count > 1 {
        totals.iter_mut().for_each(|total| *total = total.div_ceil(count));
    }
    totals
}

/// Each cell's last `depth` ticks, from `worlds`, which go back in time. A cell is taken to have
/// lived through the ticks that were not shown if it lives on both sides of them.
fn pasts<'a>(
    worlds: impl Iterator<Item = &'a Grid>,
    cells: life::Rect,
    depth: u64,
    first_tick: u64,
) -> Vec<u32> {
    let mut pasts = vec![0u32; cells.size().area() as usize];
    let mut worlds = worlds.peekable();
    let now = worlds.peek().map_or(0, |world| world.tick());
    let mut later = 0;
    while let Some(world) = worlds.next().filter(|_| later < depth) {
        let ago = (now - world.tick()).min(depth + 1);
        let is_start_unknown = worlds.peek().is_none() && world.tick() > first_tick;
        let own = if is_start_unknown { u32::MAX << ago } else { u32::from(ago <= depth) << ago };
        let between = (1 << ago) - (1 << later);
        for cell in world.live_cells(cells) {
            let place = cell - cells.corner();
            let past = &mut pasts[(place.row * cells.size().cols + place.col) as usize];
            *past |= own | if *past >> later & 1 == 1 { between } else { 0 };
        }
        later = ago;
    }
    pasts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Edges, Size, naive::drawn};

    #[test]
    fn ages_come_from_the_worlds_shown_even_with_gaps_between_them() {
        let start = drawn(Size::DEFAULT, Edges::Dead, Cell::new(1, 0), "OOO");
        let at = |tick| {
            let mut world = start.clone();
            world.advance_to(tick);
            world
        };
        // The top end, and the middle, of a blinker.
        let past = |ticks: &[u64]| {
            let worlds: Vec<_> = ticks.iter().map(|&tick| at(tick)).collect();
            pasts(worlds.iter(), life::Rect::new(0..2, 1..2), 13, 0)
        };
        assert_eq!(past(&[3, 2, 1, 0]), [0b0101, 0b1111]);
        assert_eq!(past(&[5, 0]), [0b000001, 0b111111]);
        assert_eq!(past(&[0]), [0, 1]);
        assert!(past(&[900])[1].trailing_ones() > OLD, "an unknown past is not a birth");
    }

    #[test]
    fn the_ticks_in_a_picture_add_up_to_one() {
        for (progress, exposure) in [(1.0, 1.0), (0.3, 1.0), (0.0, 2.0), (0.7, 3.5), (0.2, 6.0)] {
            let weights = Easing { progress, exposure }.weights();
            assert!((weights.iter().sum::<f32>() - 1.0).abs() < 1e-5, "{weights:?}");
        }
    }
}
