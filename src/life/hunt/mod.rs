//! Soups by the million.

mod colony;
mod findings;
mod judge;
mod outcome;
mod search;
mod seats;
mod settings;
mod sieve;

pub use findings::Findings;
pub use settings::{Hunt, Ranking, SymmetricPeak};
