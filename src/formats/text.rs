//! Unwraps a file's bytes into plain text: gzip, encodings, line ends and Markdown fences.

use std::{borrow::Cow, io::Read};

use super::error::{Fault, FormatError};
use crate::platform::MOST_TEXT;

pub const MAX_TEXT_BYTES: u64 = MOST_TEXT.0;
/// The same limit in words, for a message.
pub const MAX_TEXT: &str = MOST_TEXT.1;

/// The text in UTF-8, with LF line ends.
pub fn decode(bytes: Vec<u8>) -> Result<String, FormatError> {
    Ok(as_text(&unzip(bytes)?).into_owned())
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

/// UTF-8, unless a byte order mark says UTF-16. A byte that is neither becomes U+FFFD, which harms
/// no comment.
pub fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if !text.contains(['\r', '\u{1a}']) {
        return text;
    }
    // Old DOS editors end a file with Ctrl-Z, and a file that was converted twice has CRCRLF.
    let lines = text.trim_end_matches('\u{1a}').split_inclusive('\n').flat_map(|line| {
        line.strip_suffix('\n').map_or([line, ""], |line| [line.trim_end_matches('\r'), "\n"])
    });
    lines.collect::<String>().replace('\r', "\n").into()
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
