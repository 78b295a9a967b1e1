//! Tells a gun from the eaters of its ships. Together they come round as one oscillator.

use std::sync::Arc;

use super::{
    alone::{Alone, next_on_plane},
    apgcode::apgcode,
    islands::clusters,
    motion::{Behaviour, Motion, normalise, observe},
    names::{GLIDER_GUN, GUN},
    object::{Form, Species},
};
use crate::life::{
    Cell, Rect, Rule,
    analysis::{
        stop::{Stop, Stopped},
        velocity::Velocity,
    },
};

/// No ship gets clear of a gun in fewer ticks.
const SHORTEST_PERIOD: u64 = 14;
/// The cells of all phases, times the still lifes that are tried.
const MOST_WORK: usize = 1 << 24;
const GLIDER: &str = "xq4_153";

pub struct Emplacement {
    /// It stands where the oscillator does.
    pub gun: Arc<Form>,
    /// The cells of each, at rest.
    pub eaters: Vec<Vec<Cell>>,
}

/// An eater is a still life without which all else goes on as before, but that ships get away.
pub fn take_apart(whole: &Motion, rule: Rule, stop: Stop) -> Result<Option<Emplacement>, Stopped> {
    let cost: usize = whole.phases.iter().map(Vec::len).sum();
    if whole.period() < SHORTEST_PERIOD || whole.velocity != Velocity::ZERO {
        return Ok(None);
    }
    let (mut tried, mut eaters, mut fires_gliders) = (Vec::new(), Vec::new(), true);
    for phase in &whole.phases {
        for part in clusters(phase, stop)? {
            if tried.contains(&part) || next_on_plane(&part, rule, stop)?.as_ref() != Some(&part) {
                continue;
            } else if tried.len() * cost > MOST_WORK {
                return Ok(None);
            }
            let rest: Vec<_> = without(phase, &part).collect();
            if let Some(ship) = ship_fired_by(&rest, whole.period(), rule, stop)? {
                fires_gliders &= apgcode(&ship, stop)? == GLIDER;
                eaters.push(part.clone());
            }
            tried.push(part);
        }
    }
    if eaters.is_empty() {
        return Ok(None);
    }
    let bites: Vec<_> = eaters
        .iter()
        .filter_map(|eater| Some(Rect::around(eater.iter().copied())?.grown(2)))
        .collect();
    let own =
        whole.phases.iter().flatten().filter(|&&cell| !bites.iter().any(|it| it.contains(cell)));
    let gun = Form {
        species: Species {
            name: Some(if fires_gliders { GLIDER_GUN } else { GUN }),
            ..Species::default()
        },
        period: whole.period(),
        velocity: Velocity::ZERO,
        extent: Rect::around(own.copied()).unwrap_or(whole.extent),
    };
    Ok(Some(Emplacement { gun: Arc::new(gun), eaters }))
}

/// What the shape has gained after a period, if that is a ship and the next period gains as much.
fn ship_fired_by(
    shape: &[Cell],
    period: u64,
    rule: Rule,
    stop: Stop,
) -> Result<Option<Motion>, Stopped> {
    let Some(mut world) = Alone::new(shape, rule, stop)? else { return Ok(None) };
    let mut gains = [Vec::new(), Vec::new()];
    for gained in &mut gains {
        for _ in 0..period {
            world.step(stop)?;
            if world.length() > 1000 + 4 * shape.len() as u64 {
                return Ok(None);
            }
        }
        let now = world.cells();
        if without(shape, &now).next().is_some() || now.len() == shape.len() {
            return Ok(None);
        }
        *gained = without(&now, shape).collect();
    }
    let [mut ship, mut ships] = gains;
    let flight = |cells: &mut Vec<Cell>| {
        normalise(cells);
        Ok(match observe(cells, rule, period, u64::MAX, stop)? {
            Behaviour::Repeats(motion) if motion.velocity != Velocity::ZERO => Some(motion),
            Behaviour::Repeats(_) | Behaviour::Changes | Behaviour::TooLarge => None,
        })
    };
    Ok(flight(&mut ships)?.and(flight(&mut ship)?))
}

/// Both are in reading order.
fn without(cells: &[Cell], others: &[Cell]) -> impl Iterator<Item = Cell> {
    cells.iter().copied().filter(|cell| others.binary_search(cell).is_err())
}
