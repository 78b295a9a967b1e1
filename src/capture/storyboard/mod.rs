//! What a film shows at each moment. Nothing here draws.

mod cues;
mod even;
mod file;
mod keys;
mod label;
mod zones;

pub use self::{
    cues::{Cue, Reel},
    even::EvenPace,
    keys::{Camera, Key, Moment, Storyboard, Version},
    label::Label,
    zones::Zones,
};
