//! The director: from a colony's whole story, a storyboard that tells it.

mod camera;
mod captions;
mod detail;
mod pace;
mod plan;
mod summary;
#[cfg(test)]
mod tests;

pub use self::{
    camera::{Area, Interest, Track},
    plan::{PlanOptions, direct},
    summary::RunSummary,
};
