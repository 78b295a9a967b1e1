//! Writes a world's cells as a macrocell file, each different square once.

use std::io::{self, Write};

use bevy::platform::collections::HashMap;

use crate::{
    formats::{
        fields::{rule_field, start_comment},
        rle::LAST_TICK,
        rule_file::TABLE_COMMENT,
    },
    life::{
        Cell, Grid,
        quadtree::{Body, Leaf, Square, States, address},
    },
};

/// The lines written so far, by their numbers.
struct Writer<'a, W> {
    out: &'a mut W,
    /// Whether the smallest squares are 2x2 states, and not 8x8 drawn cells.
    has_states: bool,
    drawn: HashMap<[u8; 8], usize>,
    joined: HashMap<(u32, [usize; 4]), usize>,
    by_address: HashMap<usize, usize>,
}

pub fn write(grid: &Grid, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "[M2] (cgol {})\n#R {}", env!("CARGO_PKG_VERSION"), rule_field(grid))?;
    match grid.tick() {
        0 => {}
        tick @ ..=LAST_TICK => writeln!(out, "#G {tick}")?,
        tick => writeln!(out, "#C Saved at tick {tick}")?,
    }
    if grid.bounds().is_none() {
        writeln!(out, "{}", start_comment(grid))?;
    }
    let rule = grid.rule();
    for line in rule.own_table().iter().flat_map(|table| table.text.lines()) {
        writeln!(out, "{TABLE_COMMENT}{line}")?;
    }
    let tree = match grid.is_plane() {
        true => grid.to_tree(),
        // Golly has the middle of its tree one row below the middle of its world.
        false => grid.moved(Cell::new(-1, 0) - grid.size().middle()).to_tree(),
    };
    let has_states = rule.has_many_states() || rule.table().is_some();
    let (drawn, joined, by_address) = Default::default();
    Writer { out, has_states, drawn, joined, by_address }.square(tree.root()).map(drop)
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
                Body::Leaf(leaf) if self.has_states => {
                    self.states(leaf, Leaf::LEVEL - 1, (at / 2 * 8, at % 2 * 8))?
                }
                Body::Leaf(leaf) => self.quarter_of_leaf(&leaf.occupied, at)?,
                Body::Quarters(quarters) => self.square(&quarters[at])?,
            };
        }
        let number = self.join(node.level, numbers)?;
        self.by_address.insert(address(square), number);
        Ok(number)
    }

    /// The square of `level` at a row and a column of a leaf. One of level 0 is its state.
    fn states(
        &mut self,
        leaf: &States,
        level: u32,
        (row, col): (usize, usize),
    ) -> io::Result<usize> {
        let Some(lower) = level.checked_sub(1) else { return Ok(leaf.state(row, col).into()) };
        let mut numbers = [0; 4];
        for (at, number) in numbers.iter_mut().enumerate() {
            *number =
                self.states(leaf, lower, (row + ((at / 2) << lower), col + ((at % 2) << lower)))?;
        }
        if numbers == [0; 4] { Ok(0) } else { self.join(level, numbers) }
    }

    fn join(&mut self, level: u32, numbers @ [nw, ne, sw, se]: [usize; 4]) -> io::Result<usize> {
        let next = self.next_number();
        let number = *self.joined.entry((level, numbers)).or_insert(next);
        if number == next {
            writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
        }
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
