//! Video: by `ffmpeg` on a desktop, which also makes WebP, and by its own recorder and encoders in a browser.

#[cfg(not(target_family = "wasm"))]
mod ffmpeg;
#[cfg(not(target_family = "wasm"))]
mod piped;
#[cfg(target_family = "wasm")]
mod recorded;

#[cfg(target_family = "wasm")]
pub use self::recorded::{Codec, Settings, Video, finished_copy};
#[cfg(not(target_family = "wasm"))]
pub use self::{
    ffmpeg::Codec,
    piped::{Settings, Video, finished_copy},
};
