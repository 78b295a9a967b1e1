//! The director: from a colony's whole story, a storyboard that tells it.

mod camera;
mod captions;
mod detail;
mod opening;
mod pace;
mod plan;
mod setting;
mod ships;
mod summary;
#[cfg(test)]
mod tests;
mod title;

pub use self::{
    camera::{Area, Interest, Track},
    captions::fired,
    plan::{PlanOptions, direct},
    summary::RunSummary,
    title::objects,
};
