//! The recursion: what the middle of a square becomes.
//!
//! Nearly all of its time is spent waiting for the table's memory. So it takes the squares of a
//! level in batches, and each step of it makes all the searches of a batch together.
//!
//! Any of it can be broken off, since all that was worked out stays in the table and starting again
//! soon gets back to the same place. So the table grows and is collected only between attempts.

use bevy::platform::time::Instant;

use super::{
    grain::Grain,
    leaf::Leaf,
    set::{OpenSet, UNKNOWN},
};
use crate::life::engine::kernel::InstructionSet;

/// A square in the table. Equal squares of one level have equal ids, and an empty one has 0.
pub type Id = u32;
/// Set in a leaf's id, so that four leaves are never taken for four larger squares.
pub const IS_LEAF: Id = 1 << 31;
/// The word of a branch's record that holds its future. Its four quarters come before.
pub const FUTURE: usize = 4;
/// The level of four leaves.
pub const BASE: u32 = Leaf::LEVEL + 1;
/// Stands for the future of a square that is in a batch.
const PENDING: Id = UNKNOWN - 1;
const BATCH: usize = 32;
/// Squares worked out between looks at the clock.
const BETWEEN_LOOKS: usize = 1024;

/// An attempt at some work. Its methods give `None` when a set is full or the time is up.
pub struct Attempt<'a> {
    pub leaves: OpenSet<'a, 8, 8>,
    /// A branch's future is its middle after a quarter of its side in ticks.
    pub branches: OpenSet<'a, 4, 5>,
    /// From a branch and fewer ticks than that to its middle after them. With 0 ticks, a record
    /// that is not unknown says that the middle is still.
    pub nearer: OpenSet<'a, 4, 5>,
    pub grain: Grain,
    pub instructions: InstructionSet,
    pub deadline: Option<Instant>,
    pub worked_out: usize,
}

/// Room for one level's batch.
#[derive(Clone)]
pub struct Room {
    keys: [[Id; 4]; 9 * BATCH],
    ninths: [Id; 9 * BATCH],
    parts: [Id; 5 * BATCH],
}

impl Room {
    pub const EMPTY: Self =
        Self { keys: [[0; 4]; 9 * BATCH], ninths: [0; 9 * BATCH], parts: [0; 5 * BATCH] };
}

/// Four squares in reading order, starting at a row and a column of `N` by `N`.
#[inline(always)]
fn four<const N: usize>(squares: &[Id], row: usize, col: usize) -> [Id; 4] {
    let at = row * N + col;
    [squares[at], squares[at + 1], squares[at + N], squares[at + N + 1]]
}

#[inline(always)]
fn fours(ninths: &[Id; 9]) -> [[Id; 4]; 4] {
    [
        four::<3>(ninths, 0, 0),
        four::<3>(ninths, 0, 1),
        four::<3>(ninths, 1, 0),
        four::<3>(ninths, 1, 1),
    ]
}

fn nearer_key(id: Id, ticks: u64) -> [u32; 4] {
    if id == 0 { [0; 4] } else { [id, 0, ticks as u32, (ticks >> 32) as u32] }
}

#[inline(always)]
fn leaf_id(number: u32) -> Id {
    if number == 0 { 0 } else { number | IS_LEAF }
}

impl Attempt<'_> {
    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &Leaf {
        bytemuck::cast_ref(&self.leaves.records[(id & !IS_LEAF) as usize])
    }

    #[inline(always)]
    pub fn quarters(&self, id: Id) -> [Id; 4] {
        let [nw, ne, sw, se, _] = self.branches.records[id as usize];
        [nw, ne, sw, se]
    }

    pub fn add_leaf(&mut self, leaf: Leaf) -> Option<Id> {
        self.leaves.search(&bytemuck::cast(leaf)).map(leaf_id)
    }

    pub fn join(&mut self, quarters: [Id; 4]) -> Option<Id> {
        self.branches.search(&quarters)
    }

    /// The square of 4x4 leaves, given in reading order.
    pub fn join_leaves(&mut self, leaves: &[Leaf; 16]) -> Option<Id> {
        let (mut ids, mut quarters) = ([0; 16], [0; 4]);
        self.add_leaves(leaves, &mut ids)?;
        let keys = [(0, 0), (0, 2), (2, 0), (2, 2)].map(|(row, col)| four::<4>(&ids, row, col));
        self.branches.numbers(&keys, &mut quarters)?;
        self.join(quarters)
    }

    /// The square of half the side in the middle of these quarters of a square of `level`.
    pub fn middle(&mut self, quarters: [Id; 4], level: u32) -> Option<Id> {
        let mut middle = [0];
        self.middles(&mut [quarters], level, &mut middle).map(|()| middle[0])
    }

    /// Replaces each square of `level` by its middle after `ticks`: from 1 to a quarter of its side.
    /// There must be room for each level from this one down to [`BASE`].
    pub fn after(
        &mut self,
        ids: &mut [Id],
        level: u32,
        ticks: u64,
        rooms: &mut [Room],
    ) -> Option<()> {
        let is_near = ticks < 1 << (level - 2);
        if is_near {
            let keys = &mut rooms[0].keys[..ids.len()];
            keys.iter_mut().zip(&*ids).for_each(|(key, &id)| *key = nearer_key(id, ticks));
            self.nearer.numbers(keys, ids)?;
        }
        let mut rest = &*ids;
        while !rest.is_empty() {
            let (mut batch, mut count) = ([0; BATCH], 0);
            let records = self.answers(is_near);
            while let Some((&number, later)) = rest.split_first().filter(|_| count < BATCH) {
                let future = &mut records[number as usize][FUTURE];
                let is_unknown = *future == UNKNOWN;
                *future = if is_unknown { PENDING } else { *future };
                (batch[count], rest) = (number, later);
                count += usize::from(is_unknown);
            }
            if count > 0 {
                self.answer(&batch[..count], level, ticks, rooms)?;
            }
        }
        let records = self.answers(is_near);
        ids.iter_mut().for_each(|id| *id = records[*id as usize][FUTURE]);
        Some(())
    }

    /// Whether a tick changes nothing in the middle of a square. It ends at the first change.
    pub fn is_still(&mut self, id: Id, level: u32) -> Option<bool> {
        let record = self.nearer.search(&nearer_key(id, 0))? as usize;
        if self.nearer.records[record][FUTURE] != UNKNOWN {
            return Some(true);
        } else if level == BASE {
            let mut next = [id];
            self.work_out_bases(&mut next, 1 << self.grain.levels())?;
            if next != [self.middle(self.quarters(id), level)?] {
                return Some(false);
            }
        } else {
            let mut ninths = [0; 9];
            self.middles(&mut self.overlapping(id), level - 1, &mut ninths)?;
            for quarters in fours(&ninths) {
                let around = self.join(quarters)?;
                if !self.is_still(around, level - 1)? {
                    return Some(false);
                }
            }
        }
        self.nearer.records[record][FUTURE] = 0;
        self.count_work(1).map(|()| true)
    }

    /// Notes work that is safely in the table, and fails now and then if the time is up.
    pub fn count_work(&mut self, squares: usize) -> Option<()> {
        self.worked_out += squares;
        if self.worked_out >= BETWEEN_LOOKS {
            self.worked_out = 0;
            return self.deadline.is_none_or(|deadline| Instant::now() < deadline).then_some(());
        }
        Some(())
    }

    #[inline(always)]
    fn answers(&mut self, is_near: bool) -> &mut [[u32; 5]] {
        if is_near { self.nearer.records } else { self.branches.records }
    }

    /// Fills in a batch of pending records, or leaves them unknown.
    fn answer(&mut self, batch: &[u32], level: u32, ticks: u64, rooms: &mut [Room]) -> Option<()> {
        let is_near = ticks < 1 << (level - 2);
        let ids = &mut [0; BATCH][..batch.len()];
        for (id, &number) in ids.iter_mut().zip(batch) {
            *id = if is_near { self.nearer.records[number as usize][0] } else { number };
        }
        let outcome = match level {
            BASE => self.work_out_bases(ids, ticks),
            _ => self.work_out(ids, level, ticks, rooms),
        };
        let records = self.answers(is_near);
        for (&number, &future) in batch.iter().zip(&*ids) {
            records[number as usize][FUTURE] = outcome.map_or(UNKNOWN, |()| future);
        }
        outcome.and_then(|()| self.count_work(batch.len()))
    }

    /// As [`Self::after`], for squares above the base whose answer is not known.
    fn work_out(
        &mut self,
        ids: &mut [Id],
        level: u32,
        ticks: u64,
        rooms: &mut [Room],
    ) -> Option<()> {
        let (Room { keys, ninths, parts }, rooms) = rooms.split_first_mut()?;
        let (count, half) = (ids.len(), 1 << (level - 3));
        let ninths = &mut ninths[..9 * count];
        for &id in &*ids {
            self.quarters(id).into_iter().for_each(|quarter| self.branches.prefetch(quarter));
        }
        // First, the middle three quarters of each square in nine parts, as late as they can be had.
        if ticks > half {
            for (keys, &id) in keys.as_chunks_mut().0.iter_mut().zip(&*ids) {
                let [_, north, _, west, middle, east, _, south, _] = self.overlapping(id);
                *keys = [north, west, middle, east, south];
            }
            self.branches.numbers(&keys[..5 * count], parts)?;
            let each = ninths.as_chunks_mut().0.iter_mut().zip(&*ids).zip(parts.as_chunks().0);
            for ((ninths, &id), &[north, west, middle, east, south]) in each {
                let [nw, ne, sw, se] = self.quarters(id);
                *ninths = [nw, north, ne, west, middle, east, sw, south, se];
            }
            self.after(ninths, level - 1, half, rooms)?;
        } else {
            for (keys, &id) in keys.as_chunks_mut().0.iter_mut().zip(&*ids) {
                *keys = self.overlapping(id);
            }
            self.middles(&mut keys[..9 * count], level - 1, ninths)?;
        }
        // Then the four squares that those make, for the ticks that are left.
        for (keys, ninths) in keys.as_chunks_mut().0.iter_mut().zip(ninths.as_chunks().0) {
            *keys = fours(ninths);
        }
        let quarters = &mut parts[..4 * count];
        self.branches.numbers(&keys[..4 * count], quarters)?;
        self.after(quarters, level - 1, if ticks > half { ticks - half } else { ticks }, rooms)?;
        self.branches.numbers(quarters.as_chunks().0, ids)
    }

    fn work_out_bases(&mut self, ids: &mut [Id], ticks: u64) -> Option<()> {
        let squares = &mut [[&Leaf::DEAD; 4]; BATCH][..ids.len()];
        for (square, &id) in squares.iter_mut().zip(&*ids) {
            for (leaf, id) in square.iter_mut().zip(self.quarters(id)) {
                self.leaves.prefetch(id & !IS_LEAF);
                *leaf = self.leaf(id);
            }
        }
        let middles = &mut [Leaf::DEAD; BATCH][..ids.len()];
        self.grain.step(self.instructions, ticks, squares, middles);
        self.add_leaves(middles, ids)
    }

    /// As [`Self::middle`] for each of `keys`, which it overwrites.
    fn middles(&mut self, keys: &mut [[Id; 4]], level: u32, middles: &mut [Id]) -> Option<()> {
        if level > BASE {
            keys.iter().flatten().for_each(|&id| self.branches.prefetch(id));
            for key in &mut *keys {
                *key = four::<4>(&self.sixteenths(*key), 1, 1);
            }
            return self.branches.numbers(keys, middles);
        }
        for (keys, middles) in keys.chunks(9).zip(middles.chunks_mut(9)) {
            let leaves = &mut [Leaf::DEAD; 9][..keys.len()];
            for (leaf, key) in leaves.iter_mut().zip(keys) {
                *leaf = Leaf::window(key.map(|id| self.leaf(id)), Leaf::SIDE / 2, Leaf::SIDE / 2);
            }
            self.add_leaves(leaves, middles)?;
        }
        Some(())
    }

    fn add_leaves(&mut self, leaves: &[Leaf], ids: &mut [Id]) -> Option<()> {
        self.leaves.numbers(bytemuck::cast_slice(leaves), ids)?;
        ids.iter_mut().for_each(|id| *id = leaf_id(*id));
        Some(())
    }

    /// In reading order.
    #[inline(always)]
    pub fn sixteenths(&self, [nw, ne, sw, se]: [Id; 4]) -> [Id; 16] {
        let (nw, ne, sw, se) =
            (self.quarters(nw), self.quarters(ne), self.quarters(sw), self.quarters(se));
        bytemuck::cast([
            [nw[0], nw[1], ne[0], ne[1]],
            [nw[2], nw[3], ne[2], ne[3]],
            [sw[0], sw[1], se[0], se[1]],
            [sw[2], sw[3], se[2], se[3]],
        ])
    }

    /// The quarters of each of the nine squares of half the side that overlap in a square.
    #[inline(always)]
    fn overlapping(&self, id: Id) -> [[Id; 4]; 9] {
        let parts = self.sixteenths(self.quarters(id));
        let mut squares = [[0; 4]; 9];
        for (index, square) in squares.iter_mut().enumerate() {
            *square = four::<4>(&parts, index / 3, index % 3);
        }
        squares
    }
}
