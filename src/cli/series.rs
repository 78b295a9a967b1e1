//! `cgol run --series`: the population, births and deaths of every tick, as CSV.

use std::io::{self, Write};

use crate::life::{Cell, Grid, Stop};

/// Plays `start` again, a tick at a time, up to `last_tick`. It fails if it is stopped.
pub fn write(start: &Grid, last_tick: u64, stop: Stop, out: &mut impl Write) -> io::Result<()> {
    let mut world = start.clone();
    writeln!(out, "tick,population,births,deaths")?;
    writeln!(out, "{},{},0,0", world.tick(), world.population())?;
    while world.tick() < last_tick {
        stop.report(world.tick() - start.tick(), last_tick - start.tick(), "rows");
        let mut either = world.clone();
        let before = world.population();
        world
            .advance_until(world.tick() + 1, stop)
            .map_err(|_| io::Error::other(format!("the run stopped at tick {}", world.tick())))?;
        // A cell dies when it leaves the population, which under Generations is when it fades out.
        either.stamp(&world, Cell::default());
        let (now, in_either) = (world.population(), either.population());
        if in_either == u64::MAX {
            return Err(io::Error::other("two ticks together have too many cells to count"));
        }
        writeln!(out, "{},{now},{},{}", world.tick(), in_either - before, in_either - now)?;
    }
    Ok(())
}
