//! The tower in a film: of a whole life that is known beforehand, or of a take as it is played.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use crate::{
    capture::storyboard::{Cue, Storyboard},
    console,
    game::Rehearsal,
    life::{self, Grid, Orientation, Stop, Stopped, colony, symmetries},
    scene::{Angles, Lens, Rig, Stack, Tower, Viewport},
};

/// Beyond so many cubes, ticks are left out.
const CUBES_IN_A_FILM: u64 = 250_000;
const CUBES_IN_A_STILL: u64 = 1_000_000;
/// The camera is fitted to the tower as it is at each of these many moments, from a little before to
/// longer after, so that it glides and makes room in time.
const MOMENTS: u32 = 16;
const SECONDS_AROUND: [f64; 2] = [-0.4, 0.9];
/// The tilt from which the layers under the top are in full colour.
const IN_SIGHT: f32 = 40.0;

pub struct Sculpture {
    stack: Stack,
    /// The tick of level 0, and the ticks to each next one.
    first: u64,
    stride: u64,
    best_side: Angles,
    is_still: bool,
}

impl Sculpture {
    pub fn of(
        start: &Grid,
        board: &Storyboard,
        is_still: bool,
        stop: Stop,
    ) -> Result<Self, Stopped> {
        stop.begin("stacking the ticks");
        let last = board.keys.iter().map(|key| key.tick).max().unwrap_or(start.tick());
        let cubes = if is_still { CUBES_IN_A_STILL } else { CUBES_IN_A_FILM };
        let (stack, stride) = Stack::of_life(start, last, cubes, stop)?;
        let mut halfway = start.clone();
        halfway.advance_until(start.tick().midpoint(last), stop)?;
        if [start, &halfway]
            .iter()
            .filter_map(|world| colony(world, life::Rect::PLANE))
            .any(|colony| colony.size().area() > 2 * colony.intersect(stack.part).size().area())
        {
            console::note(format!(
                "the tower has room for only {} cells of this world",
                stack.part.size()
            ));
        }
        let best_side = best_side(&stack, &halfway);
        Ok(Self { stack, first: start.tick(), stride, best_side, is_still })
    }

    pub fn at(&self, cue: Cue, board: &Storyboard, room: Rect) -> Tower {
        let highest = self.stack.top().unwrap_or_default();
        let top = (cue.tick - self.first).div_ceil(self.stride).min(highest);
        let angles = match board.even {
            Some(_) if self.is_still => self.best_side,
            _ => board.angles(cue.moment.second, self.best_side),
        };
        // Names stand over it.
        let inside = Rect {
            min: room.min + room.size() * Vec2::new(0.04, 0.06),
            max: room.max - room.size() * Vec2::new(0.04, 0.02),
        };
        let fitted = |step: u32| {
            let [from, to] = SECONDS_AROUND;
            let then = board.at(cue.moment.second
                + from
                + (to - from) * f64::from(step) / f64::from(MOMENTS - 1));
            let height = (((then.tick - self.first) as f64 + then.part) / self.stride as f64)
                .min(highest as f64);
            let mut lens = Lens::fitting(
                &self.stack.outline(height as u64, height.fract() as f32),
                angles,
                inside,
            );
            lens.pivot.z += (height.floor() - top as f64) as f32;
            lens
        };
        let lens = if self.is_still {
            Lens::fitting(&self.stack.close_outline(top), angles, inside)
        } else {
            (1..MOMENTS)
                .fold(fitted(0), |mean, step| mean.towards(fitted(step), 1.0 / (step + 1) as f32))
        };
        let share = EaseFunction::SmoothStep.sample_clamped(angles.tilt / IN_SIGHT);
        Tower { stack: self.stack.clone(), top, lens, room, share, border: None, lit: None }
    }
}

/// The one from which it is widest. A colony that is its own mirror image is faced squarely.
fn best_side(stack: &Stack, halfway: &Grid) -> Angles {
    /// A few cells faced squarely look flat.
    const MIRRORED_CELLS: RangeInclusive<u64> = 20..=100_000;
    let facing = |mirror| match mirror {
        Orientation::LeftRight => Some(0.0),
        Orientation::TopBottom => Some(90.0),
        Orientation::Diagonal => Some(45.0),
        Orientation::Antidiagonal => Some(-45.0),
        _ => None,
    };
    let ways = MIRRORED_CELLS.contains(&halfway.population()).then(|| symmetries(halfway));
    let mut orbits: Vec<f32> = ways.into_iter().flatten().filter_map(facing).collect();
    if orbits.is_empty() {
        orbits = vec![-60.0, -30.0, 60.0, 30.0];
    }
    let cubes = stack.close_outline(stack.top().unwrap_or_default());
    let spread = |orbit: &f32| {
        let across = Vec2::from_angle(-orbit.to_radians());
        let places = || cubes.iter().map(|cube| f64::from(across.dot(cube.middle.xy())));
        let mean = places().sum::<f64>() / cubes.len() as f64;
        // All else being equal, cubes look better from a corner.
        let favour = if orbit % 90.0 == 0.0 { 1.0 } else { 1.05 };
        (favour * places().map(|place| (place - mean).powi(2)).sum::<f64>()) as u64
    };
    Angles { orbit: orbits.into_iter().max_by_key(spread).unwrap_or_default(), ..Angles::USUAL }
}

/// The tower of a take, which the camera circles by itself.
#[derive(Default)]
pub struct TakenTower {
    rig: Rig,
    stack: Stack,
    /// The start and the edits of the run that the stack is of.
    run: Option<(u64, Option<u64>)>,
    second: f64,
}

impl TakenTower {
    pub fn at(
        &mut self,
        second: f64,
        is_wanted: bool,
        game: &Rehearsal,
        (flat, room): (&Viewport, Rect),
        stop: Stop,
    ) -> Result<Option<Tower>, Stopped> {
        const DEGREES_A_SECOND: f32 = 10.0;
        let seconds = (second - std::mem::replace(&mut self.second, second)) as f32;
        self.rig.tilt(is_wanted, seconds);
        if self.rig.is_flat() {
            *self = Self { second, ..default() };
            return Ok(None);
        }
        let (grid, history) = (game.grid(), game.timeline().history());
        let run = Some((history.edits().start.hash(), history.revision()));
        if std::mem::replace(&mut self.run, run) != run || !self.stack.suits(grid, flat.visible) {
            self.stack = Stack::of_view(grid, flat.visible);
        }
        self.stack = self.stack.up_to(grid, history.run(), stop)?;
        self.rig.orbit(Vec2::NEG_X * DEGREES_A_SECOND * seconds * f32::from(is_wanted));
        Ok(Some(self.rig.show((&self.stack, grid.tick()), None, flat, room, seconds)))
    }
}
