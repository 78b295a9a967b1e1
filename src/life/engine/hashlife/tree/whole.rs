//! A tree as a whole: how it is made, and what is known of it at once.

use std::sync::{Arc, OnceLock};

use bevy::platform::collections::{HashMap, HashSet};

use super::{
    node::{Node, Square, address, leaf_of, quarters_of},
    states::States,
};
use crate::life::{
    engine::{hashlife::leaf::Leaf, row::Row, tile::Tile},
    world::{Cell, Rect},
};

/// Cell (0, 0) is just below and to the right of the root's middle, and the root is the smallest
/// such square of at least four leaves that holds the cells.
#[derive(Clone, Default)]
pub struct Tree {
    root: Square,
    bytes: Arc<OnceLock<usize>>,
}

impl Tree {
    const LOWEST_LEVEL: u32 = Leaf::LEVEL + 1;
    /// That of the smallest square around `Rect::PLANE`.
    pub const HIGHEST_LEVEL: u32 = Rect::PLANE.bottom.ilog2() + 2;

    /// The cells of a square above the leaves, with its middle at (0, 0).
    pub fn new(mut root: Square) -> Self {
        while let Some(node) = root.as_ref().filter(|node| node.level > Self::LOWEST_LEVEL) {
            let quarter = 1 << (node.level - 2);
            if !Rect::new(quarter..3 * quarter, quarter..3 * quarter).encloses(node.live_box) {
                break;
            }
            let quarters = quarters_of(&root);
            root = Node::join([0, 1, 2, 3].map(|at| quarters_of(&quarters[at])[3 - at].clone()));
        }
        Self { root, bytes: Arc::default() }
    }

    /// Each word's lowest bit is the cell given with it, and its others are the 63 to the right.
    /// They must lie on the plane.
    pub fn of_words(words: impl IntoIterator<Item = (Cell, u64, u8)>) -> Self {
        const SIDE: i64 = Leaf::SIDE as i64;
        let mut leaves = HashMap::<Cell, States>::default();
        for (first, word, state) in words {
            let mut place = Cell::new(first.row.div_euclid(SIDE), first.col.div_euclid(SIDE));
            let mut cells = u128::from(word) << first.col.rem_euclid(SIDE);
            while cells != 0 {
                if cells as u16 != 0 {
                    let row = first.row.rem_euclid(SIDE) as usize;
                    leaves.entry(place).or_default().add(row, cells as u16, state);
                }
                (cells, place.col) = (cells >> SIDE, place.col + 1);
            }
        }
        Self::of_leaves(leaves)
    }

    /// Each place is counted in leaves from (0, 0), and given at most once. Equal squares become one
    /// node, so a regular world costs little more than reading it.
    pub fn of_leaves(leaves: impl IntoIterator<Item = (Cell, States)>) -> Self {
        let mut nodes = Numbered::default();
        let leaves = leaves.into_iter().filter(|(_, leaf)| leaf.occupied != Leaf::DEAD);
        let mut squares: Vec<_> = leaves.map(|(place, leaf)| (place, nodes.leaf(leaf))).collect();
        let index = |place: Cell| (2 * (place.row & 1) + (place.col & 1)) as usize;
        while squares.iter().any(|&(place, _)| !Rect::new(-1..1, -1..1).contains(place)) {
            let mut parents = HashMap::<Cell, [u32; 4]>::with_capacity(squares.len() / 3);
            for (place, square) in squares {
                let parent = Cell::new(place.row >> 1, place.col >> 1);
                parents.entry(parent).or_default()[index(place)] = square;
            }
            squares = parents.into_iter().map(|(place, four)| (place, nodes.join(four))).collect();
        }
        let mut quarters = [0; 4];
        for (place, square) in squares {
            quarters[3 - index(place)] = square;
        }
        Self::new(Node::join(quarters.map(|number| nodes.squares[number as usize].clone())))
    }

    pub fn root(&self) -> &Square {
        &self.root
    }

    pub fn level(&self) -> u32 {
        self.root.as_ref().map_or(Self::LOWEST_LEVEL, |node| node.level)
    }

    /// The top left of a root of `level`.
    pub(super) fn corner_at(level: u32) -> Cell {
        Cell::new(-1 << (level - 1), -1 << (level - 1))
    }

    /// The root with empty space around it, up to `level`.
    pub(super) fn root_at(&self, level: u32) -> Square {
        (self.level()..level).fold(self.root.clone(), |root, _| {
            Node::join([0, 1, 2, 3].map(|at| {
                let mut parts = <[Square; 4]>::default();
                parts[3 - at] = quarters_of(&root)[at].clone();
                Node::join(parts)
            }))
        })
    }

    /// `u64::MAX` stands for that or more.
    pub fn population(&self) -> u64 {
        self.root.as_ref().map_or(0, |node| node.population)
    }

    pub fn live_box(&self) -> Option<Rect> {
        self.root.as_ref().map(|node| node.live_box.moved(Self::corner_at(node.level)))
    }

    pub fn hash(&self) -> u64 {
        self.root.as_ref().map_or(0, |node| node.hash)
    }

    /// About what the cells would take as tiles, if each had room for `spare_rows` more.
    pub fn tile_bytes(&self, spare_rows: usize) -> u64 {
        self.root.as_ref().map_or(0, |node| {
            u64::from(node.tiles) * Tile::bytes_for(spare_rows) as u64
                + u64::from(node.tile_rows) * size_of::<Row>() as u64
        })
    }

    /// What its nodes take. The first call on a tree or its clones visits each of them.
    pub fn bytes(&self) -> usize {
        *self.bytes.get_or_init(|| {
            let (mut seen, mut unvisited) = (HashSet::new(), vec![&self.root]);
            while let Some(square) = unvisited.pop() {
                if square.is_some() && seen.insert(address(square)) {
                    unvisited.extend(quarters_of(square));
                }
            }
            seen.len() * Node::BYTES
        })
    }

    pub fn same_cells(&self, other: &Self) -> bool {
        fn same(a: &Square, b: &Square, seen: &mut HashSet<[usize; 2]>) -> bool {
            let facts = |square: &Square| square.as_ref().map(|node| (node.level, node.hash));
            // A pair that was met before was the same, or the search would have ended.
            address(a) == address(b)
                || facts(a) == facts(b)
                    && (!seen.insert([a, b].map(address))
                        || leaf_of(a) == leaf_of(b)
                            && quarters_of(a)
                                .iter()
                                .zip(quarters_of(b))
                                .all(|(a, b)| same(a, b, seen)))
        }
        same(&self.root, &other.root, &mut HashSet::new())
    }
}

/// The distinct squares of a tree that is being made. Number 0 is the empty one.
struct Numbered {
    squares: Vec<Square>,
    leaves: HashMap<States, u32>,
    branches: HashMap<[u32; 4], u32>,
}

impl Default for Numbered {
    fn default() -> Self {
        Self { squares: vec![None], leaves: HashMap::new(), branches: HashMap::new() }
    }
}

impl Numbered {
    fn leaf(&mut self, leaf: States) -> u32 {
        *self.leaves.entry(leaf).or_insert_with_key(|leaf| {
            self.squares.push(Node::leaf(leaf.clone()));
            self.squares.len() as u32 - 1
        })
    }

    fn join(&mut self, quarters: [u32; 4]) -> u32 {
        *self.branches.entry(quarters).or_insert_with(|| {
            let square = Node::join(quarters.map(|number| self.squares[number as usize].clone()));
            self.squares.push(square);
            self.squares.len() as u32 - 1
        })
    }
}
