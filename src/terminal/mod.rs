//! The same game, drawn as text.

mod answers;
mod player;
mod screen;
mod view;

pub(crate) use self::{answers::Keyboard, player::play};
