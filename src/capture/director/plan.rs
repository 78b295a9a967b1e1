//! Puts the pace, the camera and the captions together as keys.

use bevy::math::{DVec2, UVec2};

use super::{
    camera::{Area, Interest, LEAST_SPAN, Track},
    captions::{captions, titles},
    detail::opening_detail,
    pace::{Pace, cruising_speed, eased, pulled_back},
    summary::RunSummary,
};
use crate::{
    capture::{
        looping::{Frame, Loop},
        storyboard::{Camera, Key, Storyboard, Zones},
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
    let zones =
        if wanted.bare { Zones::bare(wanted.resolution) } else { Zones::of(wanted.resolution) };
    let (keys, end_card) = if wanted.is_loop {
        (looping(story, wanted.seconds, &zones, stop).ok_or(Stopped), None)
    } else {
        let pace = Pace::of(story, wanted.seconds);
        let end_card = rounded(pace.ending + 0.36 * (wanted.seconds - pace.ending));
        let captions =
            if wanted.bare { Vec::new() } else { captions(seed, story, &pace, end_card + 0.3) };
        (telling(story, &pace, captions, &zones, stop), (!wanted.bare).then_some(end_card))
    };
    let (title, subtitle) = titles(seed);
    match keys {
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
        Ok(keys) => Ok(Some(Storyboard {
            title: Some(title),
            subtitle: Some(subtitle),
            resolution: Some(wanted.resolution.into()),
            bare: wanted.bare,
            is_loop: wanted.is_loop,
            end_card,
            keys,
            ..Storyboard::default()
        })),
    }
}

/// Three decimals are finer than a picture can show, and keep a plan fit to read.
fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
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
    story: &RunSummary,
    pace: &Pace,
    captions: Vec<(f64, String)>,
    zones: &Zones,
    stop: Stop,
) -> Result<Vec<Key>, Stopped> {
    let (length, _) = pace.marks[pace.marks.len() - 1];
    let tick_at = |second| pace.tick(second);
    let track = Track::of(
        story.start.clone(),
        if story.is_vast { Interest::Everything } else { Interest::Colony(story.fate()) },
        length,
        tick_at,
        (zones.cells, zones.frame),
        stop,
    )?;
    let is_far = track.camera(0.0, story.start.tick()).span > FAR;
    let (last_subject, detail) =
        (last_subject(story), is_far.then(|| opening_detail(&story.start).map(Area::of)).flatten());
    let closing_time = 0.5 * (length - pace.ending);
    let camera = |second: f64, tick: u64| {
        let mut camera = track.camera(second, tick);
        if let Some(detail) = detail {
            let close = detail.camera(DETAIL, zones.cells, zones.frame);
            camera = between(close, camera, pulled_back(second, pace.ending));
        } else if story.settled() == story.start.tick()
            && story.fate().is_some_and(|fate| fate.cycle().is_some())
        {
            // What stays in one place gets a slow push in, so that the picture is never dead.
            let span = camera.span * (1.0 + 0.1 * (1.0 - second / pace.ending).max(0.0));
            camera = track.area(second, tick).camera(span, zones.cells, zones.frame);
        }
        if story.kind() == FateKind::Extinct {
            return camera;
        }
        let subject = last_subject.unwrap_or_else(|| track.area(second, tick));
        let closest = camera.span / (FASTEST_CLOSING * closing_time).exp();
        let span = subject.span(zones.cells_at_end, zones.frame).max(closest).max(LEAST_SPAN);
        let last = subject.camera(span, zones.cells_at_end, zones.frame);
        between(camera, last, eased((second - pace.ending) / closing_time))
    };

    let mut keys: Vec<Key> = Vec::new();
    for (at, tick) in key_times(pace, KEY_SPACING * (length / 20.0).sqrt().min(length / 20.0)) {
        let Camera { centre, span } = camera(at, tick);
        let camera = Camera {
            centre: DVec2::new(rounded(centre.x), rounded(centre.y)),
            span: rounded(span),
        };
        let at = if at == length { at } else { rounded(at) };
        keys.pop_if(|last| last.at >= at);
        keys.push(Key::new(at, tick, camera));
    }
    for (second, words) in captions {
        if let Some(key) =
            keys.iter_mut().min_by(|a, b| (a.at - second).abs().total_cmp(&(b.at - second).abs()))
        {
            key.caption = Some(words);
        }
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
    /// Ash that is wider than this is too small to make out, and objects commoner than this are dull.
    const WIDE_ASH: i64 = 90;
    const COMMON: usize = 9;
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
        || rarest.species().rarity() > COMMON;
    (ash.len() > 1 && is_worth_it).then(|| Area::of(place).grown(1.6))
}

/// Whole periods at an even pace, with a camera that comes round with them.
fn looping(story: &RunSummary, length: f64, zones: &Zones, stop: Stop) -> Option<Vec<Key>> {
    let fate = story.fate().filter(|fate| fate.kind != FateKind::Extinct)?;
    let found = Loop::find(story.start.clone(), fate, fate.since, stop)?;
    // Later by as many whole periods as the longest exposure looks back.
    let first = found.first + 6_u64.next_multiple_of(found.period);
    let periods = (length * cruising_speed(story) / found.period as f64).round().max(1.0) as u64;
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
            let shift = DVec2::new(fate.shift.col as f64, fate.shift.row as f64);
            (track.ok()?.area(0.0, first), shift * periods as f64)
        }
    };
    let camera =
        area.camera(area.span(zones.cells, zones.frame).max(LEAST_SPAN), zones.cells, zones.frame);
    let arrived = Camera { centre: camera.centre + gone, ..camera };
    Some(vec![Key::new(0.0, first, camera), Key::new(length, first + ticks, arrived)])
}
