//! Plays a world at full speed to learn what becomes of it.

use std::time::Duration;

use super::{
    census::{Census, Object},
    fate::{Fate, FateKind},
    ring::Ring,
    run_log::RunLog,
    stop::{BETWEEN_CHECKS, Stop, Stopped},
    watcher::{Finding, POPULATION_LIMIT, Watcher},
};
use crate::life::{BATCH, Grid, Limit, Rule};

/// How far to look for a fate.
#[derive(Clone, Copy)]
pub struct Search {
    pub max_ticks: u64,
    /// On the plane, the search ends once the population exceeds its start by more than this.
    pub population_limit: u64,
    /// Whether a torus gets an `edge_tick` too.
    pub watch_ring_of_torus: bool,
}

/// Why a run ended with ticks to spare and no fate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    Stopped,
    /// It passed [`Search::population_limit`].
    Population,
    /// It has too many cells to look at each.
    TooLarge,
    Limit(Limit),
}

/// How a run went.
pub struct Run {
    pub start_population: u64,
    /// The world where the run stopped: at [`Fate::tick`], if it has a fate.
    pub end: Grid,
    pub fate: Option<Fate>,
    /// The first tick with a live cell in the outermost ring, if that was watched for.
    pub edge_tick: Option<u64>,
    pub halt: Option<Halt>,
    /// Those that proving the fate has already found.
    known_objects: Option<Vec<Object>>,
}

impl Search {
    pub fn new(max_ticks: u64) -> Self {
        Self { max_ticks, population_limit: POPULATION_LIMIT, watch_ring_of_torus: false }
    }

    /// As far as a film or a panel can afford to look.
    pub fn affordable(start: &Grid) -> Self {
        const MOST_WORK: u64 = 20_000_000_000;
        // Under another rule, a few cells may well fill all that the walls hold.
        let walls = start.bounds().filter(|_| start.rule() != Rule::CONWAY);
        let work =
            start.work_of_tick().max(walls.map_or(1, |walls| walls.size().area() as u64 / 8));
        Self::new((MOST_WORK / work.max(1)).clamp(100, 100_000))
    }

    /// Runs to the tick that shows the world's fate.
    pub fn run(self, start: Grid, census: &mut Census, stop: Stop) -> Run {
        let mut log = RunLog::watching(start.clone(), self.watch_ring_of_torus);
        let mut run = Run::begin(start);
        match self.find(&mut run, &mut log, census, stop) {
            Ok(Some(finding)) => run.finish(finding),
            Ok(None) => {}
            Err(Stopped) if stop.check().is_err() => run.halt = Some(Halt::Stopped),
            // A copy of the world may need more room than the world, since all of it is awake.
            Err(Stopped) => {
                run.halt = Some(Halt::Limit(run.end.limit_reached().unwrap_or(Limit::Memory)))
            }
        }
        run.edge_tick = log.ring_tick().filter(|&tick| tick <= run.end.tick());
        run
    }

    fn find(
        self,
        run: &mut Run,
        log: &mut RunLog,
        census: &mut Census,
        stop: Stop,
    ) -> Result<Option<Finding>, Stopped> {
        let (world, first_tick) = (&mut run.end, log.first_tick());
        let last_tick = first_tick.saturating_add(self.max_ticks);
        let mut watcher = Watcher::new(first_tick, self.population_limit);
        loop {
            watcher.note(world, log);
            if let Some(finding) = watcher.follow_up(log, census, stop)? {
                return Ok(Some(finding));
            } else if watcher.is_overgrown() {
                run.halt = Some(if world.is_too_large_to_list() {
                    Halt::TooLarge
                } else {
                    Halt::Population
                });
                return Ok(None);
            } else if world.limit_reached().is_some() {
                return Err(Stopped);
            } else if world.tick() == last_tick {
                return watcher.conclude(world, log, census, stop);
            }
            stop.check()?;
            stop.report(world.tick() - first_tick, self.max_ticks, "ticks searched");
            match (watcher.quiet_ticks(world), last_tick - world.tick()) {
                (0, left) => log.advance(world, BATCH.min(left), Duration::MAX),
                (quiet, left) => log.advance(world, quiet.min(left), BETWEEN_CHECKS),
            }
        }
    }
}

impl Run {
    /// Makes `ticks` ticks, fewer on stasis, and notices no other fate.
    pub fn of_ticks(start: Grid, ticks: u64, stop: Stop) -> Self {
        let first_tick = start.tick();
        let mut ring = Ring::new(false);
        let mut run = Self::begin(start);
        let mut made = 0;
        ring.watch(&run.end);
        while made < ticks && run.fate.is_none() && run.halt.is_none() {
            stop.report(made, ticks, "ticks");
            let stride = ring.longest_stride(&run.end, ticks - made);
            if stop.check().is_err() {
                run.halt = Some(Halt::Stopped);
            } else if run.end.advance_for(stride, BETWEEN_CHECKS) {
                run.fate = Some(Finding::of_stasis(&run.end).fate);
            } else {
                run.halt = run.end.limit_reached().map(Halt::Limit);
            }
            ring.watch(&run.end);
            made = run.end.tick() - first_tick;
        }
        Self { edge_tick: ring.touched, ..run }
    }

    pub fn kind(&self) -> FateKind {
        self.fate.map_or(FateKind::Running, |fate| fate.kind)
    }

    pub fn finding(&self) -> Option<Finding> {
        let known_objects = self.known_objects.clone();
        Some(Finding { known_objects, ..Finding::new(self.fate?, self.end.clone()) })
    }

    /// As [`Finding::objects`]; there are none while the world is running.
    pub fn objects(&self, census: &mut Census, stop: Stop) -> Result<Vec<Object>, Stopped> {
        self.finding().map_or(Ok(Vec::new()), |finding| finding.objects(census, stop))
    }

    fn begin(start: Grid) -> Self {
        Self {
            start_population: start.population(),
            end: start,
            fate: None,
            edge_tick: None,
            halt: None,
            known_objects: None,
        }
    }

    fn finish(&mut self, Finding { fate, world, known_objects, .. }: Finding) {
        (self.fate, self.end, self.known_objects) = (Some(fate), world, known_objects);
    }
}
