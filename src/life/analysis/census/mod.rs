//! The census: splits a world that repeats into objects, and says what each one is.

mod alone;
mod apgcode;
mod chunks;
mod groups;
mod guns;
mod identify;
mod islands;
mod labels;
mod motion;
mod names;
mod object;
mod rarity;
mod take;
#[cfg(test)]
mod tests;

pub(super) use self::{
    alone::{can_be_split, listed, next_on_plane, states},
    islands::PlacedIsland,
};
pub use self::{
    apgcode::{apgcode_of, read_apgcode},
    names::{known_names, name_for},
    object::{Object, ObjectCounts, Species},
    take::Census,
};
