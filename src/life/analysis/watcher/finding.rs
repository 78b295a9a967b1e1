//! A fate with the world that shows it, and the search for the tick at which it began.

use super::forecast::Forecast;
use crate::life::{
    BATCH, Grid,
    analysis::{
        census::{Census, Object},
        fate::{Cycle, Fate, FateKind},
        run_log::RunLog,
        stop::{Stop, Stopped},
    },
};

#[derive(Clone)]
pub struct Finding {
    pub fate: Fate,
    /// The world at [`Fate::tick`].
    pub world: Grid,
    /// If it is growing.
    pub forecast: Option<Forecast>,
    /// Those that proving the fate has already found.
    pub(in crate::life::analysis) known_objects: Option<Vec<Object>>,
}

impl Finding {
    pub(in crate::life::analysis) fn new(fate: Fate, world: Grid) -> Self {
        Self { fate, world, forecast: None, known_objects: None }
    }

    /// For a world that has just made a tick that changed nothing.
    pub fn of_stasis(world: &Grid) -> Self {
        let cycle = Cycle { since: world.tick() - 1, period: 1 };
        Self::new(Fate::of_cycle(cycle, world.population() == 0), world.clone())
    }

    /// The world's objects, ships included. There are none while it grows, or if it is too large
    /// for a census.
    pub fn objects(self, census: &mut Census, stop: Stop) -> Result<Vec<Object>, Stopped> {
        match (self.known_objects, self.fate.kind) {
            (Some(objects), _) => Ok(objects),
            (None, FateKind::Growing) => Ok(Vec::new()),
            (None, _) => {
                stop.begin("taking the census");
                census.take(&self.world, self.fate.period, self.fate.shift, stop)
            }
        }
    }
}

/// The first world, from tick `floor` on, of which `holds` is true. It is true of `inside`, and of
/// every world after one of which it is true. `guess` is the tick to try first.
pub fn first_world(
    log: &RunLog,
    floor: u64,
    mut inside: Grid,
    guess: u64,
    stop: Stop,
    mut holds: impl FnMut(&Grid) -> Result<bool, Stopped>,
) -> Result<Grid, Stopped> {
    // Step back in growing strides to a world of which it is false, then halve the gap.
    let (mut tick, mut stride) = (guess, BATCH);
    let mut outside = loop {
        if inside.tick() == floor {
            return Ok(inside);
        }
        let world = log.world_at(tick.max(floor), None, stop)?;
        if !holds(&world)? {
            break world;
        }
        (inside, tick, stride) = (world, tick.saturating_sub(stride), stride * 2);
    };
    while inside.tick() - outside.tick() > 1 {
        let middle = log.world_at(outside.tick().midpoint(inside.tick()), Some(&outside), stop)?;
        if holds(&middle)? {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    Ok(inside)
}
