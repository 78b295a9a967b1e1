//! Explain mode: each cell's count of neighbours and what the next tick holds for it, a legend that
//! states the rule, and a sentence about the cell that is pointed at.

mod cells;
mod marks;
mod words;

use bevy::prelude::*;

pub use self::{
    cells::{Explained, LEAST_PITCH},
    words::legend,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((cells::plugin, words::plugin));
}
