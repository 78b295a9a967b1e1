//! Reads the heading, and hands it to the reader of the body below it.

use super::{drawing, heading::Heading, pairs};
use crate::formats::{
    error::Fault,
    pattern::{Hints, Pattern},
};

pub fn read<'a>(text: &'a str, hints: &Hints) -> Result<Pattern, Fault<'a>> {
    let heading = Heading::read(text, hints);
    if pairs::follow(&heading, hints) {
        pairs::read(heading, hints)
    } else {
        drawing::read(text, heading, hints)
    }
}
