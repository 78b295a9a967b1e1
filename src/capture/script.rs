//! What a film shows and when: worked out from the world's fate before anything is drawn.

use super::destination::Medium;
use crate::{
    console::{self, Progress},
    error::{Error, Result},
    game::{Speed, Verdict},
    life::{Census, Grid, Rect, Search, Stop},
    scene::{Easing, Extras, Theme},
};

const FIRST_HOLD: f64 = 1.0;
const LAST_HOLD: f64 = 2.0;
/// A final cycle plays for this many periods and this many seconds, at least.
const CYCLE_PERIODS: u64 = 3;
const CYCLE_SECONDS: f64 = 5.0;
/// How far to look for a repeat: for a whole story, and when the film cannot do without one.
const STORY_SEARCH: u64 = 10_000;
const CYCLE_SEARCH: u64 = 1_000_000;
const TICKS_WITHOUT_REPEAT: u64 = 1_000;

pub struct Request {
    pub from: Start,
    pub span: Span,
    pub speed: f64,
    pub fps: u32,
    pub theme: Theme,
    pub resolution: bevy::math::UVec2,
    pub crop: bool,
    pub extras: Extras,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Beginning,
    Tick(u64),
    FinalCycle,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Span {
    WholeStory,
    Ticks(u64),
    Loop,
}

pub struct Script {
    /// The first and the last tick filmed.
    pub first: u64,
    pub last: u64,
    pub verdict: Option<Verdict>,
    speed: f64,
    /// Seconds that the first and the last picture last.
    first_hold: f64,
    last_hold: f64,
    is_loop: bool,
}

/// One picture of the film.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub tick: u64,
    pub easing: f32,
    pub second: f64,
}

impl Script {
    pub fn write(world: &Grid, request: &Request) -> Result<Self> {
        let start = world.tick();
        let asked = if let Start::Tick(tick) = request.from { tick } else { start };
        if asked < start {
            return Err(Error::new(
                format!("--from {asked} is before this file's first tick, {start}"),
                format!("give --from {start} or later"),
            ));
        }
        let is_loop = request.span == Span::Loop;
        let needs_cycle = is_loop || request.from == Start::FinalCycle;
        let search = (asked - start)
            + match request.span {
                _ if needs_cycle => CYCLE_SEARCH,
                Span::Ticks(ticks) if request.extras.labels => ticks.max(STORY_SEARCH),
                Span::Ticks(ticks) => ticks,
                _ => STORY_SEARCH,
            };
        let progress = Progress::new(search, "ticks searched");
        let (census, stop) =
            (&mut Census::new(world.rule()), Stop::new(&crate::platform::interrupt::requested));
        let story =
            Search::new(search).run(world.clone(), census, stop, |made| _ = progress.reach(made));
        drop(progress);
        let cycle = story.fate.and_then(|fate| fate.cycle());
        if needs_cycle && cycle.is_none() && !crate::platform::interrupt::requested() {
            return Err(Error::new(
                format!(
                    "there is no final cycle to film: nothing repeats by tick {}",
                    story.end.tick()
                ),
                "choose the ticks with --from T and --ticks N",
            ));
        }

        let stasis =
            cycle.filter(|cycle| cycle.period == 1).map_or(u64::MAX, |cycle| cycle.first_repeat());
        if asked > stasis {
            console::note(format!(
                "nothing changes after tick {stasis}, so the film shows that tick"
            ));
        }
        let mut first =
            cycle.filter(|_| needs_cycle).map_or(asked, |cycle| cycle.since.max(asked)).min(stasis);
        let tick_length = 1.0 / request.speed;
        let mut last_hold = LAST_HOLD;
        let last = match (request.span, cycle) {
            (Span::Ticks(ticks), _) => first + ticks,
            (Span::Loop, Some(cycle)) if cycle.period > 1 => {
                // Some whole periods later, trails and ages have come round as well.
                first += Easing::MEMORY.next_multiple_of(cycle.period);
                first + cycle.period - 1
            }
            (Span::Loop, _) => first,
            (Span::WholeStory, Some(cycle)) if cycle.period > 1 => {
                last_hold = tick_length;
                first.max(cycle.since)
                    + (CYCLE_PERIODS * cycle.period)
                        .max((CYCLE_SECONDS * request.speed).ceil() as u64)
            }
            (Span::WholeStory, Some(_)) => stasis,
            (Span::WholeStory, None) => {
                console::note(format!(
                    "nothing repeats by tick {}, so the film shows {TICKS_WITHOUT_REPEAT} ticks; --ticks sets another length",
                    story.end.tick()
                ));
                first + TICKS_WITHOUT_REPEAT
            }
        };

        let verdict = Verdict::of(&story, stop).ok().flatten().map(|mut verdict| {
            if first >= verdict.fate.since {
                verdict.shown_from = verdict.fate.since;
            }
            verdict
        });
        let [first_hold, last_hold] = [FIRST_HOLD, last_hold]
            .map(|hold| if is_loop { tick_length } else { hold.max(tick_length) });
        Ok(Self {
            first,
            last: last.min(stasis),
            verdict,
            speed: request.speed,
            first_hold,
            last_hold,
            is_loop,
        })
    }

    /// The second at which a tick appears.
    fn second_of(&self, tick: u64) -> f64 {
        if tick == self.first {
            0.0
        } else {
            self.first_hold + (tick - self.first - 1) as f64 / self.speed
        }
    }

    /// The length of the film if it ends on `tick`.
    pub fn length_to(&self, tick: u64) -> f64 {
        self.second_of(tick) + self.last_hold
    }

    /// The pictures that differ, in order.
    pub(super) fn cues(&self, medium: Medium, fps: u32) -> Box<dyn Iterator<Item = Cue> + '_> {
        let whole = |tick| Cue { tick, easing: 1.0, second: self.second_of(tick) };
        match medium {
            Medium::Still => Box::new(std::iter::once(whole(self.last))),
            Medium::Video(_) => Box::new(self.video_cues(fps)),
            Medium::Gif | Medium::Apng => {
                let stride = (self.speed / medium.picture_rate(fps)).ceil() as u64;
                if stride > 1 {
                    console::note(format!(
                        "this format holds at most {} pictures a second, so it shows one tick in {stride}",
                        medium.picture_rate(fps)
                    ));
                }
                // The last picture is always shown, and the one before it still gets a full stride.
                let end = if self.is_loop { self.last + 1 } else { self.last };
                let ticks = (self.first..end)
                    .step_by(stride as usize)
                    .filter(move |&tick| tick == self.first || tick + stride <= end);
                Box::new(ticks.chain((!self.is_loop).then_some(self.last)).map(whole))
            }
        }
    }

    fn video_cues(&self, fps: u32) -> impl Iterator<Item = Cue> {
        let fps = f64::from(fps);
        if self.speed > fps {
            console::note(format!(
                "at {fps} pictures a second, not every tick is shown; --fps raises that"
            ));
        }
        let easing_length = Easing::length(Speed::Hertz(self.speed)).as_secs_f64();
        let frames = ((self.length_to(self.last) * fps).round() as u64).max(1);
        let mut previous = None;
        (0..frames).filter_map(move |frame| {
            let second = frame as f64 / fps;
            let after_first =
                ((second - self.first_hold) * self.speed + 1.0 + 1e-9).floor().max(0.0) as u64;
            let tick = if frame + 1 == frames && !self.is_loop {
                self.last
            } else {
                (self.first + after_first).min(self.last)
            };
            // A frame shows how things stand when it ends, so that each tick gets a finished picture.
            let elapsed = second + 1.0 / fps - self.second_of(tick);
            let is_done = tick == self.first && !self.is_loop
                || elapsed >= easing_length - 1e-9
                || elapsed + 1.0 / fps > 1.0 / self.speed;
            let easing = if is_done { 1.0 } else { (elapsed / easing_length) as f32 };
            (previous.replace((tick, easing)) != Some((tick, easing))).then_some(Cue {
                tick,
                easing,
                second,
            })
        })
    }

    /// The box of every cell that lives during the film, with a little room, or `None` if none does.
    pub fn live_box(&self, mut world: Grid) -> Option<Rect> {
        let ticks =
            (self.first..=self.last).take_while(|_| !crate::platform::interrupt::requested());
        let boxes = ticks.filter_map(|tick| {
            world.advance_to(tick);
            world.live_box()
        });
        boxes.reduce(Rect::union).map(|live| live.grown(1).intersect(world.size().rect()))
    }
}
