//! The director: from a colony's whole story, a storyboard that tells it.

mod aim;
mod camera;
mod captions;
mod detail;
mod opening;
mod pace;
mod plan;
mod scenes;
mod setting;
mod ships;
mod summary;
mod take;
#[cfg(test)]
mod tests;
mod thinning;
mod title;
mod tower;

pub use self::{
    camera::{Area, Interest, Track},
    captions::fired,
    plan::{PlanOptions, direct},
    scenes::complete,
    summary::RunSummary,
    title::{any_name, objects},
    tower::crown,
};
