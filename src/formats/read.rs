//! Tells the formats apart by their content, never by a file's name.

use super::{
    credits::Credits,
    error::{Fault, FormatError},
    frame, life10x, macrocell,
    pattern::{MadeFor, Pattern},
    picture, rle, table, text,
};

/// Twice the lines of the largest RLE. Telling formats apart takes several looks at each line, so
/// more are refused first.
pub const MOST_LINES: usize = 1 << 25;

/// Reads a pattern in any format and encoding that cgol knows.
pub fn read(bytes: Vec<u8>) -> Result<Pattern, FormatError> {
    let text = text::decode(bytes)?;
    let read = |whole| {
        let (text, note) = text::inside_fence(whole)?;
        let mut pattern = read_text(text)?;
        if let Some(note) = note {
            pattern.notes.retain(|other| !rle::POST_NOTES.contains(&other.as_str()));
            pattern.notes.push(note);
        }
        // In a picture without comments, `#O` is two cells.
        if !text.trim_start().starts_with('#')
            || pattern.made_for != MadeFor::Either
            || pattern.edges.is_some()
        {
            pattern.credits = Credits::read(text);
        }
        Ok(pattern)
    };
    read(&text).map_err(|fault: Fault| fault.locate(&text))
}

fn read_text(text: &str) -> Result<Pattern, Fault<'_>> {
    let Some(first) = text.trim_start().lines().next() else {
        return Err(Fault::new(
            "it is empty",
            "a seed is rows of 0 and 1, a picture, an RLE or a Life 1.05 or 1.06 file",
        ));
    };
    let opens_with =
        |start: &str| first.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start));
    let line_count = || text.bytes().filter(|&byte| byte == b'\n').count();
    if text.len() > MOST_LINES && !opens_with("#Life 1.06") && line_count() > MOST_LINES {
        Err(Fault::new(
            "it has far more lines than any world has rows",
            "check that it is a pattern file",
        ))
    } else if opens_with("[M2]") {
        macrocell::read(text)
    } else if opens_with("#MCell") {
        Err(Fault::at(
            first,
            "MCell files are not supported",
            "open it in Golly and save it as RLE",
        ))
    } else if opens_with("<!DOCTYPE") || opens_with("<html") || opens_with("<?xml") {
        Err(Fault::at(
            first,
            "it is a web page (HTML), not a pattern",
            "download the pattern file itself, or paste its text into a new file",
        ))
    } else if opens_with("#Life 1.06") {
        life10x::read_pairs(text)
    } else if opens_with("#Life") || life10x::has_blocks(text) {
        life10x::read_blocks(text)
    } else if rle::is_rle(text) {
        rle::read(text).or_else(|fault| rle::read_post(text).and_then(Result::ok).ok_or(fault))
    } else if let Some(pattern) = Pattern::of_apgcode(text) {
        pattern.map_err(|error| Fault::at(first, error.to_string(), "copy the whole code again"))
    } else if let Some(pattern) = frame::read(text)? {
        Ok(pattern)
    } else if picture::is_picture(text) {
        picture::read(text)
    } else {
        table::read(text)
            .map_err(|fault| picture::stray_mark(text).unwrap_or(fault))
            .or_else(|fault| rle::read_post(text).unwrap_or(Err(fault)))
    }
}
