//! A file that cannot be read as it is: the error, and a command for each way to read it.

use super::placement::WorldOptions;
use crate::{
    error::{Error, Offer},
    formats::{FormatError, Hints, Reading, printable},
    life::{Cell, Size},
};

pub(super) fn refusal(source: &str, error: FormatError, given: &WorldOptions) -> Error {
    let FormatError { problem, remedy, place, readings } = error;
    let problem = match &place {
        Some(place) => format!("{source}, line {}, column {}: {problem}", place.line, place.column),
        None => format!("{source}: {problem}"),
    };
    let offer = |reading: Reading| Offer {
        options: options_for(&reading, given).join(" "),
        meaning: reading.meaning,
        command: format!("cgol {}", seed_word(source)),
    };
    Error {
        excerpt: place.map(|place| place.to_string()),
        offers: readings.into_iter().map(offer).collect(),
        ..Error::new(problem, remedy)
    }
}

/// What must be added to the options that were `given`, none of which may be given twice.
fn options_for(reading: &Reading, given: &WorldOptions) -> Vec<String> {
    let known = hint_words(&given.hints);
    let hints = hint_words(&reading.hints).into_iter().filter(|word| !known.contains(word));
    let world = reading.world.filter(|_| !given.has_size() && given.at.is_none());
    let world = world.map(|(Size { rows, cols }, Cell { row, col })| {
        format!("--rows {rows} --cols {cols} --at {row},{col}")
    });
    hints.chain(world).collect()
}

/// The options that give these hints.
pub(super) fn hint_words(hints: &Hints) -> Vec<String> {
    let Hints { live, xy, skip, from_one } = hints;
    let words = [
        skip.map(|lines| format!("--skip {lines}")),
        from_one.then(|| "--from-one".to_owned()),
        xy.then(|| "--xy".to_owned()),
        live.as_ref().map(|mark| format!("--live {}", shell_word(mark))),
    ];
    words.into_iter().flatten().collect()
}

/// A file's name, so written that it cannot pass for an option.
pub(super) fn seed_word(name: &str) -> String {
    shell_word(&if name.starts_with('-') { format!("./{name}") } else { name.to_owned() })
}

/// Text as one word of a command that is shown to the user.
pub fn shell_word(text: &str) -> String {
    let text = printable(text);
    let is_plain = |c: char| c.is_alphanumeric() || "-_.,:/=".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
