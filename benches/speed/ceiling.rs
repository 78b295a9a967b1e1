//! The ceiling: the plain arithmetic of B3/S23 (19 gates and 2 shifts a vector) and nothing else, on
//! rows that never leave the nearest cache and have no neighbours in other words.

use std::{hint::black_box, time::Instant};

use pulp::{Simd, WithSimd};

const ROWS: usize = 256;
const PASSES: usize = 400_000;

/// In 10^9 cell updates a second, summed over `threads` copies that run at once.
pub fn measure(threads: usize) -> f64 {
    std::thread::scope(|scope| {
        let copies: Vec<_> =
            (0..threads).map(|_| scope.spawn(|| pulp::Arch::new().dispatch(Ceiling))).collect();
        copies.into_iter().map(|copy| copy.join().unwrap()).sum()
    })
}

struct Ceiling;

impl WithSimd for Ceiling {
    type Output = f64;

    #[inline(always)]
    fn with_simd<S: Simd>(self, s: S) -> f64 {
        let mut rows = [s.splat_u32s(0); ROWS];
        bytemuck::cast_slice_mut(&mut rows).fill_with(|| fastrand::u32(..));
        let began = Instant::now();
        for _ in 0..PASSES {
            let [mut above, mut row] = [[s.splat_u32s(0); 5]; 2];
            for gang in black_box(&mut rows).as_chunks_mut::<4>().0 {
                for cells in gang {
                    let below = sums(s, *cells);
                    *cells = next(s, above, row, below);
                    (above, row) = (row, below);
                }
            }
        }
        (8 * size_of_val(&rows) * PASSES) as f64 / began.elapsed().as_secs_f64() / 1e9
    }
}

/// The cells; the two bits of left + right; the two bits of left + cell + right.
#[inline(always)]
fn sums<S: Simd>(s: S, cells: S::u32s) -> [S::u32s; 5] {
    let one = s.splat_u32s(1);
    let (left, right) = (s.wrapping_dyn_shl_u32s(cells, one), s.wrapping_dyn_shr_u32s(cells, one));
    let (ones, twos) = (s.xor_u32s(left, right), s.and_u32s(left, right));
    [cells, ones, twos, s.xor_u32s(ones, cells), s.or_u32s(twos, s.and_u32s(ones, cells))]
}

#[inline(always)]
fn next<S: Simd>(
    s: S,
    [.., a1, a2]: [S::u32s; 5],
    [cells, b1, b2, ..]: [S::u32s; 5],
    [.., c1, c2]: [S::u32s; 5],
) -> S::u32s {
    let outer = s.xor_u32s(a1, c1);
    let carry = s.or_u32s(s.and_u32s(a1, c1), s.and_u32s(outer, b1));
    let odd = s.xor_u32s(s.xor_u32s(a2, c2), s.xor_u32s(b2, carry));
    let one_pair = s.xor_u32s(s.or_u32s(a2, c2), s.or_u32s(b2, carry));
    s.and_u32s(s.and_u32s(odd, one_pair), s.or_u32s(s.xor_u32s(outer, b1), cells))
}
