//! The world: its cells, rule, edges and tick.

use std::sync::Arc;

use bevy::prelude::Resource;
use rayon::prelude::*;

use super::{
    Cell, Edges, Rect, Rule, Size,
    engine::stepper::Stepper,
    engine::tile::{Row, TILE_COLS, TILE_ROWS, Tile},
};

/// A bounded world of cells, and the Bevy resource that the game plays.
///
/// Cloning is cheap: a clone shares its cells with the original until one of them changes.
#[derive(Resource, Clone)]
pub struct Grid {
    pub(super) cells: Tiles,
    rule: Rule,
    tick: u64,
    stepper: Stepper,
}

/// The cells, tile by tile in reading order. A tile with no live cell is `None`, always.
#[derive(Clone)]
pub(super) struct Tiles {
    pub size: Size,
    pub edges: Edges,
    /// Tiles in each row of tiles.
    pub across: usize,
    pub tiles: Vec<Option<Arc<Tile>>>,
}

impl Grid {
    /// An empty world at tick 0. `size` must be within the limits.
    pub(crate) fn new(size: Size, rule: Rule, edges: Edges) -> Self {
        debug_assert!(size.is_within_limits());
        let across = (size.cols as usize).div_ceil(TILE_COLS);
        let tiles = vec![None; across * (size.rows as usize).div_ceil(TILE_ROWS)];
        Self {
            cells: Tiles { size, edges, across, tiles },
            rule,
            tick: 0,
            stepper: Stepper::default(),
        }
    }

    /// Makes up to `ticks` ticks, and returns whether it stopped on stasis: a tick that changed
    /// nothing. That tick is counted.
    pub fn advance(&mut self, ticks: u64) -> bool {
        let (made, stasis) = self.stepper.advance(&mut self.cells, self.rule, ticks);
        self.tick += made;
        stasis
    }

    /// How many times the world has been evaluated.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The height in cells.
    pub fn rows(&self) -> u32 {
        self.size().rows as u32
    }

    /// The width in cells.
    pub fn cols(&self) -> u32 {
        self.size().cols as u32
    }

    /// Whether the cell lives, counting from 0 at the top left. Cells outside the world do not.
    pub fn is_alive(&self, row: u32, col: u32) -> bool {
        self.get(Cell::new(row.into(), col.into()))
    }

    pub(crate) fn size(&self) -> Size {
        self.cells.size
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn edges(&self) -> Edges {
        self.cells.edges
    }

    pub(crate) fn set_tick(&mut self, tick: u64) {
        self.tick = tick;
    }

    /// Goes on to `tick` even through stasis.
    pub(crate) fn advance_to(&mut self, tick: u64) {
        self.advance(tick - self.tick);
        self.tick = tick;
    }

    pub(crate) fn get(&self, cell: Cell) -> bool {
        self.cells.get(cell)
    }

    /// Changes cells. Those outside the world are ignored.
    pub(crate) fn set(&mut self, cells: impl IntoIterator<Item = Cell>, alive: bool) {
        self.stepper.forget();
        for cell in cells {
            if !self.size().rect().contains(cell) || self.get(cell) == alive {
                continue;
            }
            let (row, col) = (cell.row as usize, cell.col as usize);
            let index = self.cells.index(row, col);
            let height = self.cells.area(index).size().rows as usize;
            let slot = &mut self.cells.tiles[index];
            let rows = Arc::make_mut(
                slot.get_or_insert_with(|| Arc::new(Tile::new(Tile::dead_rows(height)))),
            )
            .rows_mut();
            rows[row % TILE_ROWS].bytes_mut()[col % TILE_COLS / 8] ^= 1 << (col % 8);
            if !alive && rows.iter().all(Row::is_dead) {
                *slot = None;
            }
        }
    }

    pub(crate) fn clear(&mut self) {
        self.stepper.forget();
        self.cells.tiles.fill(None);
    }

    /// Replaces every cell. `paint` is given each of `rows` as dead cells, 64 to a word and lowest
    /// bit first, and must leave the bits beyond the last column alone.
    pub(crate) fn paint(
        &mut self,
        rows: std::ops::Range<i64>,
        paint: impl Fn(i64, &mut [u64]) + Sync,
    ) {
        self.clear();
        let Tiles { size, across, .. } = self.cells;
        let paint_band = |(band, tiles): (usize, &mut [Option<Arc<Tile>>])| {
            let top = (band * TILE_ROWS) as i64;
            let height = (size.rows - top).min(TILE_ROWS as i64);
            let mut painted: Vec<Option<Box<[Row]>>> = vec![None; across];
            let mut words = vec![0u64; (across * TILE_COLS).div_ceil(64)];
            for row in rows.start.max(top)..rows.end.min(top + height) {
                words.fill(0);
                paint(row, &mut words[..(size.cols as usize).div_ceil(64)]);
                let pieces = bytemuck::cast_slice::<_, u8>(&words).chunks_exact(TILE_COLS / 8);
                for (tile, piece) in painted.iter_mut().zip(pieces) {
                    if piece != Row::DEAD.bytes() {
                        let tile = tile.get_or_insert_with(|| Tile::dead_rows(height as usize));
                        tile[(row - top) as usize].bytes_mut().copy_from_slice(piece);
                    }
                }
            }
            for (slot, rows) in tiles.iter_mut().zip(painted) {
                *slot = rows.map(|rows| Arc::new(Tile::new(rows)));
            }
        };
        if rows.end - rows.start > TILE_ROWS as i64 {
            self.cells.tiles.par_chunks_mut(across).enumerate().for_each(paint_band);
        } else {
            self.cells.tiles.chunks_mut(across).enumerate().for_each(paint_band);
        }
    }

    /// The bytes that a world needs to hold live cells all over an area of this size.
    pub(crate) fn bytes_to_hold(area: Size) -> u64 {
        area.rows as u64 * (area.cols as u64).div_ceil(TILE_COLS as u64) * size_of::<Row>() as u64
    }

    /// The bytes that this world holds, counting shared cells as its own.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.cells.tiles[..])
            + self
                .cells
                .live_tiles()
                .map(|(_, tile)| size_of_val(tile.rows()) + size_of::<Tile>())
                .sum::<usize>()
    }

    #[cfg(test)]
    pub(super) fn use_instructions(&mut self, set: super::engine::kernel::InstructionSet) {
        self.stepper.instructions = set;
    }
}

impl Tiles {
    /// The tile that holds a cell.
    #[inline(always)]
    pub fn index(&self, row: usize, col: usize) -> usize {
        row / TILE_ROWS * self.across + col / TILE_COLS
    }

    /// The cells that a tile covers.
    pub fn area(&self, index: usize) -> Rect {
        let corner = Cell::new(
            (index / self.across * TILE_ROWS) as i64,
            (index % self.across * TILE_COLS) as i64,
        );
        Size::new(TILE_ROWS as i64, TILE_COLS as i64).at(corner).intersect(self.size.rect())
    }

    /// The tiles that overlap `rect`, in reading order.
    pub fn overlapping(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let rect = rect.intersect(self.size.rect());
        let rect = if rect.is_empty() { Rect::default() } else { rect };
        let down = rect.top as usize / TILE_ROWS..(rect.bottom as usize).div_ceil(TILE_ROWS);
        let along = rect.left as usize / TILE_COLS..(rect.right as usize).div_ceil(TILE_COLS);
        let across = self.across;
        down.flat_map(move |band| along.clone().map(move |tile| band * across + tile))
    }

    pub fn live_tiles(&self) -> impl Iterator<Item = (usize, &Tile)> {
        self.tiles.iter().enumerate().filter_map(|(index, tile)| Some((index, tile.as_deref()?)))
    }

    /// The 480 cells that share a tile and a row with this cell of the world.
    #[inline(always)]
    pub fn row(&self, row: usize, col: usize) -> &Row {
        self.tiles[self.index(row, col)]
            .as_ref()
            .map_or(&Row::DEAD, |tile| &tile.rows()[row % TILE_ROWS])
    }

    pub fn get(&self, cell: Cell) -> bool {
        self.size.rect().contains(cell)
            && self.row(cell.row as usize, cell.col as usize).get(cell.col as usize % TILE_COLS)
    }
}
