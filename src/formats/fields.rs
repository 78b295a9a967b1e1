//! Numbers and rules, as several formats write them.

use super::{
    error::{Fault, quoted},
    pattern::Pattern,
};
use crate::life::{Edges, Grid, Rule, Size};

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
            "correct the rule, or open it in Golly, which plays other families of rules",
        )
    })
}

/// What the states in a file stand for.
#[derive(Clone, Copy, Default)]
pub enum States {
    #[default]
    OfRule,
    /// Golly's History and Super rules mark the cells of a two-state rule: odd states are live.
    Marked { count: u16 },
}

/// Golly's field for a rule, which may also give a world, as in `B3/S23:T40,20`.
pub fn read_rule_field<'a>(text: &'a str, pattern: &mut Pattern) -> Result<States, Fault<'a>> {
    let (name, topology) =
        text.split_once(':').map_or((text, None), |(name, rest)| (name.trim(), Some(rest.trim())));
    let marked = [("history", 7), ("super", 26)].into_iter().find_map(|(suffix, count)| {
        let base = name.to_ascii_lowercase().strip_suffix(suffix)?.parse::<Rule>().ok()?;
        (!base.has_dying_states()).then_some((base, States::Marked { count }))
    });
    let (rule, states) = match marked {
        Some(marked) => marked,
        None => (read_rule(name)?, States::OfRule),
    };
    pattern.rule = Some(rule);
    if let Some(topology) = topology {
        let (edges, size) = read_topology(topology)?;
        (pattern.edges, pattern.world) = (Some(edges), Some(size));
    }
    Ok(states)
}

pub fn rule_field(grid: &Grid) -> String {
    let (rule, Size { rows, cols }) = (grid.rule(), grid.size());
    match grid.edges() {
        Edges::Dead => format!("{rule}:P{cols},{rows}"),
        Edges::Wrap => format!("{rule}:T{cols},{rows}"),
        Edges::None => rule.to_string(),
    }
}

fn read_topology(text: &str) -> Result<(Edges, Size), Fault<'_>> {
    let refuse = |what: &str| {
        Fault::at(
            text,
            format!("{what} is not supported"),
            "cgol plays within walls, as in :P40,20, or on a torus, as in :T40,20, of 1 to 65,536 cells a side; for the endless plane, remove this and give --edges none",
        )
    };
    let edges = match text.as_bytes().first().map(u8::to_ascii_uppercase) {
        Some(b'P') => Edges::Dead,
        Some(b'T') if text.contains(['+', '-']) => return Err(refuse("a shifted torus")),
        Some(b'T') => Edges::Wrap,
        Some(b'K') => return Err(refuse("a Klein bottle")),
        Some(b'C') => return Err(refuse("a cross-surface")),
        Some(b'S') => return Err(refuse("a sphere")),
        _ => return Err(refuse("this topology")),
    };
    let (cols, rows) = text[1..].split_once(',').unwrap_or((&text[1..], &text[1..]));
    match coordinate(rows.trim())
        .zip(coordinate(cols.trim()))
        .map(|(rows, cols)| Size::new(rows, cols))
    {
        Some(size) if size.is_within_limits() => Ok((edges, size)),
        Some(size) if size.rows == 0 || size.cols == 0 => {
            Err(refuse("an unbounded side (a size of 0)"))
        }
        _ => Err(refuse("a world of this size")),
    }
}

/// The rule in a comment such as `#r 23/36`, `#R23/36` or `#Rule: B36/S23`. After `#r`, other text is
/// an ordinary comment, or in an old RLE a position; but all that follows `keyword` is a rule.
pub fn rule_in_comment<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let rest = line.strip_prefix("#r").or_else(|| line.strip_prefix("#R"))?;
    let rest =
        rest.strip_prefix("ule").unwrap_or(rest).trim_start().trim_start_matches([':', '=']).trim();
    let has_counts = rest.contains('/')
        && rest.trim_start_matches(['B', 'b', 'S', 's']).starts_with(|c: char| c.is_ascii_digit());
    // `#Rules` is no rule, though `S` is one.
    let is_rule = rest.len() > 1 && rest.parse::<Rule>().is_ok();
    (line.starts_with(keyword) || has_counts || is_rule).then_some(rest)
}
