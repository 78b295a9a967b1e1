//! Reads the heading, and hands it to the reader of the body below it.

use super::{drawing, heading::Heading, pairs};
use crate::formats::{
    error::Fault,
    pattern::{Hints, Pattern},
};

/// `text` starts below so many lines of its file.
pub fn read<'a>(text: &'a str, lines_above: usize, hints: &Hints) -> Result<Pattern, Fault<'a>> {
    read_body(Heading::read(text, lines_above, hints), hints)
}

pub(super) fn read_body<'a>(heading: Heading<'a>, hints: &Hints) -> Result<Pattern, Fault<'a>> {
    if pairs::follow(&heading, hints) {
        pairs::read(heading, hints)
    } else {
        drawing::read(heading, hints)
    }
}
