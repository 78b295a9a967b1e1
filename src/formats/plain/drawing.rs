//! A body of marks: its cells, and whether it is a world or only a pattern.

use std::cmp::Ordering;

use super::{
    comments::Lines,
    heading::Heading,
    layout::{Layout, Rows},
    legend::Legend,
    marks::marks,
    numbers::Announced,
    picture::Picture,
    tally::Tally,
    values::is_opening,
};
use crate::{
    formats::{
        cells::TooLarge,
        error::{Fault, quoted},
        fields::coordinate,
        pattern::{Hints, MadeFor, Pattern, Reading},
    },
    life::{MAX_SIDE, Rect, Size},
};

/// No cell takes more than 64 bytes to write.
const LONGEST_ROW: usize = 64 * MAX_SIDE as usize;

pub fn read<'a>(mut heading: Heading<'a>, hints: &Hints) -> Result<Pattern, Fault<'a>> {
    // A picture may be wider than any world, and a list puts many rows on one line.
    let is_too_long = |line: &&str| {
        line.len() > LONGEST_ROW && line.starts_with(['0', '1']) && !line.contains(is_opening)
    };
    if let Some(line) = heading.body.lines().find(is_too_long) {
        return Err(TooLarge::Side.at(line));
    }
    let (lines, announced) = (Lines::new(heading.body), Announced::take(&mut heading.numbers));
    let layout = Layout::of(lines, heading.delimiter);
    let mut pattern =
        read_rows((lines, layout), layout, announced, heading.text, hints).map_err(|fault| {
            let reading = without_heading(&heading, &fault, hints);
            fault.offering(reading)
        })?;
    let skipped = heading.numbers.iter().map(|number| number.skipped());
    let closer = lines
        .closer
        .map(|mark| format!("the {} that ends each row was skipped", quoted(&mark.to_string())));
    pattern.notes.splice(..0, heading.notes.into_iter().chain(skipped).chain(closer));
    Ok(pattern)
}

/// The reading that skips a heading that is at fault, or a first row that is nothing like the next.
fn without_heading(heading: &Heading, fault: &Fault, hints: &Hints) -> Option<Reading> {
    let at = fault.at.filter(|at| !at.is_empty() && hints.skip.is_none())?;
    let mut rows = Lines::new(heading.body).filled();
    let (first, next) = (rows.next()?, rows.next());
    let width = |row| marks(row).count();
    let skip = match heading.lines_above(at).cmp(&heading.lines_above(first)) {
        Ordering::Less => heading.lines_above(heading.body),
        Ordering::Equal if width(first).abs_diff(width(next?)) > 1 => {
            heading.lines_above(first) + 1
        }
        Ordering::Equal | Ordering::Greater => return None,
    };
    let hints = Hints { skip: Some(skip), ..Hints::default() };
    Some(Reading::new(format!("the cells start at line {}", skip + 1), hints))
}

/// `text` has the file's comments.
pub fn read_rows<'a>(
    rows: impl Rows<'a>,
    layout: Layout,
    announced: Option<Announced<'a>>,
    text: &'a str,
    hints: &Hints,
) -> Result<Pattern, Fault<'a>> {
    let mut tally = Tally::new();
    rows.scan(&mut tally)?;
    let legend = Legend::of(&tally, layout, hints.live.as_deref())?;
    let mut picture = Picture::new(&legend);
    rows.scan(&mut picture)?;
    let (outline, is_grid) = (picture.outline(), legend.is_grid || layout == Layout::Lists);
    let mut pattern = match announced {
        _ if picture.lines() == 0 => return Err(no_cells()),
        Some(announced) => {
            // A grid must be just that large, and a picture must fit.
            let filled = announced.readings().filter(|&size| picture.fills(size));
            let mut sizes = filled.chain(announced.readings().filter(|_| !is_grid));
            let Some(world) = sizes.find_map(|size| picture.world(size)) else {
                let (what, Size { rows, cols }) =
                    (if is_grid { "grid" } else { "picture" }, outline.size());
                return Err(announced.refuted(&format!("the {what} has {rows} and {cols}")));
            };
            Pattern {
                notes: vec![announced.note(world.size())],
                ..Pattern::within_walls(picture.cells, world)
            }
        }
        None if !is_grid && !matches!(layout, Layout::Sheet { .. }) => as_picture(picture, text)?,
        None if outline.size().is_within_limits() => Pattern::within_walls(picture.cells, outline),
        None => return Err(TooLarge::Side.at("")),
    };
    pattern.notes.extend(legend.note);
    Ok(pattern)
}

fn no_cells() -> Fault<'static> {
    Fault::new(
        "it holds no rows of cells or list of coordinates, and is no RLE or Life 1.05 or 1.06 file",
        "write a row on each line, as 0 and 1 or as . (dead) and O (live)",
    )
}

/// It is a world only if it has a `!World` comment, or the classroom's size.
fn as_picture<'a>(picture: Picture, text: &'a str) -> Result<Pattern, Fault<'a>> {
    let (outline, drawn) = (picture.outline(), picture.outline().size());
    let comments = || text.lines().filter(|line| line.starts_with('!'));
    let declared = comments().find_map(|line| {
        let rest = line.strip_prefix("!World")?;
        let all_lines = rest.trim().is_empty().then(|| Size::new(picture.lines(), drawn.cols));
        Some((rest, all_lines.or_else(|| declared_size(rest))?))
    });
    let live = picture.cells.live_box();
    let world = |size: Size| Pattern {
        outline: Some(size.at(outline.corner())),
        world: Some(size),
        ..Pattern::default()
    };
    let holds_all =
        |size: Size| live.is_none_or(|live: Rect| size.at(outline.corner()).encloses(live));
    let made_for = if comments().next().is_some() { MadeFor::Plane } else { MadeFor::Either };
    let pattern = match declared {
        Some((_, size)) if size.is_within_limits() && holds_all(size) => world(size),
        Some((comment, size)) => {
            return Err(Fault::at(
                comment,
                format!("a world of {size} cannot hold this picture of {drawn}"),
                "correct or remove the !World comment; a side is 1 to 65,536 cells",
            ));
        }
        None if drawn.rows == 0 => return Err(no_cells()),
        // Blank lines at the end are usually an editor's, unless they complete the classroom world.
        None if picture.fills(Size::DEFAULT) => {
            Pattern { outline: picture.world(Size::DEFAULT), made_for, ..world(Size::DEFAULT) }
        }
        None => Pattern { outline: Some(outline), made_for, ..Pattern::default() },
    };
    Ok(Pattern { cells: picture.cells, ..pattern })
}

/// The ` 20x40` of `!World 20x40`.
fn declared_size(text: &str) -> Option<Size> {
    let (rows, cols) = text.trim_start_matches(':').split_once('x')?;
    Some(Size::new(coordinate(rows.trim())?, coordinate(cols.trim())?))
}
