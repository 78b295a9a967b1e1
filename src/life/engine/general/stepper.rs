//! Steps a world one tick at a time, visiting only the cells within range of the last tick's changes.

use bevy::platform::time::Instant;
use rayon::prelude::*;

use super::{
    block::Block,
    squares::{Marked, Squares},
};
use crate::life::{
    engine::{
        kernel::InstructionSet,
        stepper::{EarlyEnd, Limit, Stepper},
        tiles::Tiles,
    },
    world::{Rect, Rule, Topology},
};

/// Fewer cells than this are stepped sooner than another thread can wake.
const CELLS_WORTH_SHARING: i64 = 1 << 16;

/// What is kept from one call to the next, which affects no cell.
#[derive(Default)]
pub struct General(Option<Box<World>>);

struct World {
    squares: Squares,
    awake: Marked,
    rule: Rule,
    topology: Topology,
    is_at_end_of_plane: bool,
}

/// What a tick makes of a rectangle, and the box of the cells that it changes.
struct Outcome {
    rect: Rect,
    states: Vec<u8>,
    changed: Rect,
}

impl Clone for General {
    /// A copy starts afresh, so that keeping one costs no more than its cells.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl General {
    /// About how many times as long as on the bit engines a tick takes.
    pub const SLOWNESS: u64 = 64;

    /// Must be called when anything else changes the cells, or the rule.
    pub fn forget(&mut self) {
        self.0 = None;
    }

    /// As [`Stepper::advance`], with its `settings`. It makes no more than one tick after `deadline`.
    pub fn advance(
        &mut self,
        layers: &mut [Tiles],
        rule: Rule,
        ticks: u64,
        settings: &Stepper,
        deadline: Option<Instant>,
    ) -> (u64, Option<EarlyEnd>) {
        // The squares, what a tick makes of them, and the tiles.
        let (most, instructions) = (settings.memory_limit / 3, settings.instructions);
        self.0 = self.0.take().or_else(|| World::of(layers, rule, most));
        let Some(world) = &mut self.0 else { return (0, Some(EarlyEnd::Limit(Limit::Memory))) };
        let (mut made, mut stop) = (0, None);
        while made < ticks && stop.is_none() {
            stop = world.tick(most, instructions).err();
            made += u64::from(!matches!(stop, Some(EarlyEnd::Limit(_))));
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
        instructions.speed_up(
            #[inline(always)]
            || world.squares.write_to(layers),
        );
        (made, stop)
    }
}

impl World {
    fn of(layers: &[Tiles], rule: Rule, most_bytes: u64) -> Option<Box<Self>> {
        // A square's rim is then at most three times the square.
        let side =
            rule.wide().map_or(64, |wide| (2 * wide.range as u64).next_power_of_two().max(128));
        let (squares, occupied) = Squares::of(layers, side as i64, most_bytes)?;
        let topology = Topology { size: layers[0].size, edges: layers[0].edges };
        let awake = Marked::default();
        let mut world = Self { squares, awake, rule, topology, is_at_end_of_plane: false };
        occupied.0.into_values().for_each(|rect| world.wake_around(rect));
        Some(Box::new(world))
    }

    /// On every surface, a cell is within range of those that are within its own.
    fn wake_around(&mut self, changed: Rect) {
        let reach = changed.grown(self.rule.range());
        self.is_at_end_of_plane |= !Rect::PLANE.encloses(reach);
        for part in self.topology.parts(reach) {
            self.awake.mark(part.cells(), self.squares.side);
        }
    }

    fn tick(&mut self, most_bytes: u64, instructions: InstructionSet) -> Result<(), EarlyEnd> {
        let awake_bytes = self.awake.0.len() as u64 * self.squares.side.pow(2) as u64;
        if self.is_at_end_of_plane {
            return Err(EarlyEnd::Limit(Limit::Coordinates));
        } else if self.squares.bytes().max(awake_bytes) > most_bytes {
            return Err(EarlyEnd::Limit(Limit::Memory));
        }
        let awake: Vec<_> = self.awake.0.drain().map(|(_, rect)| rect).collect();
        let cells: i64 = awake.iter().map(|rect| rect.size().area()).sum();
        let visit = |&rect: &Rect| self.visit(rect, instructions);
        let outcomes: Vec<_> = if cells >= CELLS_WORTH_SHARING && rayon::current_num_threads() > 1 {
            awake.par_iter().filter_map(visit).collect()
        } else {
            awake.iter().filter_map(visit).collect()
        };
        for Outcome { rect, states, changed } in &outcomes {
            self.squares.put(*rect, states);
            self.wake_around(*changed);
        }
        if outcomes.is_empty() { Err(EarlyEnd::Stasis) } else { Ok(()) }
    }

    /// `None` if nothing changes.
    fn visit(&self, rect: Rect, instructions: InstructionSet) -> Option<Outcome> {
        let mut block = Block::around(rect, self.rule);
        self.squares.gather(self.topology, &mut block).then_some(())?;
        let states = block.next(instructions);
        let mut differing = vec![0; rect.size().cols as usize];
        let mut rows = None;
        let (old, new) = (block.middle(), states.chunks(differing.len()));
        for ((row, old), new) in rect.rows().zip(old).zip(new).filter(|((_, old), new)| old != new)
        {
            rows.get_or_insert(row..row).end = row + 1;
            // Once both sides have changed, no row can add to the columns.
            if differing[0] == 0 || differing[differing.len() - 1] == 0 {
                differing
                    .iter_mut()
                    .zip(old)
                    .zip(new)
                    .for_each(|((any, old), new)| *any |= old ^ new);
            }
        }
        let first = differing.iter().position(|&any| any != 0)? as i64;
        let last = differing.iter().rposition(|&any| any != 0)? as i64;
        let changed = Rect::new(rows?, rect.left + first..rect.left + last + 1);
        Some(Outcome { rect, states, changed })
    }
}
