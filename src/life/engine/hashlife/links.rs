//! Trees into the table and out of it, at a cost by the squares that are new.

use std::sync::Arc;

use bevy::platform::collections::HashMap;

use super::{
    future::{Attempt, Id},
    grain::{Grain, gathered, spread},
    leaf::Leaf,
    tree::{Body, Node, Square, address},
};

/// Which nodes are which squares of the table. A node is held while its address is a key.
#[derive(Default)]
pub struct Links {
    ids: HashMap<usize, (Id, Arc<Node>)>,
    nodes: HashMap<Id, Arc<Node>>,
    /// How many the first world after the last trimming took.
    needed: usize,
}

impl Links {
    /// First forgets all links, if they hold over `bytes` and are mostly of worlds gone by.
    pub fn export_root(&mut self, table: &Attempt, id: Id, level: u32, bytes: usize) -> Square {
        const BYTES_EACH: usize = Node::BYTES + 96;
        if self.ids.len() <= (bytes / BYTES_EACH).max(2 * self.needed) {
            return self.export(table, id, level);
        }
        *self = Self::default();
        let root = self.export(table, id, level);
        self.needed = self.ids.len();
        root
    }

    pub fn import(&mut self, table: &mut Attempt, square: &Square) -> Option<Id> {
        let Some(node) = square else { return Some(0) };
        if let Some(&(id, _)) = self.ids.get(&address(square)) {
            return Some(id);
        }
        let id = match &node.body {
            Body::Leaf(states) => match table.grain {
                Grain::Bits(_) => table.add_leaf(states.occupied)?,
                Grain::States(_) => table.join_leaves(&spread(states))?,
            },
            Body::Quarters(quarters) => {
                let mut ids = [0; 4];
                for (id, quarter) in ids.iter_mut().zip(quarters) {
                    *id = self.import(table, quarter)?;
                }
                table.join(ids)?
            }
        };
        self.ids.insert(address(square), (id, node.clone()));
        table.count_work(1).map(|()| id)
    }

    fn export(&mut self, table: &Attempt, id: Id, level: u32) -> Square {
        if id == 0 {
            return None;
        } else if let Some(node) = self.nodes.get(&id) {
            return Some(node.clone());
        }
        let square = if level == Leaf::LEVEL {
            Node::leaf(match table.grain {
                Grain::Bits(_) => (*table.leaf(id)).into(),
                Grain::States(_) => {
                    gathered(table.sixteenths(table.quarters(id)).map(|id| table.leaf(id)))
                }
            })
        } else {
            Node::join(table.quarters(id).map(|quarter| self.export(table, quarter, level - 1)))
        };
        let node = square.as_ref()?;
        self.ids.insert(address(&square), (id, node.clone()));
        self.nodes.insert(id, node.clone());
        square
    }
}
