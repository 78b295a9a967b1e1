//! Rules: what they say of a cell, how they are spelt, and the well-known ones by name.
//!
//! A rule is `near`, `wide` or a `table`. Near ones are spelt with counts and `arrangements`, or as a `map`.

mod arrangements;
mod definition;
mod error;
mod map;
mod named;
mod near;
mod notation;
mod table;
#[cfg(test)]
mod tests;
mod wide;

pub use definition::{Rule, forever};
pub use error::RuleError;
pub use named::{NamedRule, Showcase, find as find_named_rule};
pub use table::Table;
pub use wide::Wide;
