//! Puts the pace, the camera and the captions together as keys.

use bevy::math::{DVec2, UVec2};

use super::{
    camera::{Area, Interest, LEAST_SPAN, Track},
    captions::{captions, label},
    detail::{opening_detail, thickest},
    opening::{Best, GLIMPSE, SHORTEST_FILM, after_glimpse},
    pace::{Pace, cruising_speed, eased, pulled_back},
    setting::{is_turned, marks, widest_span},
    ships::point,
    summary::RunSummary,
    title::{is_rare, titles},
};
use crate::{
    capture::{
        looping::{Frame, Loop},
        storyboard::{Camera, Key, Label, Storyboard, Version, Zones},
    },
    error::{Error, Result},
    files::Seed,
    life::{self, FateKind, Stop, Stopped, symmetries},
};

/// Seconds between keys, in a film of the usual length.
const KEY_SPACING: f64 = 0.25;
/// From further off than this span, the rules cannot be seen at work, so the film opens on a detail.
const FAR: f64 = 130.0;
const DETAIL: f64 = 30.0;
/// The seconds in which the camera closes in on a ship, and pulls back from it.
const SWOOP: f64 = 1.4;
/// The fastest that the ending closes in, as the logarithm of the span, a second.
const FASTEST_CLOSING: f64 = 1.15;

/// What the user asked of the director.
pub struct PlanOptions {
    pub seconds: f64,
    pub resolution: UVec2,
    pub bare: bool,
    pub is_loop: bool,
}

/// `None` if it was stopped.
pub fn direct(
    seed: &Seed,
    story: &RunSummary,
    wanted: &PlanOptions,
    stop: Stop,
) -> Result<Option<Storyboard>> {
    stop.begin("planning the camera");
    let zones = Zones::of(wanted.resolution, Version::Second);
    let is_turned = is_turned(story, zones.frame);
    let zones = if wanted.bare { zones.bare() } else { zones };
    let zones = if is_turned { zones.turned() } else { zones };
    let board = if wanted.is_loop {
        looping(story, wanted.seconds, &zones, stop).ok_or(Stopped)
    } else {
        telling(seed, story, wanted, &zones, stop)
    };
    let (title, subtitle) = titles(seed, story);
    match board {
        _ if stop.check().is_err() => Ok(None),
        Err(Stopped) if wanted.is_loop => Err(Error::new(
            format!(
                "there is no loop to film: no living thing comes round by tick {}",
                story.end.tick()
            ),
            "leave out --loop",
        )),
        Err(Stopped) => Err(Error::new(
            "the world outgrew the memory before its story ended",
            "film fewer --ticks",
        )),
        Ok(board) => Ok(Some(Storyboard {
            version: Version::Second,
            title: Some(title),
            subtitle: Some(subtitle),
            resolution: Some(wanted.resolution.into()),
            bare: wanted.bare,
            is_loop: wanted.is_loop,
            is_turned,
            is_tiled: story.start.topology().torus().is_some(),
            ..board
        })),
    }
}

/// Three decimals are finer than a picture can show, and keep a plan fit to read.
pub fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

pub fn key(at: f64, tick: u64, Camera { centre, span }: Camera) -> Key {
    Key::new(at, tick, Camera { centre: centre.map(rounded), span: rounded(span) })
}

/// Part of the way from one camera to another. In a zoom the centre goes in step with the span, so
/// that what is being closed in on never leaves the frame.
fn between(from: Camera, to: Camera, share: f64) -> Camera {
    let span = from.span * (to.span / from.span).powf(share);
    let is_zoom = (to.span / from.span).ln().abs() > 0.01;
    let way = if is_zoom { (span - from.span) / (to.span - from.span) } else { share };
    Camera { centre: from.centre.lerp(to.centre, way), span }
}

fn telling(
    seed: &Seed,
    story: &RunSummary,
    wanted: &PlanOptions,
    zones: &Zones,
    stop: Stop,
) -> Result<Storyboard, Stopped> {
    let shortened =
        (wanted.seconds >= SHORTEST_FILM).then(|| Pace::of(story, wanted.seconds - GLIMPSE));
    let (best, pace) = match shortened.and_then(|pace| Some((Best::of(story, &pace)?, pace))) {
        Some((best, pace)) => (Some(best), pace),
        None => (None, Pace::of(story, wanted.seconds)),
    };
    let mut board = Storyboard { keys: keys(story, &pace, zones, stop)?, ..Storyboard::default() };
    board.marks = marks(story, board.at(pace.ending).camera.span, None);
    if !wanted.bare {
        let end_card = rounded(pace.ending + 0.36 * (board.length() - pace.ending));
        for (second, words) in captions(seed, story, &pace, end_card + 0.3) {
            let away = |key: &Key| (key.at - second).abs();
            if let Some(key) = board.keys.iter_mut().min_by(|a, b| away(a).total_cmp(&away(b))) {
                key.caption = Some(words);
            }
        }
        let is_in_frame = |label: &Label| {
            [0.0, 0.5, 0.9].map(|share| board.at(label.at + share * label.seconds)).iter().all(
                |&moment| {
                    let way = (label.place(moment) - moment.camera.centre) / moment.camera.span;
                    way.abs().cmplt(zones.frame.as_dvec2() / 2.0).all()
                },
            )
        };
        let label = label(story, &pace, end_card).filter(is_in_frame);
        board.labels.extend(label.map(|label| Label {
            at: rounded(label.at),
            seconds: rounded(label.seconds),
            ..label
        }));
        board.end_card = Some(end_card);
    }
    let Some(best) = best else { return Ok(board) };
    let glimpse = best.glimpse(story, &pace, &board, zones, stop)?;
    Ok(after_glimpse(board, glimpse, wanted.seconds))
}

fn keys(story: &RunSummary, pace: &Pace, zones: &Zones, stop: Stop) -> Result<Vec<Key>, Stopped> {
    let (length, _) = pace.marks[pace.marks.len() - 1];
    let interest = match (story.course, story.sighting) {
        _ if story.is_vast => Interest::Everything,
        (Some(course), _) if story.kind() == FateKind::Growing => Interest::Front(course),
        (_, Some(ship)) if !ship.is_chased => Interest::Escape(story.fate(), ship),
        _ => Interest::Colony(story.fate()),
    };
    let (start, tick_at) = (story.start.clone(), |second| pace.tick(second));
    let track = Track::of(start, interest, length, tick_at, (zones.cells, zones.frame), stop)?;
    let widest = widest_span(story, zones.frame);
    let is_far = track.camera(0.0, story.start.tick()).span.min(widest) > FAR;
    let (last_subject, detail) = (
        last_subject(story).or_else(|| heart_of_torus(story)),
        is_far.then(|| opening_detail(&story.start).map(Area::of)).flatten(),
    );
    let closing_time = 0.5 * (length - pace.ending);
    let camera = |second: f64, tick: u64| {
        let mut camera = track.camera(second, tick);
        camera.span = camera.span.min(widest);
        if let Some(detail) = detail {
            let close = detail.camera(DETAIL, zones.cells, zones.frame);
            camera = between(close, camera, pulled_back(second, pace.ending));
        } else if story.settled() == story.start.tick()
            && story.fate().is_some_and(|fate| fate.cycle().is_some())
        {
            // What stays in one place gets a slow push in, so that the picture is never dead.
            let span = camera.span * (1.0 + 0.1 * (1.0 - second / pace.ending).max(0.0));
            camera = track.area(second, tick).camera(span.min(widest), zones.cells, zones.frame);
        }
        if let Some(ship) = story.sighting.filter(|ship| ship.is_chased) {
            let (from, to) = (pace.second(ship.tick), pace.second(ship.last_tick()));
            // By the second and not by the tick, which races before and after.
            let ticks = ship.ticks as f64 * (second - from) / (to - from).max(SWOOP);
            let area = Area::of(ship.place).moved(ship.velocity * ticks);
            let close = area.camera(DETAIL.min(0.75 * camera.span), zones.cells, zones.frame);
            let outside = (from - second).max(second - to);
            camera = between(camera, close, eased(1.0 - outside / SWOOP));
        }
        if story.kind() == FateKind::Extinct {
            return camera;
        }
        let subject = last_subject.unwrap_or_else(|| track.area(second, tick));
        let closest = camera.span / (FASTEST_CLOSING * closing_time).exp();
        let span = subject.span(zones.cells_at_end, zones.frame).max(closest).max(LEAST_SPAN);
        let last = subject.camera(span.min(widest), zones.cells_at_end, zones.frame);
        between(camera, last, eased((second - pace.ending) / closing_time))
    };

    let mut keys: Vec<Key> = Vec::new();
    for (at, tick) in key_times(pace, KEY_SPACING * (length / 20.0).sqrt().min(length / 20.0)) {
        let camera = camera(at, tick);
        let at = if at == length { at } else { rounded(at) };
        keys.pop_if(|last| last.at >= at);
        keys.push(key(at, tick, camera));
    }
    Ok(keys)
}

/// Marks about `spacing` apart, both ends of each hold, and more within a hold for the camera's sake.
fn key_times(pace: &Pace, spacing: f64) -> Vec<(f64, u64)> {
    let mut times = vec![pace.marks[0]];
    for (index, &(second, tick)) in pace.marks.iter().enumerate().skip(1) {
        let (last_second, last_tick) = times[times.len() - 1];
        if tick == last_tick {
            let steps = ((second - last_second) / spacing).round().max(1.0);
            let within = (1..steps as u32)
                .map(|step| last_second + (second - last_second) * f64::from(step) / steps);
            times.extend(within.chain([second]).map(|second| (second, tick)));
        } else if second - last_second >= spacing
            || pace.marks.get(index + 1).is_none_or(|&(_, next)| next == tick)
        {
            times.push((second, tick));
        }
    }
    times
}

/// The rarest object, if it is worth more than a last look at all of the ash.
fn last_subject(story: &RunSummary) -> Option<Area> {
    /// Ash that is wider than this is too small to make out.
    const WIDE_ASH: i64 = 90;
    let verdict = story.verdict.as_ref()?;
    let ash: Vec<_> =
        verdict.objects_at(story.end.tick()).filter(|(_, object)| !object.is_ship()).collect();
    let all = ash.iter().map(|&(place, _)| place).reduce(life::Rect::union)?;
    let off_centre = |place: life::Rect| {
        let way = place.middle() - all.middle();
        std::cmp::Reverse(way.row.abs() + way.col.abs())
    };
    let &(place, rarest) = ash
        .iter()
        .max_by_key(|&&(place, object)| (object.species().rarity(), off_centre(place)))?;
    let is_worth_it = all.size().longer_side() > WIDE_ASH
        && symmetries(&story.end).next().is_none()
        || is_rare(rarest.species());
    (ash.len() > 1 && is_worth_it).then(|| Area::of(place).grown(1.6))
}

/// A torus runs on under the end card, so its thickest part is brought out beside that.
fn heart_of_torus(story: &RunSummary) -> Option<Area> {
    const MOST_CELLS: usize = 1 << 20;
    let world = story.end.topology().torus()?.rect();
    let heart = thickest(story.end.live_cells(world).take(MOST_CELLS).collect())?;
    Some(Area::of(heart).grown(14.0))
}

/// Whole periods at an even pace, with a camera that comes round with them.
fn looping(story: &RunSummary, length: f64, zones: &Zones, stop: Stop) -> Option<Storyboard> {
    let fate = story.fate().filter(|fate| fate.kind != FateKind::Extinct)?;
    let found = Loop::find(story.start.clone(), fate, fate.since, stop)?;
    let first = found.first;
    let periods = length * cruising_speed(story) / found.period as f64;
    // A way that is a prime number of cells long could have no marks along it.
    let step = if fate.kind == FateKind::Moving && periods > 6.0 { 4.0 } else { 1.0 };
    let periods = ((periods / step).round() * step).max(1.0) as u64;
    let ticks = periods * found.period;

    let (area, gone) = match found
        .frame
        .filter(|_| fate.kind != FateKind::Oscillating && fate.kind != FateKind::Moving)
    {
        // A gun's frame leaves its stream room to be seen going.
        Some(Frame { rect, .. }) if fate.kind == FateKind::Growing => {
            let area = Area::of(rect);
            (area.grown(0.12 * area.size().max_element()), DVec2::ZERO)
        }
        Some(Frame { rect, .. }) => (Area::of(rect), DVec2::ZERO),
        None => {
            let track = Track::of(
                story.start.clone(),
                Interest::Colony(Some(fate)),
                0.0,
                |_| first,
                (zones.cells, zones.frame),
                stop,
            );
            (track.ok()?.area(0.0, first), point(fate.shift) * periods as f64)
        }
    };
    let span = area.span(zones.cells, zones.frame).max(LEAST_SPAN);
    let camera = area.camera(span.min(widest_span(story, zones.frame)), zones.cells, zones.frame);
    let arrived = Camera { centre: camera.centre + gone, ..camera };
    let keys = vec![Key::new(0.0, first, camera), Key::new(length, first + ticks, arrived)];
    let marks = marks(story, span, Some(gone)).filter(|_| gone != DVec2::ZERO);
    Some(Storyboard { keys, marks, ..Storyboard::default() })
}
