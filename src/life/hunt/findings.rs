//! A hunt's totals and its best few soups, and how those of its threads are put together.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use super::{colony::Colony, settings::Hunt};
use crate::life::analysis::{FateKind, ObjectCounts};

/// The better soup is the lesser: the higher score, and the lower number among equals.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub score: Reverse<u64>,
    pub soup: u32,
}

#[derive(Default)]
pub struct Findings {
    /// All soups tried, by [`FateKind`].
    fates: [u64; FateKind::ALL.len()],
    pub matches: u64,
    /// Matches by the binary digits of their lifespan: 0, 1, 2 to 3, 4 to 7 and so on.
    pub lifespans: Vec<u64>,
    pub objects: ObjectCounts,
    /// Of random worlds: the lifespans and the last populations of the matches, added up.
    pub ticks_lived: u64,
    pub cells_left: u64,
    /// Each has its colony if the list is to be of distinct ones.
    best: BTreeMap<Rank, Option<Colony>>,
    best_by_colony: HashMap<Colony, Rank>,
}

impl Findings {
    pub fn soups(&self) -> u64 {
        self.fates.iter().sum()
    }

    pub fn with_fate(&self, fate: FateKind) -> u64 {
        self.fates[fate as usize]
    }

    /// Highest score first, and the lower number among equals.
    pub fn best(&self) -> impl Iterator<Item = u32> {
        self.best.keys().map(|rank| rank.soup)
    }

    /// The scores of [`Self::best`].
    pub fn scores(&self, hunt: &Hunt) -> impl Iterator<Item = u64> {
        self.best.keys().map(|rank| hunt.sortable(rank.score.0))
    }

    pub(super) fn count_soup(&mut self, fate: FateKind) {
        self.fates[fate as usize] += 1;
    }

    /// A soup that is still running has no `lifespan`.
    pub(super) fn count_match(&mut self, lifespan: Option<u64>) {
        self.matches += 1;
        if let Some(lifespan) = lifespan {
            self.count_lifespans((u64::BITS - lifespan.leading_zeros()) as usize, 1);
        }
    }

    /// The rank that a soup must beat to be among the `top`, once there are so many.
    pub(super) fn rank_to_beat(&self, top: usize) -> Option<Rank> {
        self.best.keys().next_back().copied().filter(|_| self.best.len() >= top)
    }

    pub(super) fn offer(&mut self, rank: Rank, colony: Option<Colony>, top: usize) {
        if let Some(colony) = &colony {
            let held = self.best_by_colony.entry(colony.clone()).or_insert(rank);
            if *held < rank {
                return;
            }
            self.best.remove(&std::mem::replace(held, rank));
        }
        self.best.insert(rank, colony);
        if self.best.len() > top
            && let Some((_, Some(colony))) = self.best.pop_last()
        {
            self.best_by_colony.remove(&colony);
        }
    }

    fn count_lifespans(&mut self, digits: usize, count: u64) {
        self.lifespans.resize(self.lifespans.len().max(digits + 1), 0);
        self.lifespans[digits] += count;
    }

    fn add(&mut self, other: Self, top: usize) {
        self.matches += other.matches;
        self.ticks_lived += other.ticks_lived;
        self.cells_left += other.cells_left;
        self.objects.add(other.objects);
        for (total, count) in self.fates.iter_mut().zip(other.fates) {
            *total += count;
        }
        for (digits, count) in other.lifespans.into_iter().enumerate() {
            self.count_lifespans(digits, count);
        }
        for (rank, colony) in other.best {
            self.offer(rank, colony, top);
        }
    }
}

/// The findings for each unbroken stretch of the places tried, by its first place. A hunt that is
/// stopped reports only the first stretch, so that another can go on exactly where that ends.
pub struct Stretches {
    first_place: u64,
    top: usize,
    found: BTreeMap<u64, Findings>,
}

impl Stretches {
    pub fn new(first_place: u64, top: usize) -> Self {
        Self { first_place, top, found: BTreeMap::new() }
    }

    pub fn add(&mut self, first: u64, mut findings: Findings) {
        if let Some(next) = self.found.remove(&(first + findings.soups())) {
            findings.add(next, self.top);
        }
        match self.found.range_mut(..first).next_back() {
            Some((start, before)) if start + before.soups() == first => {
                before.add(findings, self.top)
            }
            _ => drop(self.found.insert(first, findings)),
        }
    }

    /// As [`Findings::rank_to_beat`], among the soups that are sure to be reported.
    pub fn rank_to_beat(&self) -> Option<Rank> {
        self.found.get(&self.first_place)?.rank_to_beat(self.top)
    }

    pub fn into_first(mut self) -> Findings {
        self.found.remove(&self.first_place).unwrap_or_default()
    }
}
