//! What became of a soup, learnt in the cheapest way: from the sieve, in the dish, or on tiles.

use std::rc::Rc;

use bevy::platform::collections::HashMap;

use super::{seats::Ash, settings::Hunt, sieve::Sifted};
use crate::life::{
    analysis::{Census, Fate, FateKind, Object, Run, Stop, Stopped, symmetries},
    grid::Grid,
    world::Edges,
};

/// Last worlds that a thread remembers, and the most cells of one that is likely to come again.
const MOST_REMEMBERED: usize = 1 << 15;
const FEW_CELLS: usize = 64;

pub enum Outcome {
    Sifted(Sifted),
    Played(Box<Run>),
}

/// Finds the outcomes of one thread's soups. What it remembers changes no result.
pub struct Outcomes<'a> {
    hunt: &'a Hunt,
    stop: Stop<'a>,
    census: Census,
    objects_in: HashMap<Ash, Rc<[Object]>>,
}

impl<'a> Outcomes<'a> {
    pub fn new(hunt: &'a Hunt, stop: Stop<'a>) -> Self {
        Self { hunt, stop, census: Census::new(hunt.rule), objects_in: HashMap::new() }
    }

    pub fn of(&mut self, soup: u32, sifted: Option<Sifted>) -> Result<Outcome, Stopped> {
        let hunt = self.hunt;
        if let Some(sifted) = sifted.filter(|sifted| sifted.fate.tick() <= hunt.max_ticks) {
            return Ok(Outcome::Sifted(sifted));
        }
        let run = hunt.play(hunt.fastest_world(soup), &mut self.census, self.stop)?;
        Ok(Outcome::Played(Box::new(run)))
    }

    pub fn objects(&mut self, outcome: &Outcome) -> Result<Rc<[Object]>, Stopped> {
        match outcome {
            Outcome::Played(run) => Ok(run.objects(&mut self.census, self.stop)?.into()),
            Outcome::Sifted(Sifted { objects: Some(objects), .. }) => Ok(objects.clone()),
            Outcome::Sifted(Sifted { ash, fate, touched_edge: true, .. }) => {
                self.take_census(ash, self.hunt.edges, fate.period)
            }
            Outcome::Sifted(Sifted { ash, fate, .. }) if ash.cells().len() > FEW_CELLS => {
                self.take_census(ash, Edges::None, fate.period)
            }
            // It would be the same anywhere on the plane, and most such soups end in one of a few ways.
            Outcome::Sifted(Sifted { ash, fate, .. }) => {
                let shape = ash.moved_to_origin();
                if let Some(objects) = self.objects_in.get(&shape) {
                    return Ok(objects.clone());
                }
                let objects = self.take_census(&shape, Edges::None, fate.period)?;
                if self.objects_in.len() >= MOST_REMEMBERED {
                    self.objects_in.clear();
                }
                self.objects_in.insert(shape, objects.clone());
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

fn is_symmetric(grid: &Grid) -> bool {
    symmetries(grid).next().is_some()
}

impl Outcome {
    pub fn fate(&self) -> Option<Fate> {
        match self {
            Self::Sifted(sifted) => Some(sifted.fate),
            Self::Played(run) => run.fate,
        }
    }

    pub fn kind(&self) -> FateKind {
        self.fate().map_or(FateKind::Running, |fate| fate.kind)
    }

    /// A soup that is still running has lived at least as long as it was watched.
    pub fn lifespan(&self) -> u64 {
        self.fate().map_or(self.last_tick(), |fate| fate.since)
    }

    pub fn last_tick(&self) -> u64 {
        match self {
            Self::Sifted(sifted) => sifted.fate.tick(),
            Self::Played(run) => run.end.tick(),
        }
    }

    pub fn touched_edge(&self) -> bool {
        match self {
            Self::Sifted(sifted) => sifted.touched_edge,
            Self::Played(run) => run.edge_tick.is_some(),
        }
    }

    pub fn population(&self) -> u64 {
        match self {
            Self::Sifted(sifted) => sifted.ash.cells().len() as u64,
            Self::Played(run) => run.end.population(),
        }
    }

    pub fn is_symmetric(&self, hunt: &Hunt) -> bool {
        match self {
            Self::Sifted(sifted) => {
                let mut grid = Grid::new(hunt.size, hunt.rule, hunt.edges);
                grid.set(sifted.ash.cells(), true);
                is_symmetric(&grid)
            }
            Self::Played(run) => is_symmetric(&run.end),
        }
    }
}
