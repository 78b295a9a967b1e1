//! The camera of a take: what the player had in view, framed anew for the picture's shape.

use bevy::math::{DVec2, Vec2};

use super::camera::{Area, INTERVAL, Track};
use crate::{
    capture::storyboard::{Hand, Key, Scene, Zones},
    console,
    game::{Deed, Look, Rehearsal},
    life::{Cell, Grid, Rect, Size, Stop, Stopped, colony},
};

/// A view is shown whole if that fills this share of the picture's cells.
const WELL_FILLED: f64 = 0.6;
/// The cells around what happens, and the least that a following camera shows.
const MARGIN: i64 = 2;
const LEAST_FOLLOWED: i64 = 16;
const LOOKS_A_KEY: usize = 4;

/// Rehearses the take, and gives its storyboard keys.
pub fn frame(scene: &mut Scene, zones: &Zones, stop: Stop) -> Result<(), Stopped> {
    let (moves, length) = (scene.moves(), scene.board.length());
    let (mut game, hand) = (Rehearsal::new(&scene.game, moves), Hand::of(moves));
    let mut looks = moves
        .iter()
        .filter_map(|one| match &one.deed {
            Deed::Look(look) => Some((one.at, *look)),
            Deed::Open(seed) => Some((one.at, Look::usual(seed.grid.edges()))),
            _ => None,
        })
        .peekable();
    let (mut look, mut areas) = (Look::usual(scene.seed().grid.edges()), Vec::new());
    let (mut labels, mut action) = (scene.board.labels.clone(), None);
    for step in 0..=(length / INTERVAL).ceil() as u32 {
        let second = f64::from(step) * INTERVAL;
        stop.report(second as u64, length as u64, "seconds rehearsed");
        game.go_to(second, stop)?;
        while let Some((_, next)) = looks.next_if(|&(at, next)| at + delay(look, next) <= second) {
            look = next;
        }
        let pointed = hand.busy_at(second).map(|DVec2 { x, y }| Cell::new(y as i64, x as i64));
        let room = zones.cells.size() * zones.frame;
        areas.push(Area::of(subject(game.grid(), look, pointed, &mut action, room)).grown(0.3));
        for label in labels.iter_mut().filter(|label| label.follow && second >= label.at) {
            label.on_ship(game.grid(), stop).into_iter().for_each(|found| *label = found);
        }
    }
    for second in &game.performer.unheard {
        console::note(format!(
            "the answer at {second} s comes when no prompt is on show, so it does nothing"
        ));
    }
    if let Some(late) = moves.iter().find(|one| one.at > length) {
        console::note(format!(
            "the move at {} s comes after the end; raise `seconds` to see it",
            late.at
        ));
    }
    let track = Track::through(&areas, INTERVAL, (zones.cells, zones.frame));
    let seconds = (0..areas.len()).step_by(LOOKS_A_KEY).map(|look| look as f64 * INTERVAL);
    let seconds = seconds.filter(|&second| second < length - INTERVAL / 2.0).chain([length]);
    scene.board.keys =
        seconds.map(|second| Key::new(second, 0, track.camera(second, 0, 0.0))).collect();
    scene.board.labels = labels;
    Ok(())
}

/// A track pulls back ahead of time, which would look as if the camera knew what the player will press.
fn delay(from: Look, to: Look) -> f64 {
    const LEAD: f64 = 0.8;
    match (from, to) {
        (Look::Cells(from), Look::Cells(to)) if to.size().area() <= from.size().area() => 0.0,
        (Look::Cells(_), _) => LEAD,
        _ => 0.0,
    }
}

/// `action` is where things last happened. `room` has the shape of the picture's cells.
fn subject(
    world: &Grid,
    look: Look,
    pointed: Option<Cell>,
    action: &mut Option<Rect>,
    room: Vec2,
) -> Rect {
    let (region, whole) = (world.topology().region(), world.size().rect());
    let view = match look {
        Look::Whole => whole,
        Look::Follow => region,
        Look::Cells(cells) => {
            Some(cells.intersect(region)).filter(|view| !view.is_empty()).unwrap_or(whole)
        }
    };
    let live = if look == Look::Follow { colony(world, Rect::PLANE) } else { world.live_box() };
    let parts =
        [live, Rect::around(pointed)].into_iter().flatten().map(|part| part.intersect(view));
    *action = parts.filter(|part| !part.is_empty()).reduce(Rect::union).or(*action);
    let action = action.map(|last| last.grown(MARGIN).intersect(view)).filter(|it| !it.is_empty());

    let (rows, cols) = (view.size().rows as f64, view.size().cols as f64);
    let shape = f64::from(room.x / room.y);
    let least = match look {
        Look::Follow => Size::new(LEAST_FOLLOWED, LEAST_FOLLOWED),
        _ if (cols / rows / shape).min(shape * rows / cols) >= WELL_FILLED => return view,
        // The largest part of the view that has the picture's shape.
        _ => Size::new(rows.min(cols / shape).ceil() as i64, cols.min(rows * shape).ceil() as i64),
    };
    let action = action
        .unwrap_or(Size::new(1, 1).at(if look == Look::Follow { whole } else { view }.middle()));
    let along = |own: std::ops::Range<i64>, least: i64, within: std::ops::Range<i64>| {
        let length = (own.end - own.start).max(least).min(within.end - within.start);
        let start = ((own.start + own.end - length) / 2).clamp(within.start, within.end - length);
        start..start + length
    };
    Rect::new(
        along(action.rows(), least.rows, view.rows()),
        along(action.cols(), least.cols, view.cols()),
    )
}
