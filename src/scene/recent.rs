//! The last few worlds on show, and what they tell of each cell.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::easing::Easing;
use crate::life::{self, Grid};

/// Earlier worlds are kept only within this.
const MOST_BYTES: usize = 64 << 20;

/// The worlds lately on show. The window or a film keeps it up to date.
#[derive(Resource, Clone, Default)]
pub struct Recent {
    /// Latest first.
    pub(super) worlds: VecDeque<Grid>,
    /// The tick before which there is no past.
    pub(super) first_tick: u64,
}

impl Recent {
    pub fn since(first_tick: u64) -> Self {
        Self { worlds: VecDeque::new(), first_tick }
    }

    /// Adds a world, and forgets those that are not its past.
    pub fn push(&mut self, grid: &Grid) {
        let most = Easing::MEMORY as usize + 1;
        let kind = |world: &Grid| (world.edges(), world.size(), world.rule());
        self.worlds.retain(|world| world.tick() < grid.tick() && kind(world) == kind(grid));
        self.worlds.push_front(grid.clone());
        self.worlds.truncate(most.min(MOST_BYTES / grid.bytes().max(1)));
    }
}

/// Each square's state in the first of `worlds`, and in the second if that is the tick before. Of
/// several it is the lowest but 0, which in a machine is most often the signal.
pub(super) fn states<'a>(
    mut worlds: impl Iterator<Item = &'a Grid>,
    squares: life::Rect,
    side: i64,
) -> Vec<u32> {
    let mut states = vec![[0u8; 4]; squares.size().area() as usize];
    let Some(now) = worlds.next() else { return vec![0; states.len()] };
    let before = worlds.next().filter(|world| world.tick() + 1 == now.tick()).unwrap_or(now);
    let cells = life::Rect::new(
        squares.top * side..squares.bottom * side,
        squares.left * side..squares.right * side,
    );
    let (width, shift) = (squares.size().cols, side.ilog2());
    for (ticks_ago, world) in [now, before].into_iter().enumerate() {
        world.state_cells(cells).for_each(|(cell, state)| {
            let place = cell - cells.corner();
            let lowest = &mut states
                [((place.row >> shift) * width + (place.col >> shift)) as usize][ticks_ago];
            *lowest = lowest.wrapping_sub(1).min(state - 1) + 1;
        });
    }
    states.into_iter().map(u32::from_le_bytes).collect()
}

/// Each cell's last `depth` ticks, from `worlds`, which go back in time. A cell is taken to have
/// lived through the ticks that were not shown if it lives on both sides of them.
pub(super) fn pasts<'a>(
    worlds: impl Iterator<Item = &'a Grid>,
    cells: life::Rect,
    depth: u64,
    first_tick: u64,
) -> Vec<u32> {
    let mut pasts = vec![0u32; cells.size().area() as usize];
    let mut worlds = worlds.peekable();
    let now = worlds.peek().map_or(0, |world| world.tick());
    let mut later = 0;
    while let Some(world) = worlds.next().filter(|_| later < depth) {
        let ago = (now - world.tick()).min(depth + 1);
        let is_start_unknown = worlds.peek().is_none() && world.tick() > first_tick;
        let own = if is_start_unknown { u32::MAX << ago } else { u32::from(ago <= depth) << ago };
        let between = (1 << ago) - (1 << later);
        for cell in world.live_cells(cells) {
            let place = cell - cells.corner();
            let past = &mut pasts[(place.row * cells.size().cols + place.col) as usize];
            *past |= own | if *past >> later & 1 == 1 { between } else { 0 };
        }
        later = ago;
    }
    pasts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        life::{Cell, Edges, Size, naive::drawn},
        scene::palette::OLD,
    };

    #[test]
    fn ages_come_from_the_worlds_shown_even_with_gaps_between_them() {
        let start = drawn(Size::DEFAULT, Edges::Dead, Cell::new(1, 0), "OOO");
        let at = |tick| {
            let mut world = start.clone();
            world.advance_to(tick);
            world
        };
        // The top end, and the middle, of a blinker.
        let past = |ticks: &[u64]| {
            let worlds: Vec<_> = ticks.iter().map(|&tick| at(tick)).collect();
            pasts(worlds.iter(), life::Rect::new(0..2, 1..2), 13, 0)
        };
        assert_eq!(past(&[3, 2, 1, 0]), [0b0101, 0b1111]);
        assert_eq!(past(&[5, 0]), [0b000001, 0b111111]);
        assert_eq!(past(&[0]), [0, 1]);
        assert!(past(&[900])[1].trailing_ones() > OLD, "an unknown past is not a birth");
    }
}
