//! The node table: its sets within a cap on memory, and the collection of garbage.

use bevy::platform::time::Instant;

use super::{
    future::{Attempt, FUTURE, IS_LEAF, Id},
    grain::Grain,
    set::{Set, UNKNOWN},
};
use crate::life::{engine::kernel::InstructionSet, world::Rule};

pub struct Table {
    pub rule: Rule,
    instructions: InstructionSet,
    leaves: Set<8, 8>,
    branches: Set<4, 5>,
    nearer: Set<4, 5>,
    cap: usize,
}

/// Why work was broken off.
#[derive(Clone, Copy, PartialEq)]
pub enum Break {
    Late,
    Full,
}

impl Table {
    pub fn new(rule: Rule, instructions: InstructionSet, cap: usize) -> Option<Self> {
        Some(Self {
            rule,
            instructions,
            leaves: Set::new()?,
            branches: Set::new()?,
            nearer: Set::new()?,
            cap,
        })
    }

    pub fn open(&mut self, deadline: Option<Instant>) -> Attempt<'_> {
        Attempt {
            leaves: self.leaves.open(),
            branches: self.branches.open(),
            nearer: self.nearer.open(),
            grain: Grain::of(self.rule),
            instructions: self.instructions,
            deadline,
            worked_out: 0,
        }
    }

    /// Attempts `work` until it is done, growing the sets as far as the cap allows.
    pub fn attempt<T>(
        &mut self,
        deadline: Option<Instant>,
        mut work: impl FnMut(&mut Attempt) -> Option<T>,
    ) -> Result<T, Break> {
        loop {
            if let Some(done) = work(&mut self.open(deadline)) {
                return Ok(done);
            }
            let spare = self.cap.saturating_sub(self.bytes());
            // Some is left for the other sets.
            let grown = if self.branches.is_full() {
                self.branches.grow(spare / 4 * 3)
            } else if self.leaves.is_full() {
                self.leaves.grow(spare / 2)
            } else if self.nearer.is_full() {
                self.nearer.grow(spare / 2)
            } else {
                return Err(Break::Late);
            };
            grown.ok_or(Break::Full)?;
        }
    }

    fn bytes(&self) -> usize {
        self.leaves.bytes() + self.branches.bytes() + self.nearer.bytes()
    }

    /// Keeps the squares within `root` and, if that leaves room, their futures. Gives its new id.
    /// If the system refuses memory on the way, nothing is kept.
    pub fn collect(&mut self, mut root: Id) -> Option<Id> {
        let mut table = std::mem::replace(self, Self::new(self.rule, self.instructions, self.cap)?);
        (table, root) = table.keeping(root, true)?;
        if table.bytes() > table.cap / 3 {
            (table, root) = table.keeping(root, false)?;
        }
        *self = table;
        Some(root)
    }

    fn keeping(mut self, root: Id, with_futures: bool) -> Option<(Self, Id)> {
        self.nearer = Set::new()?;
        let mut leaves = Marks::new(self.leaves.len());
        let mut branches = Marks::new(self.branches.len());
        let records = self.branches.open().records;
        let mut unvisited = vec![root];
        while let Some(id) = unvisited.pop() {
            if id & IS_LEAF != 0 {
                leaves.mark((id & !IS_LEAF) as usize);
            } else if branches.mark(id as usize) {
                let record = &records[id as usize];
                let parts =
                    if with_futures && record[FUTURE] != UNKNOWN { FUTURE + 1 } else { FUTURE };
                unvisited.extend(&record[..parts]);
            }
        }
        leaves.count();
        branches.count();
        let renumbered = |id: Id| match id {
            UNKNOWN => None,
            IS_LEAF.. => leaves.rank((id & !IS_LEAF) as usize).map(|number| number | IS_LEAF),
            _ => branches.rank(id as usize),
        };
        self.leaves = self.leaves.retained(|number, leaf| leaves.rank(number).map(|_| leaf))?;
        self.branches = self.branches.retained(|number, branch| {
            branches.rank(number).map(|_| branch.map(|id| renumbered(id).unwrap_or(UNKNOWN)))
        })?;
        Some((self, renumbered(root)?))
    }
}

/// A bit for each record, of which the first is always set.
struct Marks {
    words: Vec<u64>,
    /// The marks in all words before each.
    before: Vec<u32>,
}

impl Marks {
    fn new(records: usize) -> Self {
        let mut words = vec![0; records.div_ceil(64)];
        words[0] = 1;
        Self { words, before: Vec::new() }
    }

    /// Returns whether the mark is new.
    fn mark(&mut self, number: usize) -> bool {
        let (word, bit) = (&mut self.words[number / 64], 1 << (number % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    fn count(&mut self) {
        let add = |total: &mut u32, word: &u64| {
            Some(std::mem::replace(total, *total + word.count_ones()))
        };
        self.before = self.words.iter().scan(0, add).collect();
    }

    /// The marks before a marked record, once they are counted.
    fn rank(&self, number: usize) -> Option<u32> {
        let (word, bit) = (self.words[number / 64], 1 << (number % 64));
        (word & bit != 0).then(|| self.before[number / 64] + (word & (bit - 1)).count_ones())
    }
}
