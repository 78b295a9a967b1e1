//! Where a camera must look to keep a colony in view, moving as little as it can.

use bevy::{math::DVec2, prelude::*};

use super::viewport::{View, corners};
use crate::life::{self, Size};

/// The share of the view that the colony fills: where the camera pulls back, where that leaves it,
/// and where the camera closes in. The gaps between them keep an oscillator from making it breathe.
const TOO_FULL: f64 = 0.92;
const COMFORTABLE: f64 = 0.68;
const TOO_EMPTY: f64 = 0.25;
/// How far the colony's middle may stray from the view's, as a share of the view.
const SLACK: f64 = 0.12;

/// With `may_zoom` off, the user has chosen the pitch.
pub fn followed(view: View, colony: life::Rect, room: Vec2, may_zoom: bool) -> View {
    let colony = colony.grown(1);
    let fitting = View::fitting(colony, room);
    let closest = View::fitting(Size::DEFAULT.rect(), room).crisp().pitch;
    let fullness = view.pitch / fitting.pitch;
    if may_zoom && (fullness > TOO_FULL || fullness < TOO_EMPTY && view.pitch < 0.6 * closest) {
        return View { pitch: (fitting.pitch * COMFORTABLE).min(closest), ..fitting }.crisp();
    }
    let seen = room.as_dvec2() / view.pitch;
    within(view, colony, seen * TOO_FULL, seen * SLACK)
}

/// The nearest view that holds all of the colony.
pub fn holding(view: View, colony: life::Rect, room: Vec2) -> View {
    let view = View { pitch: view.pitch.min(View::fitting(colony, room).pitch), ..view };
    within(view, colony, room.as_dvec2() / view.pitch + 1e-6, DVec2::INFINITY)
}

/// Moves the view until the colony is within `seen` cells around its centre, if it can be.
fn within(view: View, colony: life::Rect, seen: DVec2, most_slack: DVec2) -> View {
    let (first, last) = corners(colony);
    let (middle, slack) = (first.midpoint(last), ((seen - (last - first)) / 2.0).min(most_slack));
    if slack.min_element() < 0.0 {
        return view;
    }
    View { centre: view.centre.clamp(middle - slack, middle + slack), ..view }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        files::{Seed, WorldOptions},
        life::{Edges, colony},
    };

    const ROOM: Vec2 = Vec2::new(1280.0, 520.0);

    /// The view at each tick.
    fn views(seed: &str, ticks: u64) -> Vec<(View, life::Rect)> {
        let options = WorldOptions { edges: Some(Edges::None), ..default() };
        let mut grid = Seed::open(seed.as_ref(), &options).unwrap().grid;
        let mut view = View::fitting(grid.size().rect(), ROOM);
        let step = |_| {
            let colony = colony(&grid, life::Rect::PLANE).unwrap();
            view = followed(view, colony, ROOM, true);
            assert_eq!(holding(view, colony, ROOM), view, "{seed} at tick {}", grid.tick());
            grid.advance(1);
            (view, colony)
        };
        (0..ticks).map(step).collect()
    }

    #[test]
    fn it_comes_to_rest_on_oscillators_guns_and_ash() {
        for (seed, settled) in
            [("pulsar", 3), ("pentadecathlon", 15), ("gosper-gun", 90), ("R-pentomino", 1110)]
        {
            let views = views(seed, settled as u64 + 300);
            assert!(views[settled..].iter().all(|(view, _)| *view == views[settled].0), "{seed}");
        }
    }

    #[test]
    fn it_travels_with_a_ship_and_never_zooms() {
        let views = views("lightweight-spaceship", 400);
        assert!(views.iter().all(|(view, _)| view.pitch == views[0].0.pitch));
        assert!((views[399].0.centre.x - views[0].0.centre.x).abs() > 170.0);
    }
}
