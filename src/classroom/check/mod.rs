//! Holds what a student's program printed against the rule, and looks for its mistake.

mod feedback;
mod mistakes;
mod numbers;
mod picture;
mod replay;
mod transcript;
mod verdict;

pub use self::{transcript::Transcript, verdict::Verdict};
