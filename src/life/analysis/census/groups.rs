//! Splits a cycle into the groups of cells that would each live through it alone.
//!
//! Each connected piece of the first tick gets a label, which its descendants inherit. Labels are
//! joined when their cells touch, within a tick or across two in a row. After that, one group can
//! only affect another at a dead place between them, by crowding out a birth that the other would
//! have had alone.
//!
//! A cell that was alive two ticks ago belongs to the same group as then, since its parents touch
//! both. So labels change only where [`Chunks`] is awake, and the cost goes by what moves.

use std::collections::HashSet;

use bevy::platform::hash::FixedHasher;

use super::{
    chunks::{
        Bits, ChunkMap, Chunks, Surroundings, Visit, bits_around, cells_of, each_bit, grown, locate,
    },
    labels::Labels,
};
use crate::life::{
    Cell, Rule,
    analysis::stop::{Stop, Stopped},
};

/// Cells of the first tick that touch each other and lie in one chunk.
pub struct Piece {
    chunk: Cell,
    bits: Bits,
    group: u32,
}

impl Piece {
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        cells_of(self.chunk, self.bits)
    }

    pub fn population(&self) -> usize {
        self.bits.count_ones() as usize
    }
}

/// The groups of a cycle, as they stand at its start.
pub struct Groups(Vec<Piece>);

impl Groups {
    /// `world` comes round every `period` ticks, moved by `shift`. `None` if memory is short.
    pub fn of(
        mut world: Chunks,
        period: u64,
        shift: Cell,
        stop: Stop,
    ) -> Result<Option<Self>, Stopped> {
        let (mut pieces, mut tracker) = Tracker::new(&world, stop)?;
        for _ in 0..period {
            stop.check()?;
            tracker.step(&mut world, stop)?;
        }
        // The cycle has closed, so the `n`th piece is back under `ends[n]`'s label.
        let mut ends = Vec::with_capacity(pieces.len());
        for piece in &pieces {
            stop.check_seldom(ends.len())?;
            let end = piece.cells().next().and_then(|cell| tracker.label_at(cell + shift));
            ends.push(end.unwrap_or(piece.group));
        }
        // Cells are linked when they are visited, which is a step after their birth.
        tracker.step(&mut world, stop)?;
        drop(world);
        if tracker.is_full() {
            return Ok(None);
        }

        let Tracker { mut labels, contested, rule, .. } = tracker;
        loop {
            while join_across_the_cycle(&mut labels, &ends) {
                stop.check()?;
            }
            // Where just two groups meet it is clear who depends on whom, so those go first.
            if !join_dependents(&mut labels, &contested, rule, 2, stop)?
                && !join_dependents(&mut labels, &contested, rule, 8, stop)?
            {
                break;
            }
        }
        for piece in &mut pieces {
            piece.group = labels.root(piece.group);
        }
        pieces.sort_unstable_by_key(|piece| piece.group);
        Ok(Some(Self(pieces)))
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Piece]> {
        self.0.chunk_by(|a, b| a.group == b.group)
    }
}

/// Cells of one chunk, and their label.
type Labelled = (Bits, u32);
/// The label of each cell around a dead place, in the order of [`Rule::AROUND`], or else `NO_LABEL`.
type Contest = [u32; 8];
const NO_LABEL: u32 = u32::MAX;
/// With the room that its table needs while it grows.
const BYTES_A_CONTEST: u64 = 192;

/// Follows the labels from tick to tick.
struct Tracker {
    rule: Rule,
    /// Whether the rule asks only how many of the eight neighbours live.
    goes_by_count: bool,
    labels: Labels,
    /// The cells that are alive now or were a tick ago.
    chunks: ChunkMap<Vec<Labelled>>,
    /// The places where one group may have crowded out another's birth.
    contested: HashSet<Contest, FixedHasher>,
    most_contested: u64,
    /// The cells in and around the chunk being visited, with one entry for each group.
    near: Vec<Labelled>,
}

impl Tracker {
    /// The pieces, each under a label of its own, and a tracker that has linked them.
    fn new(world: &Chunks, stop: Stop) -> Result<(Vec<Piece>, Self), Stopped> {
        let live = world.live();
        let mut pieces = Vec::new();
        let mut chunks = ChunkMap::with_capacity_and_hasher(live.len(), FixedHasher);
        for (round, &(chunk, mut rest)) in live.iter().enumerate() {
            stop.check_seldom(round)?;
            let first = pieces.len();
            while let Some(mut bits) = each_bit(rest).next() {
                while grown(bits) & rest != bits {
                    bits = grown(bits) & rest;
                }
                rest ^= bits;
                pieces.push(Piece { chunk, bits, group: pieces.len() as u32 });
            }
            chunks.insert(chunk, pieces[first..].iter().map(|p| (p.bits, p.group)).collect());
        }
        let rule = world.space().rule;
        let mut tracker = Self {
            rule,
            goes_by_count: rule.is_totalistic() && rule.neighbours().len() == 8,
            labels: Labels::new(pieces.len()),
            chunks,
            contested: HashSet::default(),
            most_contested: world.space().memory / BYTES_A_CONTEST,
            near: Vec::new(),
        };
        // Without this, one large object would seem to contest its every gap with itself.
        for (round, &(chunk, _)) in live.iter().enumerate() {
            stop.check_seldom(round)?;
            tracker.link(&world.space().around(chunk));
        }
        Ok((pieces, tracker))
    }

    fn is_full(&self) -> bool {
        self.contested.len() as u64 >= self.most_contested
    }

    fn label_at(&self, cell: Cell) -> Option<u32> {
        let (chunk, bit) = locate(cell);
        self.chunks.get(&chunk)?.iter().find(|(bits, _)| bits & bit != 0).map(|&(_, label)| label)
    }

    fn step(&mut self, world: &mut Chunks, stop: Stop) -> Result<(), Stopped> {
        let mut changes = Vec::new();
        world.step(stop, |visit| {
            self.link(visit.around);
            if !self.is_full() {
                self.note_contests(&visit);
            }
            if visit.next != visit.before {
                changes.push((visit.chunk, self.inherit(&visit)));
            }
        })?;
        for (round, (chunk, cells)) in changes.into_iter().enumerate() {
            stop.check_seldom(round)?;
            if cells.is_empty() {
                self.chunks.remove(&chunk);
            } else {
                self.chunks.insert(chunk, cells);
            }
        }
        Ok(())
    }

    /// Joins the groups that touch in a chunk or across its border, and leaves them in `near`.
    fn link(&mut self, around: &Surroundings) {
        self.near.clear();
        for neighbour in around.neighbours() {
            for &(bits, label) in self.chunks.get(&neighbour.chunk).into_iter().flatten() {
                let bits = neighbour.bring(bits);
                if bits != 0 {
                    add(&mut self.near, bits, self.labels.root(label));
                }
            }
        }
        let mut joined = false;
        for &(bits, label) in &self.near {
            let reach = grown(bits & around.own);
            for &(_, other) in self.near.iter().filter(|(other, _)| other & reach != 0) {
                joined |= other != label && self.labels.join(label, other);
            }
        }
        if joined {
            for (bits, label) in std::mem::take(&mut self.near) {
                add(&mut self.near, bits, self.labels.root(label));
            }
        }
    }

    fn note_contests(&mut self, visit: &Visit) {
        let (mut by_one, mut by_two) = (0, 0);
        for &(bits, _) in &self.near {
            let reach = grown(bits & visit.now);
            by_two |= by_one & reach;
            by_one |= reach;
        }
        for place in each_bit(by_two & visit.around.own & !visit.now & !visit.next) {
            let label_of = |bit: Bits| {
                let group = self.near.iter().find(|(bits, _)| bits & bit & visit.now != 0);
                group.map_or(NO_LABEL, |&(_, label)| label)
            };
            let mut contest = bits_around(place).map(label_of);
            if could_give_birth(&contest, self.rule) {
                // Fewer are kept when the order makes no difference.
                if self.goes_by_count {
                    contest.sort_unstable();
                }
                self.contested.insert(contest);
            }
        }
    }

    /// The chunk's labels after this tick. A newborn cell takes that of any parent.
    fn inherit(&self, visit: &Visit) -> Vec<Labelled> {
        let kept = (visit.now | visit.next) & visit.around.own;
        let mut newborn = visit.next & !visit.now & !visit.before;
        let inherited = self.near.iter().map(|&(bits, label)| {
            let children = grown(bits & visit.now) & newborn;
            newborn ^= children;
            (bits & kept | children, label)
        });
        let mut cells: Vec<_> = inherited.filter(|&(bits, _)| bits != 0).collect();
        cells.shrink_to_fit();
        cells
    }
}

fn add(cells: &mut Vec<Labelled>, bits: Bits, label: u32) {
    match cells.iter_mut().find(|(_, known)| *known == label) {
        Some((known, _)) => *known |= bits,
        None => cells.push((bits, label)),
    }
}

/// Each label of a contest, with the neighbourhood that its cells make.
fn groups_in(contest: &Contest) -> impl Iterator<Item = (u32, u8)> {
    let firsts = (0..8).filter(|&i| contest[i] != NO_LABEL && !contest[..i].contains(&contest[i]));
    firsts.map(|first| {
        let cells = (first..8).map(|i| u8::from(contest[i] == contest[first]) << i);
        (contest[first], cells.sum())
    })
}

/// Whether some of the groups, without the others, would give birth.
fn could_give_birth(contest: &Contest, rule: Rule) -> bool {
    // The neighbourhood of each choice among the groups so far.
    let (mut choices, mut count) = ([0u8; 256], 1);
    for (_, cells) in groups_in(contest) {
        for choice in 0..count {
            choices[count + choice] = choices[choice] | cells;
        }
        count *= 2;
    }
    choices[..count].iter().any(|&cells| rule.lives(false, cells))
}

/// Joins groups that are one group a cycle earlier or later. Twins that only swap places stay two.
fn join_across_the_cycle(labels: &mut Labels, ends: &[u32]) -> bool {
    let mut joined = false;
    let (mut later, mut earlier) = (vec![None; ends.len()], vec![None; ends.len()]);
    for (start, &end) in (0..).zip(ends) {
        let (start, end) = (labels.root(start), labels.root(end));
        joined |= labels.join(start, *later[end as usize].get_or_insert(start));
        joined |= labels.join(end, *earlier[start as usize].get_or_insert(end));
    }
    joined
}

/// Joins the groups, at most `most_groups`, around each place where one alone would give birth.
fn join_dependents(
    labels: &mut Labels,
    contested: &HashSet<Contest, FixedHasher>,
    rule: Rule,
    most_groups: usize,
    stop: Stop,
) -> Result<bool, Stopped> {
    let mut dependents = Vec::new();
    for (round, contest) in contested.iter().enumerate() {
        stop.check_seldom(round)?;
        let roots = contest.map(|label| if label == NO_LABEL { label } else { labels.root(label) });
        let groups = || groups_in(&roots);
        if groups().count() <= most_groups && groups().any(|(_, cells)| rule.lives(false, cells)) {
            dependents.extend(groups().zip(groups().skip(1)).map(|((a, _), (b, _))| (a, b)));
        }
    }
    Ok(dependents.into_iter().fold(false, |joined, (a, b)| labels.join(a, b) | joined))
}
