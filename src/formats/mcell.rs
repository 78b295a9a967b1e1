//! The files of Mirek's Cellebration, read as Golly reads them.

use super::{
    cells::{Cells, TooLarge},
    error::{Fault, quoted},
    fields::{FAR, Tables, coordinate, find_rule},
    pattern::{MadeFor, Pattern},
    rle::LETTERS,
};
use crate::life::{Cell, Edges, Rule, Size};

/// Those whose `#RULE` is in a notation that cgol reads. Any other needs a line `#GOLLY`.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

pub fn read<'a>(text: &'a str, tables: Tables) -> Result<Pattern, Fault<'a>> {
    let values = |key: &'static str| {
        let lines = text.lines().filter_map(move |line| line.trim_start().strip_prefix(key));
        lines.filter(|rest| rest.starts_with(char::is_whitespace)).map(str::trim)
    };
    let game = values("#GAME").next().filter(|game| !GAMES.contains(game));
    let rule = match (values("#GOLLY").next(), game) {
        (None, Some(game)) => {
            return Err(Fault::at(
                game,
                format!("MCell's game {} is not supported", quoted(game)),
                "cgol plays its Life, Generations and Larger than Life; a line `#GOLLY NAME` names a table",
            ));
        }
        (name, _) => name.or(values("#RULE").next()).map(|name| find_rule(name, tables)),
    };
    let rule = rule.transpose()?;
    let cells = read_cells(values("#L"), rule.unwrap_or_default())?;
    let Some(board) = values("#BOARD").next() else {
        return Ok(Pattern { cells, rule, made_for: MadeFor::Plane, ..Pattern::default() });
    };
    let size = board
        .split_once('x')
        .and_then(|(cols, rows)| Some(Size::new(coordinate(rows)?, coordinate(cols)?)))
        .filter(|size| size.is_within_limits())
        .ok_or_else(|| {
            Fault::at(board, "this is no size of a board", "write it as 100x80, up to 65536 a side")
        })?;
    let wraps = values("#WRAP").next().is_some_and(|value| value != "0");
    let live = cells.live_box().unwrap_or_default().size();
    let corner = Cell::new((size.rows + 1 - live.rows) / 2, (size.cols + 1 - live.cols) / 2);
    Ok(Pattern {
        cells,
        rule,
        world: Some(size),
        position: Some(corner - size.middle()),
        edges: Some(if wraps { Edges::Wrap } else { Edges::Dead }),
        ..Pattern::default()
    })
}

/// As in an RLE, but that `a` to `j` start the later states, and one that the rule lacks is 1.
fn read_cells<'a>(lines: impl Iterator<Item = &'a str>, rule: Rule) -> Result<Cells, Fault<'a>> {
    let (mut cells, mut next, mut count, mut prefix) = (Cells::default(), Cell::default(), 0, 0);
    for (mark, here) in lines.flat_map(|line| line.char_indices().map(|(at, it)| (it, &line[at..])))
    {
        let length = count.max(1);
        match mark {
            '0'..='9' => count = (10 * count + i64::from(mark as u8 - b'0')).min(FAR),
            'a'..='j' => prefix = LETTERS * u16::from(mark as u8 - b'a' + 1),
            '$' => (next, count) = (Cell::new(next.row + length, 0), 0),
            '.' => (next.col, count) = (next.col + length, 0),
            'A'..='X' => {
                let state = std::mem::take(&mut prefix) + u16::from(mark as u8 - b'A' + 1);
                let state = if rule.has_state(state) { state as u8 } else { 1 };
                cells.add_states(next, length, state).map_err(|limit| limit.at(here))?;
                (next.col, count) = (next.col + length, 0);
            }
            _ if mark.is_whitespace() => {}
            _ => {
                return Err(Fault::at(
                    here,
                    format!(
                        "{} does not belong among an MCell file's cells",
                        quoted(&mark.to_string())
                    ),
                    "they are counts, `.`, `$` and the letters `A` to `X`",
                ));
            }
        }
        if next.row.max(next.col) >= FAR {
            return Err(TooLarge::Distance.at(here));
        }
    }
    Ok(cells)
}
