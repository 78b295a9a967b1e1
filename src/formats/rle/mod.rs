//! Run-length encoding, with Golly's extensions for the world, the position, the tick and states.

mod post;
mod read;
mod write;

pub use self::{
    post::{POST_NOTES, read_post},
    read::{LAST_TICK, LETTERS, is_rle, read},
    write::{is_beyond_golly, write},
};
