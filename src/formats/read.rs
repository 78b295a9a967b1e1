//! Tells the formats apart by their content, never by a file's name.

use super::{
    credits::Credits,
    error::{Fault, FormatError},
    fields::{NO_TABLES, Tables},
    foreign::{self, opens_with},
    frame, image, life10x, macrocell, mcell,
    pattern::{Hints, Pattern},
    plain, rle, rule_file, text,
};
use crate::life::Rule;

/// Twice the lines of the largest RLE. Telling formats apart takes several looks at each line, so
/// more are refused first.
pub const MOST_LINES: usize = 1 << 25;

/// Reads a pattern in any format and encoding that cgol knows.
pub fn read(bytes: Vec<u8>, hints: &Hints) -> Result<Pattern, FormatError> {
    read_with(bytes, hints, NO_TABLES.find)
}

/// The same, for one that may name a rule table which it does not hold.
pub fn read_with(
    bytes: Vec<u8>,
    hints: &Hints,
    find: &dyn Fn(&str) -> Option<Rule>,
) -> Result<Pattern, FormatError> {
    let bytes = text::unzip(bytes)?;
    if let Some(pattern) = image::read(&bytes, hints) {
        return Ok(pattern?);
    }
    let whole = text::as_text(&bytes);
    let (above, own) = rule_file::split_off(&whole).map_err(|fault| fault.locate(&whole))?;
    let is_opening = |line: &str| ["#", "```", "[code"].iter().any(|start| line.starts_with(start));
    if own.is_some()
        && !opens_with(above, "#MCell")
        && above.lines().all(|line| line.trim().is_empty() || is_opening(line))
    {
        return Ok(Pattern { rule: own, is_rule_alone: true, ..Pattern::default() });
    }
    foreign::refuse(above)?;
    read_whole(above, hints, Tables { own, find }).map_err(|fault| fault.locate(&whole))
}

/// Reads what stands inside the text's code block, below the lines that the user skips.
fn read_whole<'a>(whole: &'a str, hints: &Hints, tables: Tables) -> Result<Pattern, Fault<'a>> {
    let (inside, note) = text::inside_fence(whole)?;
    let fence_lines = whole[..text::offset_in(whole, inside)].matches('\n').count();
    let lines_above = fence_lines.max(hints.skip.unwrap_or(0));
    let skipped = inside.split_inclusive('\n').take(lines_above - fence_lines).map(str::len).sum();
    let rest = &inside[skipped..];
    if skipped > 0 && rest.trim().is_empty() {
        return Err(Fault::new("nothing stands below the lines that were skipped", "skip fewer"));
    }
    let mut pattern = read_text(rest, lines_above, hints, tables)?;
    if let Some(note) = note {
        pattern.notes.retain(|other| !rle::POST_NOTES.contains(&other.as_str()));
        pattern.notes.push(note);
    }
    Ok(Pattern { credits: Credits::read(inside), ..pattern })
}

fn read_text<'a>(
    text: &'a str,
    lines_above: usize,
    hints: &Hints,
    tables: Tables,
) -> Result<Pattern, Fault<'a>> {
    let is_life_106 = opens_with(text, "#Life 1.06");
    let line_count = || text.bytes().filter(|&byte| byte == b'\n').count();
    let uncommented =
        || text.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'));
    if text.trim_start().is_empty() {
        Err(Fault::new(
            "it is empty",
            "a seed is rows of 0 and 1, a picture, a list of coordinates, an RLE or a Life 1.05 or 1.06 file",
        ))
    } else if text.len() > MOST_LINES && !is_life_106 && line_count() > MOST_LINES {
        Err(Fault::new(
            "it has far more lines than any world has rows",
            "check that it is a pattern file",
        ))
    } else if uncommented().is_some_and(|line| opens_with(line, "[M2]")) {
        macrocell::read(text, tables)
    } else if opens_with(text, "#MCell") {
        mcell::read(text, tables)
    } else if let Some(pattern) = image::read(text.trim_start().as_bytes(), hints) {
        // A plain PBM that was in another encoding, or in a code block.
        pattern
    } else if plain::is_json(text) {
        plain::read_json(text, hints)
    } else if is_life_106 {
        life10x::read_pairs(text)
    } else if opens_with(text, "#Life") || life10x::has_blocks(text) {
        life10x::read_blocks(text)
    } else if rle::is_rle(text) {
        rle::read(text, tables)
            .or_else(|fault| rle::read_post(text, tables).and_then(Result::ok).ok_or(fault))
    } else if let Some(pattern) = Pattern::of_apgcode(text) {
        pattern
    } else if let Some(pattern) = frame::read(text)? {
        Ok(pattern)
    } else {
        plain::read(text, lines_above, hints)
            .or_else(|fault| rle::read_post(text, tables).unwrap_or(Err(fault)))
    }
}
