//! The camera's own keys, for a storyboard whose keys give only times and ticks.

use super::{
    camera::{Area, Interest, LEAST_SPAN, Track},
    detail::{opening_detail, thickest},
    pace::{Pace, eased, pulled_back},
    setting::widest_span,
    summary::RunSummary,
    title::is_rare,
};
use crate::{
    capture::storyboard::{Camera, Key, Moment, Storyboard, Zones, camera_at},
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

/// The camera at each moment of some keys that start at second 0 and have no cut.
pub type Lens<'a> = Box<dyn Fn(Moment) -> Camera + 'a>;

/// Gives `board` its path. The keys that have a camera keep it, and `lens` is asked for the others.
pub fn aim<'a>(
    board: &mut Storyboard,
    lens: impl Fn(&Storyboard) -> Result<Lens<'a>, Stopped>,
) -> Result<(), Stopped> {
    let mut path = Vec::new();
    for keys in board.keys.chunk_by(|_, next| !next.is_cut) {
        if keys.iter().all(Key::has_camera) {
            path.extend_from_slice(keys);
            continue;
        }
        let (start, end) = (keys[0].at, keys[keys.len() - 1].at);
        let sooner = |key: &Key| Key { at: key.at - start, ..key.clone() };
        let end_card = board.end_card.filter(|&at| at > start && end == board.length());
        let keys = keys.iter().map(sooner).collect();
        let shot =
            Storyboard { keys, end_card: end_card.map(|at| at - start), ..Storyboard::default() };
        let lens = lens(&shot)?;
        let filled = |key: &Key| Key::new(key.at, key.tick, key.camera_or(lens(shot.at(key.at))));
        let filled: Vec<_> = shot.keys.iter().map(filled).collect();

        let (first, length) = (path.len(), end - start);
        let spacing = KEY_SPACING
            * (length / 20.0).sqrt().clamp(length.min(8.0) / 20.0, length.max(20.0) / 20.0);
        for (pair, from) in shot.keys.windows(2).zip(&filled) {
            let is_free = pair.iter().all(|key| key.centre.is_none() && key.span.is_none());
            let steps = ((pair[1].at - from.at) / spacing).round().max(1.0);
            for step in 0..steps as u32 {
                let second = from.at + (pair[1].at - from.at) * f64::from(step) / steps;
                let camera =
                    if is_free { lens(shot.at(second)) } else { camera_at(&filled, second) };
                path.push(Key::new(start + second, 0, camera));
            }
        }
        path.push(Key { at: end, ..filled[filled.len() - 1].clone() });
        path[first].is_cut = first > 0;
    }
    board.path = path;
    Ok(())
}

/// Part of the way from one camera to another. In a zoom the centre goes in step with the span, so
/// that what is being closed in on never leaves the frame.
fn between(from: Camera, to: Camera, share: f64) -> Camera {
    let span = from.span * (to.span / from.span).powf(share);
    let is_zoom = (to.span / from.span).ln().abs() > 0.01;
    let way = if is_zoom { (span - from.span) / (to.span - from.span) } else { share };
    Camera { centre: from.centre.lerp(to.centre, way), span }
}

/// The director's camera for one story.
pub fn following<'a>(
    story: &'a RunSummary,
    shot: &Storyboard,
    zones: &'a Zones,
    stop: Stop,
) -> Result<Lens<'a>, Stopped> {
    let (pace, length) = (Pace::along(shot), shot.length());
    let interest = match (story.course, story.sighting) {
        _ if story.is_vast => Interest::Everything,
        (Some(course), _) if story.kind() == FateKind::Growing => Interest::Front(course),
        (_, Some(ship)) if !ship.is_chased => Interest::Escape(story.fate(), ship),
        _ => Interest::Colony(story.fate()),
    };
    let (start, tick_at) = (story.start.clone(), |second| shot.at(second).tick);
    let track = Track::of(start, interest, length, tick_at, (zones.cells, zones.frame), stop)?;
    let widest = widest_span(story, zones.frame);
    let is_far = track.camera(0.0, shot.keys[0].tick, 0.0).span.min(widest) > FAR;
    let (last_subject, detail) = (
        last_subject(story).or_else(|| heart_of_torus(story)),
        is_far.then(|| opening_detail(&story.start).map(Area::of)).flatten(),
    );
    let closing_time = 0.5 * (length - pace.ending);
    Ok(Box::new(move |Moment { second, tick, part, .. }| {
        let mut camera = track.camera(second, tick, part);
        camera.span = camera.span.min(widest);
        if let Some(detail) = detail {
            let close = detail.camera(DETAIL, zones.cells, zones.frame);
            camera = between(close, camera, pulled_back(second, pace.ending));
        } else if story.settled() == story.start.tick()
            && story.fate().is_some_and(|fate| fate.cycle().is_some())
        {
            // What stays in one place gets a slow push in, so that the picture is never dead.
            let span = camera.span * (1.0 + 0.1 * (1.0 - second / pace.ending).max(0.0));
            camera =
                track.area(second, tick, part).camera(span.min(widest), zones.cells, zones.frame);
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
        if story.kind() == FateKind::Extinct || second <= pace.ending {
            return camera;
        }
        let subject = last_subject.unwrap_or_else(|| track.area(second, tick, part));
        let closest = camera.span / (FASTEST_CLOSING * closing_time).exp();
        let span = subject.span(zones.cells_at_end, zones.frame).max(closest).max(LEAST_SPAN);
        let last = subject.camera(span.min(widest), zones.cells_at_end, zones.frame);
        between(camera, last, eased((second - pace.ending) / closing_time))
    }))
}

/// The same, with room for the counts of the cells around the colony.
pub fn with_neighbours<'a>(lens: Lens<'a>, zones: &Zones) -> Lens<'a> {
    let wider = 2.0 / f64::from((zones.cells.size() * zones.frame).min_element());
    let shift = ((0.5 - zones.cells.center()) * zones.frame).as_dvec2() * wider;
    Box::new(move |moment| {
        let Camera { centre, span } = lens(moment);
        Camera { centre: centre + shift, span: span + wider }
    })
}

/// The camera for two worlds side by side, which holds both colonies. It is the first pane's.
pub fn comparing<'a>(
    stories: [&RunSummary; 2],
    shot: &Storyboard,
    zones: &Zones,
    stop: Stop,
) -> Result<Lens<'a>, Stopped> {
    let [_, cells] = zones.parts_of(zones.panes()[0]);
    let [one, other] = stories.map(|story| {
        let tick_at = |second| shot.at(second).tick;
        let (start, frame) = (story.start.clone(), (cells, zones.frame));
        Track::of(start, Interest::Colony(None), shot.length(), tick_at, frame, stop)
    });
    let track = one?.joined(&other?);
    Ok(Box::new(move |moment| track.camera(moment.second, moment.tick, moment.part)))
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
