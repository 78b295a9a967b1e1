//! What a film, or a window that plays by itself, shows at each moment. Nothing here draws.

mod board;
mod caption;
mod checks;
mod cues;
mod even;
mod file;
mod hand;
mod keys;
mod label;
mod lines;
mod mistake;
mod scene;
mod seeds;
#[cfg(test)]
mod tests;
mod tighten;
mod zones;

pub use self::{
    board::{LONGEST_FILM, Storyboard, Version, Wait},
    caption::Caption,
    checks::KINDS,
    cues::{Cue, Reel},
    even::EvenPace,
    file::{Script, save_take, text_of_take},
    hand::{CLICK_SECONDS, Cursor, Hand, KEY_SECONDS, Spot},
    keys::{Camera, Key, Moment, camera_at},
    label::Label,
    scene::Scene,
    zones::Zones,
};
