//! The mistakes that are worth trying, simplest first. Some are listed; the neighbours that a program
//! counts, and its rule, are fitted to what its cells did.

use std::collections::BTreeMap;

use super::{
    mistakes::{
        CountRule, Counting, MIDDLE, Mistake, Part, Sides, Weights, offset, right_weights, zone,
    },
    picture::{Picture, cells},
};
use crate::life::{Grid, Rule};

/// What became of a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Outcome {
    zone: usize,
    /// The 3x3 block around it, a tick before.
    block: [bool; 9],
    lives: bool,
}

impl Outcome {
    fn count(self, weights: Weights) -> u8 {
        (0..9).filter(|&place| self.block[place]).map(|place| weights[place]).sum()
    }

    fn follows(self, weights: Weights, rule: CountRule) -> bool {
        rule.lives(self.block[MIDDLE], self.count(weights)) == self.lives
    }
}

/// `steps` are pictures that a program printed one after the other, in worlds like `world`.
pub fn candidates(world: &Grid, steps: &[(&Picture, &Picture)]) -> Vec<Mistake> {
    use Mistake::*;
    use Part::{Everything, Filling, Printing, Reading, Summing, Updating};
    let right = world.rule();
    let uniform = |weights| Counts(Counting { zones: [weights; 9], is_certain: true });
    let with = |place: usize, weight| {
        let mut weights = right_weights(right);
        weights[place] = weight;
        uniform(weights)
    };
    // A program treats all sides alike, or the first or the last two, more often than it does not.
    let masks = [15, 5, 10, 3, 12, 1, 2, 4, 8, 6, 9, 7, 11, 13, 14];
    let sides = masks.map(|mask| Sides(std::array::from_fn(|side| mask >> side & 1 == 1)));
    let parts = [Filling, Updating, Part::Counting, Summing, Everything, Printing, Reading];

    let mut all = vec![InPlace, InPlaceByColumns, Aliased, with(MIDDLE, 1), StepsTwice, Transposes];
    all.extend(sides.map(Wraps));
    all.extend([4, 7, 8].map(|which| RowsRunOn(sides[which])));
    all.extend([Walled, Clamps, AliveOutside]);
    all.extend(
        sides.iter().flat_map(|&sides| parts.iter().map(move |&part| LeavesOut(sides, part))),
    );
    all.extend(parts.iter().map(|&part| SwapsLimits(part)));
    // Frames that skip ticks show no single step, so each single slip is tried as it is.
    all.extend((0..2 * 9).map(|slip| {
        let CountRule(mut lives) = CountRule::of(right);
        lives[slip / 9][slip % 9] ^= true;
        Rule(CountRule(lives))
    }));
    all.extend((0..9).flat_map(|place| [with(place, 0), with(place, 2)]));
    if !right.has_dying_states() {
        let outcomes = outcomes(world, steps);
        let everywhere = fit_weights(right, outcomes.keys().copied());
        all.extend(
            everywhere
                .map(|(weights, is_certain)| Counts(Counting { zones: [weights; 9], is_certain })),
        );
        all.push(Rule(fit_rule(right, &outcomes)));
        all.extend(fit_zones(right, &outcomes).map(Counts));
        let has_run_on = |Sides([.., left, right]): &Sides| *left || *right;
        let mut overruns: Vec<_> = sides.into_iter().filter(has_run_on).collect();
        overruns.sort_by_key(|Sides(sides)| sides.iter().filter(|&&side| side).count());
        // It explains any fault in the top and bottom rows, so there must be one between them.
        let is_wrong_on_a_side = outcomes.keys().any(|one| {
            one.zone / 3 == 1 && !one.follows(right_weights(right), CountRule::of(right))
        });
        all.extend(overruns.into_iter().filter(|_| is_wrong_on_a_side).map(Overruns));
    }
    all
}

/// How often each was seen.
fn outcomes(world: &Grid, steps: &[(&Picture, &Picture)]) -> BTreeMap<Outcome, usize> {
    let (size, topology) = (world.size(), world.topology());
    let mut outcomes = BTreeMap::new();
    for (before, after) in steps {
        for cell in cells(size) {
            let is_alive =
                |place| topology.cell_at(cell + offset(place)).is_some_and(|c| before.get(c));
            let outcome = Outcome {
                zone: zone(size, cell),
                block: std::array::from_fn(is_alive),
                lives: after.get(cell),
            };
            *outcomes.entry(outcome).or_default() += 1;
        }
    }
    outcomes
}

/// The simplest weights that give every outcome, and whether no others are as simple.
fn fit_weights(right: Rule, outcomes: impl Iterator<Item = Outcome>) -> Option<(Weights, bool)> {
    let (usual, rule) = (right_weights(right), CountRule::of(right));
    let outcomes: Vec<_> = outcomes.collect();
    let all = (0..3u32.pow(9))
        .map(|code| std::array::from_fn(|place| (code / 3u32.pow(place as u32) % 3) as u8));
    let changes = |weights: &Weights| {
        // A loop that stops short leaves out a whole side of the block, and that is one slip.
        let lines = [[0, 1, 2], [6, 7, 8], [0, 3, 6], [2, 5, 8]];
        let lost: Vec<_> =
            lines.iter().filter(|line| line.iter().all(|&at| weights[at] == 0)).collect();
        let others = (0..9).filter(|place| !lost.iter().any(|line| line.contains(place)));
        3 * lost.len() + 2 * others.filter(|&place| weights[place] != usual[place]).count()
    };
    let mut fitting: Vec<Weights> =
        all.filter(|&weights| outcomes.iter().all(|one| one.follows(weights, rule))).collect();
    fitting.sort_by_cached_key(changes);
    let best = *fitting.first()?;
    Some((best, fitting.get(1).is_none_or(|next| changes(next) > changes(&best))))
}

/// Weights for each edge and corner that goes wrong, if the inside is right.
fn fit_zones(right: Rule, outcomes: &BTreeMap<Outcome, usize>) -> Option<Counting> {
    let (usual, rule) = (right_weights(right), CountRule::of(right));
    let wrong = || outcomes.iter().filter(|(one, _)| !one.follows(usual, rule));
    // Some weights would fit any one wrong cell.
    if wrong().map(|(_, times)| times).sum::<usize>() < 2
        || wrong().any(|(one, _)| one.zone == MIDDLE)
    {
        return None;
    }
    let mut counting = Counting { zones: [usual; 9], is_certain: true };
    for zone in (0..9).filter(|&zone| wrong().any(|(one, _)| one.zone == zone)) {
        let (weights, is_certain) =
            fit_weights(right, outcomes.keys().copied().filter(|one| one.zone == zone))?;
        counting.zones[zone] = weights;
        counting.is_certain &= is_certain;
    }
    Some(counting)
}

/// What became of each count. Counts that never arose are taken as right.
fn fit_rule(right: Rule, outcomes: &BTreeMap<Outcome, usize>) -> CountRule {
    let CountRule(mut lives) = CountRule::of(right);
    for outcome in outcomes.keys() {
        let count = usize::from(outcome.count(right_weights(right)));
        lives[usize::from(outcome.block[MIDDLE])][count] = outcome.lives;
    }
    CountRule(lives)
}
