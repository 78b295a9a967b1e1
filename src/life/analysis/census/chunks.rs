//! A world in chunks of 8x10 cells, stepped one tick at a time so that every change can be seen.
//!
//! A chunk is visited only if it or a neighbour differs from two ticks before. Still lifes and
//! blinkers therefore cost nothing after the first tick or two.

use std::collections::HashMap;

use bevy::platform::hash::FixedHasher;

use crate::life::{
    Cell, Circuit, Edges, Grid, Rule, Size,
    analysis::stop::{Stop, Stopped},
};

/// A chunk's cells with a border of one cell all round, row by row from the lowest bit.
pub type Bits = u128;
/// Something for each chunk, by its row and column among chunks.
pub type ChunkMap<T> = HashMap<Cell, T, FixedHasher>;

const ROWS: i64 = 8;
const COLS: i64 = 10;
const STRIDE: i64 = COLS + 2;
const FIRST_CELL: Bits = 1 << (STRIDE + 1);
const FIRST_ROW: Bits = FIRST_CELL * ((1 << COLS) - 1);
const FIRST_COL: Bits = FIRST_CELL * (((1 << (ROWS * STRIDE)) - 1) / ((1 << STRIDE) - 1));

/// The chunk that holds a cell, and the cell's bit there.
pub fn locate(cell: Cell) -> (Cell, Bits) {
    let chunk = Cell::new(cell.row.div_euclid(ROWS), cell.col.div_euclid(COLS));
    (chunk, FIRST_CELL << (cell.row.rem_euclid(ROWS) * STRIDE + cell.col.rem_euclid(COLS)))
}

/// The places of a chunk's set bits.
pub fn cells_of(chunk: Cell, bits: Bits) -> impl Iterator<Item = Cell> {
    each_bit(bits).map(move |bit| {
        let index = i64::from(bit.trailing_zeros());
        Cell::new(chunk.row * ROWS + index / STRIDE - 1, chunk.col * COLS + index % STRIDE - 1)
    })
}

pub fn each_bit(mut bits: Bits) -> impl Iterator<Item = Bits> {
    std::iter::from_fn(move || {
        let lowest = bits & bits.wrapping_neg();
        bits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The cells and all their neighbours. Cells in the border spill over, but only into the border.
pub fn grown(bits: Bits) -> Bits {
    let wide = bits | bits << 1 | bits >> 1;
    wide | wide << STRIDE | wide >> STRIDE
}

/// The shape of a world, its rule, and the bytes that its census may take.
#[derive(Clone, Copy)]
pub struct Space {
    pub size: Size,
    pub edges: Edges,
    pub rule: Rule,
    pub memory: u64,
}

/// A chunk, or one of the eight next to it, as seen from that chunk.
#[derive(Clone, Copy)]
pub struct Neighbour {
    pub chunk: Cell,
    /// The neighbour's cells that lie in the chunk or its border, and the shift that puts them there.
    facing: Bits,
    shift: i64,
    /// The chunk's cells that lie in the neighbour or its border.
    touching: Bits,
}

/// The same along one axis.
#[derive(Clone, Copy)]
struct Side {
    index: i64,
    facing: Bits,
    shift: i64,
    touching: Bits,
}

impl Neighbour {
    /// The neighbour's `bits` as the chunk sees them.
    pub fn bring(self, bits: Bits) -> Bits {
        (bits & self.facing).rotate_left(self.shift as u32)
    }
}

/// Where a chunk stands in its world.
pub struct Surroundings {
    /// Its cells, without the border. The world's last chunks may be cut short.
    pub own: Bits,
    rows: [Option<Side>; 3],
    cols: [Option<Side>; 3],
}

impl Surroundings {
    pub fn neighbours(&self) -> impl Iterator<Item = Neighbour> {
        self.rows.iter().flatten().flat_map(|row| {
            self.cols.iter().flatten().map(move |col| Neighbour {
                chunk: Cell::new(row.index, col.index),
                facing: row.facing & col.facing,
                shift: row.shift + col.shift,
                touching: row.touching & col.touching,
            })
        })
    }
}

impl Space {
    pub fn plane(rule: Rule) -> Self {
        Self { size: Size::default(), edges: Edges::None, rule, memory: u64::MAX }
    }

    pub fn of(grid: &Grid) -> Self {
        const ALWAYS_ALLOWED: u64 = 64 << 20;
        // A world's limit leaves room for a second one, and neither is stepped during a census.
        let memory = grid.memory_limit().saturating_mul(2).max(ALWAYS_ALLOWED);
        Self { size: grid.size(), edges: grid.edges(), rule: grid.rule(), memory }
    }

    pub fn around(self, chunk: Cell) -> Surroundings {
        let (height, rows) = self.axis(chunk.row, ROWS, self.size.rows, FIRST_ROW, STRIDE);
        let (width, cols) = self.axis(chunk.col, COLS, self.size.cols, FIRST_COL, 1);
        let own = ((FIRST_COL << width) - FIRST_COL) & ((1 << ((height + 1) * STRIDE)) - 1);
        Surroundings { own, rows, cols }
    }

    /// The length of chunk `index` along one axis, and the chunks before, at and after it.
    #[inline(always)]
    fn axis(
        self,
        index: i64,
        unit: i64,
        world: i64,
        first_line: Bits,
        step: i64,
    ) -> (i64, [Option<Side>; 3]) {
        let find = |index: i64| {
            let count = (world + unit - 1) / unit;
            let bounded = |index: i64| (index, unit.min(world - index * unit));
            match self.edges {
                Edges::None => Some((index, unit)),
                Edges::Wrap if index < 0 => Some(bounded(count - 1)),
                Edges::Wrap => Some(bounded(if index == count { 0 } else { index })),
                _ => (0..count).contains(&index).then(|| bounded(index)),
            }
        };
        let last_line = |length: i64| first_line << ((length - 1) * step);
        let length = find(index).map_or(unit, |(_, length)| length);
        let before = find(index - 1).map(|(index, length)| Side {
            index,
            facing: last_line(length),
            shift: -length * step,
            touching: first_line,
        });
        let after = find(index + 1).map(|(index, _)| Side {
            index,
            facing: first_line,
            shift: length * step,
            touching: last_line(length),
        });
        (length, [before, Some(Side { index, facing: !0, shift: 0, touching: !0 }), after])
    }
}

/// What becomes of a chunk's cells, given those and its border.
fn next(circuit: Circuit, now: Bits) -> Bits {
    let rows = [now << STRIDE, now, now >> STRIDE];
    circuit.next(rows.map(|row| [row << 1, row, row >> 1]))
}

/// The bits of the eight cells around the cell of this bit, in the order of [`Rule::AROUND`].
pub fn bits_around(bit: Bits) -> [Bits; 8] {
    Rule::AROUND.map(|offset| bit.rotate_left((offset.row * STRIDE + offset.col) as u32))
}

#[derive(Default)]
struct Chunk {
    /// At the latest even tick and the latest odd one.
    cells: [Bits; 2],
    /// One more than the last tick at which it was awake.
    awake_until: u64,
}

/// What a step sees of one chunk.
pub struct Visit<'a> {
    pub chunk: Cell,
    pub around: &'a Surroundings,
    /// With the border.
    pub now: Bits,
    /// A tick ago and a tick from now, without the border.
    pub before: Bits,
    pub next: Bits,
}

pub struct Chunks {
    space: Space,
    chunks: ChunkMap<Chunk>,
    awake: Vec<Cell>,
    tick: u64,
    populations: [u64; 2],
    /// Chunks visited so far: a measure of work that is the same on every machine.
    pub visits: u64,
}

impl Chunks {
    /// Enough for a full world of 36,000 cells a side.
    const MOST: u64 = 1 << 24;
    /// What a census takes for a chunk that is full of small objects.
    const BYTES_EACH: u64 = 768;

    /// `None` if the cells fill too many chunks.
    pub fn new(
        space: Space,
        cells: impl IntoIterator<Item = Cell>,
        stop: Stop,
    ) -> Result<Option<Self>, Stopped> {
        let mut chunks = ChunkMap::<Chunk>::default();
        let mut cells = cells.into_iter().map(locate).peekable();
        let mut round = 0;
        while let Some((chunk, mut bits)) = cells.next() {
            while let Some((_, bit)) = cells.next_if(|(next, _)| *next == chunk) {
                bits |= bit;
            }
            // The first step visits every chunk, so the world may as well have been still until now.
            chunks.entry(chunk).or_default().cells.iter_mut().for_each(|cells| *cells |= bits);
            stop.check_seldom(round)?;
            round += 1;
            if chunks.len() as u64 > Self::MOST.min(space.memory / Self::BYTES_EACH) {
                return Ok(None);
            }
        }
        let mut world =
            Self { space, chunks, awake: Vec::new(), tick: 0, populations: [0; 2], visits: 0 };
        for (round, (chunk, bits)) in world.live().into_iter().enumerate() {
            stop.check_seldom(round)?;
            world.populations = world.populations.map(|n| n + u64::from(bits.count_ones()));
            world.wake_around(&space.around(chunk), bits);
        }
        Ok(Some(world))
    }

    pub fn space(&self) -> Space {
        self.space
    }

    pub fn population(&self) -> u64 {
        self.populations[self.phase()]
    }

    /// Whether the world is as it was two ticks ago.
    pub fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    /// The chunks with live cells, in reading order.
    pub fn live(&self) -> Vec<(Cell, Bits)> {
        let all = self.chunks.iter().map(|(&at, chunk)| (at, chunk.cells[self.phase()]));
        let mut live: Vec<_> = all.filter(|&(_, bits)| bits != 0).collect();
        live.sort_unstable_by_key(|&(at, _)| at);
        live
    }

    /// The live cells in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells: Vec<_> =
            self.live().into_iter().flat_map(|(at, bits)| cells_of(at, bits)).collect();
        cells.sort_unstable();
        cells
    }

    /// Makes one tick, and shows `watch` each chunk in which anything new can happen.
    pub fn step(&mut self, stop: Stop, mut watch: impl FnMut(Visit)) -> Result<(), Stopped> {
        let (phase, other) = (self.phase(), 1 - self.phase());
        let mut awake = std::mem::take(&mut self.awake);
        // In reading order, a chunk's neighbours are still in cache from the chunks before it.
        awake.sort_unstable();
        let (mut emptied, circuit) = (Vec::new(), Circuit::of(self.space.rule));
        self.visits += awake.len() as u64;
        self.tick += 1;
        for (round, &chunk) in awake.iter().enumerate() {
            stop.check_seldom(round)?;
            let around = self.space.around(chunk);
            let now = around.neighbours().fold(0, |now, neighbour| {
                let cells = self.chunks.get(&neighbour.chunk).map_or(0, |chunk| chunk.cells[phase]);
                now | neighbour.bring(cells)
            });
            let next = if now == 0 { 0 } else { next(circuit, now) & around.own };
            let before =
                std::mem::replace(&mut self.chunks.entry(chunk).or_default().cells[other], next);
            self.populations[other] += u64::from(next.count_ones());
            self.populations[other] -= u64::from(before.count_ones());
            watch(Visit { chunk, around: &around, now, before, next });
            if next != before {
                self.wake_around(&around, next ^ before);
            }
            if next | now & around.own == 0 {
                emptied.push(chunk);
            }
        }
        for at in emptied {
            if self.chunks.get(&at).is_some_and(|chunk| chunk.awake_until <= self.tick) {
                self.chunks.remove(&at);
            }
        }
        Ok(())
    }

    fn phase(&self) -> usize {
        (self.tick % 2) as usize
    }

    fn wake_around(&mut self, around: &Surroundings, changed: Bits) {
        for neighbour in around.neighbours() {
            if changed & neighbour.touching != 0 {
                let until = &mut self.chunks.entry(neighbour.chunk).or_default().awake_until;
                if std::mem::replace(until, self.tick + 1) <= self.tick {
                    self.awake.push(neighbour.chunk);
                }
            }
        }
    }
}
