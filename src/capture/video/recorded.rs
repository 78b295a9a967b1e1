//! Video in a browser. Its recorder works in real time, and films the window. Its encoders take their
//! time, and make every other film.

use std::io::{self, Write};

use js_sys::Uint8Array;

use crate::{
    capture::{
        picture::Picture,
        sound::{Score, Soundtrack},
    },
    error::{Error, Result},
    files::Output,
    life::Stop,
    platform::{page, saving::Draft},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Codec {
    /// With its media type.
    Recorded(&'static str),
    Encoded,
}

impl Codec {
    pub fn for_webm() -> Result<Self> {
        Self::recorded("video/webm")
    }

    pub fn for_mp4() -> Result<Self> {
        Self::recorded("video/mp4;codecs=avc1")
    }

    /// With its extension.
    pub fn for_a_directed_film() -> Result<(Self, &'static str)> {
        let lacking =
            || Error::new("this browser has no video encoder here", "use a recent one, over https");
        page::can_encode().then_some((Self::Encoded, "webm")).ok_or_else(lacking)
    }

    pub fn for_webp() -> Result<Self> {
        Err(cannot_record())
    }

    pub fn is_animation(self) -> bool {
        false
    }

    pub fn can_have_sound(self) -> bool {
        self == Self::Encoded
    }

    pub fn has_alpha(self) -> bool {
        false
    }

    fn recorded(kind: &'static str) -> Result<Self> {
        page::can_record(kind).then_some(Self::Recorded(kind)).ok_or_else(cannot_record)
    }
}

pub struct Settings {
    pub codec: Codec,
    pub fps: u32,
    pub is_live: bool,
    pub is_capped: bool,
    pub is_clear: bool,
}

pub enum Video {
    Recorded(page::Recorder),
    Encoded(page::Encoder),
}

impl Video {
    pub fn new(_: &Draft, settings: Settings, first: &Picture) -> io::Result<Self> {
        let [width, height] = first.size.to_array();
        let video = match settings.codec {
            Codec::Recorded(kind) => page::Recorder::new(kind, width, height).map(Self::Recorded),
            Codec::Encoded => page::Encoder::new(width, height, settings.fps).map(Self::Encoded),
        };
        video.map_err(|_| io::Error::other(cannot_record()))
    }

    /// Returns the second up to which the film now goes.
    pub async fn add(&mut self, picture: &Picture, until: f64, _: Stop<'_>) -> io::Result<f64> {
        match self {
            Self::Recorded(recorder) => recorder.add(picture.pixels.as_flattened(), until),
            Self::Encoded(encoder) => {
                encoder.ready().await;
                encoder.add(picture.pixels.as_flattened(), until);
            }
        }
        Ok(until)
    }

    pub async fn finish(self, draft: &Draft, sound: Option<&Score>) -> io::Result<()> {
        /// In seconds. A page holds all the samples in its memory.
        const LONGEST_SOUND: f64 = 300.0;
        let bytes = match self {
            Self::Recorded(recorder) => recorder.finish().await,
            Self::Encoded(encoder) => {
                if let Some(score) = sound.filter(|score| score.length <= LONGEST_SOUND) {
                    Soundtrack::of(score, || Ok(()))?.send(|samples| {
                        encoder.add_sound(samples);
                        Ok(())
                    })?;
                }
                encoder.finish().await
            }
        };
        let bytes = bytes.map_err(|_| io::Error::other(cannot_record()))?;
        // In pieces, so that a film too long for a download leaves its start as a partial file.
        const PIECE: u32 = 1 << 20;
        let bytes = Uint8Array::from(bytes);
        (0..bytes.length()).step_by(PIECE as usize).try_for_each(|start| {
            draft.file().write_all(&bytes.subarray(start, start + PIECE).to_vec())
        })
    }
}

/// The browser's file is taken as it is.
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
    Error::new("this browser cannot record video of this kind or size", "film a GIF instead")
}
