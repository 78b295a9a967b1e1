//! What a census finds: objects, their kinds, and how many there are of each.

use std::{collections::BTreeMap, sync::Arc};

use crate::life::{Cell, Rect, analysis::velocity::Velocity};

/// A kind of object.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Species {
    pub name: Option<&'static str>,
    /// Catagolue's code; `None` for a gun, and for an object that needs the edge or is too large.
    pub apgcode: Option<String>,
    #[serde(rename = "too_large", skip_serializing_if = "std::ops::Not::not")]
    pub is_too_large: bool,
    /// For a ship, whichever way it goes.
    #[serde(skip)]
    pub speed: Option<Velocity>,
}

impl Species {
    pub fn is(&self, name_or_apgcode: &str) -> bool {
        [self.name, self.apgcode.as_deref()].contains(&Some(name_or_apgcode))
    }
}

/// An object in one phase and orientation, with its top left at the origin.
#[derive(Debug)]
pub(super) struct Form {
    pub species: Species,
    pub period: u64,
    pub velocity: Velocity,
    /// The box of all its phases, as seen while travelling with it.
    pub extent: Rect,
}

/// One object of a world.
#[derive(Clone, Debug)]
pub struct Object {
    pub(super) form: Arc<Form>,
    /// Where it stood, and when.
    pub(super) corner: Cell,
    pub(super) tick: u64,
}

impl Object {
    pub fn species(&self) -> &Species {
        &self.form.species
    }

    pub fn is_ship(&self) -> bool {
        self.form.velocity != Velocity::ZERO
    }

    /// A box that holds its cells at `tick`, and keeps its size. It is not wrapped round a torus.
    pub fn place_at(&self, tick: u64) -> Rect {
        let travelled = self.form.velocity.covers(tick.wrapping_sub(self.tick) as i64);
        self.form.extent.moved(self.corner + travelled)
    }
}

/// How many there are of each kind.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ObjectCounts(BTreeMap<Species, u64>);

impl ObjectCounts {
    pub fn of(objects: &[Object]) -> Self {
        let mut counts = Self::default();
        counts.add_objects(objects);
        counts
    }

    pub fn add_objects(&mut self, objects: &[Object]) {
        for alike in objects.chunk_by(|a, b| Arc::ptr_eq(&a.form, &b.form)) {
            let (species, more) = (alike[0].species(), alike.len() as u64);
            match self.0.get_mut(species) {
                Some(count) => *count += more,
                None => drop(self.0.insert(species.clone(), more)),
            }
        }
    }

    pub fn add(&mut self, other: Self) {
        for (species, count) in other.0 {
            *self.0.entry(species).or_default() += count;
        }
    }

    pub fn count(&self, species: &Species) -> u64 {
        self.0.get(species).copied().unwrap_or(0)
    }

    /// Commonest first; among equals, named ones first and by name.
    pub fn ranked(&self) -> Vec<(&Species, u64)> {
        let mut ranked: Vec<_> = self.0.iter().map(|(species, &count)| (species, count)).collect();
        ranked.sort_by_key(|&(species, count)| (std::cmp::Reverse(count), species.name.is_none()));
        ranked
    }

    /// As [`Self::ranked`], but the kind that soups yield least often is one of the first `most`.
    pub fn with_rarest_among(&self, most: usize) -> Vec<(&Species, u64)> {
        let mut kinds = self.ranked();
        // Among kinds that are as rare in soups, the one of which this world has fewest.
        let rarest = (0..kinds.len()).max_by_key(|&index| kinds[index].0.rarity());
        if let Some((rarest, last)) = rarest.zip(most.checked_sub(1)).filter(|(a, b)| a > b) {
            kinds[last..=rarest].rotate_right(1);
        }
        kinds
    }
}
