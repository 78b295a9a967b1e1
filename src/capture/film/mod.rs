//! `cgol film`: a storyboard, drawn with its words.

mod end_card;
mod shooting;
mod words;

pub use self::shooting::{
    Production, USUAL_RESOLUTION, USUAL_SECONDS, default_destination, default_fps, default_theme,
};
