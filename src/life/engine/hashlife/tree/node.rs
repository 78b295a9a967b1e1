//! A square of cells, with what is known of it as a whole.

use std::{hash::BuildHasher, sync::Arc};

use bevy::platform::hash::FixedHasher;

use super::states::States;
use crate::life::{
    engine::{hashlife::leaf::Leaf, row::TILE_ROWS},
    world::{Cell, Rect},
};

/// An empty square of any level is `None`.
pub type Square = Option<Arc<Node>>;

/// A square with live cells.
pub struct Node {
    /// It has 2^level cells a side.
    pub level: u32,
    pub body: Body,
    /// `u64::MAX` stands for that or more.
    pub(super) population: u64,
    /// Measured from its top left.
    pub(super) live_box: Rect,
    pub(super) hash: u64,
    /// About how many tiles its cells would take, and how many rows of them, up to `u32::MAX`.
    pub(super) tiles: u32,
    pub(super) tile_rows: u32,
}

pub enum Body {
    Leaf(States),
    /// In reading order.
    Quarters([Square; 4]),
}

/// Tells squares apart while they exist.
pub fn address(square: &Square) -> usize {
    square.as_ref().map_or(0, |node| Arc::as_ptr(node).addr())
}

/// The top left of a quarter of a square of `level`, measured from the square's.
pub(super) fn quarter_corner(level: u32, index: usize) -> Cell {
    Cell::new((index as i64 / 2) << (level - 1), (index as i64 % 2) << (level - 1))
}

/// Those of a square above the leaves.
pub(super) fn quarters_of(square: &Square) -> &[Square; 4] {
    match square.as_ref().map(|node| &node.body) {
        Some(Body::Quarters(quarters)) => quarters,
        Some(Body::Leaf(_)) | None => &[None, None, None, None],
    }
}

/// The cells of a square at the level of the leaves.
pub(super) fn leaf_of(square: &Square) -> &States {
    match square.as_ref().map(|node| &node.body) {
        Some(Body::Leaf(leaf)) => leaf,
        Some(Body::Quarters(_)) | None => States::DEAD,
    }
}

impl Node {
    /// With the counts of its `Arc`.
    pub const BYTES: usize = size_of::<Self>() + 2 * size_of::<usize>();

    pub fn leaf(leaf: States) -> Square {
        let live_box = leaf.occupied.live_box()?;
        Some(Arc::new(Self {
            level: Leaf::LEVEL,
            population: leaf.occupied.population(),
            live_box,
            hash: FixedHasher.hash_one(&leaf),
            tiles: 1,
            tile_rows: Leaf::SIDE as u32,
            body: Body::Leaf(leaf),
        }))
    }

    /// The quarters must be of one level, which is below 62.
    pub fn join(quarters: [Square; 4]) -> Square {
        let live = || quarters.iter().flatten();
        let level = live().next()?.level + 1;
        let boxes = quarters.iter().enumerate().filter_map(|(index, quarter)| {
            Some(quarter.as_ref()?.live_box.moved(quarter_corner(level, index)))
        });
        let live_box = boxes.reduce(Rect::union)?;
        let total = |of: fn(&Self) -> u32| live().map(|node| of(node)).fold(0, u32::saturating_add);
        let (tiles, tile_rows) = if level <= TILE_ROWS.ilog2() {
            (1, live_box.size().rows as u32)
        } else {
            (total(|node| node.tiles), total(|node| node.tile_rows))
        };
        let hashes =
            quarters.each_ref().map(|quarter| quarter.as_ref().map_or(0, |node| node.hash));
        Some(Arc::new(Self {
            level,
            population: live().map(|node| node.population).fold(0, u64::saturating_add),
            live_box,
            hash: FixedHasher.hash_one(hashes),
            tiles,
            tile_rows,
            body: Body::Quarters(quarters),
        }))
    }
}
