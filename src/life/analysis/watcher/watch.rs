//! The quick part of watching a run: a look at each world that comes by.

use super::{
    dispersal::{Schedule, USUAL_PERIOD},
    finding::Finding,
    growth::{Growth, Sign},
    question::{Answer, Question},
    repeats::Repeats,
};
use crate::life::{
    BATCH, Grid,
    analysis::{
        census::Census,
        fate::FateKind,
        run_log::RunLog,
        stop::{Stop, Stopped},
    },
};

/// By how many cells a world on the plane may outgrow its start before its fate is given up. On a
/// slower engine than that of Life, it is as many times fewer.
pub const POPULATION_LIMIT: u64 = 1_000_000;

/// How long a run that could jump is held to short strides, in the cost of its notes. That is
/// enough for guns and most methuselahs, and takes a fraction of a second.
const PATIENCE: u64 = 1 << 25;
/// Ticks whose notes cost less than this are held to short strides even after that.
const CHEAP: u64 = 1 << 16;
/// A watch that begins this long after its start counts as having jumped there.
const LONGEST_LATE_START: u64 = 1 << 20;
/// No fate is looked for in a world that jumps and has more cells than this.
const MOST_CELLS_IN_JUMPS: u64 = 1 << 18;

/// Watches a run from the tick after which it is left to itself. Its memory is bounded.
pub struct Watcher {
    start: u64,
    last_noted: Option<u64>,
    /// The last tick before the run first went on by more than a batch between two notes. Growth is
    /// looked for only up to there, since it needs every tick.
    jumped_from: Option<u64>,
    /// Up to this tick the world is known only to grow, though not for ever, so it needs no notes.
    quiet_until: u64,
    /// What is left of [`PATIENCE`].
    patience: u64,
    state: State,
    population_limit: u64,
    start_population: Option<u64>,
    repeats: Repeats,
    dispersal: Schedule,
    /// `None` within edges, and once growth has been found.
    growth: Option<Growth>,
    /// Questions that wait their turn.
    repeat_question: Option<Question>,
    dispersal_question: Option<Question>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Watching,
    Overgrown,
    /// A fate was proved.
    Done,
}

impl Watcher {
    pub fn new(start: u64, population_limit: u64) -> Self {
        Self {
            start,
            last_noted: None,
            jumped_from: None,
            quiet_until: start,
            patience: PATIENCE,
            state: State::Watching,
            population_limit,
            start_population: None,
            repeats: Repeats::default(),
            dispersal: Schedule::new(start),
            growth: None,
            repeat_question: None,
            dispersal_question: None,
        }
    }

    /// The most of the `wanted` ticks that `grid` should make before it is noted again. Only the
    /// plane's fates need short strides, and they get them while that costs little.
    pub fn longest_stride(&self, grid: &Grid, wanted: u64) -> u64 {
        let (tick, seen) = (grid.tick(), self.last_noted.unwrap_or(self.start));
        if self.state != State::Watching || self.jumped_from.is_some() || grid.bounds().is_some() {
            wanted
        } else if tick < seen.max(self.quiet_until) {
            seen.max(self.quiet_until) - tick
        } else if self.patience > 0 || wanted / BATCH <= CHEAP / cost_of_note(grid) {
            BATCH - (tick - self.start) % BATCH
        } else {
            wanted
        }
    }

    /// The ticks after `grid` of which there is nothing to note.
    pub fn quiet_ticks(&self, grid: &Grid) -> u64 {
        self.quiet_until.saturating_sub(grid.tick())
    }

    /// Whether the world has too many cells, so that no fate is looked for any more.
    pub fn is_overgrown(&self) -> bool {
        self.state == State::Overgrown
    }

    /// Looks at a world of the run. One that is no later than the last is ignored.
    pub fn note(&mut self, grid: &Grid, log: &RunLog) {
        let tick = grid.tick();
        if self.state != State::Watching || tick < self.start || Some(tick) <= self.last_noted {
            return;
        }
        let last = self.last_noted.replace(tick).map(|last| last.max(self.quiet_until));
        if tick < self.quiet_until {
            return;
        }
        if log.stasis() == Some(tick) {
            self.repeat_question = Some(Question::Settled(Finding::of_stasis(grid)));
            return;
        }
        if grid.bounds().is_none() {
            if last.is_none() {
                self.growth = Some(Growth::new(self.start));
            }
            let (last, longest) =
                last.map_or((self.start, LONGEST_LATE_START), |last| (last, BATCH));
            if tick - last > longest {
                self.jumped_from.get_or_insert(last);
            }
            self.patience =
                self.patience.saturating_sub(cost_of_note(grid) * (tick - last).min(BATCH) / BATCH);
            if grid.is_too_large_to_list()
                || self.jumped_from.is_some() && grid.population() > MOST_CELLS_IN_JUMPS
            {
                self.state = State::Overgrown;
                return;
            }
            self.note_population(grid);
        }
        if let Some(earlier) = self.repeats.note(grid) {
            self.repeat_question
                .get_or_insert_with(|| Question::Repeat { now: grid.clone(), earlier });
        }
    }

    /// What must be worked out next, if anything. [`Self::learn`] must have its answer before this
    /// is asked again.
    pub fn question(&mut self) -> Option<Question> {
        if self.state == State::Done {
            return None;
        }
        // Growth goes first, because it may have been shown before any other fate began.
        let now = self.jumped_from.or(self.last_noted)?;
        match self.growth.as_mut().and_then(|growth| growth.examine(now)) {
            Some(Sign::Growing(forecast)) => Some(Question::Growth(forecast)),
            Some(Sign::Count(ticks)) => Some(Question::Populations(ticks)),
            None => self.repeat_question.take().or_else(|| self.dispersal_question.take()),
        }
    }

    /// Returns the fate, if the answer holds one. After growth, which is no proof, the watch goes on.
    pub fn learn(&mut self, answer: Answer) -> Option<Finding> {
        match answer {
            Answer::Found(finding) => {
                (self.growth, self.patience) = (None, 0);
                if finding.fate.kind != FateKind::Growing {
                    *self = Self { state: State::Done, ..Self::new(self.start, 0) };
                }
                return Some(*finding);
            }
            Answer::NoRepeat => {}
            Answer::NotDispersed { not_before } => self.dispersal.learn(not_before),
            Answer::Populations(counted) => self.growth.as_mut()?.learn(counted),
            Answer::GrowthEnds { quiet_until } => {
                self.growth = Some(Growth::new(quiet_until));
                self.quiet_until = quiet_until - (quiet_until - self.start) % BATCH;
                self.repeats.skip();
            }
        }
        None
    }

    /// Answers its own questions until one gives a fate.
    pub fn follow_up(
        &mut self,
        log: &RunLog,
        census: &mut Census,
        stop: Stop,
    ) -> Result<Option<Finding>, Stopped> {
        while let Some(question) = self.question() {
            if let Some(finding) = self.learn(question.answer(log, census, stop)?) {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// Finds a fate that the run has shown by the last tick noted, but whose signs would only come
    /// later. It takes no more notes after that. `near` is any world of the run.
    pub fn conclude(
        &mut self,
        near: &Grid,
        log: &RunLog,
        census: &mut Census,
        stop: Stop,
    ) -> Result<Option<Finding>, Stopped> {
        if let Some(finding) = self.follow_up(log, census, stop)? {
            return Ok(Some(finding));
        }
        let Some(last) = self
            .last_noted
            .filter(|&last| self.state == State::Watching && last >= self.quiet_until)
        else {
            return Ok(None);
        };
        self.state = State::Done;
        let world = log.world_at(last, Some(near), stop)?;
        let finding = match self.look_ahead(world, log, census, stop) {
            // A limit that lies beyond the last tick is no reason to fail.
            Err(Stopped) => stop.check().map(|()| None)?,
            Ok(finding) => finding,
        };
        Ok(finding.filter(|finding| finding.fate.tick() <= last))
    }

    fn look_ahead(
        &mut self,
        last: Grid,
        log: &RunLog,
        census: &mut Census,
        stop: Stop,
    ) -> Result<Option<Finding>, Stopped> {
        let ask = |question: Question, census: &mut Census| {
            let answer = question.answer(log, census, stop)?;
            Ok(if let Answer::Found(finding) = answer { Some(*finding) } else { None })
        };
        let mut world = last.clone();
        let ticks =
            if self.jumped_from.is_some() { BATCH } else { self.repeats.ticks_to_be_sure() };
        for ahead in 1..=ticks {
            log.replay(&mut world, last.tick() + ahead, stop)?;
            if let Some(earlier) = self.repeats.note(&world)
                && let Some(finding) =
                    ask(Question::Repeat { now: world.clone(), earlier }, census)?
            {
                return Ok(Some(finding));
            }
        }
        let plane = last.bounds().is_none().then(|| last.population());
        if let Some(longest_period) = plane.and_then(|n| self.dispersal.last_try(last.tick(), n)) {
            let longest_period = self.affordable(longest_period);
            // A ship that has just been sent out may take a while to come clear of the ash.
            for ahead in [0, 4 * BATCH] {
                let now = log.world_at(last.tick() + ahead, Some(&last), stop)?;
                if let Some(finding) = ask(Question::Dispersal { now, longest_period }, census)? {
                    return Ok(Some(finding));
                }
            }
        }
        Ok(None)
    }

    fn note_population(&mut self, grid: &Grid) {
        let (tick, population) = (grid.tick(), grid.population());
        let start_population = *self.start_population.get_or_insert(population);
        if (tick - self.start).is_multiple_of(BATCH) {
            if let Some(growth) = &mut self.growth {
                growth.sample(tick, population);
            }
            if population.saturating_sub(start_population) > self.population_limit / grid.slowness()
            {
                self.state = State::Overgrown;
                return;
            }
        }
        if let Some(longest_period) = self.dispersal.note(tick, population) {
            let longest_period = self.affordable(longest_period);
            self.dispersal_question =
                Some(Question::Dispersal { now: grid.clone(), longest_period });
        }
    }

    /// A period grows with the ticks made, which say nothing of the time spent once there are jumps.
    fn affordable(&self, period: u64) -> u64 {
        if self.jumped_from.is_some() { period.min(USUAL_PERIOD) } else { period }
    }
}

/// In cells, roughly, with the batch of ticks that leads to it.
fn cost_of_note(grid: &Grid) -> u64 {
    1000 + grid.population().min(PATIENCE) + grid.bytes() as u64 / 16 * grid.slowness()
}
