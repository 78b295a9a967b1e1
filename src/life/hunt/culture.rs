//! Grows a soup in the dish until it is ash and ships, and tells its fate on the plane.

use bevy::platform::collections::HashMap;

use super::{
    dish::{Dish, MIDDLE, Overflow},
    seats::Ash,
    settings::{Hunt, POPULATION_LIMIT},
    sieve::Sifted,
    soups::Soups,
};
use crate::life::{
    analysis::{Census, Courses, Cycle, Fate, Stop, Stopped, has_rhythm},
    engine::kernel::InstructionSet,
    world::Edges,
};

/// Ticks between looks. The periods of ships, blinkers and pulsars divide it.
const STRIDE: u64 = 12;
/// A rhythm of so many strides is noticed too, which brings in periods such as 8, 14, 15 and 30.
const LONGEST_RHYTHM: usize = 7;
/// With more cells changing, a soup might pass the hunt's limit on population between two looks.
const MOST_ACTIVITY: u32 = 4000;
/// The longest period that is looked for in an island.
const LONGEST_PERIOD: u64 = 64;

/// Many small soups turn into one colony, such as the R-pentomino. It is known again by its shape
/// at the first tick with so many cells.
const GROWN: u32 = 64;
const MOST_REMEMBERED: usize = 1 << 16;

pub struct Culture<'a> {
    hunt: &'a Hunt,
    dish: Dish,
    census: Census,
    /// The endings of grown colonies, in ticks since they were grown.
    known: HashMap<Ash, Sifted>,
}

impl<'a> Culture<'a> {
    /// `None` unless the hunt is on the plane, among soups with a size and two states.
    pub fn new(hunt: &'a Hunt, instructions: InstructionSet) -> Option<Self> {
        let fits = hunt.edges == Edges::None && hunt.soups.size().is_some();
        (fits && hunt.rule.has_census()).then(|| Self {
            hunt,
            dish: Dish::new(hunt.rule, instructions),
            census: Census::new(hunt.rule),
            known: HashMap::new(),
        })
    }

    /// The soup's ending, or `None` if that takes more than the dish can tell. Its objects and its
    /// ash may lie anywhere.
    pub fn grow(&mut self, soup: u32, stop: Stop) -> Result<Option<Sifted>, Stopped> {
        if self.dish.sow(self.hunt.soups.cells(soup, MIDDLE)).is_err() {
            return Ok(None);
        }
        match self.follow((self.hunt.soups == Soups::Small).then_some(GROWN), stop)? {
            Stage::Ended(ending) => return Ok(ending),
            Stage::Grown => {}
        }
        let (shape, grown) = (Ash::of(self.dish.cells()).moved_to_origin(), self.dish.tick());
        let since = |ending: &Sifted, since| Sifted {
            fate: Fate { since, ..ending.fate },
            ..ending.clone()
        };
        if let Some(known) = self.known.get(&shape) {
            return Ok(Some(since(known, known.fate.since + grown)));
        }
        let Stage::Ended(Some(ending)) = self.follow(None, stop)? else { return Ok(None) };
        // One that had its fate before it was grown may have had it since any tick.
        if ending.fate.since > grown {
            if self.known.len() >= MOST_REMEMBERED {
                self.known.clear();
            }
            self.known.insert(shape, since(&ending, ending.fate.since - grown));
        }
        Ok(Some(ending))
    }

    fn follow(&mut self, population: Option<u32>, stop: Stop) -> Result<Stage, Stopped> {
        let Self { hunt, dish, census, .. } = self;
        let (mut activities, mut not_before, mut failures) = (Vec::new(), 0, 0);
        while !dish.is_asleep() {
            match dish.advance_below(STRIDE, population) {
                Ok(true) => return Ok(Stage::Grown),
                Ok(false) if dish.is_asleep() => break,
                Ok(false) => activities.push(dish.activity()),
                Err(Overflow) => return Ok(Stage::Ended(None)),
            }
            stop.check()?;
            if dish.tick() > hunt.max_ticks || activities.last() > Some(&MOST_ACTIVITY) {
                return Ok(Stage::Ended(None));
            } else if dish.tick() < not_before
                || !has_rhythm(activities.iter().rev(), LONGEST_RHYTHM)
            {
                continue;
            }
            let cells = dish.cells();
            if cells.len() as u64 > POPULATION_LIMIT / 2 {
                return Ok(Stage::Ended(None));
            }
            match Courses::of_cells(&cells, LONGEST_PERIOD, census, stop)? {
                Ok(courses) => return Ok(Stage::Ended(ending(dish, &courses, hunt))),
                // Waiting longer after each failure keeps the tries a small part of a long run.
                Err(wait) => {
                    failures += 1;
                    not_before = dish.tick().saturating_add(wait.max(failures * failures * STRIDE));
                }
            }
        }
        let cycle = Cycle { since: dish.tick() - 2, period: if dish.is_still() { 1 } else { 2 } };
        Ok(Stage::Ended(Some(Sifted {
            fate: Fate::of_cycle(cycle, dish.is_empty()),
            touched_edge: false,
            ash: if hunt.needs_last_cells() { Ash::of(dish.cells()) } else { Ash::default() },
            objects: None,
        })))
    }
}

enum Stage {
    Grown,
    Ended(Option<Sifted>),
}

fn ending(dish: &mut Dish, courses: &Courses, hunt: &Hunt) -> Option<Sifted> {
    let proved = dish.tick();
    let offset = |tick: u64| tick as i64 - proved as i64;
    dish.advance(1).ok()?;
    let moving = courses.not_blinking();
    let since = dish.first_tick_with(|tick| {
        moving.iter().flat_map(move |island| island.cells_after(offset(tick)))
    })?;
    let fate = courses.fate(since);
    let last = || Ash::of(courses.cells_after(offset(fate.tick())));
    Some(Sifted {
        fate,
        touched_edge: false,
        ash: if hunt.looks_at_last_world() { last() } else { Ash::default() },
        objects: hunt.needs_objects().then(|| courses.objects(proved).into()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{FateKind, ObjectCounts, SoupSymmetry};

    #[test]
    fn the_dish_tells_what_the_tiles_do() {
        let hashed = |name| Soups::Hashed(SoupSymmetry::called(name).unwrap(), "test".to_owned());
        let mut kinds = Vec::new();
        for (soups, count, rule) in [
            (Soups::Small, 500, "B3/S23"),
            (Soups::Small, 200, "B36/S23"),
            (Soups::Small, 100, "B2-a/S12"),
            (hashed("C1"), 30, "B3/S23"),
            (hashed("D8_1"), 30, "B3/S23"),
            (hashed("C2_4"), 20, "B3678/S34678"),
        ] {
            let rule = rule.parse().unwrap();
            let hunt =
                Hunt { rule, symmetric: true, census: true, ..Hunt::new(soups, Edges::None) };
            let census = &mut Census::new(rule);
            let mut dishes: Vec<_> = InstructionSet::available()
                .map(|(name, set)| (name, Culture::new(&hunt, set).unwrap()))
                .collect();
            let mut told = 0;
            for soup in (0..count).map(|place| hunt.soups.at(place)) {
                let run = hunt.play(hunt.world(soup), census, Stop::NEVER).unwrap();
                let objects = ObjectCounts::of(&run.objects(census, Stop::NEVER).unwrap());
                let cells = run.end.live_cells(run.end.live_box().unwrap_or_default());
                let ash = Ash::of(cells.map(|cell| cell + MIDDLE)).moved_to_origin();
                for (name, dish) in &mut dishes {
                    let Some(found) = dish.grow(soup, Stop::NEVER).unwrap() else {
                        continue;
                    };
                    told += 1;
                    kinds.push(found.fate.kind);
                    let context = format!("{} under {rule} on {name}", hunt.soups.name(soup));
                    assert_eq!(Some(found.fate), run.fate, "{context}");
                    assert!(found.ash.moved_to_origin() == ash, "{context}");
                    assert!(found.objects.is_none_or(|it| ObjectCounts::of(&it) == objects));
                }
            }
            assert!(10 * told >= 8 * count * dishes.len() as u64, "only {told} under {rule}");
        }
        let [.., growing, running] = FateKind::ALL;
        let mut wanted = FateKind::ALL.iter().filter(|&&kind| kind != growing && kind != running);
        assert!(wanted.all(|kind| kinds.contains(kind)));
    }
}
