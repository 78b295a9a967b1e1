//! An RLE as it comes out of a forum or a chat: among prose, or without its line ends.

use super::read::{SKIPPED_TEXT, read, read_parts};
use crate::formats::{error::Fault, fields::Tables, pattern::Pattern};

/// With all its letters and a topology.
const LONGEST_RULE: usize = 150;

const LOST_LINE_ENDS: &str = "its RLE has lost its line ends, and was read without them";
/// A post gets one note at most, so these give way to one about its code block.
pub const POST_NOTES: [&str; 2] = [SKIPPED_TEXT, LOST_LINE_ENDS];

/// The RLE that stands somewhere in `text`, if one does.
pub fn read_post<'a>(text: &'a str, tables: Tables) -> Option<Result<Pattern, Fault<'a>>> {
    let header = text.match_indices(['x', 'X']).find(|&(at, _)| opens_header(&text[at..]));
    let (rle, pattern) = match header {
        Some((start, _)) => {
            let (before, rle) = (&text[..start], text[start..].split_inclusive('!').next()?);
            let (header, cells) = rle.split_once('\n').unwrap_or((rle, ""));
            let joined =
                header.contains(['$', '!']).then(|| read_joined(before, rle, tables)).flatten();
            let parted = || read_parts(before, header, cells, tables).map(|(pattern, _)| pattern);
            (rle, joined.map_or_else(parted, Ok))
        }
        None => bare_cells(text).map(|cells| (cells, read(cells, tables)))?,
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
    (is_whole && cells.contains('o') && cells.chars().all(|mark| is_cell(mark) || mark == '\n'))
        .then(|| &text[before.len()..text.len() - after.len()])
}

/// Finds where the header ends: at a space, or else where its size comes out right, since
/// `B3/S232o$2o!` can be parted in several places.
fn read_joined(before: &str, rle: &str, tables: Tables) -> Option<Pattern> {
    let line = &rle[..rle.find(['$', '!'])?];
    let value = line[line.rfind('=')? + 1..].trim_start();
    let has_rule = line.matches('=').count() > 2;
    let longest =
        if has_rule { LONGEST_RULE } else { value.bytes().take_while(u8::is_ascii_digit).count() };
    let ends = (1..=longest.min(value.len()).min(LONGEST_RULE))
        .map(|length| line.len() - value.len() + length);
    let parts = ends.filter_map(|end| rle.split_at_checked(end));
    let read = |(header, cells)| read_parts(before, header, cells, tables).ok();
    let mut at_spaces = parts.clone().filter(|(_, cells)| cells.starts_with(char::is_whitespace));
    if let Some((pattern, _)) = at_spaces.find_map(read) {
        return Some(pattern);
    }
    let mut fitting: Vec<_> = parts
        .filter_map(|(header, cells)| {
            let (pattern, _) = read((header, cells)).filter(|&(_, has_its_size)| has_its_size)?;
            let rule = pattern.rule.unwrap_or_default();
            let is_canonical = header.to_uppercase().ends_with(&rule.to_string().to_uppercase());
            Some(((rule.named().is_some(), is_canonical), pattern))
        })
        .collect();
    fitting.sort_by_key(|&(merit, _)| merit);
    let (merit, best) = fitting.pop()?;
    fitting.last().is_none_or(|&(other, _)| other < merit).then_some(best)
}
