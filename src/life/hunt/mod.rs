//! Soups by the million.

mod colony;
mod culture;
mod dish;
mod findings;
mod judge;
mod outcome;
mod search;
mod seats;
mod seeker;
mod settings;
mod sieve;
mod soups;

pub use findings::Findings;
pub use seeker::Seeker;
pub use settings::{Hunt, Ranking, SymmetricPeak};
pub use soups::Soups;
