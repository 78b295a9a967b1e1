//! Says what each group of a cycle is, remembering the shapes that it has met.

use std::{collections::HashMap, sync::Arc};

use bevy::platform::hash::FixedHasher;

use super::{
    apgcode::apgcode,
    chunks::{Chunks, Space},
    groups::{Groups, Piece},
    guns::{Emplacement, take_apart},
    motion::{Behaviour, Motion, normalise, observe},
    names,
    object::{Form, Object, Species},
};
use crate::life::{
    Cell, Edges, Rect, Rule, Size,
    analysis::{
        stop::{Stop, Stopped},
        velocity::Velocity,
    },
};

/// An object with more cells than this gets no apgcode.
const MOST_CELLS_TO_NAME: usize = 100_000;

/// What is known of normalised shapes, within a fixed amount of memory.
pub struct ShapeCache<T> {
    known: HashMap<Vec<Cell>, T, FixedHasher>,
    cells: usize,
}

impl<T> Default for ShapeCache<T> {
    fn default() -> Self {
        Self { known: HashMap::default(), cells: 0 }
    }
}

impl<T> ShapeCache<T> {
    const MOST_CELLS: usize = 1 << 19;

    pub fn get(&self, shape: &[Cell]) -> Option<&T> {
        self.known.get(shape)
    }

    /// `cells` is how many the value holds.
    pub fn insert(&mut self, shape: &[Cell], value: T, cells: usize) {
        let cells = shape.len() + cells;
        if self.cells + cells > Self::MOST_CELLS {
            *self = Self::default();
        }
        self.cells += cells;
        self.known.insert(shape.to_vec(), value);
    }
}

/// A world that comes round every `period` ticks, moved by `shift`.
#[derive(Clone, Copy)]
pub struct Repetition {
    pub space: Space,
    pub period: u64,
    pub shift: Cell,
    /// The tick of the cells that the census is given.
    pub tick: u64,
}

/// The first of a shape's objects has its period and velocity. Any others are the eaters of a gun.
#[derive(Default)]
pub struct Identifier(ShapeCache<Arc<[Object]>>);

impl Identifier {
    /// The objects of any world. There are none if its rule has no census, or is too large to follow.
    pub fn objects(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        world: Repetition,
        stop: Stop,
    ) -> Result<Vec<Object>, Stopped> {
        if !world.space.rule.has_census() {
            return Ok(Vec::new());
        }
        let Some(chunks) = Chunks::new(world.space, cells, stop)? else { return Ok(Vec::new()) };
        let Some(groups) = Groups::of(chunks, world.period, world.shift, stop)? else {
            return Ok(Vec::new());
        };
        let mut objects = Vec::new();
        for (round, group) in groups.iter().enumerate() {
            stop.check_seldom(round)?;
            self.identify(group, world, &mut objects, stop)?;
        }
        Ok(objects)
    }

    fn identify(
        &mut self,
        group: &[Piece],
        world: Repetition,
        found: &mut Vec<Object>,
        stop: Stop,
    ) -> Result<(), Stopped> {
        let Repetition { space, period, shift, tick } = world;
        let mut unnamed = |place: Rect, is_too_large| {
            let form = Form {
                species: Species { is_too_large, ..Species::default() },
                period,
                velocity: Velocity::new(shift, period),
                extent: place.size().rect(),
            };
            found.push(Object { form: Arc::new(form), corner: place.corner(), tick });
            Ok(())
        };
        if group.iter().map(Piece::population).sum::<usize>() > MOST_CELLS_TO_NAME {
            let mut place = Rect::around(group[0].cells()).unwrap_or_default();
            for (round, piece) in group.iter().enumerate() {
                stop.check_seldom(round)?;
                place = Rect::around(piece.cells()).map_or(place, |more| place.union(more));
            }
            return unnamed(place, true);
        }
        let mut shape: Vec<_> = group.iter().flat_map(Piece::cells).collect();
        let ships_can_fly = match space.edges {
            Edges::None => true,
            Edges::Wrap => {
                unwrap(&mut shape, space.size);
                true
            }
            _ => false,
        };
        shape.sort_unstable();
        let place = normalise(&mut shape);

        let objects = match self.0.get(&shape) {
            Some(objects) => objects.clone(),
            None => {
                let motion = match observe(&shape, space.rule, period, u64::MAX, stop)? {
                    Behaviour::Repeats(motion) => motion,
                    Behaviour::Changes => return unnamed(place, false),
                    Behaviour::TooLarge => return unnamed(place, true),
                };
                let objects: Arc<[_]> = objects_of(&motion, space.rule, stop)?.into();
                self.0.insert(&shape, objects.clone(), 0);
                objects
            }
        };
        // A shape that would fly off, or keep another rhythm, in open space is held here by the edge.
        let form = &objects[0].form;
        if form.period > period || !ships_can_fly && form.velocity != Velocity::ZERO {
            return unnamed(place, false);
        }
        let placed =
            |it: &Object| Object { corner: it.corner + place.corner(), tick, ..it.clone() };
        found.extend(objects.iter().map(placed));
        Ok(())
    }
}

/// One object, unless it has no name and is a gun with its eaters.
fn objects_of(motion: &Motion, rule: Rule, stop: Stop) -> Result<Vec<Object>, Stopped> {
    let at = |form, corner| Object { form, corner, tick: 0 };
    let whole = form_of(motion, rule, stop)?;
    let parts = if whole.species.name.is_none() { take_apart(motion, rule, stop)? } else { None };
    let Some(Emplacement { gun, eaters }) = parts else {
        return Ok(vec![at(whole, Cell::default())]);
    };
    let mut objects = vec![at(gun, Cell::default())];
    for mut eater in eaters {
        let corner = normalise(&mut eater).corner();
        if let Behaviour::Repeats(still) = observe(&eater, rule, 1, u64::MAX, stop)? {
            objects.push(at(form_of(&still, rule, stop)?, corner));
        }
    }
    Ok(objects)
}

fn form_of(motion: &Motion, rule: Rule, stop: Stop) -> Result<Arc<Form>, Stopped> {
    let (apgcode, velocity) = (apgcode(motion, stop)?, motion.velocity);
    let species = Species {
        name: name(&apgcode, motion, rule, stop)?,
        apgcode: Some(apgcode),
        is_too_large: false,
        speed: (velocity != Velocity::ZERO).then(|| velocity.undirected()),
    };
    Ok(Arc::new(Form { species, period: motion.period(), velocity, extent: motion.extent }))
}

/// A name holds under any rule in which its object goes through the same phases as under its own.
fn name(
    apgcode: &str,
    motion: &Motion,
    rule: Rule,
    stop: Stop,
) -> Result<Option<&'static str>, Stopped> {
    let Some((name, own_rule)) = names::name_of(apgcode) else { return Ok(None) };
    if rule == own_rule {
        return Ok(Some(name));
    }
    Ok(match observe(&motion.phases[0], own_rule, motion.period(), u64::MAX, stop)? {
        Behaviour::Repeats(usual)
            if (&usual.phases, usual.shift) == (&motion.phases, motion.shift) =>
        {
            Some(name)
        }
        Behaviour::Repeats(_) | Behaviour::Changes | Behaviour::TooLarge => None,
    })
}

/// Puts together an object that straddles the edges of a torus, by cutting the torus at its widest gaps.
fn unwrap(cells: &mut [Cell], size: Size) {
    let spread = Rect::around(cells.iter().copied()).unwrap_or_default().size();
    if 2 * spread.rows <= size.rows && 2 * spread.cols <= size.cols {
        return;
    }
    let first_after_gap = |mut places: Vec<i64>, length: i64| {
        places.sort_unstable();
        let before =
            std::iter::once(places[places.len() - 1] - length).chain(places.iter().copied());
        places
            .iter()
            .zip(before)
            .max_by_key(|&(place, before)| place - before)
            .map_or(0, |(&place, _)| place)
    };
    let corner = Cell::new(
        first_after_gap(cells.iter().map(|cell| cell.row).collect(), size.rows),
        first_after_gap(cells.iter().map(|cell| cell.col).collect(), size.cols),
    );
    for cell in cells {
        *cell = corner + size.wrap(*cell - corner);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_code_is_not_enough_if_another_phase_differs() {
        let rule = "B36/S23".parse().unwrap();
        let line = [0, 1, 2].map(|col| Cell::new(0, col));
        let Ok(Behaviour::Repeats(mut motion)) = observe(&line, rule, 2, u64::MAX, Stop::NEVER)
        else {
            panic!("a blinker comes round");
        };
        assert_eq!(name("xp2_7", &motion, rule, Stop::NEVER), Ok(Some("blinker")));
        motion.phases[1].insert(0, Cell::new(-2, 1));
        assert_eq!(name("xp2_7", &motion, rule, Stop::NEVER), Ok(None));
    }
}
