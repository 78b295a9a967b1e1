//! What became of a soup, learnt in the cheapest way: from the sieve, from an earlier soup of the
//! same colony, or by playing it.

use std::{hash::Hash, rc::Rc};

use bevy::platform::collections::HashMap;

use super::{colony::Colony, seats::Ash, settings::Hunt, sieve::Sifted};
use crate::life::{
    analysis::{Census, Fate, FateKind, Object, Run, Stop, Stopped, symmetries},
    grid::Grid,
    world::Edges,
};

/// Colonies, and last worlds, that a thread remembers.
const MOST_REMEMBERED: usize = 1 << 15;
/// Only a colony that disperses this soon is remembered. A later one may first have been called
/// growing, which depends on the ticks before it was grown.
const LATEST_REMEMBERED: u64 = 1900;

/// What became of one soup, and by which of three ways that was found.
pub enum Outcome {
    Sieved(Sifted),
    /// With the fate in this soup's own ticks.
    Remembered(Rc<Dispersal>, Fate),
    Played(Box<Run>),
}

/// How a colony on the plane ends.
pub struct Dispersal {
    /// In ticks since it was grown.
    fate: Fate,
    population: u64,
    is_symmetric: bool,
    objects: Rc<[Object]>,
}

/// Finds the outcomes of one thread's soups. What it remembers changes no result.
pub struct Outcomes<'a> {
    hunt: &'a Hunt,
    stop: Stop<'a>,
    census: Census,
    dispersals: HashMap<Colony, Rc<Dispersal>>,
    objects_in: HashMap<Ash, Rc<[Object]>>,
}

impl<'a> Outcomes<'a> {
    pub fn new(hunt: &'a Hunt, stop: Stop<'a>) -> Self {
        let census = Census::new(hunt.rule);
        Self { hunt, stop, census, dispersals: HashMap::new(), objects_in: HashMap::new() }
    }

    pub fn of(&mut self, soup: u32, sifted: Option<Sifted>) -> Result<Outcome, Stopped> {
        let hunt = self.hunt;
        if let Some(sifted) = sifted.filter(|sifted| sifted.fate.tick() <= hunt.max_ticks) {
            return Ok(Outcome::Sieved(sifted));
        }
        let grown =
            if hunt.edges == Edges::None { Colony::once_grown(soup, hunt.rule) } else { None };
        // Near the last tick, whether a fate is found depends on when it was looked for.
        let is_early = |fate: &Fate| fate.since <= LATEST_REMEMBERED.min(hunt.max_ticks / 2);
        if let Some((colony, tick)) = &grown
            && let Some(known) = self.dispersals.get(colony)
            && let fate = (Fate { since: known.fate.since + tick, ..known.fate })
            && is_early(&fate)
        {
            return Ok(Outcome::Remembered(known.clone(), fate));
        }

        let run = hunt.play(hunt.fastest_world(soup), &mut self.census, self.stop)?;
        if let Some(((colony, tick), fate)) = grown.zip(run.fate)
            && fate.kind == FateKind::Dispersing
            // One that had dispersed before it was grown may have done so at any tick.
            && fate.since > tick
            && is_early(&fate)
        {
            let dispersal = Dispersal {
                fate: Fate { since: fate.since - tick, ..fate },
                population: run.end.population(),
                is_symmetric: is_symmetric(&run.end),
                objects: run.objects(&mut self.census, self.stop)?.into(),
            };
            remember(&mut self.dispersals, colony, Rc::new(dispersal));
        }
        Ok(Outcome::Played(Box::new(run)))
    }

    pub fn objects(&mut self, outcome: &Outcome) -> Result<Rc<[Object]>, Stopped> {
        match outcome {
            Outcome::Remembered(known, _) => Ok(known.objects.clone()),
            Outcome::Played(run) => Ok(run.objects(&mut self.census, self.stop)?.into()),
            Outcome::Sieved(Sifted { ash, fate, touched_edge: true }) => {
                self.take_census(ash, self.hunt.edges, fate.period)
            }
            // It would be the same anywhere on the plane, and most such soups end in one of a few ways.
            Outcome::Sieved(Sifted { ash, fate, touched_edge: false }) => {
                let shape = ash.moved_to_origin();
                if let Some(objects) = self.objects_in.get(&shape) {
                    return Ok(objects.clone());
                }
                let objects = self.take_census(&shape, Edges::None, fate.period)?;
                remember(&mut self.objects_in, shape, objects.clone());
                Ok(objects)
            }
        }
    }

    fn take_census(
        &mut self,
        ash: &Ash,
        edges: Edges,
        period: u64,
    ) -> Result<Rc<[Object]>, Stopped> {
        let cells: Vec<_> = ash.cells().collect();
        Ok(self.census.take_cells(&cells, self.hunt.size, edges, period, self.stop)?.into())
    }
}

fn remember<K: Eq + Hash, V>(memory: &mut HashMap<K, V>, key: K, value: V) {
    if memory.len() >= MOST_REMEMBERED {
        memory.clear();
    }
    memory.insert(key, value);
}

fn is_symmetric(grid: &Grid) -> bool {
    symmetries(grid).next().is_some()
}

impl Outcome {
    pub fn fate(&self) -> Option<Fate> {
        match self {
            Self::Sieved(Sifted { fate, .. }) | Self::Remembered(_, fate) => Some(*fate),
            Self::Played(run) => run.fate,
        }
    }

    pub fn kind(&self) -> FateKind {
        self.fate().map_or(FateKind::Running, |fate| fate.kind)
    }

    pub fn last_tick(&self) -> u64 {
        match self {
            Self::Sieved(Sifted { fate, .. }) | Self::Remembered(_, fate) => fate.tick(),
            Self::Played(run) => run.end.tick(),
        }
    }

    pub fn touched_edge(&self) -> bool {
        match self {
            Self::Sieved(sifted) => sifted.touched_edge,
            Self::Remembered(..) => false,
            Self::Played(run) => run.edge_tick.is_some(),
        }
    }

    pub fn population(&self) -> u64 {
        match self {
            Self::Sieved(sifted) => sifted.ash.cells().len() as u64,
            Self::Remembered(known, _) => known.population,
            Self::Played(run) => run.end.population(),
        }
    }

    pub fn is_symmetric(&self, hunt: &Hunt) -> bool {
        match self {
            Self::Sieved(sifted) => {
                let mut grid = Grid::new(hunt.size, hunt.rule, hunt.edges);
                grid.set(sifted.ash.cells(), true);
                is_symmetric(&grid)
            }
            Self::Remembered(known, _) => known.is_symmetric,
            Self::Played(run) => is_symmetric(&run.end),
        }
    }
}
