//! A body of marks: its cells, and whether it is a world or only a pattern.

use super::{
    comments::Lines, heading::Heading, layout::Layout, legend::Legend, numbers::Announced,
    picture::Picture, table::Table, values::is_opening,
};
use crate::{
    formats::{
        cells::TooLarge,
        error::Fault,
        fields::coordinate,
        pattern::{Hints, MadeFor, Pattern},
    },
    life::{MAX_SIDE, Rect, Size},
};

/// No cell takes more than 64 bytes to write.
const LONGEST_ROW: usize = 64 * MAX_SIDE as usize;

/// `text` is the whole file.
pub fn read<'a>(
    text: &'a str,
    mut heading: Heading<'a>,
    hints: &Hints,
) -> Result<Pattern, Fault<'a>> {
    // A picture may be wider than any world, and a list puts many rows on one line.
    let is_too_long = |line: &&str| {
        line.len() > LONGEST_ROW && line.starts_with(['0', '1']) && !line.contains(is_opening)
    };
    if let Some(line) = heading.body.lines().find(is_too_long) {
        return Err(TooLarge::Side.at(line));
    }
    let lines = Lines::new(heading.body);
    let layout = match lines.filled().next() {
        Some(_) => Layout::of(lines, heading.delimiter),
        None => Layout::Packed { tabs: 0 },
    };
    let legend = Legend::read(lines, layout, hints.live.as_deref())?;
    let announced = Announced::take(&mut heading.numbers);
    let mut pattern = if legend.is_grid || layout == Layout::Lists {
        let mut table = Table::new(&legend);
        layout.scan(lines, &mut table)?;
        as_table(table, announced)?
    } else {
        let mut picture = Picture::new(&legend);
        layout.scan(lines, &mut picture)?;
        match (announced, layout) {
            (Some(announced), _) => as_announced(picture, announced)?,
            (None, Layout::Sheet { .. }) => as_sheet(picture)?,
            (None, _) => as_picture(picture, text)?,
        }
    };
    pattern.notes = heading.notes;
    pattern.notes.extend(heading.numbers.iter().map(|number| number.skipped()).chain(legend.note));
    Ok(pattern)
}

fn no_cells() -> Fault<'static> {
    Fault::new(
        "it holds no rows of cells or list of coordinates, and is no RLE or Life 1.05 or 1.06 file",
        "write a row on each line, as 0 and 1 or as . (dead) and O (live)",
    )
}

fn as_table<'a>(
    table: Table<'a, '_>,
    announced: Option<Announced<'a>>,
) -> Result<Pattern, Fault<'a>> {
    let (cells, size) = table.finish()?;
    match announced.filter(|announced| !announced.readings().any(|reading| reading == size)) {
        _ if size.rows == 0 => Err(no_cells()),
        Some(announced) => {
            Err(announced.refuted(&format!("the grid has {} and {}", size.rows, size.cols)))
        }
        None => Ok(Pattern::within_walls(cells, size.rect())),
    }
}

fn as_announced<'a>(picture: Picture, announced: Announced<'a>) -> Result<Pattern, Fault<'a>> {
    let filled = announced.readings().filter(|&size| picture.fills(size));
    match filled.chain(announced.readings()).find_map(|size| picture.world(size)) {
        _ if picture.lines() == 0 => Err(no_cells()),
        Some(world) => Ok(Pattern::within_walls(picture.cells, world)),
        None => {
            let Size { rows, cols } = picture.outline().size();
            Err(announced.refuted(&format!("the picture has {rows} and {cols}")))
        }
    }
}

fn as_sheet(picture: Picture) -> Result<Pattern, Fault<'static>> {
    match picture.outline() {
        outline if outline.size().is_within_limits() => {
            Ok(Pattern::within_walls(picture.cells, outline))
        }
        _ => Err(TooLarge::Side.at("")),
    }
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
