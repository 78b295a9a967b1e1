//! What a directed film is like unless the user says otherwise.

use std::path::Path;

use bevy::math::UVec2;

use crate::{
    capture::{
        destination::{Destination, Medium},
        video::Codec,
    },
    error::Result,
    files::{Output, file_stem},
    scene::Theme,
};

pub const USUAL_SECONDS: f64 = 20.0;
pub const USUAL_RESOLUTION: UVec2 = UVec2::new(1280, 720);

/// A video named after the seed; or, with a note, a GIF where none can be made.
pub fn default_destination(
    seed_name: &str,
    create: impl Fn(&Path) -> Result<Output>,
) -> Result<(Destination, Option<String>)> {
    let (extension, medium, note) = match Codec::for_a_directed_film() {
        Ok((codec, extension)) => (extension, Medium::Video(codec), None),
        Err(error) => {
            ("gif", Medium::Gif, Some(format!("{}; making a GIF instead", error.problem)))
        }
    };
    let name = format!("{}.{extension}", file_stem(seed_name));
    Ok((Destination::of(create(Path::new(&name))?, medium), note))
}

/// A glow needs more colours than a GIF has, and every picture of an animation is costly.
pub fn default_theme(medium: Medium) -> Result<Theme> {
    Theme::open((!medium.is_animation()).then_some(Path::new("neon")))
}

pub fn default_fps(medium: Medium, seconds: f64) -> u32 {
    /// Some sites refuse a GIF with more pictures.
    const MOST_PICTURES: f64 = 350.0;
    if medium.is_animation() { ((MOST_PICTURES / seconds) as u32).clamp(10, 20) } else { 30 }
}
