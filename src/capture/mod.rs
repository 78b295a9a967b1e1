//! Films and stills. `director` and `record` write a storyboard, `film` draws one, and `live` films
//! the window as it is played. All hand their pictures to `encoder`.

mod animation;
mod apng;
mod destination;
mod director;
mod encoder;
mod film;
mod gif;
mod live;
mod looping;
mod matte;
mod offscreen;
mod pending;
mod picture;
mod record;
mod sound;
mod storyboard;
mod video;

pub(crate) use self::{
    destination::Destination,
    director::{PlanOptions, RunSummary, direct},
    encoder::Encoding,
    film::{
        Dressing, Film, USUAL_RESOLUTION, USUAL_SECONDS, default_destination, default_fps,
        default_theme,
    },
    live::{LiveRecorder, LiveSystems, plugin as live_plugin},
    offscreen::Offscreen,
    pending::PendingFiles,
    record::{Request, Span, Start, record},
    storyboard::Storyboard,
};
