//! `cgol film`: a storyboard, drawn with its words.

mod end_card;
mod job;
mod words;

pub use self::job::{
    FilmJob, USUAL_RESOLUTION, USUAL_SECONDS, default_destination, default_fps, default_theme,
};
