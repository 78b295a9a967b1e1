//! A rectangle of cells with a rim of their neighbours.

use super::{near::Memo, wide};
use crate::life::{
    engine::kernel::InstructionSet,
    world::{Cell, Rect, Rule},
};

pub struct Block {
    pub rule: Rule,
    /// The cells and their rim, which is as wide as the rule's range.
    pub places: Rect,
    /// Row by row.
    pub states: Vec<u8>,
}

impl Block {
    /// Dead cells in and around `middle`.
    pub fn around(middle: Rect, rule: Rule) -> Self {
        let places = middle.grown(rule.range());
        Self { rule, places, states: vec![0; places.size().area() as usize] }
    }

    pub fn width(&self) -> usize {
        self.places.size().cols as usize
    }

    #[inline]
    pub fn index(&self, place: Cell) -> usize {
        let Cell { row, col } = place - self.places.corner();
        row as usize * self.width() + col as usize
    }

    /// The states of its middle, row by row.
    pub fn middle(&self) -> impl Iterator<Item = &[u8]> {
        let (width, rim) = (self.width(), self.rule.range() as usize);
        let rows = self.states[rim * width..self.states.len() - rim * width].chunks(width);
        rows.map(move |row| &row[rim..width - rim])
    }

    /// The same after a tick.
    pub fn next(&self, instructions: InstructionSet) -> Vec<u8> {
        let middle = self.places.grown(-self.rule.range());
        let mut next = vec![0; middle.size().area() as usize];
        instructions.speed_up(
            #[inline(always)]
            || match self.rule.wide() {
                Some(wide) => wide::step(self, wide, &mut next),
                None => Memo::with(
                    self.rule,
                    #[inline(always)]
                    |memo| memo.step(&self.states, self.width(), &mut next),
                ),
            },
        );
        next
    }
}
