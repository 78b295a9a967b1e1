//! A piece of the plane for one soup at a time, which costs by the few places where it is busy.
//!
//! It is cut into blocks of 16 rows of 32 cells. A block is stepped only if something in it, or on
//! its rim, differs from two ticks ago, so still lifes and blinkers cost nothing.

use std::ops::Range;

use crate::life::{
    engine::{
        kernel::{InstructionSet, Lanes, Logic, Sum, Vectorized, with_logic},
        row::{Row, set_bits},
    },
    world::{Cell, Rule},
};

/// A word for each row of cells.
type Block = Row;
const ROWS: usize = Block::WORDS;
const COLS: usize = 32;
/// Blocks lie column by column, so the rows above and below one are the words before and after it.
/// The odd numbers spread the columns over the cache. A glider gets to the rim after 8,000 ticks.
const DOWN: usize = 273;
const ACROSS: usize = 137;
const BLOCKS: usize = DOWN * ACROSS;
const _: () = assert!(BLOCKS <= 1 << 16);
/// The middle of the middle block.
pub const MIDDLE: Cell =
    Cell::new((DOWN / 2 * ROWS + ROWS / 2) as i64, (ACROSS / 2 * COLS + COLS / 2) as i64);
/// Changes that are remembered, and blocks that may be awake at once.
const CHANGES: usize = 1 << 14;
const MOST_AWAKE: usize = 1 << 10;

/// For each choice among a block and the eight around it, in reading order: the steps to those chosen.
static STEPS: [[u16; 16]; 512] = {
    let (mut steps, mut choice) = ([[0; 16]; 512], 0);
    while choice < steps.len() {
        let (mut rest, mut count) = (choice, 0);
        while rest != 0 {
            let place = rest.trailing_zeros() as u16;
            steps[choice][count] =
                (place % 3 * DOWN as u16 + place / 3).wrapping_sub(DOWN as u16 + 1);
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        choice += 1;
    }
    steps
};

/// The soup has reached the rim, or is too busy.
pub struct Overflow;

pub struct Dish {
    rule: Rule,
    instructions: InstructionSet,
    /// The cells at the last even tick, and at the last odd one.
    phases: [Vec<Block>; 2],
    awake: Vec<u16>,
    /// For each of those, the blocks that its changes touch, as a choice in [`STEPS`].
    touched: Vec<u16>,
    /// The next tick's `awake` while it is made, with room for every block to wake all round it.
    waking: Vec<u16>,
    /// For each block, the last tick after which it was woken.
    woken: Vec<u32>,
    is_used: Vec<bool>,
    used: Vec<u16>,
    /// A ring with an entry for each block that was stepped: its cells that differed from two ticks before.
    changes: Vec<Block>,
    changed_blocks: Vec<u16>,
    /// For each tick so far, how many changes had been made by its end.
    ends: Vec<usize>,
}

impl Dish {
    pub fn new(rule: Rule, instructions: InstructionSet) -> Self {
        Self {
            rule,
            instructions,
            phases: [(); 2].map(|()| vec![Block::DEAD; BLOCKS]),
            awake: Vec::new(),
            touched: vec![0; MOST_AWAKE],
            waking: vec![0; 9 * MOST_AWAKE + 16],
            woken: vec![0; BLOCKS],
            is_used: vec![false; BLOCKS],
            used: Vec::new(),
            changes: vec![Block::DEAD; CHANGES],
            changed_blocks: vec![0; CHANGES],
            ends: vec![0],
        }
    }

    pub fn tick(&self) -> u64 {
        self.ends.len() as u64 - 1
    }

    /// Starts again from these cells, which lie near the [`MIDDLE`].
    pub fn sow(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<(), Overflow> {
        self.wipe();
        self.ends.truncate(1);
        let mut near = Vec::new();
        for cell in cells {
            let (block, row, bit) = locate(cell);
            self.phases[0][block].0[row] |= bit;
            if !near.contains(&(block as u16)) {
                near.push(block as u16);
            }
        }
        let mut near: Vec<_> = near.into_iter().flat_map(around).collect();
        near.sort_unstable();
        near.dedup();
        // The first two ticks have no tick two before them, so all that can change is stepped.
        for _ in 0..2 {
            self.awake.retain(|block| !near.contains(block));
            self.awake.extend(&near);
            self.advance(1)?;
        }
        Ok(())
    }

    /// Stops early once it is asleep.
    pub fn advance(&mut self, ticks: u64) -> Result<(), Overflow> {
        self.advance_below(ticks, None).map(drop)
    }

    /// Also stops at the first tick with as many cells as `population`, and returns whether it did.
    pub fn advance_below(&mut self, ticks: u64, population: Option<u32>) -> Result<bool, Overflow> {
        self.instructions.run(Ticks { dish: self, ticks, population })
    }

    /// Whether the cells are those of two ticks ago.
    pub fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    /// Whether they are those of one tick ago.
    pub fn is_still(&self) -> bool {
        let [even, odd] = &self.phases;
        self.used.iter().all(|&block| even[block as usize] == odd[block as usize])
    }

    pub fn is_empty(&self) -> bool {
        self.used.iter().all(|&block| self.now()[block as usize].is_dead())
    }

    /// In reading order.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(128);
        for &block in &self.used {
            let (col, row) = (block as usize / DOWN * COLS, block as usize % DOWN * ROWS);
            let pairs: [u64; ROWS / 2] = bytemuck::cast(self.now()[block as usize]);
            for (pair, row) in pairs.into_iter().zip((row as u32..).step_by(2)) {
                cells.extend(
                    set_bits(pair).map(|bit| (row + bit / 32) << 16 | (col as u32 + bit % 32)),
                );
            }
        }
        cells.sort_unstable();
        cells
            .into_iter()
            .map(|cell| Cell::new((cell >> 16).into(), (cell & 0xffff).into()))
            .collect()
    }

    /// How many cells differ from two ticks ago.
    pub fn activity(&self) -> u32 {
        let changes = self.changes_at(self.tick()).map(|change| &self.changes[change % CHANGES]);
        self.instructions.speed_up(
            #[inline(always)]
            || count(changes),
        )
    }

    #[inline(always)]
    fn population(&self) -> u32 {
        let now = self.now();
        count(self.used.iter().map(|&block| &now[block as usize]))
    }

    /// Goes back for as long as `moving` gives, for each tick, all the cells that are not those of
    /// two ticks later or before. That is so of the last two. Returns the first such tick, unless it is
    /// too long ago, and leaves the dish empty.
    pub fn first_tick_with<I: Iterator<Item = Cell>>(
        &mut self,
        moving: impl Fn(u64) -> I,
    ) -> Option<u64> {
        self.wipe();
        let (made, mut marked) = (self.changes_at(self.tick()).end, Vec::new());
        for later in (2..=self.tick()).rev() {
            let changes = Some(self.changes_at(later)).filter(|it| made - it.start < CHANGES)?;
            // What happened and what should have cancel out.
            let scratch = &mut self.phases[0];
            for change in changes.map(|change| change % CHANGES) {
                marked.push(self.changed_blocks[change] as usize);
                scratch[self.changed_blocks[change] as usize] = self.changes[change];
            }
            let mut agrees = true;
            for tick in [later, later - 2] {
                moving(tick).for_each(|cell| {
                    let (block, row, bit) = locate(cell);
                    match scratch.get_mut(block) {
                        Some(cells) => {
                            cells.0[row] ^= bit;
                            marked.push(block);
                        }
                        None => agrees = false,
                    }
                });
            }
            marked.dedup();
            for block in marked.drain(..) {
                agrees &= std::mem::take(&mut scratch[block]).is_dead();
            }
            if !agrees {
                return Some(later - 1);
            }
        }
        Some(0)
    }

    fn now(&self) -> &[Block] {
        &self.phases[self.tick() as usize % 2]
    }

    fn changes_at(&self, tick: u64) -> Range<usize> {
        self.ends[tick as usize - 1]..self.ends[tick as usize]
    }

    fn wipe(&mut self) {
        for block in self.used.drain(..).chain(self.awake.drain(..)).map(|block| block as usize) {
            (self.is_used[block], self.woken[block]) = (false, 0);
            self.phases.iter_mut().for_each(|phase| phase[block] = Block::DEAD);
        }
    }

    #[inline(always)]
    fn step<L: Lanes>(&mut self, l: L, logic: impl Logic<L>) -> Result<(), Overflow> {
        if self.awake.len() > MOST_AWAKE {
            return Err(Overflow);
        }
        for &block in &self.awake {
            if !std::mem::replace(&mut self.is_used[block as usize], true) {
                self.used.push(block);
                let (col, row) = (block as usize / DOWN, block as usize % DOWN);
                if !(1..ACROSS - 1).contains(&col) || !(1..DOWN - 1).contains(&row) {
                    return Err(Overflow);
                }
            }
        }
        let tick = self.ends.len();
        let [even, odd] = &mut self.phases;
        let (now, next) = if tick % 2 == 1 { (&*even, odd) } else { (&*odd, even) };
        let words: &[u32] = bytemuck::cast_slice(now);
        let (changes, changed_blocks) =
            (&mut self.changes[..CHANGES], &mut self.changed_blocks[..CHANGES]);
        let first = self.ends[tick - 1];
        let made = first + self.awake.len();
        for (change, &block) in (first..made).map(|change| change % CHANGES).zip(&self.awake) {
            // From the row above the block on its left to the row below the block on its right.
            let near = &words[(block as usize - DOWN) * ROWS - 1..][..(2 * DOWN + 1) * ROWS + 2];
            let (out, changed) = (&mut next[block as usize], &mut changes[change]);
            for row in (0..ROWS).step_by(L::WORDS) {
                let cells =
                    logic.next(l, sum(l, near, row), sum(l, near, row + 1), sum(l, near, row + 2));
                l.store(&mut changed.0[row..], l.xor(cells, l.load(&out.0[row..])));
                l.store(&mut out.0[row..], cells);
            }
            changed_blocks[change] = block;
        }
        self.ends.push(made);

        // Which blocks wake cannot be foreseen, so this has no branches.
        let touched = &mut self.touched[..self.awake.len()];
        for (change, touched) in (first..made).zip(&mut *touched) {
            let rows = &changes[change % CHANGES].0;
            let all = rows.iter().fold(0, |all, row| all | row);
            let sides = |cells: u32| cells & 1 | u32::from(cells != 0) << 1 | cells >> 31 << 2;
            *touched = (sides(rows[0]) | sides(all) << 3 | sides(rows[ROWS - 1]) << 6) as u16;
        }
        let (mut count, waking) = (0, &mut self.waking[..]);
        for (&block, &touched) in self.awake.iter().zip(&*touched) {
            let mut blocks = STEPS[touched as usize % STEPS.len()];
            blocks.iter_mut().for_each(|step| *step = step.wrapping_add(block));
            waking[count..][..blocks.len()].copy_from_slice(&blocks);
            count += touched.count_ones() as usize;
        }
        let (repeated, mut count, woken) = (count, 0, &mut self.woken[..]);
        for index in 0..repeated {
            let block = waking[index];
            waking[count] = block;
            count += usize::from(
                std::mem::replace(&mut woken[block as usize], tick as u32) != tick as u32,
            );
        }
        self.awake.clear();
        self.awake.extend_from_slice(&waking[..count]);
        Ok(())
    }
}

/// For rows of the middle one of three columns of blocks.
#[inline(always)]
fn sum<L: Lanes>(l: L, near: &[u32], row: usize) -> Sum<L> {
    const BESIDE: usize = DOWN * ROWS;
    Sum::between(
        l,
        l.load(&near[row..]),
        l.load(&near[BESIDE + row..]),
        l.load(&near[2 * BESIDE + row..]),
    )
}

#[inline(always)]
fn count<'a>(blocks: impl Iterator<Item = &'a Block>) -> u32 {
    let mut cells = 0;
    for block in blocks {
        for pair in bytemuck::cast_ref::<_, [u64; ROWS / 2]>(block) {
            cells += pair.count_ones();
        }
    }
    cells
}

/// A cell's block, its row there, and its bit.
fn locate(cell: Cell) -> (usize, usize, u32) {
    let (row, col) = (cell.row as u32 as usize, cell.col as u16 as usize);
    (col / COLS * DOWN + row / ROWS, row % ROWS, 1 << (col % COLS))
}

fn around(block: u16) -> impl Iterator<Item = u16> {
    [block - DOWN as u16, block, block + DOWN as u16].into_iter().flat_map(|it| it - 1..=it + 1)
}

struct Ticks<'a> {
    dish: &'a mut Dish,
    ticks: u64,
    population: Option<u32>,
}

impl Vectorized for Ticks<'_> {
    type Output = Result<bool, Overflow>;

    #[inline(always)]
    fn run<L: Lanes>(self, l: L) -> Self::Output {
        let Self { dish, ticks, population } = self;
        with_logic!(dish.rule, |logic| {
            for _ in 0..ticks {
                dish.step(l, logic)?;
                if dish.is_asleep() {
                    break;
                } else if let Some(population) = population
                    && dish.population() >= population
                {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }
}
