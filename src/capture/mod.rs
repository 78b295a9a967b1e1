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
mod pointer;
mod record;
mod sound;
mod storyboard;
mod video;

pub(crate) use self::{
    destination::{Destination, Medium},
    director::PlanOptions,
    encoder::Encoding,
    film::{
        Film, LabelSetting, Now, OfScene, ShownHand, USUAL_RESOLUTION, USUAL_SECONDS, add_label,
        default_destination, overlays_plugin, prepare,
    },
    live::{LiveRecorder, LiveSystems, LiveView, plugin as live_plugin},
    offscreen::Offscreen,
    pending::PendingFiles,
    record::{Request, Span, Start, record},
    storyboard::{
        CLICK_SECONDS, Camera, Caption, Cursor, Hand, KEY_SECONDS, KINDS, Moment, Scene, Script,
        Storyboard, Version, Wait, Zones, save_take, text_of_take,
    },
};
