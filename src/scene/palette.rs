//! How a theme shows a cell of each age and state.

use bevy::prelude::*;

use super::theme::Theme;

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

    pub fn of_state(&self, theme: &Theme, state: u8, states: u16) -> Look {
        let share = match (state, states) {
            (0, _) => return Look { colour: theme.board, scale: 1.0 },
            (1, _) => return self.ages[0],
            // A single dying state must not be taken for a live one.
            (_, 3) => 0.4,
            _ => f32::from(state - 2) / f32::from(states - 3),
        };
        Look { colour: theme.dying(share.min(1.0)), scale: 1.0 }
    }

    /// Bit `k` of `past` says that the cell lived `k` ticks ago.
    pub fn look(&self, past: u32) -> Look {
        match past.trailing_ones() {
            0 => self.trails[(past.trailing_zeros() - 1).min(TRAIL) as usize],
            ticks => self.ages[(ticks - 1).min(OLD) as usize],
        }
    }
}
