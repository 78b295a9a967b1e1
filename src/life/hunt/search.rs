//! Shares a hunt's soups among the threads.

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicU64, Ordering},
};

use super::{
    culture::Culture,
    findings::{Findings, Rank, Stretches},
    judge::Judge,
    settings::Hunt,
    sieve::{Sieve, Sifted},
};
use crate::life::{analysis::Stop, engine::kernel::InstructionSet};

/// Soups that a thread claims at a time for the sieve or the dish, if there are many. On tiles each
/// may take seconds, and it claims one.
const CLAIM: u64 = 64;

impl Hunt {
    /// If the hunt is stopped, the findings are those of the first so many of its places.
    pub fn run(&self, stop: Stop) -> Findings {
        let (tried, all) = (AtomicU64::new(0), self.places.end - self.places.start);
        let progress =
            |more| stop.report(tried.fetch_add(more, Ordering::Relaxed) + more, all, "soups");
        let stop = stop.quiet();
        let next = AtomicU64::new(self.places.start);
        let claims = |size: u64| {
            let next = &next;
            let claim = std::iter::repeat_with(move || {
                let first = next.fetch_add(size, Ordering::Relaxed);
                first..self.places.end.min(first + size)
            });
            claim.take_while(|places| !places.is_empty()).flatten()
        };
        let stretches = Mutex::new(Stretches::new(self.places.start, self.top));
        let hand_in = |first: u64, findings: Findings| {
            progress(findings.soups());
            let mut stretches = stretches.lock().unwrap_or_else(PoisonError::into_inner);
            stretches.add(first, findings);
            stretches.rank_to_beat()
        };
        let instructions = InstructionSet::chosen();
        rayon::broadcast(|_| {
            if let Some(sieve) = Sieve::new(self, instructions) {
                self.try_soups(sieve.sift(claims(CLAIM), stop), CLAIM, stop, hand_in);
            } else if let Some(mut culture) = Culture::new(self, instructions) {
                let claim = (all / 1000).clamp(1, CLAIM);
                let grow = |place| Some((place, culture.grow(self.soups.at(place), stop).ok()?));
                self.try_soups(claims(claim).map_while(grow), claim, stop, hand_in);
            } else {
                self.try_soups(claims(1).map(|place| (place, None)), 1, stop, hand_in);
            }
        });
        stretches.into_inner().unwrap_or_else(PoisonError::into_inner).into_first()
    }

    /// Judges claims of `claim` places each, and hands in the findings for each, or for as much of
    /// it as there was time for.
    fn try_soups(
        &self,
        mut endings: impl Iterator<Item = (u64, Option<Sifted>)>,
        claim: u64,
        stop: Stop,
        hand_in: impl Fn(u64, Findings) -> Option<Rank>,
    ) {
        let mut judge = Judge::new(self, stop);
        while let Some(first) = endings.next() {
            let first_place = first.0;
            let mut findings = Findings::default();
            let judged =
                std::iter::once(first).chain(&mut endings).take(claim as usize).try_for_each(
                    |(place, sifted)| judge.judge(self.soups.at(place), sifted, &mut findings),
                );
            if findings.soups() > 0 {
                judge.rank_to_beat = hand_in(first_place, findings);
            }
            if judged.is_err() {
                return;
            }
        }
    }
}
