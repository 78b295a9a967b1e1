//! What a hunt looks for, and how it plays one soup.

use std::ops::Range;

use super::soups::Soups;
use crate::life::{
    analysis::{Census, FateKind, Halt, Run, Search, Stop, Stopped, symmetries},
    engine::tiles::TILE_SIZE,
    grid::Grid,
    world::{Edges, Rule, Size},
};

/// On the plane, a soup is `running` once its population exceeds its start by more than this.
pub(super) const POPULATION_LIMIT: u64 = 20_000;

/// Which soups to try, in what world, and what counts as a match.
pub struct Hunt {
    pub soups: Soups,
    /// Places in the order of soups.
    pub places: Range<u64>,
    pub size: Size,
    pub rule: Rule,
    pub edges: Edges,
    pub max_ticks: u64,
    /// Names or apgcodes that must all be among the final objects.
    pub find: Vec<String>,
    pub fate: Option<FateKind>,
    pub period: Option<u64>,
    pub clear_of_edges: bool,
    /// Whether the last world must be symmetric.
    pub symmetric: bool,
    pub ranking: Ranking,
    /// Whether the lowest score is the best.
    pub is_reversed: bool,
    pub top: usize,
    /// Whether to list only the best of the soups that grow into one colony.
    pub distinct: bool,
    /// Whether to add up the objects of all matches.
    pub census: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ranking {
    Lifespan,
    Population,
    Symmetry,
    Period,
    Rarity,
}

#[derive(Clone, Copy, serde::Serialize)]
pub struct SymmetricPeak {
    pub tick: u64,
    pub population: u64,
}

impl Hunt {
    pub const USUAL_TICKS: u64 = 20_000;

    /// For the longest lives among no soups yet, with no filter.
    pub fn new(soups: Soups, edges: Edges) -> Self {
        Self {
            size: soups.usual_world(),
            soups,
            places: 0..0,
            rule: Rule::CONWAY,
            edges,
            max_ticks: Self::USUAL_TICKS,
            find: Vec::new(),
            fate: None,
            period: None,
            clear_of_edges: false,
            symmetric: false,
            ranking: Ranking::Lifespan,
            is_reversed: false,
            top: 10,
            distinct: false,
            census: false,
        }
    }

    pub fn world(&self, soup: u32) -> Grid {
        self.sown(soup, self.size)
    }

    fn sown(&self, soup: u32, size: Size) -> Grid {
        let mut grid = Grid::new(size, self.rule, self.edges);
        self.soups.sow(soup, &mut grid);
        grid.colour_by_region();
        grid
    }

    /// The soup's world, for results that do not say where its cells are. On the plane it steps
    /// fastest in the middle of a tile.
    pub(super) fn fastest_world(&self, soup: u32) -> Grid {
        let is_free = self.edges == Edges::None && self.soups.size().is_some();
        self.sown(soup, if is_free { TILE_SIZE } else { self.size })
    }

    /// Turns a score into one of which the highest is best, and back.
    pub(super) fn sortable(&self, score: u64) -> u64 {
        if self.is_reversed { !score } else { score }
    }

    /// Plays a soup's world to its fate.
    pub fn play(&self, world: Grid, census: &mut Census, stop: Stop) -> Result<Run, Stopped> {
        let search = Search {
            max_ticks: self.max_ticks,
            population_limit: POPULATION_LIMIT,
            watch_ring_of_torus: self.clear_of_edges,
        };
        let run = search.run(world, census, stop);
        if run.halt == Some(Halt::Stopped) { Err(Stopped) } else { Ok(run) }
    }

    /// Whether anything is asked about the cells of a soup's last world.
    pub(super) fn needs_last_cells(&self) -> bool {
        self.needs_objects() || self.looks_at_last_world()
    }

    pub(super) fn looks_at_last_world(&self) -> bool {
        self.symmetric || self.ranking == Ranking::Population
    }

    pub fn needs_objects(&self) -> bool {
        self.census || !self.find.is_empty() || self.ranking == Ranking::Rarity
    }
}

impl SymmetricPeak {
    /// The first tick, up to `last_tick`, at which the colony is at its largest while symmetric.
    /// Ticks with fewer than `least` cells are not looked at.
    pub fn of(
        mut world: Grid,
        last_tick: u64,
        least: u64,
        stop: Stop,
    ) -> Result<Option<Self>, Stopped> {
        let mut peak: Option<Self> = None;
        for tick in 0..=last_tick {
            stop.check()?;
            world.advance_to(tick);
            let population = world.population();
            if population >= peak.map_or(least, |peak| peak.population + 1)
                && symmetries(&world).next().is_some()
            {
                peak = Some(Self { tick, population });
            }
        }
        Ok(peak)
    }
}
