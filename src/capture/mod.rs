//! Pictures to GIF, APNG, PNG and video, and the two recorders: off screen and live.

mod animation;
mod apng;
mod destination;
mod encoder;
mod ffmpeg;
mod gif;
mod live;
mod looping;
mod offscreen;
mod picture;
mod request;
mod script;
mod video;

pub(crate) use self::{
    destination::Destination,
    live::{Camcorder, Finishing, plugin as live_plugin},
    offscreen::record,
    request::{Request, Span, Start},
};
