//! Tries many soups on all threads, and keeps their totals and the best few.

use std::{
    cmp::Reverse,
    collections::BTreeSet,
    ops::{ControlFlow, Range},
    sync::atomic::{AtomicU64, Ordering},
};

use crate::life::{
    Census, Edges, FateKind, Grid, ObjectCounts, Rule, Run, Search, Size, Stop,
    engine::kernel::InstructionSet,
    hunt::sieve::{self, Ending},
    soup::{centred_soup, nth_soup},
    symmetries,
};

/// The sieve pays for every cell of the world, and the tiled engine only for the busy ones.
const LARGEST_SIEVED_AREA: i64 = 25_000;
/// Soups that a thread claims at a time.
const CLAIM: u64 = 64;

/// Which soups to try, in what world, and what counts as a match.
pub struct Hunt {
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
    pub ranking: Ranking,
    pub top: usize,
    /// Whether to add up the objects of all matches.
    pub census: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ranking {
    /// Ticks before the final cycle
    #[default]
    Lifespan,
    /// The final population
    Population,
    /// The largest population at a tick when the colony is symmetric
    Symmetry,
    /// The length of the final cycle
    Period,
}

#[derive(Default)]
pub struct Findings {
    /// All soups tried, by [`FateKind`].
    fates: [u64; FateKind::ALL.len()],
    pub matches: u64,
    /// Matches by the binary digits of their lifespan: 0, 1, 2 to 3, 4 to 7 and so on.
    pub lifespans: Vec<u64>,
    pub objects: ObjectCounts,
    /// Scores and soups, best first.
    best: BTreeSet<(Reverse<u64>, u32)>,
}

#[derive(Clone, Copy, serde::Serialize)]
pub struct SymmetricPeak {
    pub tick: u64,
    pub population: u64,
}

impl Hunt {
    /// `progress` hears of each few soups begun. If it stops the hunt, those tried are still the first of `places`.
    pub fn run(&self, progress: impl Fn(u64) -> ControlFlow<()> + Sync) -> Findings {
        let next = AtomicU64::new(self.places.start);
        let shares = rayon::broadcast(|_| {
            let mut claimed = 0;
            let claims = std::iter::from_fn(|| {
                progress(claimed).continue_value()?;
                let first = next.fetch_add(CLAIM, Ordering::Relaxed);
                claimed = self.places.end.saturating_sub(first).min(CLAIM);
                (claimed > 0).then_some(first..first + claimed)
            });
            self.try_soups(claims.fuse().flatten().map(nth_soup))
        });
        shares.into_iter().fold(Findings::default(), |all, share| all.merged(share, self.top))
    }

    fn try_soups(&self, soups: impl Iterator<Item = u32>) -> Findings {
        let mut findings = Findings::default();
        let mut census = Census::new(self.rule);
        let mut judge = |soup, ending: Option<Ending>| {
            let in_time = |ending: &Ending| {
                ending.cycle.is_some_and(|cycle| cycle.first_repeat() <= self.max_ticks)
            };
            let ending = ending.filter(in_time).unwrap_or_else(|| {
                let story = self.story(soup);
                Ending {
                    cycle: story.fate.and_then(|fate| fate.cycle()),
                    is_empty: story.end.population() == 0,
                    touched_edge: story.edge_tick.is_some(),
                }
            });
            self.judge(soup, ending, &mut census, &mut findings);
        };
        if self.size.area() <= LARGEST_SIEVED_AREA {
            sieve::sift(self.size, self.rule, self.edges, InstructionSet::chosen(), soups, judge);
        } else {
            soups.for_each(|soup| judge(soup, None));
        }
        findings
    }

    fn judge(&self, soup: u32, ending: Ending, census: &mut Census, findings: &mut Findings) {
        let fate = FateKind::of(ending.cycle, ending.is_empty);
        let period = ending.cycle.map(|cycle| cycle.period);
        findings.fates[fate as usize] += 1;
        if self.fate.is_some_and(|wanted| wanted != fate)
            || self.period.is_some() && self.period != period
            || self.clear_of_edges && ending.touched_edge
        {
            return;
        }

        // A soup that is still running has lived at least as long as it was watched.
        let lifespan = ending.cycle.map_or(self.max_ticks, |cycle| cycle.since);
        let last_world = std::cell::LazyCell::new(|| {
            let mut grid = self.world(soup);
            grid.advance(lifespan);
            grid
        });
        if self.census || !self.find.is_empty() {
            let objects = period
                .filter(|_| !ending.is_empty)
                .and_then(|period| census.take(&last_world, period, Stop::NEVER).ok())
                .map(|objects| ObjectCounts::of(&objects))
                .unwrap_or_default();
            if !self.find.iter().all(|wanted| objects.has(wanted)) {
                return;
            }
            if self.census {
                findings.objects.add(objects);
            }
        }

        findings.matches += 1;
        if ending.cycle.is_some() {
            findings.count_lifespans((u64::BITS - lifespan.leading_zeros()) as usize, 1);
        }
        let score = match self.ranking {
            Ranking::Lifespan => lifespan,
            Ranking::Period => period.unwrap_or(0),
            Ranking::Population if ending.is_empty => 0,
            Ranking::Population => last_world.population(),
            Ranking::Symmetry => self
                .symmetric_peak(soup, lifespan + period.unwrap_or(0))
                .map_or(0, |peak| peak.population),
        };
        findings.offer((Reverse(score), soup), self.top);
    }

    pub fn world(&self, soup: u32) -> Grid {
        let mut grid = Grid::new(self.size, self.rule, self.edges);
        grid.set(centred_soup(soup, self.size), true);
        grid
    }

    pub fn story(&self, soup: u32) -> Run {
        Search::new(self.max_ticks).run(
            self.world(soup),
            &mut Census::new(self.rule),
            Stop::NEVER,
            |_| (),
        )
    }

    /// The first tick, up to `last_tick`, at which the colony is at its largest while symmetric.
    pub fn symmetric_peak(&self, soup: u32, last_tick: u64) -> Option<SymmetricPeak> {
        let mut grid = self.world(soup);
        let mut peak: Option<SymmetricPeak> = None;
        for tick in 0..=last_tick {
            grid.advance_to(tick);
            let population = grid.population();
            if peak.is_none_or(|peak| population > peak.population)
                && symmetries(&grid).next().is_some()
            {
                peak = Some(SymmetricPeak { tick, population });
            }
        }
        peak
    }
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
        self.best.iter().map(|&(_, soup)| soup)
    }

    fn offer(&mut self, entry: (Reverse<u64>, u32), top: usize) {
        if self.best.len() < top || self.best.last().is_some_and(|worst| entry < *worst) {
            self.best.insert(entry);
            if self.best.len() > top {
                self.best.pop_last();
            }
        }
    }

    fn count_lifespans(&mut self, digits: usize, count: u64) {
        self.lifespans.resize(self.lifespans.len().max(digits + 1), 0);
        self.lifespans[digits] += count;
    }

    fn merged(mut self, other: Self, top: usize) -> Self {
        self.matches += other.matches;
        self.objects.add(other.objects);
        for (total, count) in self.fates.iter_mut().zip(other.fates) {
            *total += count;
        }
        for (digits, count) in other.lifespans.into_iter().enumerate() {
            self.count_lifespans(digits, count);
        }
        for entry in other.best {
            self.offer(entry, top);
        }
        self
    }
}
