//! Pictures to GIF, APNG, PNG and video, and the two recorders: off screen and live.

mod apng;
mod encoder;
mod gif;
mod live;
mod offscreen;
mod picture;
mod script;
mod video;

use self::video::Codec;
pub(crate) use self::{
    live::{Camcorder, Finishing, plugin as live_plugin},
    offscreen::record,
    script::{Request, Span, Start},
};
use crate::{
    error::{Error, Result},
    files::{Output, shown},
};

#[derive(Clone, Copy, PartialEq)]
enum Medium {
    Gif,
    Apng,
    Still,
    Video(Codec),
}

/// A file that a capture can be written to: all that could go wrong beforehand has been checked.
pub(crate) struct Destination {
    output: Output,
    medium: Medium,
}

impl Destination {
    pub fn new(output: Output) -> Result<Self> {
        let path = output.target();
        let medium = match path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_ascii_lowercase()
            .as_str()
        {
            "gif" => Medium::Gif,
            "apng" => Medium::Apng,
            "png" => Medium::Still,
            "webm" => Medium::Video(Codec::Vp9),
            "mp4" => Medium::Video(Codec::H264),
            _ => {
                return Err(Error::usage(
                    format!("the extension of {} names no kind of film", shown(path)),
                    "use .gif, .apng, .webm, .mp4 or .png",
                ));
            }
        };
        if let Medium::Video(codec) = medium {
            codec.check()?;
        }
        Ok(Self { output, medium })
    }
}
