//! Video by the browser's recorder, which works in real time and so makes only live films.

use std::io::{self, Write};

use js_sys::Uint8Array;

use crate::{
    capture::{picture::Picture, sound::Score},
    error::{Error, Result},
    files::Output,
    life::Stop,
    platform::{page, saving::Draft},
};

/// A media type.
#[derive(Clone, Copy, PartialEq)]
pub struct Codec(&'static str);

impl Codec {
    pub fn for_webm() -> Result<Self> {
        Self("video/webm").if_offered()
    }

    pub fn for_mp4() -> Result<Self> {
        Self("video/mp4;codecs=avc1").if_offered()
    }

    pub fn for_webp() -> Result<Self> {
        Err(cannot_record())
    }

    pub fn is_animation(self) -> bool {
        false
    }

    pub fn can_have_sound(self) -> bool {
        false
    }

    pub fn has_alpha(self) -> bool {
        false
    }

    fn if_offered(self) -> Result<Self> {
        page::can_record(self.0).then_some(self).ok_or_else(cannot_record)
    }
}

pub struct Settings {
    pub codec: Codec,
    pub fps: u32,
    pub is_live: bool,
    pub is_capped: bool,
    pub is_clear: bool,
}

pub struct Video(page::Recorder);

impl Video {
    pub fn new(_: &Draft, settings: Settings, first: &Picture) -> io::Result<Self> {
        let recorder = page::Recorder::new(settings.codec.0, first.size.x, first.size.y);
        recorder.map(Self).map_err(|_| io::Error::other(cannot_record()))
    }

    /// Returns the second up to which the film now goes.
    pub fn add(&mut self, picture: &Picture, until: f64, _: Stop) -> io::Result<f64> {
        self.0.add(picture.pixels.as_flattened(), until);
        Ok(until)
    }

    pub async fn finish(self, draft: &Draft) -> io::Result<()> {
        let bytes = self.0.finish().await.map_err(|_| io::Error::other(cannot_record()))?;
        // In pieces, so that a film too long for a download leaves its start as a partial file.
        const PIECE: u32 = 1 << 20;
        let bytes = Uint8Array::from(bytes);
        (0..bytes.length()).step_by(PIECE as usize).try_for_each(|start| {
            draft.file().write_all(&bytes.subarray(start, start + PIECE).to_vec())
        })
    }
}

/// The recorder's file is taken as it is.
pub fn finished_copy(
    _: &Draft,
    _: Settings,
    _: Option<&Score>,
    _: Stop,
    _: &Output,
) -> Option<Draft> {
    None
}

fn cannot_record() -> Error {
    Error::new("this browser cannot record video of this kind or size", "v films a GIF")
}
