//! Films and stills: what to show and when, the recorders, and the encoders.

mod animation;
mod apng;
mod destination;
mod director;
mod encoder;
mod film;
mod gif;
mod live;
mod looping;
mod offscreen;
mod pending;
mod picture;
mod record;
mod request;
mod script;
mod storyboard;
mod video;

pub(crate) use self::{
    destination::Destination,
    director::{PlanOptions, RunSummary, direct},
    film::{
        FilmJob, USUAL_RESOLUTION, USUAL_SECONDS, default_destination, default_fps, default_theme,
    },
    live::{LiveRecorder, LiveSystems, plugin as live_plugin},
    record::record,
    request::{Request, Span, Start},
    storyboard::Storyboard,
};
