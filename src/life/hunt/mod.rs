//! Soups by the million.

mod search;
mod sieve;

pub use search::{Findings, Hunt, Ranking, SymmetricPeak};
