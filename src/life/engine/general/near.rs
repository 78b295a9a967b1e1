//! A tick of any rule whose range is 1. The rule is asked once about each 3x3 block that comes up.

use std::cell::RefCell;

use crate::life::world::{Cell, Rule};

const ENTRIES_LOG: u32 = 15;

pub struct Memo {
    rule: Rule,
    /// For each column of a block, a mask of the cells that count.
    counted: [u32; 3],
    /// A block's columns, a byte to a cell, with its answer in the first one's last byte. It stands
    /// where its hash says, until another takes that place. Zeros say that nothing comes of nothing.
    entries: Box<[[u32; 3]]>,
}

impl Memo {
    /// Each thread keeps that of the last rule that it played.
    pub fn with<T>(rule: Rule, work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static LAST: RefCell<Option<Memo>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|memo| memo.rule != rule);
            work(last.get_or_insert_with(|| Self::new(rule)))
        })
    }

    fn new(rule: Rule) -> Self {
        let mut counted = [0; 3];
        for by in rule.neighbours().iter().chain(&[Cell::default()]) {
            counted[(1 + by.col) as usize] |= 0xff << (8 * (1 + by.row));
        }
        Self { rule, counted, entries: vec![[0; 3]; 1 << ENTRIES_LOG].into() }
    }

    /// Fills `next` with what becomes of `states`, but for their outermost ring.
    #[inline(always)]
    pub fn step(&mut self, states: &[u8], width: usize, next: &mut [u8]) {
        for (row, next) in next.chunks_exact_mut(width - 2).enumerate() {
            let line = |down: usize| &states[(row + down) * width..][..width];
            let mut columns =
                line(0).iter().zip(line(1)).zip(line(2)).map(|((&up, &at), &down)| {
                    u32::from(up) | u32::from(at) << 8 | u32::from(down) << 16
                });
            let mut first = || columns.next().unwrap_or(0);
            let (mut left, mut middle) = (first(), first());
            for (next, right) in next.iter_mut().zip(columns) {
                *next = self.answer([left & self.counted[0], middle, right & self.counted[2]]);
                (left, middle) = (middle, right);
            }
        }
    }

    #[inline(always)]
    fn answer(&mut self, block @ [left, middle, right]: [u32; 3]) -> u8 {
        let mixed = (u64::from(left) << 40 ^ u64::from(middle) << 20 ^ u64::from(right))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let entry = &mut self.entries[(mixed >> (64 - ENTRIES_LOG)) as usize];
        if (entry[0] ^ left) << 8 | (entry[1] ^ middle) | (entry[2] ^ right) != 0 {
            *entry = [left | u32::from(ask(&self.rule, block)) << 24, middle, right];
        }
        (entry[0] >> 24) as u8
    }
}

#[cold]
fn ask(rule: &Rule, block: [u32; 3]) -> u8 {
    let [[nw, w, sw, _], [n, state, s, _], [ne, e, se, _]] = block.map(u32::to_le_bytes);
    rule.next_state(state, [nw, n, ne, w, e, sw, s, se])
}
