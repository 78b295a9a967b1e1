//! A tick of any rule whose range is 1. The rule is asked once about each 3x3 block that comes up.

use std::cell::RefCell;

use crate::life::world::{Cell, Rule};

/// With no more blocks than this, each has a place of its own.
const MOST_LISTED: u32 = 1 << 21;
const HASHED_LOG: u32 = 16;

pub struct Memo {
    rule: Rule,
    answers: Answers,
}

enum Answers {
    /// A block's place is its states times their `weights`. There stands its
    /// answer plus 1, or 0 until that is known.
    Listed { weights: [[u32; 3]; 3], answers: Box<[u8]>, places: Vec<u32> },
    /// A block's columns, a byte to a cell that is `counted`, with its answer in the first one's
    /// last byte. It stands where its hash says, until another takes that place. Zeros say that
    /// nothing comes of nothing.
    Hashed { counted: [u32; 3], entries: Box<[[u32; 3]]> },
}

impl Memo {
    /// Each thread keeps that of the last rule that it played.
    #[inline(always)]
    pub fn with<T>(rule: Rule, work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static LAST: RefCell<Option<Box<Memo>>> = const { RefCell::new(None) });
        let known = LAST.take().filter(|memo| memo.rule == rule);
        let mut memo = known.unwrap_or_else(|| Box::new(Self::new(rule)));
        let result = work(&mut memo);
        LAST.set(Some(memo));
        result
    }

    fn new(rule: Rule) -> Self {
        let (cells, states) =
            (rule.neighbours().iter().chain(&[Cell { row: 0, col: 0 }]), u32::from(rule.states()));
        let blocks = states.checked_pow(rule.neighbours().len() as u32 + 1);
        let answers = if let Some(blocks) = blocks.filter(|&blocks| blocks <= MOST_LISTED) {
            let mut weights = [[0; 3]; 3];
            for (power, by) in (0..).zip(cells) {
                weights[(1 + by.row) as usize][(1 + by.col) as usize] = states.pow(power);
            }
            Answers::Listed {
                weights,
                answers: vec![0; blocks as usize].into(),
                places: Vec::new(),
            }
        } else {
            let mut counted = [0; 3];
            cells.for_each(|by| counted[(1 + by.col) as usize] |= 0xff << (8 * (1 + by.row)));
            Answers::Hashed { counted, entries: vec![[0; 3]; 1 << HASHED_LOG].into() }
        };
        Self { rule, answers }
    }

    /// Fills `next` with what becomes of `states`, but for their outermost ring.
    #[inline(always)]
    pub fn step(&mut self, states: &[u8], width: usize, next: &mut [u8]) {
        let ask = |first: usize| ask(&self.rule, &states[first..], width);
        let rows = (0..).step_by(width).zip(next.chunks_exact_mut(width - 2));
        match &mut self.answers {
            Answers::Listed { weights, answers, places } => {
                // As one long row, which the compiler vectorises however narrow the block is.
                let count = states.len() - 2 * width - 2;
                places.clear();
                places.resize(count, 0);
                for (row, &[left, middle, right]) in weights.iter().enumerate() {
                    let cells = &states[row * width..][..count + 2];
                    let threes = cells.iter().zip(&cells[1..]).zip(&cells[2..]);
                    for (place, ((&a, &b), &c)) in places.iter_mut().zip(threes) {
                        *place +=
                            left * u32::from(a) + middle * u32::from(b) + right * u32::from(c);
                    }
                }
                for (start, next) in rows {
                    for ((first, next), &place) in (start..).zip(next).zip(&places[start..]) {
                        let answer = &mut answers[place as usize];
                        if *answer == 0 {
                            *answer = ask(first) + 1;
                        }
                        *next = *answer - 1;
                    }
                }
            }
            Answers::Hashed { counted, entries } => {
                let column = |top: usize| {
                    u32::from_le_bytes([
                        states[top],
                        states[top + width],
                        states[top + 2 * width],
                        0,
                    ])
                };
                for (start, next) in rows {
                    let (mut middle, mut right) = (column(start), column(start + 1));
                    for (first, next) in (start..).zip(next) {
                        let left = middle & counted[0];
                        (middle, right) = (right, column(first + 2));
                        *next = hashed(entries, [left, middle, right & counted[2]], || ask(first));
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn hashed(entries: &mut [[u32; 3]], [left, middle, right]: [u32; 3], ask: impl Fn() -> u8) -> u8 {
    let mixed = (u64::from(left) << 40 ^ u64::from(middle) << 20 ^ u64::from(right))
        .wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let entry = &mut entries[(mixed >> (64 - HASHED_LOG)) as usize];
    if (entry[0] ^ left) << 8 | (entry[1] ^ middle) | (entry[2] ^ right) != 0 {
        *entry = [left | u32::from(ask()) << 24, middle, right];
    }
    (entry[0] >> 24) as u8
}

/// About the block that `states` starts with.
#[cold]
fn ask(rule: &Rule, states: &[u8], width: usize) -> u8 {
    let state = |by: Cell| states[(1 + by.row) as usize * width + (1 + by.col) as usize];
    rule.next_state(state(Cell::default()), Rule::AROUND.map(state))
}
