//! All that happens to a colony, found out before the first picture.

use crate::{
    game::Verdict,
    life::{Census, Fate, FateKind, Grid, Rule, Search, Stop, Stopped, symmetries},
};

/// How far to look for a fate: in ticks, and in ticks times the bytes of the seed's world.
const MOST_TICKS: u64 = 100_000;
const MOST_SEARCH_WORK: u64 = 20_000_000_000;
/// With more work than this, not every tick is looked at, and no peak is claimed.
const MOST_COUNTING_WORK: u64 = 4_000_000_000;
const TICKS_WITHOUT_FATE: u64 = 1_000;
/// Symmetry is no event among fewer cells than this, and slow to look for among more.
const SYMMETRIC_CELLS: std::ops::RangeInclusive<u64> = 12..=20_000;

pub struct RunSummary {
    pub start: Grid,
    /// The world that shows the fate; or with none, the last that is filmed.
    pub end: Grid,
    pub verdict: Option<Verdict>,
    /// When it first reaches a wall, unless it starts against one.
    pub wall_touch: Option<u64>,
    pub peak: Option<Event>,
    /// When the colony is at its largest while symmetric.
    pub symmetry: Option<Event>,
}

#[derive(Clone, Copy)]
pub struct Event {
    pub tick: u64,
    pub population: u64,
}

impl RunSummary {
    /// With `ticks`, the story goes no further than that.
    pub fn of(start: &Grid, ticks: Option<u64>, stop: Stop) -> Result<Self, Stopped> {
        // Under another rule, a few cells may well fill all that the walls hold.
        let filled = start
            .bounds()
            .filter(|_| start.rule() != Rule::CONWAY)
            .map_or(0, |walls| walls.size().area() / 8);
        let affordable = (MOST_SEARCH_WORK / (start.bytes() as u64).max(filled as u64).max(1))
            .clamp(100, MOST_TICKS);
        let census = &mut Census::new(start.rule());
        let mut run =
            Search::new(ticks.unwrap_or(affordable)).run(start.clone(), census, stop, |_| ());
        stop.check()?;
        let verdict = Verdict::of(&run, stop)?;
        if verdict.is_none()
            && ticks.is_none()
            && run.end.tick() > start.tick() + TICKS_WITHOUT_FATE
        {
            run.end = start.clone();
            run.end.advance(TICKS_WITHOUT_FATE);
        }
        let wall_touch =
            run.edge_tick.filter(|tick| (start.tick() + 1..=run.end.tick()).contains(tick));
        let mut story = Self {
            start: start.clone(),
            end: run.end,
            verdict,
            wall_touch,
            peak: None,
            symmetry: None,
        };
        story.find_events(stop)?;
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

    fn find_events(&mut self, stop: Stop) -> Result<(), Stopped> {
        let (first, settled) = (self.start.tick(), self.settled());
        if (settled - first).saturating_mul(self.start.bytes().max(self.end.bytes()) as u64)
            > MOST_COUNTING_WORK
        {
            return Ok(());
        }
        let mut world = self.start.clone();
        let mut peak = Event { tick: first, population: world.population() };
        for tick in first + 1..=settled {
            stop.check()?;
            world.advance_to(tick);
            let now = Event { tick, population: world.population() };
            if now.population > peak.population {
                peak = now;
            }
            if self.symmetry.is_none_or(|best| now.population > best.population)
                && SYMMETRIC_CELLS.contains(&now.population)
                && symmetries(&world).next().is_some()
            {
                self.symmetry = Some(now);
            }
        }
        // The opening and the ending have their own say.
        let is_between =
            |event: &Event| (first + 6..settled.saturating_sub(3)).contains(&event.tick);
        let has_peak = !matches!(self.kind(), FateKind::Growing | FateKind::Running);
        self.peak = Some(peak).filter(|peak| has_peak && is_between(peak));
        self.symmetry = self.symmetry.filter(is_between);
        Ok(())
    }
}
