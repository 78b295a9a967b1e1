//! What a film shows and when: worked out from the world's fate before anything is drawn.

use bevy::math::Vec2;

use super::{
    destination::Medium,
    director::{Area, Interest, Track},
    looping::{Frame, Loop},
    request::{Request, Span, Start},
    storyboard::{Camera, Key, Storyboard},
};
use crate::{
    console::{self, Progress},
    error::{Error, Result},
    files::{Seed, stopped_by},
    game::{Speed, Verdict},
    life::{Census, Fate, FateKind, Grid, Halt, Rect, Run, Search, Stop, Stopped},
    platform::interrupt,
    scene::{self, Easing, Framing},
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

pub struct Script {
    /// The first and the last tick filmed.
    pub first: u64,
    pub last: u64,
    pub verdict: Option<Verdict>,
    /// The tick at which the colony touched a wall, if the film should say so.
    pub wall_touch: Option<u64>,
    speed: f64,
    /// Seconds that the first and the last picture last.
    first_hold: f64,
    last_hold: f64,
    is_loop: bool,
    medium: Medium,
    fps: u32,
    subject: Subject,
}

enum Subject {
    Usual,
    LiveCells,
    Given(Frame),
}

/// One picture of the film.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub tick: u64,
    pub easing: f32,
    pub second: f64,
    pub framing: Framing,
}

/// A film's ticks and camera. Between walls the camera stands still, and `fixed` takes its place.
pub struct Shots {
    board: Storyboard,
    fixed: Option<Framing>,
    /// The pixels that the storyboard's frame stands for.
    stage: Vec2,
}

impl Script {
    /// After Ctrl-C it returns early, with a script that is not to be filmed.
    pub fn new(seed: &Seed, request: &Request) -> Result<Self> {
        let start = seed.grid.tick();
        let asked = if let Start::Tick(tick) = request.from { tick } else { start };
        if asked < start {
            return Err(Error::new(
                format!("--from {asked} is before this file's first tick, {start}"),
                format!("give --from {start} or later"),
            ));
        }
        let run = search(&seed.grid, asked, request);
        let chosen = Self::of_ticks(&seed.grid, &run, asked, request);
        if interrupt::requested() {
            return Ok(Self::still(start, request));
        } else if let Some(Halt::Limit(limit)) = run.halt
            && !chosen.as_ref().is_ok_and(|script| script.last <= run.end.tick())
        {
            return Err(stopped_by(limit, seed.name(), &run.end));
        }
        let script = chosen?;
        let verdict = script.verdict_of(&run, request);
        let has_outcome = verdict.as_ref().is_some_and(|verdict| verdict.shown_from <= script.last);
        let wall_touch = run
            .edge_tick
            .filter(|&tick| !seed.walls_are_meant() && (tick <= script.last || has_outcome));
        if let Some(tick) = wall_touch {
            console::note(words::wall_note(tick, WallRemedy::Option));
        }
        Ok(Self { verdict, wall_touch, ..script })
    }

    /// A film of one tick.
    fn still(tick: u64, request: &Request) -> Self {
        let tick_length = 1.0 / request.speed;
        Self {
            first: tick,
            last: tick,
            verdict: None,
            wall_touch: None,
            speed: request.speed,
            first_hold: FIRST_HOLD.max(tick_length),
            last_hold: LAST_HOLD.max(tick_length),
            is_loop: false,
            medium: request.medium,
            fps: request.fps,
            subject: if request.crop { Subject::LiveCells } else { Subject::Usual },
        }
    }

    /// Chooses the ticks to film, from `asked` on.
    fn of_ticks(start: &Grid, run: &Run, asked: u64, request: &Request) -> Result<Self> {
        let no_cycle = |why: String| {
            Error::new(
                format!("there is no final cycle to film: {why}"),
                "choose the ticks with --from T and --ticks N",
            )
        };
        let no_repeat = format!("nothing repeats by tick {}", run.end.tick());
        let cycle = run.fate.and_then(|fate| fate.cycle());
        let stasis =
            cycle.filter(|cycle| cycle.period == 1).map_or(u64::MAX, |cycle| cycle.first_repeat());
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
        let mut script = Self::still(first.min(stasis), request);
        let first = script.first;
        let last = match (request.span, run.fate) {
            (Span::Ticks(ticks), _) => first + ticks,
            (Span::Loop, Some(fate)) => {
                let found = Loop::find(start.clone(), fate, first).ok_or_else(|| {
                    no_cycle(format!(
                        "the world is {}, and no part of it repeats in place",
                        fate.kind.name()
                    ))
                })?;
                return Ok(script.looped(&found));
            }
            (_, Some(fate)) => script.end_of_story(fate),
            (_, None) => {
                if matches!(run.halt, None | Some(Halt::Population)) {
                    console::note(format!(
                        "{no_repeat}, so the film shows {TICKS_WITHOUT_FATE} ticks; --ticks sets another length"
                    ));
                }
                first + TICKS_WITHOUT_FATE
            }
        };
        Ok(Self { last: last.min(stasis), ..script })
    }

    /// The last tick of a whole story. One that ends in a cycle is not held there.
    fn end_of_story(&mut self, fate: Fate) -> u64 {
        let (from, a_while) =
            (self.first.max(fate.since), (FATE_SECONDS * self.speed).ceil() as u64);
        let periods = (FATE_PERIODS * fate.period).max(a_while);
        match fate.kind {
            FateKind::Extinct | FateKind::Still | FateKind::Running => fate.tick(),
            FateKind::Oscillating | FateKind::Moving => {
                self.last_hold = 1.0 / self.speed;
                from + periods
            }
            FateKind::Growing => from + periods,
            // Its period is that of all its objects together, which can be very long.
            FateKind::Dispersing => from + a_while,
        }
    }

    fn looped(self, found: &Loop) -> Self {
        let (period, rate) = (found.period as f64, self.medium.picture_rate(self.fps));
        let mut speed = self.speed.min(rate);
        if speed < self.speed && found.period > 1 {
            console::note(format!(
                "to keep every phase, the loop plays at {speed} ticks a second, the most that this film can show"
            ));
        }
        if let Medium::Video(_) = self.medium {
            // The period must fill a whole number of pictures, or its last tick could get none.
            speed = period * rate / (period * rate / speed).round();
        }
        Self {
            first: found.first,
            last: found.first + found.period - 1,
            speed,
            first_hold: 1.0 / speed,
            last_hold: 1.0 / speed,
            is_loop: true,
            subject: found.frame.map_or(self.subject, Subject::Given),
            ..self
        }
    }

    /// A census is taken only if the film shows it. The fate is given anyway, lest the game take one.
    fn verdict_of(&self, run: &Run, request: &Request) -> Option<Verdict> {
        let fate @ Fate { since, period, .. } = run.fate?;
        let shown_from = if self.first >= since { since } else { fate.tick().min(since + period) };
        let is_shown = shown_from <= self.last
            && (request.extras.labels || scene::has_captions(request.resolution));
        let counted = is_shown.then(|| Verdict::of(run, Stop::new(&interrupt::requested)).ok());
        let mut verdict = counted.flatten().flatten().or_else(|| Verdict::without_census(run))?;
        verdict.shown_from = shown_from;
        Some(verdict)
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
    pub fn cues<'a>(&'a self, shots: &'a Shots) -> Box<dyn Iterator<Item = Cue> + 'a> {
        let whole = |tick| {
            let second = self.second_of(tick);
            Cue { tick, easing: 1.0, second, framing: shots.framing(second, Framing::Still) }
        };
        match self.medium {
            Medium::Still => Box::new(std::iter::once(whole(self.last))),
            Medium::Video(_) => Box::new(self.video_cues(shots)),
            Medium::Gif | Medium::Apng => {
                let rate = self.medium.picture_rate(self.fps);
                let stride = (self.speed / rate).ceil() as u64;
                if stride > 1 {
                    console::note(format!(
                        "this format holds at most {rate} pictures a second, so it shows one tick in {stride}"
                    ));
                }
                // The last picture is always shown, and the one before it still gets a full stride.
                let ticks = (self.first..self.last)
                    .step_by(stride as usize)
                    .filter(move |&tick| tick == self.first || tick + stride <= self.last);
                Box::new(ticks.chain([self.last]).map(whole))
            }
        }
    }

    fn video_cues(&self, shots: &Shots) -> impl Iterator<Item = Cue> {
        let fps = f64::from(self.fps);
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
            let is_last = frame + 1 == frames && !self.is_loop;
            let tick = if is_last { self.last } else { shots.board.at(second).tick.min(self.last) };
            let framing = shots.framing(second, Framing::Moving);
            // A frame shows how things stand when it ends, so that each tick gets a finished picture.
            let elapsed = second + 1.0 / fps - self.second_of(tick);
            let is_done = tick == self.first && !self.is_loop
                || elapsed >= easing_length - 1e-9
                || elapsed + 1.0 / fps > 1.0 / self.speed;
            let easing = if is_done { 1.0 } else { (elapsed / easing_length) as f32 };
            let is_new = previous.replace((tick, easing, framing)) != Some((tick, easing, framing));
            is_new.then_some(Cue { tick, easing, second, framing })
        })
    }

    /// An even pace, with a camera for a stage of this size. `world` is at the first tick or before it.
    pub fn shots(&self, world: Grid, stage: Vec2, stop: Stop) -> Result<Shots, Stopped> {
        /// Seconds between the keys of a camera that follows, and the most keys.
        const KEY_SPACING: f64 = 0.25;
        const MOST_KEYS: u64 = 2000;
        let (frame, has_walls) = (self.frame(world.clone()), world.bounds().is_some());
        // One tick more lets a loop's camera keep moving through its last.
        let ticks = self.last + u64::from(self.is_loop) - self.first;
        let second_of = |ticks: u64| self.first_hold + (ticks as f64 - 1.0) / self.speed;
        let shape = stage / stage.min_element();
        let zone = |margin: f32| bevy::math::Rect::new(margin, margin, 1.0 - margin, 1.0 - margin);

        let (stride, camera): (u64, Box<dyn Fn(u64) -> Camera>) = if frame.is_some() || has_walls {
            let Frame { rect, drift } = frame.unwrap_or(Frame::fixed(world.size().rect()));
            let camera = move |ticks: u64| {
                let area = Area::of(rect).moved(drift.as_dvec2() * ticks as f64);
                area.camera(area.span(zone(0.0), shape), zone(0.0), shape)
            };
            (u64::MAX, Box::new(camera))
        } else {
            let tick_at = |second: f64| {
                self.first + (((second - second_of(0)) * self.speed) as u64).min(ticks)
            };
            let colony = Interest::Colony(self.verdict.as_ref().map(|verdict| verdict.fate));
            let track =
                Track::of(world, colony, second_of(ticks), tick_at, (zone(0.1), shape), stop)?;
            let camera = move |ticks: u64| {
                let camera = track.camera(second_of(ticks), self.first + ticks);
                // No closer than the window would be.
                Camera { span: camera.span.max(20.0), ..camera }
            };
            (((KEY_SPACING * self.speed).ceil() as u64).max(ticks / MOST_KEYS), Box::new(camera))
        };
        let marks =
            (0..ticks).step_by(usize::try_from(stride).unwrap_or(usize::MAX)).chain([ticks]);
        let keys = marks
            .map(|ticks| Key::new(second_of(ticks), self.first + ticks, camera(ticks)))
            .collect();
        let fixed =
            has_walls.then(|| frame.map_or(Framing::Whole, |frame| Framing::Crop(frame.rect)));
        Ok(Shots { board: Storyboard { keys, ..Storyboard::default() }, fixed, stage })
    }

    /// What to frame, or `None` for the whole of a world with edges and the colony on the plane.
    /// `world` is at the first tick or before it.
    fn frame(&self, mut world: Grid) -> Option<Frame> {
        match self.subject {
            Subject::Usual => None,
            Subject::Given(frame) => Some(frame),
            Subject::LiveCells => {
                let ticks = (self.first..=self.last).take_while(|_| !interrupt::requested());
                let boxes = ticks.filter_map(|tick| {
                    world.advance_to(tick);
                    world.live_box()
                });
                let live = boxes.reduce(Rect::union)?;
                Some(Frame::fixed(live.grown(1).intersect(world.bounds().unwrap_or(Rect::PLANE))))
            }
        }
    }
}

impl Shots {
    /// `in_motion` frames a camera that moves during the film. One that does not is crisp.
    fn framing(&self, second: f64, in_motion: fn(scene::View) -> Framing) -> Framing {
        let (first, view) = (&self.board.keys[0], self.board.at(second).camera.view(self.stage));
        let moves =
            self.board.keys.iter().any(|key| (key.centre, key.span) != (first.centre, first.span));
        self.fixed.unwrap_or(if moves { in_motion(view) } else { Framing::Still(view) })
    }
}

fn needs_fate(request: &Request) -> bool {
    request.span == Span::Loop || request.from == Start::End
}

/// Looks for the fate as far beyond tick `asked` as the film can use it.
fn search(start: &Grid, asked: u64, request: &Request) -> Run {
    let ticks = (asked - start.tick())
        + match request.span {
            _ if needs_fate(request) => LONG_SEARCH,
            Span::Ticks(ticks) if request.extras.labels => ticks.max(SHORT_SEARCH),
            Span::Ticks(ticks) => ticks,
            Span::WholeStory | Span::Loop => SHORT_SEARCH,
        };
    let progress = Progress::new(ticks, "ticks searched");
    let (census, stop) = (&mut Census::new(start.rule()), Stop::new(&interrupt::requested));
    Search::new(ticks).run(start.clone(), census, stop, |made| _ = progress.reach(made))
}

#[cfg(test)]
mod tests;
