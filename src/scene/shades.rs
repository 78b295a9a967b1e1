//! The look of each visible cell: alive and how old, dead and how lately, or how dense from afar.
//!
//! It is worked out from the last few worlds, so it does not depend on the theme or the camera
//! that they were seen with.

use bevy::prelude::*;

use super::{
    easing::Easing,
    layout::SceneSystems,
    palette::{Look, Palette},
    recent::{Recent, mean_populations, pasts, states},
    theme::Theme,
    viewport::Viewport,
};
use crate::life::{self, Cell, Grid};

/// More visible cells than this are drawn by the board's shader, not given sprites.
const MOST_SPRITES: i64 = 8_000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Recent>()
        .init_resource::<Shades>()
        .init_resource::<Easing>()
        .add_systems(Update, shade.after(SceneSystems::Arrange).before(SceneSystems::Draw));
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
                let old = palette.oldest().colour;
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
