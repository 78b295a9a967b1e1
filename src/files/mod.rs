//! From a SEED argument to a world, and from a world to a file.

mod bundled;
mod names;
mod output;
mod placement;
mod seed;
mod world_file;

pub(crate) use self::{
    bundled::BundledSeed,
    names::{nearest, shown},
    output::{Output, Overwrite},
    placement::WorldOptions,
    seed::Seed,
    world_file::{WorldFile, stopped_by},
};
pub(crate) use crate::formats::MadeFor;
