//! Which ticks a film shows and at which seconds, chosen from the world's fate.

use super::request::{Request, Span, Start};
use crate::{
    capture::{
        destination::Medium,
        director::crown,
        looping::{Frame, Loop},
        storyboard::EvenPace,
    },
    console,
    error::{Error, Result},
    files::{Seed, stopped_by},
    game::Verdict,
    life::{Census, Fate, FateKind, Grid, Halt, Run, Search, Stop},
    words::{self, WallRemedy},
};

const FIRST_HOLD: f64 = 1.0;
const LAST_HOLD: f64 = 2.0;
/// A fate plays for this many periods and this many seconds, at least.
const FATE_PERIODS: u64 = 3;
const FATE_SECONDS: f64 = 5.0;
/// How far to look for a fate: for a whole story, and when the film cannot do without one.
const SHORT_SEARCH: u64 = 10_000;
const LONG_SEARCH: u64 = 1_000_000;
const TICKS_WITHOUT_FATE: u64 = 1_000;

pub struct Excerpt {
    pub pace: EvenPace,
    pub verdict: Option<Verdict>,
    /// The tick at which the colony touched a wall, if the film should say so.
    pub wall_touch: Option<u64>,
    /// The tick that changes nothing.
    pub stasis: Option<u64>,
    pub(super) subject: Subject,
}

pub(super) enum Subject {
    Usual,
    LiveCells,
    Given(Frame),
}

impl Excerpt {
    /// `None` if it was stopped.
    pub fn choose(seed: &Seed, request: &Request, stop: Stop) -> Result<Option<Self>> {
        let start = seed.grid.tick();
        let asked = if let Start::Tick(tick) = request.from { tick } else { start };
        if asked < start {
            return Err(Error::new(
                format!("--from {asked} is before this file's first tick, {start}"),
                format!("give --from {start} or later"),
            ));
        }
        let run = search(&seed.grid, asked, request, stop);
        let chosen = Self::of_ticks(&seed.grid, &run, asked, request, stop);
        if stop.check().is_err() {
            return Ok(None);
        } else if let Some(Halt::Limit(limit)) = run.halt
            && !chosen.as_ref().is_ok_and(|excerpt| excerpt.pace.last <= run.end.tick())
        {
            return Err(stopped_by(limit, &seed.name(), &run.end));
        }
        let excerpt = chosen?;
        let verdict = excerpt.verdict_of(&run, request, stop);
        let has_outcome =
            verdict.as_ref().is_some_and(|verdict| verdict.shown_from <= excerpt.pace.last);
        let wall_touch = run
            .edge_tick
            .filter(|&tick| !seed.walls_are_meant() && (tick <= excerpt.pace.last || has_outcome));
        if let Some(tick) = wall_touch {
            console::note(words::wall_note(tick, WallRemedy::Option));
        }
        Ok(Some(Self { verdict, wall_touch, ..excerpt }))
    }

    /// A film of one tick.
    fn still(tick: u64, request: &Request) -> Self {
        let tick_length = 1.0 / request.speed;
        let (first_hold, last_hold) = (FIRST_HOLD.max(tick_length), LAST_HOLD.max(tick_length));
        Self {
            pace: EvenPace { first: tick, last: tick, speed: request.speed, first_hold, last_hold },
            verdict: None,
            wall_touch: None,
            stasis: None,
            subject: if request.crop { Subject::LiveCells } else { Subject::Usual },
        }
    }

    /// Chooses the ticks to film, from `asked` on.
    fn of_ticks(
        start: &Grid,
        run: &Run,
        asked: u64,
        request: &Request,
        stop: Stop,
    ) -> Result<Self> {
        let no_cycle = |why: String| {
            Error::new(
                format!("there is no final cycle to film: {why}"),
                "choose the ticks with --from T and --ticks N",
            )
        };
        let no_repeat = format!("nothing repeats by tick {}", run.end.tick());
        let cycle = run.fate.and_then(|fate| fate.cycle());
        // In a tower, what is still goes on rising.
        let stasis = cycle
            .filter(|cycle| cycle.period == 1 && !request.extras.tower)
            .map_or(u64::MAX, |cycle| cycle.first_repeat());
        if asked > stasis {
            console::note(format!(
                "nothing changes after tick {stasis}, so the film shows that tick"
            ));
        }
        let first = match (needs_fate(request), run.fate) {
            (false, _) => asked,
            (true, Some(fate)) => asked.max(fate.since),
            (true, None) => return Err(no_cycle(no_repeat)),
        };
        let mut excerpt = Self {
            stasis: Some(stasis).filter(|&tick| tick < u64::MAX),
            ..Self::still(first.min(stasis), request)
        };
        let first = excerpt.pace.first;
        let last = match (request.span, run.fate) {
            (Span::Ticks(ticks), _) => first + ticks,
            (Span::Loop, Some(fate)) => {
                let found = Loop::find(start.clone(), fate, first, stop).ok_or_else(|| {
                    no_cycle(format!(
                        "the world is {}, and no part of it repeats in place",
                        fate.kind.name()
                    ))
                })?;
                return Ok(excerpt.looped(&found, request));
            }
            (_, fate) if request.extras.tower => crown(first, fate),
            (_, Some(fate)) => excerpt.end_of_story(fate),
            (_, None) => {
                if matches!(run.halt, None | Some(Halt::Population)) {
                    console::note(format!(
                        "{no_repeat}, so the film shows {TICKS_WITHOUT_FATE} ticks; --ticks sets another length"
                    ));
                }
                first + TICKS_WITHOUT_FATE
            }
        };
        excerpt.pace.last = last.min(stasis);
        Ok(excerpt)
    }

    /// The last tick of a whole story. One that ends in a cycle is not held there.
    fn end_of_story(&mut self, fate: Fate) -> u64 {
        let (from, a_while) =
            (self.pace.first.max(fate.since), (FATE_SECONDS * self.pace.speed).ceil() as u64);
        let periods = (FATE_PERIODS * fate.period).max(a_while);
        match fate.kind {
            FateKind::Extinct | FateKind::Still | FateKind::Running => fate.tick(),
            FateKind::Oscillating | FateKind::Moving => {
                self.pace.last_hold = 1.0 / self.pace.speed;
                from + periods
            }
            FateKind::Growing => from + periods,
            // Its period is that of all its objects together, which can be very long.
            FateKind::Dispersing => from + a_while,
        }
    }

    fn looped(self, found: &Loop, request: &Request) -> Self {
        let (period, rate) = (found.period as f64, request.medium.picture_rate(request.fps));
        let mut speed = self.pace.speed.min(rate);
        if speed < self.pace.speed && found.period > 1 {
            console::note(format!(
                "to keep every phase, the loop plays at {speed} ticks a second, the most that this film can show"
            ));
        }
        if let Medium::Video(_) = request.medium {
            // The period must fill a whole number of pictures, or its last tick could get none.
            speed = period * rate / (period * rate / speed).round();
        }
        let (first, hold) = (found.first, 1.0 / speed);
        let pace = EvenPace {
            first,
            last: first + found.period - 1,
            speed,
            first_hold: hold,
            last_hold: hold,
        };
        Self { pace, subject: found.frame.map_or(self.subject, Subject::Given), ..self }
    }

    /// A census is taken only if the film shows it.
    fn verdict_of(&self, run: &Run, request: &Request, stop: Stop) -> Option<Verdict> {
        let fate @ Fate { since, period, .. } = run.fate?;
        let shown_from = if self.pace.first >= since || request.extras.tower {
            since
        } else {
            fate.tick().min(since + period)
        };
        let is_shown = shown_from <= self.pace.last
            && (request.extras.labels || request.extras.has_captions(request.resolution));
        let counted = is_shown.then(|| Verdict::of(run, stop).ok());
        let mut verdict = counted.flatten().flatten().or_else(|| Verdict::without_census(run))?;
        verdict.shown_from = shown_from;
        Some(verdict)
    }
}

fn needs_fate(request: &Request) -> bool {
    request.span == Span::Loop || request.from == Start::End
}

/// Looks for the fate as far beyond tick `asked` as the film can use it.
fn search(start: &Grid, asked: u64, request: &Request, stop: Stop) -> Run {
    let ticks = (asked - start.tick())
        + match request.span {
            _ if needs_fate(request) => LONG_SEARCH,
            Span::Ticks(ticks) if request.extras.labels => ticks.max(SHORT_SEARCH),
            Span::Ticks(ticks) => ticks,
            Span::WholeStory | Span::Loop => SHORT_SEARCH,
        };
    Search::new(ticks).run(start.clone(), &mut Census::new(start.rule()), stop)
}
