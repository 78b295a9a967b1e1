//! How a theme shows a cell of each age and state.

use bevy::prelude::*;

use super::theme::{Theme, contrast};
use crate::life::Rule;

/// Ticks until a cell has its last colour, and until its trail has gone.
pub const OLD: u32 = 12;
const TRAIL: u32 = 10;

/// A cell part of the way from one tick to another.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub colour: Srgba,
    /// The share of its full size.
    pub scale: f32,
}

/// A theme's looks, by a cell's age and by the ticks since it died.
pub struct Palette {
    ages: [Look; OLD as usize + 1],
    trails: [Look; TRAIL as usize + 1],
}

impl Palette {
    pub fn of(theme: &Theme) -> Self {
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

    pub fn oldest(&self) -> Look {
        self.ages[OLD as usize]
    }

    /// Bit `k` of `past` says that the cell lived `k` ticks ago.
    pub fn look(&self, past: u32) -> Look {
        match past.trailing_ones() {
            0 => self.trails[(past.trailing_zeros() - 1).min(TRAIL) as usize],
            ticks => self.ages[(ticks - 1).min(OLD) as usize],
        }
    }
}

/// Under a rule with more states than two.
pub fn colour_of_state(theme: &Theme, rule: Rule, state: u8) -> Srgba {
    match (state, rule.table(), rule.states()) {
        (0, ..) => theme.board,
        (_, Some(table), 3..) => {
            let given = table.colours.get(usize::from(state)).copied().flatten();
            // A step of the golden angle keeps any few states apart.
            let usual =
                || Oklcha::lch(0.76, 0.14, (40.0 + 137.5 * f32::from(state)) % 360.0).into();
            legible(given.map_or_else(usual, Srgba::from_u8_array_no_alpha), theme)
        }
        (1, ..) => theme.aged(0.0),
        // A single dying state must not be taken for a live one.
        (.., 3) => theme.dying(0.4),
        (.., states) => theme.dying((f32::from(state - 2) / f32::from(states - 3)).min(1.0)),
    }
}

/// A table's colours may have been chosen for a board of another lightness.
fn legible(colour: Srgba, theme: &Theme) -> Srgba {
    const LEAST_CONTRAST: f32 = 1.9;
    let stands_out = |colour: &Srgba| contrast(*colour, theme.board) >= LEAST_CONTRAST;
    let is_lost = contrast(colour, theme.board) < 1.3 && Oklcha::from(colour).chroma < 0.04;
    let nearer_text = (0..10).map(|step| colour.mix(&theme.text, step as f32 / 10.0));
    nearer_text.filter(|_| !is_lost).find(stands_out).unwrap_or(theme.text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_states_of_built_in_tables_stand_out_and_apart_in_every_theme() {
        for theme in Theme::built_in() {
            for rule in ["WireWorld", "QuadLife"].map(|name| name.parse::<Rule>().unwrap()) {
                let colour = |state: u16| colour_of_state(&theme, rule, state as u8);
                for (state, other) in (1..rule.states()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                    let apart = colour(state).to_vec3().distance(colour(other).to_vec3());
                    assert!(apart > 0.3, "{} {rule}: {state} and {other}", theme.name);
                }
            }
        }
    }
}
