//! Writes a world's live cells as a macrocell file, each different square once.

use std::io::{self, Write};

use bevy::platform::collections::HashMap;

use crate::{
    formats::{
        fields::rule_field,
        rle::{LAST_TICK, PLANE_COMMENT},
    },
    life::{
        Cell, Grid, Size,
        quadtree::{Body, Leaf, Square, address},
    },
};

/// The lines written so far, by their numbers.
struct Writer<'a, W> {
    out: &'a mut W,
    drawn: HashMap<[u8; 8], usize>,
    joined: HashMap<[usize; 4], usize>,
    by_address: HashMap<usize, usize>,
}

pub fn write(grid: &Grid, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "[M2] (cgol {})\n#R {}", env!("CARGO_PKG_VERSION"), rule_field(grid))?;
    match grid.tick() {
        0 => {}
        tick @ ..=LAST_TICK => writeln!(out, "#G {tick}")?,
        tick => writeln!(out, "#C Saved at tick {tick}")?,
    }
    let size @ Size { rows, cols } = grid.size();
    let tree = if grid.bounds().is_some() {
        // Golly has the middle of its tree one row below the middle of its world.
        grid.moved(Cell::new(-1, 0) - size.middle()).to_tree()
    } else {
        writeln!(out, "{PLANE_COMMENT} --rows {rows} --cols {cols}")?;
        grid.to_tree()
    };
    let (drawn, joined, by_address) = Default::default();
    Writer { out, drawn, joined, by_address }.square(tree.root()).map(drop)
}

impl<W: Write> Writer<'_, W> {
    fn square(&mut self, square: &Square) -> io::Result<usize> {
        let Some(node) = square else { return Ok(0) };
        if let Some(&number) = self.by_address.get(&address(square)) {
            return Ok(number);
        }
        let mut numbers = [0; 4];
        for (at, number) in numbers.iter_mut().enumerate() {
            *number = match &node.body {
                Body::Leaf(leaf) => self.quarter_of_leaf(leaf, at)?,
                Body::Quarters(quarters) => self.square(&quarters[at])?,
            };
        }
        let next = self.next_number();
        let number = *self.joined.entry(numbers).or_insert(next);
        if number == next {
            let [nw, ne, sw, se] = numbers;
            writeln!(self.out, "{} {nw} {ne} {sw} {se}", node.level)?;
        }
        self.by_address.insert(address(square), number);
        Ok(number)
    }

    fn quarter_of_leaf(&mut self, leaf: &Leaf, at: usize) -> io::Result<usize> {
        let rows: [u8; 8] =
            std::array::from_fn(|row| leaf.0[at / 2 * 8 + row].to_le_bytes()[at % 2]);
        let Some(last) = rows.iter().rposition(|&row| row != 0) else { return Ok(0) };
        let next = self.next_number();
        let number = *self.drawn.entry(rows).or_insert(next);
        if number == next {
            let mut line = Vec::with_capacity(80);
            for row in &rows[..=last] {
                let cols = 0..u8::BITS - row.leading_zeros();
                line.extend(cols.map(|col| if row >> col & 1 == 1 { b'*' } else { b'.' }));
                line.push(b'$');
            }
            line.push(b'\n');
            self.out.write_all(&line)?;
        }
        Ok(number)
    }

    fn next_number(&self) -> usize {
        1 + self.drawn.len() + self.joined.len()
    }
}
