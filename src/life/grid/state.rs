//! The world: its cells, rule, edges and tick.

use bevy::prelude::Resource;

use super::{
    cells::Cells,
    choice::{Choice, Engine},
    rounds::Rounds,
};
use crate::life::{
    engine::{
        general::General,
        hashlife::{Jumper, Tree},
        kernel::BATCH,
        layers::Layers,
        row::{Row, TILE_COLS},
        stepper::{Limit, Stepper},
        tile::Tile,
        tiles::Tiles,
    },
    world::{Edges, Rect, Rule, Size, Topology},
};

/// A world of cells, and the Bevy resource that the game plays.
///
/// On the endless plane, [`rows`](Self::rows), [`cols`](Self::cols) and
/// [`is_alive`](Self::is_alive) describe the rectangle in which the world started.
///
/// Cloning is cheap: a clone shares its cells with the original until one of them changes.
#[derive(Resource, Clone)]
pub struct Grid {
    pub(super) cells: Cells,
    size: Size,
    edges: Edges,
    rule: Rule,
    pub(super) tick: u64,
    pub(super) limit_reached: Option<Limit>,
    pub(super) engine: Engine,
    pub(super) choice: Choice,
    pub(super) rounds: Rounds,
    pub(super) stepper: Stepper,
    pub(super) general: General,
    pub(super) jumper: Jumper,
}

impl Grid {
    /// An empty world at tick 0. Unless it is the plane, `size` must be within the limits.
    pub(crate) fn new(size: Size, rule: Rule, edges: Edges) -> Self {
        let Topology { size, edges } = Topology::new(size, edges);
        let grid = Self {
            cells: Cells::Tiles(Layers::new(size, edges, rule.states())),
            size,
            edges,
            rule,
            tick: 0,
            limit_reached: None,
            engine: Engine::Auto,
            choice: Choice::default(),
            rounds: Rounds::default(),
            stepper: Stepper::default(),
            general: General::default(),
            jumper: Jumper::default(),
        };
        debug_assert!(grid.is_plane() || size.is_within_limits());
        grid
    }

    /// The plane at tick 0, with the cells of a tree that lies within it.
    pub(crate) fn of_tree(tree: Tree, size: Size, rule: Rule) -> Self {
        Self { cells: Cells::Tree(tree), ..Self::new(size, rule, Edges::None) }
    }

    /// The cells as a tree, which costs nothing if they are one.
    pub(crate) fn to_tree(&self) -> Tree {
        self.cells.to_tree()
    }

    /// An empty world with this one's tick, engine and limits.
    pub(super) fn emptied(&self, size: Size, rule: Rule, edges: Edges) -> Self {
        Self {
            tick: self.tick,
            engine: self.engine,
            stepper: self.stepper.clone(),
            jumper: self.jumper.clone(),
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

    /// On the plane, the size of the starting rectangle.
    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn is_plane(&self) -> bool {
        self.edges == Edges::None
    }

    /// The cells that exist, or `None` on the plane, a tube or a strip.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        self.topology().bounds()
    }

    pub(crate) fn topology(&self) -> Topology {
        Topology { size: self.size, edges: self.edges }
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    /// What makes the next tick of the cells as they are shown. Only under B0 is that another rule.
    pub(crate) fn next_rule(&self) -> Rule {
        self.rule.at(self.tick)
    }

    pub(crate) fn edges(&self) -> Edges {
        self.edges
    }

    pub(crate) fn set_tick(&mut self, tick: u64) {
        self.tick = tick;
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

    /// The least that a world needs to hold runs of live cells with these lengths.
    pub(crate) fn least_bytes_for(runs: impl Iterator<Item = i64> + Clone) -> u64 {
        let tiles = runs.map(|length| length as u64 / TILE_COLS as u64);
        let (rows, widest) = (tiles.clone().sum::<u64>(), tiles.max().unwrap_or(0));
        rows * size_of::<Row>() as u64 + widest * Tile::bytes_for(0) as u64
    }

    /// Sets the engine of this world and its clones. Where HashLife cannot play, tiles do.
    pub(crate) fn set_engine(&mut self, engine: Engine) {
        self.engine = engine;
    }

    /// Gives this world and its clones a new node table, of at most `bytes`.
    pub(crate) fn set_node_memory(&mut self, bytes: u64) {
        self.jumper = Jumper::with_cap(bytes);
    }

    /// Why HashLife cannot step this world, if it cannot.
    pub(crate) fn why_not_hashlife(&self) -> Option<&'static str> {
        let edges = (!self.is_plane()).then_some("HashLife plays only on the endless plane");
        self.why_not_hashlife_for_rule().or(edges)
    }

    fn why_not_hashlife_for_rule(&self) -> Option<&'static str> {
        if self.rule.wide().is_some() {
            Some("HashLife does not play Larger than Life")
        } else if self.rule.has_dying_states() {
            Some("HashLife does not play Generations rules")
        } else {
            self.rule.alternates().then_some("HashLife does not play B0 without S8")
        }
    }

    /// Whether its tiles are stepped by the bit engine, and not by the general one.
    pub(super) fn steps_in_bits(&self) -> bool {
        self.rule.is_near() && self.edges.is_plain()
    }

    /// About how many times as long as one of Life a tick of so many tiles takes.
    pub(crate) fn slowness(&self) -> u64 {
        match self.steps_in_bits() {
            true if self.rule.alternates() => BATCH,
            true => 1,
            false => General::SLOWNESS * (1 + self.rule.range() as u64 / 16),
        }
    }

    /// Whether so many ticks are a long wait that HashLife would spare, if only there were no edges.
    pub(crate) fn is_slowed_by_edges(&self, ticks: u64) -> bool {
        const LONG_WAY: u64 = 10_000_000;
        ticks >= LONG_WAY && !self.can_jump() && self.why_not_hashlife_for_rule().is_none()
    }

    /// Whether HashLife cannot play it, and it has been seen to repeat itself since its cells were last changed.
    pub(crate) fn has_come_round(&self) -> bool {
        self.rounds.lap.is_some()
    }

    /// Whether many ticks can cost little more than a few.
    pub(crate) fn can_jump(&self) -> bool {
        self.has_come_round() || self.why_not_hashlife().is_none()
    }

    /// Roughly the bytes that a tick has to visit. It depends on the cells, not on how they are stored.
    pub(crate) fn work_of_tick(&self) -> u64 {
        let Size { rows, cols } = self.live_box().unwrap_or_default().size();
        let area = (rows as u64).saturating_mul(cols as u64);
        (area / 8).min(self.population().saturating_mul(16)).saturating_mul(self.slowness())
    }

    /// Whether just reading its cells takes a frame or more.
    pub(crate) fn is_vast(&self) -> bool {
        !self.is_tree() && self.bytes() >= 128 << 20
    }

    /// Whether these ticks are sure to be made within a frame.
    pub(crate) fn is_quick(&self, ticks: u64) -> bool {
        ticks <= BATCH && !self.is_tree() && self.bytes() as u64 * self.slowness() <= 1 << 20
    }

    /// Whether the cells are in HashLife's form.
    pub(in crate::life) fn is_tree(&self) -> bool {
        matches!(self.cells, Cells::Tree(_))
    }

    /// The bytes that this world holds, counting shared cells as its own.
    pub(crate) fn bytes(&self) -> usize {
        match &self.cells {
            Cells::Tiles(layers) => layers.iter().map(Tiles::bytes).sum(),
            Cells::Tree(tree) => tree.bytes(),
        }
    }

    /// About what [`Self::bytes`] would be if the cells were tiles.
    pub(crate) fn bytes_as_tiles(&self) -> u64 {
        match &self.cells {
            Cells::Tiles(_) => self.bytes() as u64,
            Cells::Tree(tree) => self.expanded_bytes(tree, 0),
        }
    }

    /// As [`Tree::tile_bytes`], in all the layers that the rule needs.
    pub(super) fn expanded_bytes(&self, tree: &Tree, spare_rows: usize) -> u64 {
        tree.tile_bytes(spare_rows) * Layers::needed_for(self.rule.states()) as u64
    }

    /// The cells, for a change that is not a tick.
    pub(super) fn cells_mut(&mut self) -> &mut Cells {
        self.stepper.forget();
        self.general.forget();
        self.jumper.forget();
        self.rounds = Rounds::default();
        self.limit_reached = None;
        &mut self.cells
    }
}
