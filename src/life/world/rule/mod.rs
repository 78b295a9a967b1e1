//! Rules: what they say of a cell, how they are spelt, and the well-known ones by name.

mod arrangements;
mod definition;
mod named;
mod notation;
#[cfg(test)]
mod tests;

pub use definition::Rule;
pub use named::{NamedRule, Showcase, find as find_named_rule};
