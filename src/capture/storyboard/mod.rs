//! What a film shows at each moment. Nothing here steps a world or draws.

mod file;
mod keys;
mod zones;

pub use self::{
    keys::{Camera, Key, Moment, Storyboard},
    zones::Zones,
};
