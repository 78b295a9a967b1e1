//! The look of each visible cell: alive and how old, dead and how lately, or how dense from afar.
//!
//! It is worked out from the last few worlds, so it does not depend on the theme or the camera
//! that they were seen with.

use bevy::{prelude::*, render::renderer::RenderDevice};

use super::{
    easing::Easing,
    layout::SceneSystems,
    palette::{Look, Palette, colour_of_state},
    recent::{Recent, pasts, states},
    theme::Theme,
    viewport::{Stage, Viewport},
};
use crate::life::{self, Cell, Edges, Grid, Rule, Topology};

/// More visible cells than this are drawn by the board's shader, not given sprites.
const MOST_SPRITES: i64 = 8_000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Recent>()
        .init_resource::<Shades>()
        .init_resource::<Marked>()
        .init_resource::<Easing>()
        .add_systems(Update, shade.after(SceneSystems::Arrange).before(SceneSystems::Draw));
}

/// Live cells that stand out, while all others are dimmed and leave no trail.
#[derive(Resource, Default)]
pub struct Marked(pub Option<Grid>);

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
    /// Under a rule with many states: the state in the lowest byte, and the last one in the next.
    States(Rule),
    /// The square's population. The one given is as bright as a square gets.
    Population { brightest: u32 },
    /// 1 for a square with a live cell, and 2 if one is [`Marked`].
    Marks,
}

impl Shades {
    pub fn are_sprites(&self, viewport: &Viewport) -> bool {
        viewport.is_crisp
            && !viewport.is_hexagonal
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
        let by_state: Vec<_> = match self.meaning {
            Meaning::States(rule) => {
                (0..rule.states()).map(|state| colour_of_state(theme, rule, state as u8)).collect()
            }
            _ => Vec::new(),
        };
        let (share, palette) = (easing.share(), Palette::of(theme));
        let look = move |value: u32| {
            let look_at = |ticks_ago: usize| match self.meaning {
                Meaning::States(_) => Look {
                    colour: by_state[usize::from(value.to_le_bytes()[ticks_ago])],
                    scale: 1.0,
                },
                _ => palette.look(value >> ticks_ago),
            };
            if let Meaning::Marks = self.meaning {
                let plain = theme.board.mix(&theme.usual_cell(), 0.8);
                return Look { colour: if value > 1 { theme.accent } else { plain }, scale: 1.0 };
            }
            if let Meaning::Population { brightest } = self.meaning {
                let share = (value as f32 / brightest as f32).min(1.0).sqrt();
                let strength = f32::lerp(0.3, 1.0, f32::from((share * 16.0) as u8) / 16.0);
                // Most of what is seen from afar is ash, so it has the colour that ash has close up.
                let old = palette.oldest().colour;
                return Look { colour: theme.board.mix(&old, strength), scale: 1.0 };
            }
            let now = look_at(0);
            if share >= 1.0 {
                return now;
            }
            let before = look_at(1);
            Look {
                colour: before.colour.mix(&now.colour, share),
                scale: f32::lerp(before.scale, now.scale, share),
            }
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
    marked: Res<Marked>,
    device: Option<Res<RenderDevice>>,
    mut shades: ResMut<Shades>,
    mut depth: Local<u64>,
) {
    // Cells just out of view shine into it.
    let shining = if theme.glow > 0.0 { 6 } else { 0 };
    let squares_of = |side: i64| viewport.visible.grown(shining * side).in_squares(side);
    // Each square is a texel.
    let most = device.map_or(i64::MAX, |device| device.limits().max_texture_dimension_2d.into());
    let mut side = viewport.square_side();
    while squares_of(side).size().longer_side() > most {
        side *= 2;
    }
    let squares = squares_of(side);
    let old_depth = std::mem::replace(&mut *depth, Easing::ticks_needed(&theme));
    if !recent.is_changed() && (squares, side, *depth) == (shades.squares, shades.side, old_depth) {
        return;
    }
    if let Some(marked) = &marked.0 {
        let [live, marked] = [&*grid, marked].map(|world| world.densities(squares, side));
        let values = live.iter().zip(marked).map(|(live, marked)| live.min(&1) + marked.min(1));
        *shades = Shades { squares, side, values: values.collect(), meaning: Meaning::Marks };
        return;
    }
    let is_earlier = |world: &&Grid| world.tick() < grid.tick() && world.rule() == grid.rule();
    let earlier = recent.worlds.iter().filter(is_earlier);
    let worlds = std::iter::once(&*grid).chain(earlier);
    let rule = grid.rule();
    // A machine is told by its colours, so those are kept for longer.
    let largest = if rule.table().is_some() { 4 } else { 1 };
    let shows_states = rule.has_many_states() && side <= largest;
    let values_of = |squares: life::Rect| match side {
        _ if shows_states => states(worlds.clone(), squares, side),
        1 => pasts(worlds.clone(), squares, *depth, recent.first_tick),
        _ => grid.densities(squares, side),
    };
    let values = match viewport.stage {
        Stage::Tiled(_) => tiled(grid.size().rect().in_squares(side).size(), squares, values_of),
        Stage::Walled(_) | Stage::Open(_) => values_of(squares),
    };
    let meaning = match side {
        _ if shows_states => Meaning::States(rule),
        1 => Meaning::Past,
        _ => {
            // A vast machine is nearly all empty space, so it is shaded against its own densest part.
            let half_full = (side.min(Grid::DENSITY_SIDE).pow(2) / 2) as u32;
            Meaning::Population {
                brightest: values.iter().copied().fold(1, u32::max).min(half_full),
            }
        }
    };
    *shades = Shades { squares, side, values, meaning };
}

/// The values of `squares`, on a plane that is tiled with a torus of this size.
fn tiled(
    size: life::Size,
    squares: life::Rect,
    values_of: impl Fn(life::Rect) -> Vec<u32>,
) -> Vec<u32> {
    let width = squares.size().cols;
    let mut values = vec![0; squares.size().area() as usize];
    let parts = Topology { size, edges: Edges::Wrap }.parts_of(squares);
    for (part, back) in parts {
        for (square, value) in part.cells().zip(values_of(part)).filter(|&(_, value)| value != 0) {
            let first = square + back - squares.corner();
            for row in (first.row..squares.size().rows).step_by(size.rows as usize) {
                for col in (first.col..width).step_by(size.cols as usize) {
                    values[(row * width + col) as usize] = value;
                }
            }
        }
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tiled_torus_has_its_own_cell_at_every_place() {
        let size = life::Size::new(5, 7);
        let number = |cell: Cell| (1 + 10 * cell.row + cell.col) as u32;
        for squares in [life::Rect::new(-8..9, -3..20), life::Rect::new(3..6, 5..9), size.rect()] {
            let values = tiled(size, squares, |part| part.cells().map(number).collect());
            assert!(squares.cells().map(|place| number(size.wrap(place))).eq(values));
        }
    }
}
