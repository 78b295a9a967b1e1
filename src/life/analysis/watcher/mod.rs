//! Watches a run for its fate: cheap signs raise a question, and a proof answers it.
//!
//! The fate that is found depends only on the run, never on which of its ticks were seen, or when.

mod courses;
mod dispersal;
mod finding;
mod forecast;
mod growth;
mod question;
mod repeats;
mod watch;

pub use self::{
    courses::Courses,
    finding::Finding,
    forecast::Forecast,
    question::{Answer, Question},
    watch::{POPULATION_LIMIT, Watcher},
};
