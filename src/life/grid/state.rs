//! The world: its cells, rule, edges and tick.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::Resource};

use super::choice::Engine;
use crate::life::{
    engine::{
        kernel::BATCH,
        row::{Row, TILE_COLS},
        stepper::{Limit, Stepper, Stop},
        tiles::{Place, Tiles},
    },
    world::{Cell, Edges, Rect, Rule, Size},
};

/// A world of cells, and the Bevy resource that the game plays.
///
/// On the endless plane, [`rows`](Self::rows), [`cols`](Self::cols) and
/// [`is_alive`](Self::is_alive) describe the rectangle in which the world started.
///
/// Cloning is cheap: a clone shares its cells with the original until one of them changes.
#[derive(Resource, Clone)]
pub struct Grid {
    pub(super) cells: Tiles,
    pub(super) stepper: Stepper,
    rule: Rule,
    tick: u64,
    engine: Engine,
    node_memory: u64,
    limit_reached: Option<Limit>,
}

impl Grid {
    /// An empty world at tick 0. Unless it is the plane, `size` must be within the limits.
    pub(crate) fn new(size: Size, rule: Rule, edges: Edges) -> Self {
        let cells = Tiles::new(size, edges);
        let grid = Self {
            cells,
            stepper: Stepper::default(),
            rule,
            tick: 0,
            engine: Engine::Auto,
            node_memory: 1 << 30,
            limit_reached: None,
        };
        debug_assert!(grid.bounds().is_none() || size.is_within_limits());
        grid
    }

    /// Makes up to `ticks` ticks, and returns whether it stopped on stasis: a tick that changed
    /// nothing. That tick is counted.
    ///
    /// A world that runs out of memory or of coordinates also stops short, whole and at the tick
    /// that [`tick`](Self::tick) gives.
    pub fn advance(&mut self, ticks: u64) -> bool {
        let (made, stop) =
            self.stepper.advance(std::slice::from_mut(&mut self.cells), self.rule, ticks);
        self.tick += made;
        self.limit_reached = match stop {
            Some(Stop::Limit(limit)) => Some(limit),
            Some(Stop::Stasis) | None => None,
        };
        stop == Some(Stop::Stasis)
    }

    /// As [`Self::advance`], but returns after about `time`, perhaps with no tick made. The next call
    /// goes on with the same work.
    pub(crate) fn advance_for(&mut self, ticks: u64, time: Duration) -> bool {
        let (began, goal) = (Instant::now(), self.tick.saturating_add(ticks));
        while !self.advance(BATCH.min(goal - self.tick)) {
            if self.tick == goal || self.limit_reached.is_some() || began.elapsed() >= time {
                return false;
            }
        }
        true
    }

    /// Sets the engine of this world and its clones.
    pub(crate) fn set_engine(&mut self, engine: Engine) {
        self.engine = engine;
    }

    /// Caps the node table of this world and its clones.
    pub(crate) fn set_node_memory(&mut self, bytes: u64) {
        self.node_memory = bytes;
    }

    /// Why HashLife cannot step this world, if it cannot.
    pub(crate) fn why_not_hashlife(&self) -> Option<&'static str> {
        self.bounds().map(|_| "HashLife plays only on the endless plane")
    }

    /// Whether visiting every cell would take too long or too much memory.
    pub(crate) fn is_too_large_to_list(&self) -> bool {
        false
    }

    /// An empty world with this one's tick, engine and limits.
    pub(super) fn emptied(&self, size: Size, rule: Rule, edges: Edges) -> Self {
        Self {
            stepper: self.stepper.clone(),
            tick: self.tick,
            engine: self.engine,
            node_memory: self.node_memory,
            ..Self::new(size, rule, edges)
        }
    }

    /// How many times the world has been evaluated.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The height in cells.
    pub fn rows(&self) -> u32 {
        self.size().rows.try_into().unwrap_or(u32::MAX)
    }

    /// The width in cells.
    pub fn cols(&self) -> u32 {
        self.size().cols.try_into().unwrap_or(u32::MAX)
    }

    /// Whether the cell lives, counting from 0 at the top left. Cells outside the world do not.
    pub fn is_alive(&self, row: u32, col: u32) -> bool {
        let cell = Cell::new(row.into(), col.into());
        self.size().rect().contains(cell) && self.get(cell)
    }

    pub(crate) fn get(&self, cell: Cell) -> bool {
        self.cells.region().contains(cell) && {
            let place = Place::of(cell);
            let within = cell - place.corner();
            self.cells.rows_at(place).row(within.row as usize).get(within.col as usize)
        }
    }

    /// On the plane, the size of the starting rectangle.
    pub(crate) fn size(&self) -> Size {
        self.cells.size
    }

    /// The cells that exist, or `None` on the plane.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        match self.edges() {
            Edges::Dead | Edges::Wrap => Some(self.size().rect()),
            Edges::None => None,
        }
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

    /// Goes on to `tick` even through stasis, but not past a limit.
    pub(crate) fn advance_to(&mut self, tick: u64) {
        if self.advance(tick - self.tick) {
            self.tick = tick;
        }
    }

    /// What stopped the last advance short, unless the cells have been changed since.
    pub(crate) fn limit_reached(&self) -> Option<Limit> {
        self.limit_reached
    }

    /// Stops this world and its clones before a batch of ticks that could take more than `bytes`
    /// for the world's cells and their successors.
    pub(crate) fn set_memory_limit(&mut self, bytes: u64) {
        self.stepper.memory_limit = bytes;
    }

    pub(crate) fn memory_limit(&self) -> u64 {
        self.stepper.memory_limit
    }

    /// The bytes that a world needs to hold live cells all over an area of this size.
    pub(crate) fn bytes_to_hold(area: Size) -> u64 {
        let across = (area.cols as u64).div_ceil(TILE_COLS as u64);
        (area.rows as u64).saturating_mul(across * size_of::<Row>() as u64)
    }

    /// The bytes that this world holds, counting shared cells as its own.
    pub(crate) fn bytes(&self) -> usize {
        self.cells.bytes()
    }

    /// The cells, for a change that is not a tick.
    pub(super) fn cells_mut(&mut self) -> &mut Tiles {
        self.stepper.forget();
        self.limit_reached = None;
        &mut self.cells
    }
}
