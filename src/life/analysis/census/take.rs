//! Takes a census by the cheaper of two ways, which give the same objects.

use super::{
    chunks::Space,
    identify::Repetition,
    islands::{IslandFinder, PlacedIsland},
    object::Object,
};
use crate::life::{
    Cell, Edges, Grid, Rule, Size,
    analysis::{
        stop::{Stop, Stopped},
        velocity::Velocity,
    },
};

/// A world with no more cells than this is first tried as islands.
const FEW_CELLS: u64 = 1 << 16;
/// The longest period that is looked for in such a world's islands.
const SHORT_PERIOD: u64 = 64;

/// Takes censuses under one rule, remembering the shapes that it has met.
pub struct Census {
    rule: Rule,
    islands: IslandFinder,
}

impl Census {
    pub fn new(rule: Rule) -> Self {
        Self { rule, islands: IslandFinder::new(rule) }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Why this world can have no census, as a sentence. One may also turn out not to fit in memory.
    pub fn why_not(grid: &Grid) -> Option<&'static str> {
        if grid.rule().has_dying_states() {
            Some("There is no census under a Generations rule")
        } else if !grid.rule().has_census() {
            Some("There is no census under this rule")
        } else if !grid.edges().is_plain() {
            Some("There is no census on this surface")
        } else {
            (grid.is_too_large_to_list() || grid.is_mostly_copies())
                .then_some("The world is too large for a census")
        }
    }

    /// The objects of a world that comes round every `period` ticks, moved by `shift`. There are
    /// none if it can have no census.
    pub(in crate::life::analysis) fn take(
        &mut self,
        grid: &Grid,
        period: u64,
        shift: Cell,
        stop: Stop,
    ) -> Result<Vec<Object>, Stopped> {
        if Self::why_not(grid).is_some() {
            return Ok(Vec::new());
        }
        let world = Repetition { space: Space::of(grid), period, shift, tick: grid.tick() };
        let cells = grid.live_cells(grid.live_box().unwrap_or_default());
        if grid.population() > FEW_CELLS {
            return self.islands.identifier.objects(cells, world, stop);
        }
        let mut cells: Vec<_> = cells.collect();
        cells.sort_unstable();
        self.take_few(&cells, world, stop)
    }

    /// The objects of a small world that comes round in place, given as its live cells, in reading order.
    pub fn take_cells(
        &mut self,
        cells: &[Cell],
        size: Size,
        edges: Edges,
        period: u64,
        stop: Stop,
    ) -> Result<Vec<Object>, Stopped> {
        let space = Space { size, edges, ..Space::plane(self.rule) };
        self.take_few(cells, Repetition { space, period, shift: Cell::default(), tick: 0 }, stop)
    }

    /// The islands of a shape on the plane, if each comes round within `ticks`.
    pub(in crate::life::analysis) fn islands(
        &mut self,
        shape: &[Cell],
        ticks: u64,
        stop: Stop,
    ) -> Result<Option<Vec<PlacedIsland>>, Stopped> {
        self.islands.split(shape, ticks, stop)
    }

    fn take_few(
        &mut self,
        cells: &[Cell],
        world: Repetition,
        stop: Stop,
    ) -> Result<Vec<Object>, Stopped> {
        let Space { size, edges, rule, .. } = world.space;
        // Where an island behaves as on the plane. A place beyond a wall has at most three
        // neighbours, so only with B1 or B2 could a birth be crowded out there.
        let open = match edges {
            Edges::None => None,
            Edges::Dead if !rule.can_live(false, 1) && !rule.can_live(false, 2) => {
                Some(size.rect())
            }
            _ => Some(size.rect().grown(-1)),
        };
        let velocity = Velocity::new(world.shift, world.period);
        let is_free = |island: &PlacedIsland| {
            island.velocity() == velocity && open.is_none_or(|open| open.encloses(island.extent()))
        };
        match self.islands.split(cells, world.period.min(SHORT_PERIOD), stop)? {
            Some(islands) if islands.iter().all(is_free) => {
                Ok(islands.iter().flat_map(|island| island.objects(world.tick)).collect())
            }
            _ => self.islands.identifier.objects(cells.iter().copied(), world, stop),
        }
    }
}
