//! A table with the worlds that are in it, and one jump of a world.

use bevy::platform::time::Instant;

use super::{
    future::{Attempt, BASE, Id, Room},
    leaf::Leaf,
    links::Links,
    table::{Break, Table},
    tree::Tree,
};
use crate::life::{
    engine::{
        kernel::InstructionSet,
        stepper::{EarlyEnd, Limit},
    },
    world::{Rect, Rule},
};

/// Up to this level a square is well within the plane, and its cells can be counted.
const SAFE_LEVEL: u32 = 31;

pub struct Memory {
    table: Table,
    links: Links,
    link_bytes: usize,
    rooms: Vec<Room>,
}

/// A world in the table: a square with cell (0, 0) just below and to the right of its middle.
#[derive(Clone, Copy, PartialEq)]
pub struct Root {
    pub id: Id,
    /// In the world. In the table it may be higher, by the [grain](super::grain).
    level: u32,
}

impl Memory {
    pub fn new(rule: Rule, instructions: InstructionSet, cap: usize) -> Option<Self> {
        let table = Table::new(rule, instructions, cap / 8 * 7)?;
        Some(Self { table, links: Links::default(), link_bytes: cap / 8, rooms: Vec::new() })
    }

    pub fn rule(&self) -> Rule {
        self.table.rule
    }

    /// Forgets all but one world, and gives its new id.
    pub fn collect(&mut self, root: Id) -> Result<Id, Break> {
        self.links = Links::default();
        self.table.collect(root).ok_or(Break::Full)
    }

    pub fn import(&mut self, tree: &Tree, deadline: Option<Instant>) -> Result<Root, Break> {
        let import = |Self { table, links, .. }: &mut Self, deadline| {
            table.attempt(deadline, |table| links.import(table, tree.root()))
        };
        let id = match import(self, deadline) {
            Err(Break::Full) => {
                self.collect(0)?;
                // Were it broken off, the next call could not tell that the table is too small.
                import(self, None)
            }
            other => other,
        }?;
        Ok(Root { id, level: tree.level() })
    }

    pub fn export(&mut self, root: Root) -> Tree {
        Tree::new(self.links.export_root(
            &self.table.open(None),
            root.id,
            root.level,
            self.link_bytes,
        ))
    }

    /// The world after `ticks`, unless it passes a limit or may have been in stasis by then.
    pub fn jump(
        &mut self,
        root: Root,
        ticks: u64,
        deadline: Option<Instant>,
    ) -> Result<Result<Root, EarlyEnd>, Break> {
        let rooms = &mut self.rooms;
        let (next, is_still) = self.table.attempt(deadline, |table| {
            let wide = root.with_room_for(table, ticks)?;
            let level = wide.level_in(table);
            rooms.resize(rooms.len().max((level - Leaf::LEVEL) as usize), Room::EMPTY);
            let mut ids = [wide.id];
            table.after(&mut ids, level, ticks << table.grain.levels(), rooms)?;
            let next = Root { id: ids[0], level: wide.level - 1 }.trimmed(table)?;
            if ticks == 1 {
                return Some((next, next == root));
            }
            let wide = next.grown(table)?.grown(table)?;
            Some((next, table.is_still(wide.id, wide.level_in(table))?))
        })?;
        Ok(match self.limit_passed(next) {
            Some(limit) => Err(EarlyEnd::Limit(limit)),
            None if is_still => Err(EarlyEnd::Stasis),
            None => Ok(next),
        })
    }

    fn limit_passed(&mut self, root: Root) -> Option<Limit> {
        if root.level <= SAFE_LEVEL {
            return None;
        } else if root.level > Tree::HIGHEST_LEVEL {
            return Some(Limit::Coordinates);
        }
        let tree = self.export(root);
        if !Rect::PLANE.encloses(tree.live_box()?) {
            Some(Limit::Coordinates)
        } else {
            (tree.population() == u64::MAX).then_some(Limit::Population)
        }
    }
}

impl Root {
    fn level_in(self, table: &Attempt) -> u32 {
        self.level + table.grain.levels()
    }

    /// The same cells in a square of twice the side.
    fn grown(self, table: &mut Attempt) -> Option<Self> {
        let mut quarters = table.quarters(self.id);
        for (index, quarter) in quarters.iter_mut().enumerate() {
            let mut parts = [0; 4];
            parts[3 - index] = *quarter;
            *quarter = table.join(parts)?;
        }
        Some(Self { id: table.join(quarters)?, level: self.level + 1 })
    }

    /// In a square whose middle holds all that the cells can become in `ticks`.
    fn with_room_for(self, table: &mut Attempt, ticks: u64) -> Option<Self> {
        let mut root = self.grown(table)?.grown(table)?;
        while 1 << (root.level - 3) < ticks {
            root = root.grown(table)?;
        }
        Some(root)
    }

    /// In the smallest square that holds the cells.
    fn trimmed(mut self, table: &mut Attempt) -> Option<Self> {
        while self.level > BASE {
            let id = table.middle(table.quarters(self.id), self.level_in(table))?;
            let middle = Self { id, level: self.level - 1 };
            if middle.grown(table)? != self {
                break;
            }
            self = middle;
        }
        Some(self)
    }
}
