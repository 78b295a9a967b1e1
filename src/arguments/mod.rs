//! The settings that commands and links share, each with its check.

mod common;
mod game;

pub(crate) use self::{common::*, game::GameArgs};
