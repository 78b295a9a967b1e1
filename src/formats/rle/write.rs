//! Writes an RLE that cgol and Golly both resume exactly.

use std::io::{self, Write};

use super::read::{LAST_TICK, LETTERS};
use crate::{
    formats::fields::{rule_field, start_comment},
    life::{Cell, Grid, Size},
};

const LINE_LENGTH: usize = 70;

/// Golly holds an RLE's counts and places in 32 bits.
pub fn is_beyond_golly(grid: &Grid) -> bool {
    grid.live_box().is_some_and(|live| {
        let place = live.moved(Cell::default() - grid.size().middle());
        let numbers = [place.top, place.left, place.bottom, place.right, live.size().longer_side()];
        numbers.into_iter().any(|number| i32::try_from(number).is_err())
    })
}

pub fn write(grid: &Grid, out: &mut impl Write) -> io::Result<()> {
    let (world, live) = (grid.size(), grid.live_box().unwrap_or_default());
    let position = live.corner() - world.middle();
    write!(out, "#CXRLE Pos={},{}", position.col, position.row)?;
    match grid.tick() {
        tick @ ..=LAST_TICK => writeln!(out, " Gen={tick}")?,
        tick => writeln!(out, "\n#C Saved at tick {tick}")?,
    }
    if grid.bounds().is_none() {
        writeln!(out, "{}", start_comment(grid))?;
    }
    if is_beyond_golly(grid) {
        writeln!(out, "#C Golly cannot read this file, whose numbers pass 32 bits")?;
    }
    let Size { rows, cols } = live.size();
    writeln!(out, "x = {cols}, y = {rows}, rule = {}", rule_field(grid))?;

    let mut line = Vec::new();
    let mut put = |count: i64, mark: &[u8]| {
        let before = line.len();
        if count > 1 {
            write!(line, "{count}")?;
        }
        if count > 0 {
            line.extend(mark.iter().copied());
        }
        if line.len() > LINE_LENGTH {
            line.insert(before, b'\n');
            out.write_all(line.drain(..=before).as_slice())?;
        }
        io::Result::Ok(())
    };
    let marks = marks_for(grid.rule().states());
    let mut next = live.corner();
    for row in grid.live_rows() {
        for (run, state) in grid.state_runs(row) {
            if row > next.row {
                put(row - next.row, b"$")?;
                next = Cell::new(row, live.left);
            }
            put(run.start - next.col, &marks[0])?;
            put(run.end - run.start, &marks[usize::from(state)])?;
            next.col = run.end;
        }
    }
    put(1, b"!")?;
    line.push(b'\n');
    out.write_all(&line)?;
    grid.rule().table().map_or(Ok(()), |table| writeln!(out, "\n{}", table.text))
}

/// How each state is spelt: `b` and `o`, or with more than two, `.`, `A` to `X`, `pA` and so on.
fn marks_for(states: u16) -> Vec<Vec<u8>> {
    if states == 2 {
        return vec![b"b".into(), b"o".into()];
    }
    let letters = (0..states - 1).map(|index| match (index / LETTERS, index % LETTERS) {
        (0, letter) => vec![b'A' + letter as u8],
        (prefix, letter) => vec![b'o' + prefix as u8, b'A' + letter as u8],
    });
    std::iter::once(b".".into()).chain(letters).collect()
}
