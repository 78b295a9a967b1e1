//! Where a capture goes, and in what kind of file.

use super::video::Codec;
use crate::{
    error::{Error, Result},
    files::{Output, shown},
};

/// The most pictures a second that browsers play from a GIF.
const FASTEST_ANIMATION: f64 = 50.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Gif,
    Apng,
    Still,
    Video(Codec),
}

impl Medium {
    /// Whether it is a moving picture for an `<img>`, which has no sound and makes large files.
    pub fn is_animation(self) -> bool {
        match self {
            Self::Gif | Self::Apng => true,
            Self::Still => false,
            Self::Video(codec) => codec.is_animation(),
        }
    }

    pub fn can_have_sound(self) -> bool {
        matches!(self, Self::Video(codec) if codec.can_have_sound())
    }

    pub fn can_be_clear(self) -> bool {
        if let Self::Video(codec) = self { codec.has_alpha() } else { true }
    }

    /// The most pictures a second that it shows, where video has `fps`.
    pub fn picture_rate(self, fps: u32) -> f64 {
        match self {
            Self::Gif | Self::Apng => FASTEST_ANIMATION,
            Self::Still => f64::INFINITY,
            Self::Video(_) => fps.into(),
        }
    }
}

/// A file that a capture can be written to: all that could go wrong beforehand has been checked.
pub struct Destination {
    pub(super) output: Output,
    pub medium: Medium,
    pub(super) is_live: bool,
    /// Whether video is held to a bit rate that suits posting it.
    pub(super) is_capped: bool,
    /// Whether its pictures have transparent parts.
    pub(super) is_clear: bool,
    pub(super) has_sound: bool,
}

impl Destination {
    /// For a capture that can be made again: it appears whole or not at all.
    pub fn new(output: Output) -> Result<Self> {
        let path = output.target();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let medium = match extension.as_str() {
            "gif" => Medium::Gif,
            "apng" => Medium::Apng,
            "png" => Medium::Still,
            "webm" => Medium::Video(Codec::for_webm()?),
            "webp" => Medium::Video(Codec::for_webp()?),
            "mp4" => Medium::Video(Codec::for_mp4()?),
            _ => {
                return Err(Error::usage(
                    format!("the extension of {} names no kind of film", shown(path)),
                    "use .gif, .apng, .webp, .webm, .mp4 or .png",
                ));
            }
        };
        Ok(Self::of(output, medium))
    }

    /// As [`Self::new`], for a caller that chose the extension from the medium.
    pub(super) fn of(output: Output, medium: Medium) -> Self {
        Self { output, medium, is_live: false, is_capped: false, is_clear: false, has_sound: false }
    }

    /// With a soundtrack, if its kind of file can hold one.
    pub fn with_sound(self) -> Self {
        Self { has_sound: self.medium.can_have_sound(), ..self }
    }

    /// For a film of the window, which cannot be made again. It grows as `NAME.partial.EXT`, playable
    /// at every moment, and gets its own name or the next free one when it is whole.
    pub fn live(output: Output) -> Result<Self> {
        let film = Self::new(output.or_next_name())?;
        if matches!(film.medium, Medium::Video(codec) if codec.is_animation()) {
            return Err(Error::usage(
                "a .webp is written only at its end, so it cannot film the window",
                "use .gif, .apng, .webm or .mp4",
            ));
        }
        Ok(Self { is_live: true, ..film })
    }
}
