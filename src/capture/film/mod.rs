//! The one off-screen renderer: a storyboard, drawn with its words.

mod defaults;
mod end_card;
mod hand;
mod overlays;
mod panes;
mod pointers;
pub mod prepare;
mod render;
mod replay;
mod sculpture;
mod stage;
mod status;
#[cfg(test)]
mod tests;
mod typeset;
mod words;

pub use self::{
    defaults::{USUAL_RESOLUTION, USUAL_SECONDS, default_destination},
    hand::ShownHand,
    overlays::plugin as overlays_plugin,
    pointers::{Setting as LabelSetting, add as add_label},
    render::Film,
    stage::Dressing,
    words::{Now, OfScene},
};
