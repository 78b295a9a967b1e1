//! What a shape does on the plane with nothing around it.

use super::alone::Alone;
use crate::life::{
    Cell, Rect, Rule,
    analysis::{
        stop::{Stop, Stopped},
        velocity::Velocity,
    },
};

/// Cells in all the phases of a shape, beyond which they are not kept.
const MOST_CELLS: u64 = 1 << 23;

/// A shape that comes round, where it was or further on.
pub struct Motion {
    /// The cells at each tick of the period, in reading order.
    pub phases: Vec<Vec<Cell>>,
    /// How far it goes in a period.
    pub shift: Cell,
    pub velocity: Velocity,
    /// The box of all its phases, as seen while travelling with it.
    pub extent: Rect,
    /// What it took to find this out, as [`Alone::work`] counts it.
    pub work: u64,
}

pub enum Behaviour {
    Repeats(Motion),
    /// It did not come round in the ticks and the work allowed.
    Changes,
    TooLarge,
}

impl Motion {
    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }
}

/// The box of some cells in reading order, which are left measured from its corner.
pub fn normalise(cells: &mut [Cell]) -> Rect {
    let place = Rect::around(cells.iter().copied()).unwrap_or_default();
    for cell in cells {
        *cell = *cell - place.corner();
    }
    place
}

/// Runs a normalised shape until it comes round, for at most `ticks` and `work`.
pub fn observe(
    shape: &[Cell],
    rule: Rule,
    ticks: u64,
    work: u64,
    stop: Stop,
) -> Result<Behaviour, Stopped> {
    let start = || Alone::new(shape, rule, stop);
    let Some(mut world) = start()? else { return Ok(Behaviour::TooLarge) };
    // Without the wall or the neighbour that held it in, a shape may grow for ever.
    let too_many = 1000 + 20 * shape.len() as u64;
    let (mut period, mut cells) = (0, 0);
    let shift = loop {
        if period == ticks || world.is_asleep() {
            return Ok(Behaviour::Changes);
        }
        stop.check()?;
        world.step(stop)?;
        period += 1;
        let length = world.length();
        cells += length;
        if length > too_many || world.work() > work {
            return Ok(Behaviour::Changes);
        } else if length == shape.len() as u64 {
            let mut now = world.cells();
            let place = normalise(&mut now);
            if now == shape {
                break place.corner();
            }
        }
    };
    let work = world.work();
    let Some(mut world) = start()?.filter(|_| cells <= MOST_CELLS) else {
        return Ok(Behaviour::TooLarge);
    };
    let mut phases = vec![shape.to_vec()];
    for _ in 1..period {
        world.step(stop)?;
        phases.push(world.cells());
    }
    let velocity = Velocity::new(shift, period);
    let boxes = (0..).zip(&phases).filter_map(|(tick, cells)| {
        Some(Rect::around(cells.iter().copied())?.moved(Cell::default() - velocity.covers(tick)))
    });
    let extent = boxes.reduce(Rect::union).unwrap_or_default();
    Ok(Behaviour::Repeats(Motion { phases, shift, velocity, extent, work }))
}
