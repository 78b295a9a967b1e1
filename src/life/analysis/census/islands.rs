//! Splits cells into islands: parts that each come round on the plane with nothing around them.
//!
//! Ash is made of the same few islands again and again, so most are looked up and never stepped.
//! That makes the census of a soup cheap, and it needs no repeat of the whole world, which a
//! world that has sent out a glider never has.

use std::sync::Arc;

use super::{
    chunks::Space,
    identify::{Identifier, Repetition, ShapeCache},
    labels::Labels,
    motion::{Behaviour, Motion, normalise, observe},
    object::Object,
};
use crate::life::{
    Cell, Rect, Rule,
    analysis::{
        stop::{Stop, Stopped},
        velocity::Velocity,
    },
};

/// Cells further apart than this have no neighbour in common.
const REACH: i64 = 2;
const MOST_CELLS: usize = 1 << 20;
/// Chunks that may be visited for each tick allowed, so that a large colony is soon given up.
const WORK_A_TICK: u64 = 256;

struct Island {
    motion: Motion,
    objects: Vec<Object>,
}

/// An island, and where it stood when the cells were split.
pub struct PlacedIsland {
    island: Arc<Island>,
    corner: Cell,
}

impl PlacedIsland {
    pub fn period(&self) -> u64 {
        self.island.motion.period()
    }

    pub fn velocity(&self) -> Velocity {
        self.island.motion.velocity
    }

    /// The box of all its phases, which travels with it.
    pub fn extent(&self) -> Rect {
        self.island.motion.extent.moved(self.corner)
    }

    /// Its cells this many ticks later, or earlier.
    pub fn cells_after(&self, ticks: i64) -> impl ExactSizeIterator<Item = Cell> {
        let Motion { phases, shift, .. } = &self.island.motion;
        let period = phases.len() as i64;
        let laps = ticks.div_euclid(period);
        let corner = self.corner + Cell::new(shift.row * laps, shift.col * laps);
        phases[ticks.rem_euclid(period) as usize].iter().map(move |&cell| corner + cell)
    }

    /// Its objects, given the tick of the cells that were split.
    pub fn objects(&self, tick: u64) -> impl Iterator<Item = Object> {
        self.island.objects.iter().map(move |object| Object {
            form: object.form.clone(),
            corner: object.corner + self.corner,
            tick,
        })
    }
}

enum Known {
    Island(Arc<Island>),
    /// It does not come round within this many ticks.
    Changes(u64),
}

/// Cells in reading order, and their box.
struct Cluster {
    cells: Vec<Cell>,
    place: Rect,
}

impl Cluster {
    fn of(cells: Vec<Cell>) -> Self {
        Self { place: Rect::around(cells.iter().copied()).unwrap_or_default(), cells }
    }
}

pub struct IslandFinder {
    rule: Rule,
    pub identifier: Identifier,
    known: ShapeCache<Known>,
}

impl IslandFinder {
    pub fn new(rule: Rule) -> Self {
        Self { rule, identifier: Identifier::default(), known: ShapeCache::default() }
    }

    /// The islands of some cells in reading order, if each comes round within `ticks`. Two that
    /// have the same velocity never come within reach of each other.
    pub fn split(
        &mut self,
        cells: &[Cell],
        ticks: u64,
        stop: Stop,
    ) -> Result<Option<Vec<PlacedIsland>>, Stopped> {
        let mut clusters: Vec<_> = clusters(cells, stop)?.into_iter().map(Cluster::of).collect();
        let mut islands = Vec::with_capacity(clusters.len());
        while !clusters.is_empty() {
            while let Some(mut cluster) = clusters.pop() {
                stop.check_seldom(clusters.len())?;
                // A part of an oscillator needs the other parts, so it takes in more and more.
                let mut margin = REACH;
                let island = loop {
                    if let Some(island) = self.island(&mut cluster.cells, ticks, stop)? {
                        break island;
                    }
                    let corner = cluster.place.corner();
                    let mut cells: Vec<_> = cluster.cells.iter().map(|&c| c + corner).collect();
                    while cells.len() == cluster.cells.len() {
                        margin *= 2;
                        if margin as u64 > ticks / 4 {
                            return Ok(None);
                        }
                        stop.check()?;
                        let is_near = |other| overlap(cluster.place.grown(margin), other);
                        for other in clusters.extract_if(.., |other| is_near(other.place)) {
                            cells.extend(other.cells);
                        }
                        let is_near = |other: &mut PlacedIsland| is_near(other.extent());
                        for other in islands.extract_if(.., is_near) {
                            cells.extend(other.cells_after(0));
                        }
                    }
                    cells.sort_unstable();
                    cluster = Cluster::of(cells);
                };
                islands.push(PlacedIsland { island, corner: cluster.place.corner() });
            }
            clusters = take_crowded(&mut islands, stop)?;
        }
        Ok(Some(islands))
    }

    /// Normalises the cells, and gives their island if they come round within `ticks`.
    fn island(
        &mut self,
        shape: &mut [Cell],
        ticks: u64,
        stop: Stop,
    ) -> Result<Option<Arc<Island>>, Stopped> {
        normalise(shape);
        let work = ticks.saturating_mul(WORK_A_TICK).saturating_add(4 * shape.len() as u64);
        match self.known.get(shape) {
            // The answer must not depend on what was asked before.
            Some(Known::Island(island)) => {
                let is_in_time = island.motion.period() <= ticks && island.motion.work <= work;
                return Ok(is_in_time.then(|| island.clone()));
            }
            Some(&Known::Changes(tried)) if tried >= ticks => return Ok(None),
            _ if shape.len() > MOST_CELLS => return Ok(None),
            Some(Known::Changes(_)) | None => {}
        }
        let Behaviour::Repeats(motion) = observe(shape, self.rule, ticks, work, stop)? else {
            self.known.insert(shape, Known::Changes(ticks), 0);
            return Ok(None);
        };
        let space = Space::plane(self.rule);
        let alone = Repetition { space, period: motion.period(), shift: motion.shift, tick: 0 };
        let objects = self.identifier.objects(shape.iter().copied(), alone, stop)?;
        let held = motion.phases.iter().map(Vec::len).sum();
        let island = Arc::new(Island { motion, objects });
        self.known.insert(shape, Known::Island(island.clone()), held);
        Ok(Some(island))
    }
}

fn overlap(a: Rect, b: Rect) -> bool {
    !a.intersect(b).is_empty()
}

/// Gathers cells in reading order into clusters that are out of each other's reach.
pub fn clusters(cells: &[Cell], stop: Stop) -> Result<Vec<Vec<Cell>>, Stopped> {
    let mut labels = Labels::new(cells.len());
    // For this row and each of those above, the first cell that is not too far left.
    let mut firsts = [0; REACH as usize + 1];
    for (index, &cell) in cells.iter().enumerate() {
        stop.check_seldom(index + 1)?;
        // A dying cell is listed several times.
        if index > 0 && cells[index - 1] == cell {
            labels.join(index as u32, index as u32 - 1);
            continue;
        }
        for (up, first) in (0..).zip(&mut firsts) {
            while cells[*first] < cell - Cell::new(up, REACH) {
                *first += 1;
            }
            let last = cell - Cell::new(up, -REACH);
            for other in (*first..index).take_while(|&other| cells[other] <= last) {
                labels.join(index as u32, other as u32);
            }
        }
    }
    // A set's root is its first cell, so each cluster is begun before it is added to.
    let mut clusters: Vec<Vec<Cell>> = Vec::new();
    let mut numbers = vec![0u32; cells.len()];
    for (index, &cell) in cells.iter().enumerate() {
        stop.check_seldom(index + 1)?;
        let root = labels.root(index as u32) as usize;
        if root == index {
            numbers[root] = clusters.len() as u32;
            clusters.push(Vec::with_capacity(8));
        }
        clusters[numbers[root] as usize].push(cell);
    }
    Ok(clusters)
}

/// Removes the islands that stay within reach of another, and returns them merged.
fn take_crowded(islands: &mut Vec<PlacedIsland>, stop: Stop) -> Result<Vec<Cluster>, Stopped> {
    let row_of = |island: &PlacedIsland| (island.velocity(), island.extent().top);
    islands.sort_unstable_by_key(|island| (row_of(island), island.extent().left));
    // Each row of islands that have one top, with the number of its first and the width of its widest.
    let mut rows = Vec::new();
    islands.chunk_by(|a, b| row_of(a) == row_of(b)).fold(0, |first, row| {
        rows.push((first, row, row.iter().map(|it| it.extent().size().cols).max().unwrap_or(0)));
        first + row.len()
    });
    let mut pairs = Vec::new();
    for (place, &(first, row, _)) in rows.iter().enumerate() {
        for (index, island) in (first..).zip(row) {
            stop.check_seldom(index + 1)?;
            let reach = island.extent().grown(REACH);
            let is_in_reach = |(_, row, _): &&(_, &[PlacedIsland], _)| {
                row[0].velocity() == island.velocity() && row[0].extent().top < reach.bottom
            };
            for &(first, row, widest) in rows[place..].iter().take_while(is_in_reach) {
                let left = row.partition_point(|other| other.extent().left + widest <= reach.left);
                let beside = (first + left..)
                    .zip(&row[left..])
                    .take_while(|(_, other)| other.extent().left < reach.right);
                let near =
                    beside.filter(|&(other, it)| other > index && overlap(reach, it.extent()));
                pairs.extend(near.map(|(other, _)| (index as u32, other as u32)));
            }
        }
    }
    if pairs.is_empty() {
        return Ok(Vec::new());
    }

    let (mut labels, mut is_crowded) = (Labels::new(islands.len()), vec![false; islands.len()]);
    for (a, b) in pairs {
        labels.join(a, b);
        (is_crowded[a as usize], is_crowded[b as usize]) = (true, true);
    }
    let mut cells = Vec::new();
    for (index, island) in (0..).zip(std::mem::take(islands)) {
        if is_crowded[index as usize] {
            let root = labels.root(index);
            cells.extend(island.cells_after(0).map(|cell| (root, cell)));
        } else {
            islands.push(island);
        }
    }
    cells.sort_unstable();
    let merged = cells.chunk_by(|a, b| a.0 == b.0);
    Ok(merged.map(|cells| Cluster::of(cells.iter().map(|&(_, cell)| cell).collect())).collect())
}
