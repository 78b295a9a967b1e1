//! Keeps what the user has made: a recovery copy while it is on show, and files when it is left.

mod chores;
mod keeper;

pub use self::{
    chores::Folders,
    keeper::{Keeper, plugin},
};
