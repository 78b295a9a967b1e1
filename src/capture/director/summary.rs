//! All that happens to a colony, found out before the first picture.

use bevy::math::DVec2;

use super::ships::{Sighting, Volley, point};
use crate::{
    game::Verdict,
    life::{
        Census, Fate, FateKind, Grid, Halt, Orientation, Rect, Rule, Run, Search, Stop, Stopped,
        colony, symmetries,
    },
    scene::corners,
};

/// With more work than this, not every tick is looked at, and no peak is claimed.
const MOST_COUNTING_WORK: u64 = 4_000_000_000;
const TICKS_WITHOUT_FATE: u64 = 1_000;
/// A pattern on the plane is a machine if it is this wide, has this many cells and is mostly gaps. Its film pulls back from its smallest parts,
/// and lasts as many ticks as light takes to cross it this many times.
const MACHINE: i64 = 1024;
const MACHINE_CELLS: u64 = 1000;
const CROSSINGS: u64 = 10;
/// A story of more ticks than this can only be told at an ever higher speed.
const LONG_STORY: u64 = 1_000_000;
/// Symmetry is no event among fewer cells than this, and slow to look for among more.
const SYMMETRIC_CELLS: std::ops::RangeInclusive<u64> = 12..=20_000;
/// A puffer is followed for this many cells. Beyond that the ground would go by in a blur.
const JOURNEY: f64 = 330.0;

pub struct RunSummary {
    pub start: Grid,
    /// The world that shows the fate; or with none, the last that is filmed.
    pub end: Grid,
    pub verdict: Option<Verdict>,
    /// Whether time speeds up from start to end, as the camera pulls back.
    pub is_vast: bool,
    /// When it first reaches a wall, unless it starts against one.
    pub wall_touch: Option<u64>,
    pub peak: Option<Event>,
    pub symmetry: Option<Symmetry>,
    pub sighting: Option<Sighting>,
    pub volley: Option<Volley>,
    /// The columns and rows that a ship, a puffer or a rake goes in a tick.
    pub course: Option<DVec2>,
}

#[derive(Clone, Copy)]
pub struct Symmetry {
    /// When the colony is at its largest while symmetric.
    pub best: Event,
    /// It has had the same symmetries at every tick from this one to that.
    pub since: u64,
    pub is_mirror: bool,
}

#[derive(Clone, Copy)]
pub struct Event {
    pub tick: u64,
    pub population: u64,
}

impl RunSummary {
    /// With `ticks`, the story goes no further than that.
    pub fn of(start: &Grid, ticks: Option<u64>, stop: Stop) -> Result<Self, Stopped> {
        let live = start.live_box().unwrap_or_default().size();
        let width = live.longer_side();
        let is_machine = start.why_not_hashlife().is_none()
            && width >= MACHINE
            && (MACHINE_CELLS..live.area() as u64 / 32).contains(&start.population());
        let search = match ticks {
            _ if is_machine => Search::new(0),
            Some(ticks) => Search::new(ticks.min(LONG_STORY)),
            None => Search::affordable(start),
        };
        let mut run = search.run(start.clone(), &mut Census::new(start.rule()), stop);
        stop.check()?;
        let verdict = Verdict::of(&run, stop)?;
        let made = run.end.tick() - start.tick();
        // Under Conway's rule, what grows without end is orderly enough for HashLife.
        let can_go_on = match run.halt {
            None => true,
            Some(Halt::Population) => start.rule() == Rule::CONWAY,
            Some(_) => false,
        };
        let length = match ticks {
            _ if verdict.is_some() => made,
            None if is_machine => CROSSINGS * width as u64,
            None => made.min(TICKS_WITHOUT_FATE),
            Some(ticks) if can_go_on => ticks,
            Some(_) => made,
        };
        if length != made {
            run.end = Run::of_ticks(start.clone(), length, stop).end;
            stop.check()?;
        }
        let is_vast = verdict.is_none() && (is_machine || length > LONG_STORY);
        let wall_touch =
            run.edge_tick.filter(|tick| (start.tick() + 1..=run.end.tick()).contains(tick));
        let mut story = Self {
            start: start.clone(),
            end: run.end,
            verdict,
            is_vast,
            wall_touch,
            peak: None,
            symmetry: None,
            sighting: None,
            volley: None,
            course: None,
        };
        if !is_vast {
            story.course = story.find_course();
            story.find_events(stop)?;
        }
        Ok(story)
    }

    pub fn fate(&self) -> Option<Fate> {
        self.verdict.as_ref().map(|verdict| verdict.fate)
    }

    pub fn kind(&self) -> FateKind {
        self.fate().map_or(FateKind::Running, |fate| fate.kind)
    }

    /// The tick from which nothing new happens.
    pub fn settled(&self) -> u64 {
        self.fate().map_or(self.end.tick(), |fate| fate.since)
    }

    /// The tick at which the film has told the story, and goes on to its ending.
    pub fn told(&self) -> u64 {
        let Some(fate) = self.fate().filter(|fate| fate.kind == FateKind::Growing) else {
            return self.settled();
        };
        let journey = self.course.map_or(f64::INFINITY, |course| JOURNEY / course.length());
        // A growing pattern is best understood after a few rounds of what it does.
        (fate.since + 3 * fate.period).min(self.start.tick().saturating_add(journey as u64))
    }

    fn find_course(&self) -> Option<DVec2> {
        /// A gun's box swings by fewer cells than this.
        const LEAST_WAY: f64 = 50.0;
        let fate = self.fate()?;
        if fate.kind != FateKind::Growing {
            return (fate.kind == FateKind::Moving).then(|| point(fate.shift) / fate.period as f64);
        }
        let (from, to) =
            (corners(colony(&self.start, Rect::PLANE)?), corners(colony(&self.end, Rect::PLANE)?));
        // A puffer's tail stays behind, a rake's comes along, and a spacefiller goes all ways at once.
        let (back, front) = (to.0 - from.0, to.1 - from.1);
        let longest = back.abs().max(front.abs());
        let way = (back + front).clamp(-longest, longest);
        (way.length() > LEAST_WAY.max(longest.length() / 2.0))
            .then(|| way / (self.end.tick() - self.start.tick()) as f64)
    }

    fn find_ships(&mut self, stop: Stop) -> Result<(), Stopped> {
        /// A gun that is in its stride from the start has fired by then.
        const FIRST_SHOT: u64 = 200;
        let (start, growth) = (&self.start, self.fate().filter(|it| it.kind == FateKind::Growing));
        if let Some(fate) = growth {
            self.volley = Volley::of(start, fate.since, fate.period, stop)?;
        }
        let until = self.told().max(growth.map_or(0, |_| start.tick() + FIRST_SHOT));
        self.sighting = if start.rule().has_dying_states() {
            let crowded = Sighting::in_crowd(start, until, stop)?;
            crowded.filter(|ship| ship.last_tick() < until)
        } else {
            Sighting::first_escape(start, &self.end, until, self.course, stop)?
        };
        Ok(())
    }

    fn find_events(&mut self, stop: Stop) -> Result<(), Stopped> {
        let (first, settled) = (self.start.tick(), self.settled());
        if (settled - first).saturating_mul(self.start.work_of_tick().max(self.end.work_of_tick()))
            > MOST_COUNTING_WORK
        {
            return Ok(());
        }
        self.find_ships(stop)?;
        let mut world = self.start.clone();
        let (mut ways, mut since) = (ways_of(&world), first);
        let mut peak = Event { tick: first, population: world.population() };
        for tick in first + 1..=settled {
            stop.check()?;
            stop.report(tick - first, settled - first, "ticks studied");
            world.advance_to(tick);
            let now = Event { tick, population: world.population() };
            if now.population > peak.population {
                peak = now;
            }
            let before = std::mem::replace(&mut ways, ways_of(&world));
            if ways != before {
                since = tick;
            }
            if let Some(way) = ways.first()
                && SYMMETRIC_CELLS.contains(&now.population)
                && self.symmetry.is_none_or(|old| now.population > old.best.population)
            {
                // Mirrors come before turns.
                let is_mirror = !matches!(way, Orientation::HalfTurn | Orientation::QuarterTurn);
                self.symmetry = Some(Symmetry { best: now, since, is_mirror });
            }
        }
        // The opening and the ending have their own say.
        let between = first + 6..settled.min(self.told()).saturating_sub(3);
        let is_between = |event: &Event| between.contains(&event.tick);
        let has_peak = !matches!(self.kind(), FateKind::Growing | FateKind::Running);
        self.peak = Some(peak).filter(|peak| has_peak && is_between(peak));
        self.symmetry = self.symmetry.filter(|symmetry| is_between(&symmetry.best));
        Ok(())
    }
}

fn ways_of(world: &Grid) -> Vec<Orientation> {
    let is_looked_at = world.population() <= *SYMMETRIC_CELLS.end();
    if is_looked_at { symmetries(world).collect() } else { Vec::new() }
}
