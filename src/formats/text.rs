//! Unwraps a file's bytes into plain text: gzip, encodings, line ends and Markdown fences.

use std::io::Read;

use super::error::{Fault, FormatError};
use crate::platform::MOST_TEXT;

pub const MAX_TEXT_BYTES: u64 = MOST_TEXT.0;
/// The same, for a message.
pub const MAX_TEXT: &str = MOST_TEXT.1;

/// The text in UTF-8, with LF line ends.
pub fn decode(bytes: Vec<u8>) -> Result<String, FormatError> {
    into_text(unzip(bytes)?)
}

pub fn unzip(mut bytes: Vec<u8>) -> Result<Vec<u8>, FormatError> {
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let zipped = std::mem::take(&mut bytes);
        flate2::read::MultiGzDecoder::new(&zipped[..])
            .take(MAX_TEXT_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| {
                Fault::new(
                    format!("its gzip data cannot be unpacked: {error}"),
                    "it may be damaged or cut short: fetch it again",
                )
            })?;
    }
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        return Err(Fault::new(
            format!("it holds more than {MAX_TEXT} of text"),
            "that is the most that cgol reads",
        )
        .into());
    }
    Ok(bytes)
}

pub fn into_text(bytes: Vec<u8>) -> Result<String, FormatError> {
    // UTF-16 is full of zero bytes, so it can only be judged once it is decoded.
    if encoding_rs::Encoding::for_bom(&bytes).is_none() {
        refuse_binary(&bytes)?;
    }
    // A byte order mark overrides the Latin-1 that is asked for here.
    let mut text = String::from_utf8(bytes)
        .unwrap_or_else(|other| encoding_rs::WINDOWS_1252.decode(other.as_bytes()).0.into_owned());
    refuse_binary(text.as_bytes())?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    // Old DOS editors end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    Ok(if text.contains('\r') { with_lf_line_ends(text) } else { text })
}

fn refuse_binary(bytes: &[u8]) -> Result<(), Fault<'static>> {
    let has_controls =
        bytes.iter().take(4096).filter(|byte| matches!(byte, 1..=8 | 14..=25)).count() > 8;
    if has_controls || bytes.contains(&0) {
        return Err(Fault::new(
            "it is a binary file, not text",
            "save the pattern as plain text in UTF-8; from a spreadsheet, export CSV",
        ));
    }
    Ok(())
}

/// Turns CR, CRLF and the CRCRLF of a twice-converted file into LF, in place.
fn with_lf_line_ends(text: String) -> String {
    let mut bytes = text.into_bytes();
    let (mut read, mut written) = (0, 0);
    while read < bytes.len() {
        let (byte, length) = match bytes[read..] {
            [b'\r', b'\r', b'\n', ..] => (b'\n', 3),
            [b'\r', b'\n', ..] => (b'\n', 2),
            [b'\r', ..] => (b'\n', 1),
            _ => (bytes[read], 1),
        };
        bytes[written] = byte;
        (read, written) = (read + length, written + 1);
    }
    bytes.truncate(written);
    String::from_utf8(bytes).expect("only ASCII was changed")
}

/// What stands inside a Markdown code fence or a forum's `[code]` tags, or else all the text; and a
/// note if any was left out.
pub fn inside_fence(text: &str) -> Result<(&str, Option<String>), Fault<'_>> {
    if !['`', '~', '['].into_iter().any(|mark| text.contains(mark)) {
        return Ok((text, None));
    }
    let is_tag = |rest: &str| {
        let name = rest[1..].strip_prefix('/').unwrap_or(&rest[1..]);
        name.get(..5)
            .is_some_and(|name| ["code]", "code="].iter().any(|tag| name.eq_ignore_ascii_case(tag)))
    };
    // As in `~~X~`.
    let is_drawn = |line: &str| line.trim().trim_start_matches('~').ends_with('~');
    let kinds: &[&str] = if text.lines().any(is_drawn) { &["```"] } else { &["```", "~~~"] };
    let mut fences = text.split_inclusive('\n').flat_map(|line| {
        let is_fence = kinds.iter().any(|fence| {
            let rest = line.trim_start().strip_prefix(fence);
            rest.is_some_and(|rest| !rest.trim_start_matches(['`', '~']).contains(fence))
        });
        let starts = line.match_indices('[').map(|(at, _)| &line[at..]).filter(|rest| is_tag(rest));
        let tags = starts.filter_map(|rest| rest.split_inclusive(']').next());
        let has_tags = !is_fence && !line.starts_with("#C");
        is_fence.then_some(line).into_iter().chain(tags.filter(move |_| has_tags))
    });
    let Some(open) = fences.next() else { return Ok((text, None)) };
    let close = fences.next().unwrap_or(&text[text.len()..]);
    if let Some(another) = fences.next() {
        return Err(Fault::at(
            another,
            "a second code block starts here",
            "keep only the block that holds the pattern",
        ));
    }
    let (start, end) = (offset_in(text, open), offset_in(text, close));
    let is_all = text[..start].trim().is_empty() && text[end + close.len()..].trim().is_empty();
    let inside = &text[start + open.len()..end];
    Ok((
        // The line end after a tag is not an empty row.
        inside.strip_prefix('\n').filter(|_| open.ends_with(']')).unwrap_or(inside),
        (!is_all).then(|| "the text outside its code block was skipped".to_owned()),
    ))
}

/// Where `piece`, a slice of `text`, begins.
pub fn offset_in(text: &str, piece: &str) -> usize {
    piece.as_ptr().addr() - text.as_ptr().addr()
}
