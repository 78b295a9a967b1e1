//! An RLE as it comes out of a forum or a chat: among prose, or without its line ends.

use std::cmp::Ordering;

use super::read::{SKIPPED_TEXT, read, read_parts};
use crate::formats::{error::Fault, pattern::Pattern};

/// No header is longer, with the longest name of a rule and a topology.
const LONGEST_HEADER: usize = 200;

const LOST_LINE_ENDS: &str = "its RLE has lost its line ends, and was read without them";
/// A post gets one note at most, so these give way to one about its code block.
pub const POST_NOTES: [&str; 2] = [SKIPPED_TEXT, LOST_LINE_ENDS];

/// The RLE that stands somewhere in `text`, if one does.
pub fn read_post(text: &str) -> Option<Result<Pattern, Fault<'_>>> {
    let header = text.match_indices(['x', 'X']).find(|&(at, _)| opens_header(&text[at..]));
    let (rle, pattern) = match header {
        Some((start, _)) => {
            let (before, rle) = (&text[..start], text[start..].split_inclusive('!').next()?);
            let (header, cells) = rle.split_once('\n').unwrap_or((rle, ""));
            let joined = header.contains(['$', '!']).then(|| read_joined(before, rle)).flatten();
            let parted = || read_parts(before, header, cells).map(|(pattern, _)| pattern);
            (rle, joined.map_or_else(parted, Ok))
        }
        None => bare_cells(text).map(|cells| (cells, read(cells)))?,
    };
    let note = if rle.len() < text.trim().len() { SKIPPED_TEXT } else { LOST_LINE_ENDS };
    Some(pattern.map(|pattern| Pattern { notes: vec![note.to_owned()], ..pattern }))
}

/// Whether the text begins `x = 3, y =`, however that is spaced.
fn opens_header(text: &str) -> bool {
    let is_kept = |mark: &u8| !mark.is_ascii_digit() && !b" \t,".contains(mark);
    let marks = text.bytes().take(40).filter(is_kept).map(|mark| mark.to_ascii_lowercase());
    marks.take(4).eq(*b"x=y=")
}

/// Cells with no header: a word that ends in `!` and the lines of cells above it, which must hold
/// every `$` of the text.
fn bare_cells(text: &str) -> Option<&str> {
    let is_cell = |mark: char| mark.is_ascii_digit() || "bo$".contains(mark);
    let first_row_end = text.find('$')?;
    let before = text[..first_row_end].trim_end_matches(is_cell);
    let (cells, after) = text[before.len()..].split_once('!')?;
    let line_above = before.strip_suffix('\n').and_then(|above| above.lines().next_back());
    let is_whole = (before.is_empty() || before.ends_with([' ', '\t', '\n', '`', '"', '(', ':']))
        && !line_above.is_some_and(|line| line.ends_with(['b', 'o']) && !line.contains(' '))
        && !after.contains('$');
    (is_whole && cells.chars().all(|mark| is_cell(mark) || mark == '\n'))
        .then(|| &text[before.len()..text.len() - after.len()])
}

/// Finds where the header ends: at a space, or else where its size comes out right, since
/// `B3/S232o$2o!` can be parted in several places.
fn read_joined(before: &str, rle: &str) -> Option<Pattern> {
    let line = &rle[..rle.find(['$', '!'])?];
    let value = line.len() - line[line.rfind('=')? + 1..].trim_start().len();
    let ends =
        (value + 1..=line.len().min(LONGEST_HEADER)).filter_map(|end| rle.split_at_checked(end));
    let readings = ends.filter_map(|(header, cells)| {
        let (pattern, has_its_size) = read_parts(before, header, cells).ok()?;
        Some((header, cells, pattern, has_its_size))
    });
    let (mut best, mut is_tied) = (None, false);
    for (header, cells, pattern, has_its_size) in readings {
        let rule = pattern.rule.unwrap_or_default();
        let at_space = cells.starts_with(char::is_whitespace);
        if header.ends_with(char::is_whitespace) || !has_its_size && !at_space {
            continue;
        }
        let is_canonical = header.to_uppercase().ends_with(&rule.to_string().to_uppercase());
        let merit = [has_its_size, at_space, rule.name().is_some(), is_canonical];
        match best.as_ref().map(|(best, _)| merit.cmp(best)) {
            Some(Ordering::Less) => {}
            Some(Ordering::Equal) => is_tied |= !at_space,
            Some(Ordering::Greater) | None => (best, is_tied) = (Some((merit, pattern)), false),
        }
    }
    best.filter(|_| !is_tied).map(|(_, pattern)| pattern)
}
