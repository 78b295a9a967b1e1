//! The plan of a whole film: its pace, its captions, its opening and its end.

use bevy::math::{DVec2, UVec2};

use super::{
    aim::{aim, following},
    camera::{Area, Interest, LEAST_SPAN, Track},
    captions::{captions, label},
    opening::{Best, GLIMPSE, SHORTEST_FILM, after_glimpse},
    pace::{CARD_COMES, Pace, cruising_speed},
    setting::{is_turned, marks, widest_span},
    ships::point,
    summary::RunSummary,
    thinning::{few_keys, rounded},
    title::titles,
};
use crate::{
    capture::{
        looping::{Frame, Loop},
        storyboard::{Camera, Key, Label, Storyboard, Version, Zones},
    },
    error::{Error, Result},
    files::Seed,
    life::{FateKind, Stop, Stopped},
};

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
        Err(Stopped) => Err(outgrown()),
        Ok(board) => Ok(Some(Storyboard {
            version: Some(Version::Second),
            title: Some(title),
            subtitle: Some(subtitle),
            bare: wanted.bare,
            is_loop: wanted.is_loop,
            is_turned,
            is_tiled: story.start.topology().torus().is_some(),
            ..board
        })),
    }
}

pub fn outgrown() -> Error {
    Error::new("the world outgrew the memory before its story ended", "film fewer --ticks")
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
    let end_card = rounded(pace.ending + CARD_COMES * (pace.length() - pace.ending));
    let captions =
        if wanted.bare { Vec::new() } else { captions(seed, story, &pace, end_card + 0.3) };
    let keys = few_keys(&pace, captions);
    let mut board = Storyboard { keys, end_card: Some(end_card), ..Storyboard::default() };
    // From here on, it is the keys that say when each tick comes.
    let pace = Pace::along(&board);
    aim(&mut board, |shot| following(story, shot, zones, stop))?;
    board.marks = marks(story, board.at(pace.ending).camera.span, None);
    if !wanted.bare {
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
    }
    let Some(best) = best else { return Ok(board) };
    let glimpse = best.glimpse(story, &pace, &board, zones, stop)?;
    let mut board = after_glimpse(board, glimpse, wanted.seconds);
    // Again, so that the film is to the last digit what its plan gives.
    aim(&mut board, |shot| following(story, shot, zones, stop)).map(|()| board)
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
            (track.ok()?.area(0.0, first, 0.0), point(fate.shift) * periods as f64)
        }
    };
    let span = area.span(zones.cells, zones.frame).max(LEAST_SPAN);
    let camera = area.camera(span.min(widest_span(story, zones.frame)), zones.cells, zones.frame);
    let arrived = Camera { centre: camera.centre + gone, ..camera };
    let keys = vec![Key::new(0.0, first, camera), Key::new(length, first + ticks, arrived)];
    let marks = marks(story, span, Some(gone)).filter(|_| gone != DVec2::ZERO);
    Some(Storyboard { keys, marks, ..Storyboard::default() })
}
