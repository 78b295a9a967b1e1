//! The census: splits a final cycle into objects, and says what each one is.

mod apgcode;
mod groups;
mod names;
mod sparse;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};

pub use self::names::known_names;
use self::{apgcode::Behaviour, sparse::Space};
use crate::life::{Cell, Edges, Grid, Rect, Rule, Size};

/// A kind of object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Species {
    pub name: Option<&'static str>,
    /// Catagolue's code; `None` for an object that needs the edge to survive.
    pub apgcode: Option<String>,
}

impl Species {
    pub fn is(&self, name_or_apgcode: &str) -> bool {
        [self.name, self.apgcode.as_deref()].contains(&Some(name_or_apgcode))
    }
}

/// One object of a cycle.
#[derive(Clone, Debug)]
pub struct Object {
    pub species: Species,
    /// The box of all its phases at the tick of the census. On a torus it may cross the edge.
    pub place: Rect,
    /// How far it travels in `period` ticks.
    pub travel: Cell,
    pub period: u64,
}

/// How many there are of each kind.
#[derive(Clone, Debug, Default)]
pub struct Tally(BTreeMap<Species, u64>);

impl Tally {
    pub fn of(objects: &[Object]) -> Self {
        let mut tally = Self::default();
        for object in objects {
            *tally.0.entry(object.species.clone()).or_default() += 1;
        }
        tally
    }

    pub fn add(&mut self, other: Self) {
        for (species, count) in other.0 {
            *self.0.entry(species).or_default() += count;
        }
    }

    pub fn count(&self, species: &Species) -> u64 {
        self.0.get(species).copied().unwrap_or(0)
    }

    /// Whether there is an object with this name or apgcode.
    pub fn has(&self, wanted: &str) -> bool {
        self.0.keys().any(|species| species.is(wanted))
    }

    /// Commonest first; among equals, named ones first and by name.
    pub fn ranked(&self) -> Vec<(&Species, u64)> {
        let mut ranked: Vec<_> = self.0.iter().map(|(species, &count)| (species, count)).collect();
        ranked.sort_by_key(|&(species, count)| (std::cmp::Reverse(count), species.name.is_none()));
        ranked
    }
}

/// Takes censuses under one rule, remembering the shapes that it has met.
pub struct Census {
    rule: Rule,
    known: HashMap<Vec<Cell>, Behaviour>,
}

impl Census {
    /// Shapes remembered at most, so that a hunt's memory stays constant.
    const MEMORY: usize = 1 << 14;

    pub fn new(rule: Rule) -> Self {
        Self { rule, known: HashMap::new() }
    }

    /// The objects of a world that comes round every `period` ticks.
    pub fn take(&mut self, grid: &Grid, period: u64) -> Vec<Object> {
        let space = Space::World(grid.size(), grid.edges());
        let cells = grid.live_cells(grid.size().rect()).collect();
        groups::split(cells, space, self.rule, period)
            .into_iter()
            .map(|cells| self.identify(cells, grid, period))
            .collect()
    }

    fn identify(&mut self, mut cells: Vec<Cell>, grid: &Grid, period: u64) -> Object {
        if grid.edges() == Edges::Wrap {
            unwrap(&mut cells, grid.size());
        }
        let (place, shape) = sparse::normalise(cells);
        let behaviour = self.known.get(&shape).cloned().or_else(|| {
            let behaviour = apgcode::observe(&shape, self.rule, period)?;
            if self.known.len() >= Self::MEMORY {
                self.known.clear();
            }
            self.known.insert(shape, behaviour.clone());
            Some(behaviour)
        });
        // A shape that would fly off, or keep another rhythm, in open space is held here by the edge.
        let is_free = |b: &Behaviour| {
            b.period <= period && (grid.edges() == Edges::Wrap || b.travel == Cell::default())
        };
        match behaviour.filter(is_free) {
            Some(Behaviour { apgcode, period, travel, extent }) => {
                let name = names::name_of(&apgcode).filter(|_| self.rule == Rule::CONWAY);
                Object {
                    species: Species { name, apgcode: Some(apgcode) },
                    place: extent.moved(place.corner()),
                    travel,
                    period,
                }
            }
            None => Object {
                species: Species { name: None, apgcode: None },
                place,
                travel: Cell::default(),
                period,
            },
        }
    }
}

/// Puts together an object that straddles the edges of a torus, by cutting the torus at its widest gaps.
fn unwrap(cells: &mut [Cell], size: Size) {
    let first_after_gap = |mut places: Vec<i64>, length: i64| {
        places.sort_unstable();
        let before =
            std::iter::once(places[places.len() - 1] - length).chain(places.iter().copied());
        places
            .iter()
            .zip(before)
            .max_by_key(|&(place, before)| place - before)
            .map_or(0, |(&place, _)| place)
    };
    let corner = Cell::new(
        first_after_gap(cells.iter().map(|cell| cell.row).collect(), size.rows),
        first_after_gap(cells.iter().map(|cell| cell.col).collect(), size.cols),
    );
    for cell in cells {
        *cell = corner + size.wrap(*cell - corner);
    }
}
