//! The director: from a colony's whole story, a storyboard that tells it.

mod camera;
mod captions;
mod pace;
mod plan;
mod summary;
#[cfg(test)]
mod tests;

pub use self::{
    camera::{Area, Track},
    plan::{PlanOptions, direct},
    summary::RunSummary,
};
