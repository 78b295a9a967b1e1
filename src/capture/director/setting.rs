//! How the world is set before the camera, so that it fills the frame.

use bevy::math::{DVec2, Vec2};

use super::summary::RunSummary;
use crate::life::FateKind;

/// Whether a quarter turn lays a ship's course, or a torus, along the long side of `frame`.
pub fn is_turned(story: &RunSummary, frame: Vec2) -> bool {
    let lies = |way: DVec2| {
        let DVec2 { x, y } = way.abs();
        (x.max(y) >= 1.3 * x.min(y)).then_some(x > y)
    };
    let own = story.course.or(torus(story)).and_then(lies);
    own.zip(lies(frame.as_dvec2())).is_some_and(|(own, frame)| own != frame)
}

/// The span that shows a torus once, or on the plane and between walls no limit.
pub fn widest_span(story: &RunSummary, frame: Vec2) -> f64 {
    torus(story).map_or(f64::INFINITY, |size| (size / frame.as_dvec2()).max_element())
}

fn torus(story: &RunSummary) -> Option<DVec2> {
    story.start.topology().torus().map(|size| DVec2::new(size.cols as f64, size.rows as f64))
}

/// The cells between marks on the ground, for what flies and leaves no trail to measure it by. A loop
/// that goes as far as `round` must bring them round too.
pub fn marks(story: &RunSummary, span: f64, round: Option<DVec2>) -> Option<u32> {
    story.course.filter(|_| story.kind() == FateKind::Moving || story.volley.is_some())?;
    let wanted = (span / 5.0).clamp(3.0, 4096.0) as u32;
    let comes_round =
        |&apart: &u32| round.is_none_or(|way| way.round() % f64::from(apart) == DVec2::ZERO);
    (2..=4096.min(2 * wanted)).filter(comes_round).min_by_key(|apart| apart.abs_diff(wanted))
}
