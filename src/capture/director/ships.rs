//! The small ships in a story: the one to point at, and those that a gun fires.

use std::collections::BTreeMap;

use bevy::math::DVec2;

use crate::{
    life::{Cell, Grid, Rect, Ship, Size, Stop, Stopped, colony},
    scene::corners,
};

/// The ticks for which a ship is watched: the first of these that it survives.
const FLIGHTS: [u64; 2] = [32, 16];
/// Bounds on the search, in cells and in ticks.
const MOST_CELLS: usize = 5000;
const LONGEST_WAIT: u64 = 3000;

/// A ship, and the ticks for which it flies unharmed.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub name: &'static str,
    pub tick: u64,
    pub ticks: u64,
    pub place: Rect,
    /// Columns and rows a tick.
    pub velocity: DVec2,
    /// Whether it is one of a crowd, so that the camera must close in on it.
    pub is_chased: bool,
}

impl Sighting {
    fn of(ship: &Ship, world: &Grid, ticks: u64, is_chased: bool) -> Self {
        let (name, tick) = (ship.name(world), world.tick());
        Self { name, tick, ticks, place: ship.place, velocity: velocity(ship), is_chased }
    }

    pub fn last_tick(&self) -> u64 {
        self.tick + self.ticks
    }

    /// Its column and row when it is first seen.
    pub fn centre(&self) -> DVec2 {
        let (first, last) = corners(self.place);
        first.midpoint(last)
    }

    /// The first ship to leave the colony by tick `until`. On the plane, it is still flying at `end`.
    /// One that keeps the colony's own `course` is its escort, and never leaves.
    pub fn first_escape(
        start: &Grid,
        end: &Grid,
        until: u64,
        course: Option<DVec2>,
        stop: Stop,
    ) -> Result<Option<Self>, Stopped> {
        let (mut world, mut end) = (start.clone(), end.clone());
        let ticks = (end.tick() - start.tick()).next_multiple_of(Ship::PERIOD);
        end.advance_until(start.tick() + ticks, stop)?;
        let until = until.min(end.tick()).min(start.tick() + LONGEST_WAIT);
        while world.tick() + Ship::PERIOD <= until && world.population() <= MOST_CELLS as u64 {
            world.advance_until(world.tick() + Ship::PERIOD, stop)?;
            let Some(home) = colony(&world, Rect::PLANE) else { break };
            let outside = world.live_cells(Rect::PLANE).filter(|&cell| !home.contains(cell));
            let mut ships = Ship::among(&world, outside);
            ships.retain(|ship| {
                ship.place.intersect(home.grown(2)).is_empty()
                    && course.is_none_or(|course| course.distance(velocity(ship)) > 0.05)
                    && (world.bounds().is_some() || ship.reaches(&world, &end))
            });
            ships.sort_by_key(|ship| ship.place.corner());
            for ticks in FLIGHTS.into_iter().filter(|_| !ships.is_empty()) {
                let later = after(&world, ticks, stop)?;
                if let Some(ship) = ships.iter().find(|ship| ship.reaches(&world, &later)) {
                    return Ok(Some(Self::of(ship, &world, ticks, false)));
                }
            }
        }
        Ok(None)
    }

    /// A large ship near the middle of a busy world, well before tick `until`.
    pub fn in_crowd(start: &Grid, until: u64, stop: Stop) -> Result<Option<Self>, Stopped> {
        const TRIES: u64 = 12;
        const REACH: i64 = 64;
        let story = (until - start.tick()).min(LONGEST_WAIT);
        for ticks in FLIGHTS {
            let mut world = start.clone();
            for share in 0..TRIES {
                world.advance_until(start.tick() + story * (6 + share) / (2 * TRIES), stop)?;
                let Some(middle) = world.live_box().map(Rect::middle) else { break };
                let near = Size::new(1, 1).at(middle).grown(REACH);
                let mut cells: Vec<_> = world.live_cells(near).collect();
                cells.sort_unstable();
                let later = after(&world, ticks, stop)?;
                let ships = Ship::among(&world, cells.into_iter().take(MOST_CELLS));
                let lasting = ships.iter().filter(|ship| ship.reaches(&world, &later));
                if let Some(ship) = lasting.max_by_key(|ship| ship.cells.len()) {
                    return Ok(Some(Self::of(ship, &world, ticks, true)));
                }
            }
        }
        Ok(None)
    }
}

/// What a gun or a rake sends off in each period.
#[derive(Clone, Copy)]
pub struct Volley {
    pub name: &'static str,
    pub count: u64,
}

impl Volley {
    /// There is one if `start` gains ships of one kind, and nothing else, in each period from `since`.
    pub fn of(start: &Grid, since: u64, period: u64, stop: Stop) -> Result<Option<Self>, Stopped> {
        /// The cells can take several of the population's periods to come round.
        const PERIODS: u64 = 4;
        let early = after(start, since - start.tick() + PERIODS * period, stop)?;
        let late = after(&early, PERIODS * period, stop)?;
        if late.population() > MOST_CELLS as u64 {
            return Ok(None);
        }
        let (mut gains, mut other_cells) = (BTreeMap::<_, i64>::new(), 0);
        for (world, sign) in [(&early, -1), (&late, 1)] {
            other_cells += sign * world.population() as i64;
            for ship in Ship::among(world, world.live_cells(Rect::PLANE)) {
                *gains.entry(ship.name(world)).or_default() += sign;
                other_cells -= sign * ship.cells.len() as i64;
            }
        }
        gains.retain(|_, gain| *gain != 0);
        let only = gains.pop_first().filter(|_| gains.is_empty() && other_cells == 0);
        let whole = only.filter(|&(_, gain)| gain > 0 && gain % PERIODS as i64 == 0);
        Ok(whole.map(|(name, gain)| Self { name, count: gain as u64 / PERIODS }))
    }
}

/// As a column and a row.
pub fn point(cell: Cell) -> DVec2 {
    DVec2::new(cell.col as f64, cell.row as f64)
}

fn velocity(ship: &Ship) -> DVec2 {
    point(ship.shift) / Ship::PERIOD as f64
}

fn after(world: &Grid, ticks: u64, stop: Stop) -> Result<Grid, Stopped> {
    let mut later = world.clone();
    later.advance_until(world.tick() + ticks, stop)?;
    Ok(later)
}
