//! A take: what a player did, in seconds and cells. `keeping` notes it, and `performer` does it again.

mod keeping;
mod moves;
mod performer;

pub(super) use self::keeping::follow_game;
pub use self::{
    keeping::Take,
    moves::{Act, Aid, Deed, Look, Move},
    performer::{Performer, Rehearsal},
};
