//! Takes live cells from a seed for as long as a program still goes wrong on it.

use super::{
    assignment::Assignment,
    trial::{Outcome, Recording, Trial},
};
use crate::{
    classroom::check::Assessment,
    life::{Cell, Grid, Rect},
};

/// With so few cells, every smaller choice of them is tried.
const FEW_CELLS: usize = 5;

pub struct Smallest {
    pub seed: Grid,
    pub assessment: Assessment,
}

/// `run` gives nothing once time is up. The smallest seed so far is then the answer.
pub fn shrink(
    assignment: &Assignment,
    wrong: &Outcome,
    ticks: Option<u64>,
    run: impl Fn(&Trial) -> Option<Recording>,
) -> Option<Smallest> {
    let (world, assessment) = (&wrong.trial.seed, wrong.assessment.as_ref()?);
    let (tick, faults) = assessment.first_fault()?;
    let attempt = |cells: &[Cell]| {
        let seed = assignment.world(cells.iter().copied());
        let trial = Trial { seed: seed.clone(), ticks, yeses: 1 };
        let recording = run(&trial)?;
        let assessment = Outcome::new(trial, recording).assessment?;
        (assessment.first_fault().is_some() && assessment.doubt().is_none())
            .then(|| (cells.to_vec(), Smallest { seed, assessment }))
    };

    // Most faults need only the cells around them, perhaps across an edge, a tick before.
    let whole = world.size().rect();
    let before = assessment.right_world(tick.saturating_sub(1));
    let around = |reach| {
        let block = Rect::around([faults[0]]).unwrap_or(whole).grown(reach).cells();
        let block: Vec<_> = block.map(|cell| world.size().wrap(cell)).collect();
        before.live_cells(whole).filter(|cell| block.contains(cell)).collect::<Vec<_>>()
    };
    let starts = [around(1), around(2), around(4), world.live_cells(whole).collect()];
    let found = starts.iter().filter(|cells| !cells.is_empty()).find_map(|cells| attempt(cells));
    let Some((mut cells, mut smallest)) = found else {
        let assessment = Assessment::of(wrong.transcript.clone()?, world.clone());
        return Some(Smallest { seed: world.clone(), assessment });
    };

    let mut share = cells.len() / 2;
    while share > 0 {
        let (before, mut start) = (cells.len(), 0);
        while start < cells.len() && share < cells.len() {
            let rest = [&cells[..start], &cells[cells.len().min(start + share)..]].concat();
            match attempt(&rest) {
                Some(smaller) => (cells, smallest) = smaller,
                None => start += share,
            }
        }
        share = if share == 1 && cells.len() < before { 1 } else { share / 2 };
    }
    if cells.len() <= FEW_CELLS {
        let choice = |mask: u32| (0..cells.len()).filter(move |at| mask >> at & 1 == 1);
        let mut masks: Vec<u32> = (1..1 << cells.len()).collect();
        masks.retain(|mask| mask.count_ones() as usize + 1 < cells.len());
        masks.sort_by_key(|mask| mask.count_ones());
        let mut choices =
            masks.into_iter().map(|mask| choice(mask).map(|at| cells[at]).collect::<Vec<_>>());
        smallest = choices.find_map(|cells| attempt(&cells)).map_or(smallest, |found| found.1);
    }
    Some(smallest)
}
