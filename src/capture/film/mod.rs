//! The one off-screen renderer: a storyboard, drawn with its words.

mod defaults;
mod end_card;
mod pointers;
mod render;
#[cfg(test)]
mod tests;
mod typeset;
mod words;

pub use self::{
    defaults::{USUAL_RESOLUTION, USUAL_SECONDS, default_destination, default_fps, default_theme},
    render::{Dressing, Film},
};
