//! The room that a strip takes, in any layout.

use crate::life::engine::row::TILE_ROWS;

/// The most ticks made in one visit to a tile. A cell affects only its neighbours in one tick, so
/// this is also the width of the halo: the other tiles' cells that a visit must read.
pub const BATCH: u64 = 16;
/// The strip's row that holds the first row of the tile.
pub const FIRST_ROW: usize = BATCH as usize + 2;
/// Rows worked on together, which spares the loop its checks and register shuffles.
pub const UNROLL: usize = 4;
/// A buffer holds a tile's rows and their halo, and spare rows for reads and unrolled loops that overshoot.
pub const BUFFER: usize = TILE_ROWS + 2 * FIRST_ROW + UNROLL;
