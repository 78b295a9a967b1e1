//! Writes a world as a grid of 0 and 1, or as a picture.

use std::io::{self, Write};

use crate::life::{Grid, Rect};

/// `area` must hold every live cell.
pub fn write_grid(grid: &Grid, area: Rect, separator: u8, out: &mut impl Write) -> io::Result<()> {
    let width = area.size().cols as usize;
    for row in area.rows() {
        let mut line = vec![[b'0', separator]; width];
        for run in grid.runs(row) {
            let columns = (run.start - area.left) as usize..(run.end - area.left) as usize;
            line[columns].fill([b'1', separator]);
        }
        line[width - 1][1] = b'\n';
        out.write_all(line.as_flattened())?;
    }
    Ok(())
}

/// `area` must hold every live cell.
pub fn write_picture(grid: &Grid, area: Rect, out: &mut impl Write) -> io::Result<()> {
    if grid.bounds().is_some() || grid.live_box().is_none() {
        writeln!(out, "!World {}", area.size())?;
    } else {
        writeln!(out, "!The live cells of an endless world")?;
    }
    for row in area.rows() {
        let mut line = vec![b'.'; area.size().cols as usize];
        for run in grid.runs(row) {
            line[(run.start - area.left) as usize..(run.end - area.left) as usize].fill(b'O');
        }
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}
