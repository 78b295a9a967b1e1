//! Reads the heading, and hands it to the reader of the body below it.

use super::{drawing, heading::Heading, marks::LINES_JUDGED, pairs};
use crate::{
    formats::{
        error::Fault,
        pattern::{Hints, Pattern},
    },
    life::Rule,
};

/// `text` starts below so many lines of its file.
pub fn read<'a>(text: &'a str, lines_above: usize, hints: &Hints) -> Result<Pattern, Fault<'a>> {
    let pattern = read_body(Heading::read(text, lines_above, hints), hints)?;
    Ok(Pattern { rule: text.lines().take(LINES_JUDGED).find_map(rule_in_heading), ..pattern })
}

/// As in `!Rule: B36/S23` or `# rule = HighLife`.
fn rule_in_heading(line: &str) -> Option<Rule> {
    let (key, rule) =
        line.strip_prefix(['!', '#', '/'])?.trim_start_matches('/').split_once([':', '='])?;
    key.trim().eq_ignore_ascii_case("rule").then(|| rule.trim().parse().ok())?
}

pub(super) fn read_body<'a>(heading: Heading<'a>, hints: &Hints) -> Result<Pattern, Fault<'a>> {
    if pairs::follow(&heading, hints) {
        pairs::read(heading, hints)
    } else {
        drawing::read(heading, hints)
    }
}
