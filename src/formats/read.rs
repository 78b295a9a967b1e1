//! Tells the formats apart by their content, never by a file's name.

use super::{
    credits::Credits,
    error::{Fault, FormatError},
    frame, image, life10x, macrocell,
    pattern::{Hints, Pattern},
    plain, rle, text,
};

/// Twice the lines of the largest RLE. Telling formats apart takes several looks at each line, so
/// more are refused first.
pub const MOST_LINES: usize = 1 << 25;

/// Reads a pattern in any format and encoding that cgol knows.
pub fn read(bytes: Vec<u8>, hints: &Hints) -> Result<Pattern, FormatError> {
    let bytes = text::unzip(bytes)?;
    if let Some(pattern) = image::read(&bytes, hints) {
        return Ok(pattern?);
    }
    let text = text::into_text(bytes)?;
    let read = |whole| {
        let (text, note) = text::inside_fence(whole)?;
        let mut pattern = read_text(text, hints)?;
        if let Some(note) = note {
            pattern.notes.retain(|other| !rle::POST_NOTES.contains(&other.as_str()));
            pattern.notes.push(note);
        }
        pattern.credits = Credits::read(text);
        Ok(pattern)
    };
    read(&text).map_err(|fault: Fault| fault.locate(&text))
}

fn read_text<'a>(text: &'a str, hints: &Hints) -> Result<Pattern, Fault<'a>> {
    let Some(first) = text.trim_start().lines().next() else {
        return Err(Fault::new(
            "it is empty",
            "a seed is rows of 0 and 1, a picture, a list of coordinates, an RLE or a Life 1.05 or 1.06 file",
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
    } else if let Some(pattern) = image::read(text.trim_start().as_bytes(), hints) {
        // A plain PBM that was in another encoding, or in a code block.
        pattern
    } else if plain::is_json(text) {
        plain::read_json(text, hints)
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
    } else {
        plain::read(text, hints).or_else(|fault| rle::read_post(text).unwrap_or(Err(fault)))
    }
}
