//! Unwraps a file's bytes into plain text: gzip, encodings, line ends and Markdown fences.

use std::io::Read;

use super::error::Fault;

pub const MAX_TEXT_BYTES: u64 = 1 << 30;

/// The text in UTF-8, with LF line ends.
pub fn decode(mut bytes: Vec<u8>) -> Result<String, Fault<'static>> {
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
            "it holds more than 1 GiB of text",
            "that is the most that cgol reads",
        ));
    }
    match bytes[..] {
        [0xff, 0xfe, ..] => bytes = from_utf16(&bytes[2..], u16::from_le_bytes)?,
        [0xfe, 0xff, ..] => bytes = from_utf16(&bytes[2..], u16::from_be_bytes)?,
        [0xef, 0xbb, 0xbf, ..] => drop(bytes.drain(..3)),
        _ => {}
    }
    // Old DOS editors end a file with Ctrl-Z.
    bytes.pop_if(|last| *last == 0x1a);
    let has_controls =
        bytes.iter().take(4096).filter(|byte| matches!(byte, 1..=8 | 14..=26)).count() > 8;
    if has_controls || bytes.contains(&0) {
        return Err(Fault::new(
            "it is a binary file, not text",
            "save the pattern as plain text in UTF-8; from a spreadsheet, export CSV",
        ));
    }
    if bytes.contains(&b'\r') {
        unify_line_ends(&mut bytes);
    }
    String::from_utf8(bytes).or_else(|error| from_latin1(error.as_bytes()))
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Vec<u8>, Fault<'static>> {
    let damaged = || Fault::new("its UTF-16 text is damaged", "save it again, as UTF-8");
    let (pairs, []) = bytes.as_chunks() else { return Err(damaged()) };
    char::decode_utf16(pairs.iter().copied().map(unit))
        .collect::<Result<String, _>>()
        .map(String::into_bytes)
        .map_err(|_| damaged())
}

/// Reads as Latin-1 whatever is not UTF-8.
fn from_latin1(bytes: &[u8]) -> Result<String, Fault<'static>> {
    // Latin-1 belongs in comments. More than this is not text, and would double in size.
    const MOST_STRAY_BYTES: usize = 1 << 20;
    let (mut text, mut stray) = (String::new(), 0);
    for chunk in bytes.utf8_chunks() {
        stray += chunk.invalid().len();
        if stray > MOST_STRAY_BYTES {
            return Err(Fault::new(
                "it is a binary file, not text",
                "save the pattern as plain text in UTF-8",
            ));
        }
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    Ok(text)
}

/// Turns CR, CRLF and the CRCRLF of a twice-converted file into LF.
fn unify_line_ends(bytes: &mut Vec<u8>) {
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
}

/// What stands inside a Markdown code fence, or else all the text; and a note if any was left out.
pub fn inside_fence(text: &str) -> Result<(&str, Option<String>), Fault<'_>> {
    if !text.contains('`') && !text.contains('~') {
        return Ok((text, None));
    }
    let is_fence =
        |line: &&str| line.trim_start().starts_with("```") || line.trim_start().starts_with("~~~");
    let mut fences = text.split_inclusive('\n').filter(is_fence);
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
    Ok((
        &text[start + open.len()..end],
        (!is_all).then(|| "the text outside its code fence was skipped".to_owned()),
    ))
}

/// Where `piece`, a slice of `text`, begins.
pub fn offset_in(text: &str, piece: &str) -> usize {
    piece.as_ptr().addr() - text.as_ptr().addr()
}
