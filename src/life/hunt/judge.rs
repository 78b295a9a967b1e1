//! Filters and scores one soup after another.

use std::cmp::Reverse;

use super::{
    colony::Colony,
    findings::{Findings, Rank},
    settings::{Hunt, Ranking, SymmetricPeak, soup_on_plane},
    sieve::Ending,
};
use crate::life::{
    analysis::{Census, Fate, FateKind, Object, Run, Stop, Stopped, symmetries},
    grid::Grid,
    world::Edges,
};

pub struct Judge<'a> {
    hunt: &'a Hunt,
    stop: Stop<'a>,
    census: Census,
    /// No soup that fails to beat this can be listed.
    pub rank_to_beat: Option<Rank>,
}

/// What became of a soup.
enum Outcome {
    Sieved(Ending),
    Played(Box<Run>),
}

impl<'a> Judge<'a> {
    pub fn new(hunt: &'a Hunt, stop: Stop<'a>) -> Self {
        Self { hunt, stop, census: Census::new(hunt.rule), rank_to_beat: None }
    }

    /// Adds a soup to `findings`, wholly or not at all. It is played only if the sieve found no `ending`.
    pub fn judge(
        &mut self,
        soup: u32,
        ending: Option<Ending>,
        findings: &mut Findings,
    ) -> Result<(), Stopped> {
        self.stop.check()?;
        let hunt = self.hunt;
        let outcome = match ending.filter(|ending| ending.fate.tick() <= hunt.max_ticks) {
            Some(ending) => Outcome::Sieved(ending),
            None => Outcome::Played(Box::new(hunt.play(
                self.world(soup),
                &mut self.census,
                self.stop,
            )?)),
        };
        if let Some(objects) = self.objects_if_matching(&outcome)? {
            let rank = Rank { score: Reverse(self.score(soup, &outcome)?), soup };
            let rivals = [self.rank_to_beat, findings.rank_to_beat(hunt.top)];
            if hunt.top > 0 && rivals.into_iter().flatten().all(|rival| rank < rival) {
                findings.offer(rank, hunt.distinct.then(|| Colony::of(soup, hunt.rule)), hunt.top);
            }
            if hunt.census {
                findings.objects.add_objects(&objects);
            }
            findings.count_match(outcome.fate().map(|fate| fate.since));
        }
        findings.count_soup(outcome.kind());
        Ok(())
    }

    /// `None` if a filter refuses the soup. There are no objects unless the hunt needs them.
    fn objects_if_matching(&mut self, outcome: &Outcome) -> Result<Option<Vec<Object>>, Stopped> {
        let hunt = self.hunt;
        if hunt.fate.is_some_and(|wanted| wanted != outcome.kind())
            || hunt.period.is_some() && hunt.period != outcome.fate().map(|fate| fate.period)
            || hunt.clear_of_edges && outcome.touched_edge()
            || hunt.symmetric && !outcome.is_symmetric(hunt)
        {
            return Ok(None);
        }
        let objects = match outcome {
            _ if !hunt.needs_objects() || outcome.kind() == FateKind::Extinct => Vec::new(),
            Outcome::Sieved(Ending { cells, fate, .. }) => {
                self.census.take_cells(cells, hunt.size, hunt.edges, fate.period, self.stop)?
            }
            Outcome::Played(run) => run.objects(&mut self.census, self.stop)?,
        };
        let is_found = |wanted: &String| objects.iter().any(|object| object.species().is(wanted));
        Ok(hunt.find.iter().all(is_found).then_some(objects))
    }

    fn score(&self, soup: u32, outcome: &Outcome) -> Result<u64, Stopped> {
        Ok(match self.hunt.ranking {
            // A soup that is still running has lived at least as long as it was watched.
            Ranking::Lifespan => outcome.fate().map_or(outcome.last_tick(), |fate| fate.since),
            Ranking::Period => outcome.fate().map_or(0, |fate| fate.period),
            Ranking::Population => outcome.population(),
            Ranking::Symmetry => {
                SymmetricPeak::of(self.world(soup), outcome.last_tick(), self.stop)?
                    .map_or(0, |peak| peak.population)
            }
        })
    }

    fn world(&self, soup: u32) -> Grid {
        match self.hunt.edges {
            Edges::Dead | Edges::Wrap => self.hunt.world(soup),
            Edges::None => soup_on_plane(soup, self.hunt.rule),
        }
    }
}

impl Outcome {
    fn fate(&self) -> Option<Fate> {
        match self {
            Self::Sieved(ending) => Some(ending.fate),
            Self::Played(run) => run.fate,
        }
    }

    fn kind(&self) -> FateKind {
        self.fate().map_or(FateKind::Running, |fate| fate.kind)
    }

    fn last_tick(&self) -> u64 {
        match self {
            Self::Sieved(ending) => ending.fate.tick(),
            Self::Played(run) => run.end.tick(),
        }
    }

    fn touched_edge(&self) -> bool {
        match self {
            Self::Sieved(ending) => ending.touched_edge,
            Self::Played(run) => run.edge_tick.is_some(),
        }
    }

    fn population(&self) -> u64 {
        match self {
            Self::Sieved(ending) => ending.cells.len() as u64,
            Self::Played(run) => run.end.population(),
        }
    }

    fn is_symmetric(&self, hunt: &Hunt) -> bool {
        match self {
            Self::Sieved(ending) => {
                let mut grid = Grid::new(hunt.size, hunt.rule, hunt.edges);
                grid.set(ending.cells.iter().copied(), true);
                symmetries(&grid).next().is_some()
            }
            Self::Played(run) => symmetries(&run.end).next().is_some(),
        }
    }
}
