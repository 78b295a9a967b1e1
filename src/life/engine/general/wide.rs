//! A tick of a rule that counts the live cells within a range.
//!
//! Each row is added up from the left, so any stretch of it is the difference of two sums. A square
//! is the square above it with one stretch more and one less. Any other shape is a stretch a row.

use super::block::Block;
use crate::life::world::Wide;

/// With more stretches of counts than this, searching them beats comparing with each.
const FEW_STRETCHES: usize = 16;

#[inline(always)]
pub fn step(block: &Block, wide: &Wide, next: &mut [u8]) {
    let (width, range, rule) = (block.width(), wide.range as usize, block.rule);
    let words = (width + 1).div_ceil(4);
    let mut sums = vec![0u64; block.states.len() / width * words];
    for (sums, states) in sums.chunks_exact_mut(words).zip(block.states.chunks_exact(width)) {
        add_up(sums, states);
    }
    let sums: &[u16] = bytemuck::cast_slice(&sums);
    let inner = width - 2 * range;
    let ends = |row: usize, reach: usize| {
        let sums = &sums[row * 4 * words..];
        [&sums[range - reach..][..inner], &sums[range + reach + 1..][..inner]]
    };
    let reaches: Vec<_> = (-wide.range..=wide.range).map(|row| wide.reach(row) as usize).collect();
    let (mut counts, mut lives) = (vec![0u32; inner], vec![false; inner]);
    for (row, (next, states)) in next.chunks_exact_mut(inner).zip(block.middle()).enumerate() {
        if wide.is_square() && row > 0 {
            add(&mut counts, ends(row + 2 * range, range));
            let [start, end] = ends(row - 1, range);
            add(&mut counts, [end, start]);
        } else {
            counts.fill(0);
            for (down, &reach) in reaches.iter().enumerate() {
                add(&mut counts, ends(row + down, reach));
            }
        }
        judge(wide, states, &counts, &mut lives);
        for ((next, &state), &lives) in next.iter_mut().zip(states).zip(&lives) {
            *next = rule.aged(state, lives);
        }
    }
}

/// The live cells before each place of a row, four sums to a word. One product adds up a word's own.
#[inline(always)]
fn add_up(sums: &mut [u64], states: &[u8]) {
    const EACH: u64 = 0x0001_0001_0001_0001;
    for (live, &state) in bytemuck::cast_slice_mut::<_, u16>(sums)[1..].iter_mut().zip(states) {
        *live = u16::from(state == 1);
    }
    let mut before = 0;
    for word in sums {
        let own = word.wrapping_mul(EACH);
        *word = own + before * EACH;
        before += own >> 48;
    }
}

#[inline(always)]
fn add(counts: &mut [u32], [starts, ends]: [&[u16]; 2]) {
    for ((count, &start), &end) in counts.iter_mut().zip(starts).zip(ends) {
        *count = count.wrapping_add(u32::from(end)).wrapping_sub(u32::from(start));
    }
}

/// Whether each cell is born or survives. Its count takes in the cell itself.
#[inline(always)]
fn judge(wide: &Wide, states: &[u8], counts: &[u32], lives: &mut [bool]) {
    if wide.living.iter().any(|all| all.len() > FEW_STRETCHES) {
        for ((lives, &state), &count) in lives.iter_mut().zip(states).zip(counts) {
            *lives = wide.lives(state == 1, count - u32::from(state == 1));
        }
        return;
    }
    lives.fill(false);
    for (own, all) in (0u8..).zip(&wide.living) {
        for stretch in all {
            let (least, more) = (stretch.start() + u32::from(own), stretch.end() - stretch.start());
            for ((lives, &state), &count) in lives.iter_mut().zip(states).zip(counts) {
                *lives |= (state == own) & (count.wrapping_sub(least) <= more);
            }
        }
    }
}
