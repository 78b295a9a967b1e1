//! What a film shows and when: worked out from the world's fate before anything is drawn.

use super::{
    destination::Medium,
    looping::{Frame, Loop},
    request::{Request, Span, Start},
};
use crate::{
    console::{self, Progress},
    error::{Error, Result},
    files::{MadeFor, Seed, stopped_by},
    game::{Speed, Verdict},
    life::{Census, Fate, FateKind, Grid, Halt, Rect, Run, Search, Stop},
    platform::interrupt,
    scene::{self, Easing},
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
    framing: Framing,
}

enum Framing {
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
        let wall_touch = run.edge_tick.filter(|&tick| {
            seed.made_for != MadeFor::Walls && (tick <= script.last || has_outcome)
        });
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
            framing: if request.crop { Framing::LiveCells } else { Framing::Usual },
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
            framing: found.frame.map_or(self.framing, Framing::Given),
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
    pub fn cues(&self) -> Box<dyn Iterator<Item = Cue> + '_> {
        let whole = |tick| Cue { tick, easing: 1.0, second: self.second_of(tick) };
        match self.medium {
            Medium::Still => Box::new(std::iter::once(whole(self.last))),
            Medium::Video(_) => Box::new(self.video_cues()),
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

    fn video_cues(&self) -> impl Iterator<Item = Cue> {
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

    /// What to frame, or `None` for the whole of a world with edges and the colony on the plane.
    /// `world` is at the first tick or before it.
    pub fn frame(&self, mut world: Grid) -> Option<Frame> {
        match self.framing {
            Framing::Usual => None,
            Framing::Given(frame) => Some(frame),
            Framing::LiveCells => {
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
mod tests {
    use bevy::math::{UVec2, Vec2};

    use super::*;
    use crate::{
        capture::ffmpeg::Codec,
        files::WorldOptions,
        life::{Cell, Edges},
        scene::{Extras, Theme},
    };

    fn request(span: Span) -> Request {
        Request {
            from: Start::Beginning,
            span,
            speed: 4.0,
            medium: Medium::Gif,
            fps: 30,
            theme: Theme::open(None).unwrap(),
            resolution: UVec2::new(1280, 720),
            crop: false,
            extras: Extras { labels: false, graph: false, counters: true },
        }
    }

    fn seed(name: &str, edges: Edges) -> Seed {
        Seed::open(name.as_ref(), &WorldOptions { edges: Some(edges), ..Default::default() })
            .unwrap()
    }

    #[test]
    fn a_loop_shows_every_phase_at_any_speed() {
        for (name, period) in [("blinker", 2), ("pulsar", 3), ("figure-eight", 8)] {
            for medium in [Medium::Gif, Medium::Video(Codec::Vp9)] {
                for speed in [0.5, 4.0, 17.0, 25.0, 29.0, 30.0, 49.0, 60.0, 1e6] {
                    let request = Request { speed, medium, ..request(Span::Loop) };
                    let script = Script::new(&seed(name, Edges::Dead), &request).unwrap();
                    let finished =
                        script.cues().filter(|cue| cue.easing == 1.0).map(|cue| cue.tick);
                    assert!(finished.eq(script.first..script.first + period), "{name} at {speed}");
                }
            }
        }
    }

    #[test]
    fn a_census_is_taken_only_to_be_shown() {
        let objects = |request: Request| {
            let script = Script::new(&seed("soup:20737779", Edges::Dead), &request).unwrap();
            script.verdict.unwrap().objects_at(48).count()
        };
        let (story, small) = (|| request(Span::WholeStory), UVec2::splat(64));
        let labelled = Extras { labels: true, ..story().extras };
        assert_eq!(objects(story()), 2);
        assert_eq!(objects(Request { resolution: small, ..story() }), 0);
        assert_eq!(objects(Request { resolution: small, extras: labelled, ..story() }), 2);
        assert_eq!(objects(Request { extras: labelled, ..request(Span::Ticks(9)) }), 0);
    }

    #[test]
    fn each_fate_of_the_plane_is_filmed_until_it_shows() {
        for (name, last) in [("glider", 20), ("R-pentomino", 1103 + 20), ("gosper-gun", 90)] {
            let script = Script::new(&seed(name, Edges::None), &request(Span::WholeStory)).unwrap();
            assert_eq!((script.first, script.last), (0, last), "{name}");
            assert!(script.verdict.unwrap().shown_from < last, "{name}");
        }
    }

    #[test]
    fn a_loop_on_the_plane_comes_round_within_its_frame() {
        for (name, period, shift) in
            [("pulsar", 3, 0), ("glider", 4, 1), ("R-pentomino", 2, 0), ("gosper-gun", 30, 0)]
        {
            let mut world = seed(name, Edges::None).grid;
            let script = Script::new(&seed(name, Edges::None), &request(Span::Loop)).unwrap();
            let Frame { rect, drift } = script.frame(world.clone()).unwrap();
            assert_eq!(
                (script.last + 1 - script.first, drift.abs() * period as f32),
                (period, Vec2::splat(shift as f32))
            );
            let [before, after] = [0, period].map(|ticks| {
                world.advance_to(script.first + ticks);
                let by = (drift * ticks as f32).as_i64vec2();
                let rect = rect.moved(Cell::new(by.y, by.x));
                let cells = world.live_cells(rect).map(|cell| cell - rect.corner());
                cells.collect::<std::collections::BTreeSet<_>>()
            });
            assert!(before == after && before.len() >= 5, "{name}");
        }
    }

    #[test]
    fn a_touched_wall_is_told_unless_it_was_meant() {
        let touch = |file: &str, ticks| {
            let seed = Seed::from_bytes("file", file.into(), &WorldOptions::default()).unwrap();
            Script::new(&seed, &request(Span::Ticks(ticks))).unwrap().wall_touch
        };
        // The glider's last row is 11, and it gains one on the first tick of every four.
        assert_eq!([28, 29].map(|ticks| touch("bo$2bo$3o!", ticks)), [None, Some(29)]);
        assert_eq!(touch("1 1\n1 1\n", 5), None);
    }
}
