//! Numbers and rules, as several formats write them.

use super::error::{Fault, quoted};
use crate::life::Rule;

/// Counts and positions stay under this, which spans the plane and rules out overflow.
pub const FAR: i64 = 1 << 51;

pub fn coordinate(text: &str) -> Option<i64> {
    text.parse().ok().filter(|number| (-FAR..FAR).contains(number))
}

pub fn read_rule(text: &str) -> Result<Rule, Fault<'_>> {
    text.parse().map_err(|error| {
        Fault::at(
            text,
            format!("the rule {} is not supported: {error}", quoted(text)),
            "Golly plays other families of rules",
        )
    })
}

/// The rule in a comment such as `#r 23/36`, `#R23/36` or `#Rule: B36/S23`. After `#r`, other text is
/// an ordinary comment, or in an old RLE a position; but all that follows `keyword` is a rule.
pub fn rule_in_comment<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let rest = line.strip_prefix("#r").or_else(|| line.strip_prefix("#R"))?;
    let rest =
        rest.strip_prefix("ule").unwrap_or(rest).trim_start().trim_start_matches([':', '=']).trim();
    let has_counts = rest.contains('/')
        && rest.trim_start_matches(['B', 'b', 'S', 's']).starts_with(|c: char| c.is_ascii_digit());
    (line.starts_with(keyword) || has_counts || rest.parse::<Rule>().is_ok()).then_some(rest)
}
