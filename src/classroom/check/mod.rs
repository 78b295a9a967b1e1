//! Holds what a student's program printed against the rule, and looks for its mistake.

mod assessment;
mod feedback;
mod mistakes;
mod numbers;
mod picture;
mod replay;
mod transcript;

pub use self::{assessment::Assessment, transcript::Transcript};
