//! A few cells on the plane with nothing around them, under any rule.
//!
//! Shapes are lists of cells in reading order. A cell is listed as many times as its state,
//! so that all that only moves, compares or gathers shapes need know nothing of states.

use super::chunks::{Chunks, Space};
use crate::life::{
    Cell, Edges, Grid, Rect, Rule, Size,
    analysis::stop::{Stop, Stopped},
};

/// The cells of a world as a shape.
pub fn listed(grid: &Grid) -> Vec<Cell> {
    let mut cells: Vec<_> = grid
        .state_cells(Rect::PLANE)
        .flat_map(|(cell, state)| std::iter::repeat_n(cell, state.into()))
        .collect();
    cells.sort_unstable();
    cells
}

/// Whether there is memory to list a world's cells, and split them into islands.
pub fn can_be_split(grid: &Grid) -> bool {
    const BYTES_A_CELL: u64 = 128;
    listed_length(grid) <= Space::of(grid).memory / BYTES_A_CELL
}

/// The length of [`listed`].
fn listed_length(grid: &Grid) -> u64 {
    if !grid.rule().has_many_states() {
        return grid.population();
    }
    let words = grid.state_words(Rect::PLANE);
    words.map(|(_, word, state)| u64::from(word.count_ones()) * u64::from(state)).sum()
}

/// Each cell of a shape, once, with its state.
pub fn states(shape: &[Cell]) -> impl Iterator<Item = (Cell, usize)> {
    shape.chunk_by(Cell::eq).map(|copies| (copies[0], copies.len()))
}

pub enum Alone {
    InChunks(Chunks),
    /// With the work done so far.
    OnTiles(Box<Grid>, u64),
}

impl Alone {
    /// `None` if the shape is too large, or has a state that the rule has not.
    pub fn new(shape: &[Cell], rule: Rule, stop: Stop) -> Result<Option<Self>, Stopped> {
        if rule.has_census() {
            let chunks = Chunks::new(Space::plane(rule), shape.iter().copied(), stop)?;
            return Ok(chunks.map(Self::InChunks));
        } else if states(shape).any(|(_, state)| !rule.has_state(state as u64)) {
            return Ok(None);
        }
        let mut grid = Grid::new(Size::DEFAULT, rule, Edges::None);
        grid.paint_states(states(shape).map(|(cell, state)| (cell, 1, state as u8)));
        Ok(Some(Self::OnTiles(Box::new(grid), 0)))
    }

    pub fn step(&mut self, stop: Stop) -> Result<(), Stopped> {
        /// About as many as keep a chunk busy.
        const CELLS_A_VISIT: u64 = 8;
        match self {
            Self::InChunks(chunks) => chunks.step(stop, |_| ()),
            Self::OnTiles(grid, work) => {
                *work += grid.population().div_ceil(CELLS_A_VISIT);
                grid.advance_until(grid.tick() + 1, stop)
            }
        }
    }

    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::InChunks(chunks) => chunks.cells(),
            Self::OnTiles(grid, _) => listed(grid),
        }
    }

    /// The length of [`Self::cells`].
    pub fn length(&self) -> u64 {
        match self {
            Self::InChunks(chunks) => chunks.population(),
            Self::OnTiles(grid, _) => listed_length(grid),
        }
    }

    /// A measure of the work done that is the same on every machine.
    pub fn work(&self) -> u64 {
        match self {
            Self::InChunks(chunks) => chunks.visits,
            Self::OnTiles(_, work) => *work,
        }
    }

    /// True only if it will never do anything new.
    pub fn is_asleep(&self) -> bool {
        match self {
            Self::InChunks(chunks) => chunks.is_asleep(),
            Self::OnTiles(grid, _) => grid.population() == 0,
        }
    }
}

/// What a shape becomes in one tick.
pub fn next_on_plane(shape: &[Cell], rule: Rule, stop: Stop) -> Result<Option<Vec<Cell>>, Stopped> {
    let Some(mut world) = Alone::new(shape, rule, stop)? else { return Ok(None) };
    world.step(stop)?;
    Ok(Some(world.cells()))
}
