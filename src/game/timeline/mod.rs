//! One run of a world: the tick on show, the way to any other, and what became of it. No Bevy.

mod history;
mod outcome;
mod state;
mod stride;
#[cfg(test)]
mod tests;
mod verdict;

pub use self::{state::Timeline, verdict::Verdict};
pub(crate) use crate::life::Change;
