//! Filters and scores one soup after another.

use std::cmp::Reverse;

use super::{
    colony::Colony,
    findings::{Findings, Rank},
    outcome::{Outcome, Outcomes},
    settings::{Hunt, Ranking, SymmetricPeak},
    sieve::Sifted,
    soups::Soups,
};
use crate::life::analysis::{Object, Stop, Stopped};

pub struct Judge<'a> {
    hunt: &'a Hunt,
    stop: Stop<'a>,
    outcomes: Outcomes<'a>,
    /// No soup that fails to beat this can be listed.
    pub rank_to_beat: Option<Rank>,
}

impl<'a> Judge<'a> {
    pub fn new(hunt: &'a Hunt, stop: Stop<'a>) -> Self {
        Self { hunt, stop, outcomes: Outcomes::new(hunt, stop), rank_to_beat: None }
    }

    /// Adds a soup to `findings`, wholly or not at all. `sifted` is what the sieve found.
    pub fn judge(
        &mut self,
        soup: u32,
        sifted: Option<Sifted>,
        findings: &mut Findings,
    ) -> Result<(), Stopped> {
        self.stop.check()?;
        let outcome = self.outcomes.of(soup, sifted)?;
        if self.may_match(&outcome) {
            let objects =
                self.hunt.needs_objects().then(|| self.outcomes.objects(&outcome)).transpose()?;
            let objects = objects.as_deref().unwrap_or_default();
            let is_found =
                |wanted: &String| objects.iter().any(|object| object.species().is(wanted));
            if self.hunt.find.iter().all(is_found) {
                self.rank(soup, &outcome, objects, findings)?;
                findings.count_match(outcome.fate().map(|fate| fate.since));
                if matches!(self.hunt.soups, Soups::Random(_)) {
                    findings.ticks_lived += outcome.lifespan();
                    findings.cells_left += outcome.population();
                }
                if self.hunt.census {
                    findings.objects.add_objects(objects);
                }
            }
        }
        findings.count_soup(outcome.kind());
        Ok(())
    }

    /// Whether the soup passes the filters that need no census.
    fn may_match(&self, outcome: &Outcome) -> bool {
        let hunt = self.hunt;
        hunt.fate.is_none_or(|wanted| wanted == outcome.kind())
            && hunt
                .period
                .is_none_or(|wanted| outcome.fate().is_some_and(|fate| fate.period == wanted))
            && !(hunt.clear_of_edges && outcome.touched_edge())
            && (!hunt.symmetric || outcome.is_symmetric(hunt))
    }

    fn rank(
        &self,
        soup: u32,
        outcome: &Outcome,
        objects: &[Object],
        findings: &mut Findings,
    ) -> Result<(), Stopped> {
        let hunt = self.hunt;
        if hunt.top == 0 {
            return Ok(());
        }
        let rival = self.rank_to_beat.into_iter().chain(findings.rank_to_beat(hunt.top)).min();
        let score = match hunt.ranking {
            Ranking::Lifespan => outcome.lifespan(),
            Ranking::Rarity => objects.iter().map(|it| it.species().rarity()).max().unwrap_or(0),
            Ranking::Period => outcome.fate().map_or(0, |fate| fate.period),
            Ranking::Population => outcome.population(),
            Ranking::Symmetry => {
                let least = rival.filter(|_| !hunt.is_reversed).map_or(0, |rival| rival.score.0);
                SymmetricPeak::of(hunt.fastest_world(soup), outcome.last_tick(), least, self.stop)?
                    .map_or(0, |peak| peak.population)
            }
        };
        let rank = Rank { score: Reverse(hunt.sortable(score)), soup };
        if rival.is_none_or(|rival| rank < rival) {
            findings.offer(rank, hunt.distinct.then(|| Colony::of(soup, hunt.rule)), hunt.top);
        }
        Ok(())
    }
}
