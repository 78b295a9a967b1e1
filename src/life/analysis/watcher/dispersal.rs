//! Dispersal: a world of ash and ships that will never meet. When to look for it, and the proof.

use std::collections::VecDeque;

use super::{
    courses::{Courses, first_meeting},
    finding::{Finding, first_world},
};
use crate::life::{
    BATCH, Grid,
    analysis::{
        census::{Census, can_be_split, listed, states},
        fate::FateKind,
        rhythm::has_rhythm,
        run_log::RunLog,
        stop::{Stop, Stopped},
    },
};

/// The longest rhythm that is looked for in the population, in notes.
const LONGEST_RHYTHM: usize = 64;
/// When a world whose population has no such rhythm is first tried, in ticks.
const FIRST_BLIND_TRY: u64 = 8192;
/// A larger world is tried only if its population has a rhythm.
const MOST_CELLS_TO_TRY_BLIND: u64 = 1 << 22;
/// The longest period that a first try looks for, and that any run may look for.
const SHORT_PERIOD: u64 = 16;
pub const USUAL_PERIOD: u64 = 64;

/// Decides when a proof is worth trying, and how long a period it may look for.
pub struct Schedule {
    start: u64,
    /// The latest populations, newest first.
    recent: VecDeque<u64>,
    rhythm: Option<Rhythm>,
    next_blind_try: u64,
    not_before: u64,
    failures: u64,
}

/// A time throughout which the population has been repeating.
struct Rhythm {
    since: u64,
    next_try: u64,
    period: u64,
}

impl Schedule {
    pub fn new(start: u64) -> Self {
        Self {
            start,
            recent: VecDeque::new(),
            rhythm: None,
            next_blind_try: start + FIRST_BLIND_TRY,
            not_before: start,
            failures: 0,
        }
    }

    /// If a proof should be tried now, the longest period for it.
    pub fn note(&mut self, tick: u64, population: u64) -> Option<u64> {
        self.recent.truncate(2 * LONGEST_RHYTHM);
        self.recent.push_front(population);
        if !has_rhythm(self.recent.iter(), LONGEST_RHYTHM) {
            self.rhythm = None;
        } else if self.rhythm.is_none() {
            self.rhythm = Some(Rhythm { since: tick, next_try: tick, period: SHORT_PERIOD });
        }
        if tick < self.not_before {
            return None;
        }
        let longest = self.longest_period(tick);
        if let Some(rhythm) = self.rhythm.as_mut().filter(|rhythm| tick >= rhythm.next_try) {
            let period = rhythm.period.min(longest);
            (rhythm.next_try, rhythm.period) = (tick + (tick - rhythm.since) + 1, 4 * period);
            return Some(period);
        }
        (tick >= self.next_blind_try && population <= MOST_CELLS_TO_TRY_BLIND).then(|| {
            self.next_blind_try = tick + (tick - self.start);
            longest
        })
    }

    /// The longest period for a try at the end of a run, if one is worth making.
    pub fn last_try(&self, tick: u64, population: u64) -> Option<u64> {
        match self.rhythm {
            Some(_) => Some(self.longest_period(tick)),
            None => (population <= MOST_CELLS_TO_TRY_BLIND).then_some(USUAL_PERIOD),
        }
    }

    /// Takes in that a try failed, and that none can succeed before `not_before`.
    pub fn learn(&mut self, not_before: u64) {
        // Waiting longer after each failure keeps the tries a small part of a long run.
        self.failures += 1;
        let wait = self.failures * (1 + self.recent.front().map_or(0, |cells| cells / 256));
        self.not_before = not_before.saturating_add(wait);
    }

    fn longest_period(&self, tick: u64) -> u64 {
        (8 * (tick - self.start).isqrt()).max(USUAL_PERIOD)
    }
}

/// The exact fate of a run whose world `now` is dispersing, with no period over `longest_period`.
/// Otherwise the earliest tick at which another try could succeed.
pub fn prove(
    now: Grid,
    longest_period: u64,
    log: &RunLog,
    census: &mut Census,
    stop: Stop,
) -> Result<Result<Finding, u64>, Stopped> {
    let (tick, rule) = (now.tick(), now.rule());
    if !now.is_plane() || rule.range() > 1 || rule.alternates() {
        // Islands are followed on the plane, and count as apart with two cells between them.
        return Ok(Err(u64::MAX));
    } else if !can_be_split(&now) {
        return Ok(Err(tick));
    }
    let courses = match Courses::of_cells(&listed(&now), longest_period, census, stop)? {
        Ok(courses) if courses.fate(tick).kind == FateKind::Dispersing => courses,
        // The whole world comes round, which has its own proof.
        Ok(_) => return Ok(Err(u64::MAX)),
        Err(wait) => return Ok(Err(tick.saturating_add(wait))),
    };
    let islands = &courses.islands;

    let offset = |world: &Grid| -((tick - world.tick()) as i64);
    let is_islands = |world: &Grid| {
        let cells = || islands.iter().flat_map(|island| island.cells_after(offset(world)));
        for (round, cell) in cells().enumerate() {
            stop.check_seldom(round)?;
            if world.state(cell) == 0 {
                return Ok(false);
            }
        }
        let shape = courses.cells_after(offset(world));
        let is_in_state = |(cell, state)| usize::from(world.state(cell)) == state;
        Ok(states(&shape).count() as u64 == world.population()
            && (!rule.has_many_states() || states(&shape).all(is_in_state)))
    };
    // Objects can pass each other with a flash that leaves no trace, and the world equals them
    // before that as well as after. So the search starts again after any meeting that it skipped.
    let mut floor = log.last_disturbed();
    let world = loop {
        let guess = tick.saturating_sub(2 * BATCH);
        let world = first_world(log, floor, now.clone(), guess, stop, is_islands)?;
        match first_meeting(islands, offset(&world)..0, rule, stop)? {
            Some(meeting) => floor = tick.saturating_add_signed(meeting) + 1,
            None => break world,
        }
    };
    let fate = courses.fate(world.tick());
    Ok(Ok(Finding { known_objects: Some(courses.objects(tick)), ..Finding::new(fate, world) }))
}
