//! One vector of bits on each instruction set, and the choice among them at run time.

use std::sync::LazyLock;

use bytemuck::Pod;
use pulp::Simd;

/// Bitwise operations on a vector of 32-bit words. Three-input gates have default bodies that
/// AVX-512 replaces with single instructions.
pub trait Lanes: Copy {
    type Simd: Simd<u32s = Self::Bits>;
    type Bits: Pod;
    const WORDS: usize = size_of::<Self::Bits>() / 4;
    /// Whether [`Lanes::ternary`] is one instruction, which changes what the shortest circuit is.
    const HAS_TERNARY: bool = false;

    fn simd(self) -> Self::Simd;

    /// Asks for the memory at `_place` to be brought near, without waiting for it.
    #[inline(always)]
    fn prefetch<T>(self, _place: *const T) {}

    /// Any gate of three inputs: bit `4a + 2b + c` of `TABLE` is its output.
    #[inline(always)]
    fn ternary<const TABLE: i32>(self, a: Self::Bits, b: Self::Bits, c: Self::Bits) -> Self::Bits {
        let [t0, t1, t2, t3, t4, t5, t6, t7] =
            std::array::from_fn(|bit| self.splat(TABLE >> bit & 1 == 1));
        let select = |test, yes, no| self.xor(no, self.and(test, self.xor(yes, no)));
        let low = select(b, select(c, t3, t2), select(c, t1, t0));
        let high = select(b, select(c, t7, t6), select(c, t5, t4));
        select(a, high, low)
    }

    #[inline(always)]
    fn splat(self, bit: bool) -> Self::Bits {
        self.splat_word(if bit { !0 } else { 0 })
    }

    #[inline(always)]
    fn splat_word(self, word: u32) -> Self::Bits {
        self.simd().splat_u32s(word)
    }

    #[inline(always)]
    fn any(self, bits: Self::Bits) -> bool {
        bytemuck::cast_slice::<_, u32>(&[bits]).iter().fold(0, |any, word| any | word) != 0
    }

    /// Each word moved `by` so many lanes towards the last, and round to the first.
    #[inline(always)]
    fn rotate(self, words: Self::Bits, by: usize) -> Self::Bits {
        self.simd().rotate_right_u32s(words, by)
    }

    #[inline(always)]
    fn load(self, words: &[u32]) -> Self::Bits {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..Self::WORDS]))
    }

    #[inline(always)]
    fn store(self, words: &mut [u32], bits: Self::Bits) {
        bytemuck::cast_slice_mut(&mut words[..Self::WORDS])
            .copy_from_slice(bytemuck::bytes_of(&bits));
    }

    #[inline(always)]
    fn and(self, a: Self::Bits, b: Self::Bits) -> Self::Bits {
        self.simd().and_u32s(a, b)
    }

    #[inline(always)]
    fn or(self, a: Self::Bits, b: Self::Bits) -> Self::Bits {
        self.simd().or_u32s(a, b)
    }

    #[inline(always)]
    fn xor(self, a: Self::Bits, b: Self::Bits) -> Self::Bits {
        self.simd().xor_u32s(a, b)
    }

    #[inline(always)]
    fn and_not(self, a: Self::Bits, b: Self::Bits) -> Self::Bits {
        self.and(a, self.simd().not_u32s(b))
    }

    /// The low and the high bit of `a + b + c`.
    #[inline(always)]
    fn add(self, a: Self::Bits, b: Self::Bits, c: Self::Bits) -> (Self::Bits, Self::Bits) {
        let odd = self.xor(a, b);
        (self.xor(odd, c), self.or(self.and(a, b), self.and(odd, c)))
    }

    /// Each word moved towards its high end, by its own number of bits.
    #[inline(always)]
    fn shift_up(self, words: Self::Bits, by: Self::Bits) -> Self::Bits {
        self.simd().wrapping_dyn_shl_u32s(words, by)
    }

    #[inline(always)]
    fn shift_down(self, words: Self::Bits, by: Self::Bits) -> Self::Bits {
        self.simd().wrapping_dyn_shr_u32s(words, by)
    }

    /// In each word, 32 bits of `high:low`, starting at bit `start` of `low`.
    #[inline(always)]
    fn window(self, high: Self::Bits, low: Self::Bits, start: u32) -> Self::Bits {
        let simd = self.simd();
        let high = self.shift_up(high, simd.splat_u32s(32 - start));
        self.or(high, self.shift_down(low, simd.splat_u32s(start)))
    }
}

/// Work that can be compiled for any instruction set. `run` and all that it calls in its hot
/// loops must be `#[inline(always)]`.
pub trait Vectorized {
    type Output;
    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}

/// Lanes made of two-input gates only: NEON and plain words.
#[derive(Clone, Copy)]
pub struct Gates<S>(S);

/// Lanes of 128 bits that any processor has.
pub const PORTABLE: Gates<pulp::Scalar128b> = Gates(pulp::Scalar128b);

impl<S: Simd> Lanes for Gates<S> {
    type Simd = S;
    type Bits = S::u32s;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }
}

/// The shape of AVX-512 in plain words, so that its paths are tested on any processor.
#[cfg(test)]
#[derive(Clone, Copy)]
struct Emulated;

#[cfg(test)]
impl Lanes for Emulated {
    type Simd = pulp::Scalar512b;
    type Bits = pulp::u32x16;
    const HAS_TERNARY: bool = true;

    fn simd(self) -> Self::Simd {
        pulp::Scalar512b
    }
}

/// Carries work into a function compiled for `L`'s instruction set.
struct Call<L, W>(L, W);

impl<L: Lanes, W: Vectorized> pulp::NullaryFnOnce for Call<L, W> {
    type Output = W::Output;

    #[inline(always)]
    fn call(self) -> W::Output {
        self.1.run(self.0)
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::_MM_HINT_T1;

    use bytemuck::cast;
    use pulp::{
        u32x8, u32x16,
        x86::{V3, V4},
    };

    use super::Lanes;

    pulp::simd_type! {
        /// AVX-512 from Ice Lake and Zen 4 on, where [`Lanes::window`] is one instruction.
        pub struct Vbmi2 {
            pub avx512f: "avx512f",
            pub avx512bw: "avx512bw",
            pub avx512dq: "avx512dq",
            pub avx512vl: "avx512vl",
            pub avx512vbmi2: "avx512vbmi2",
            pub bmi1: "bmi1",
            pub bmi2: "bmi2",
            pub lzcnt: "lzcnt",
            pub popcnt: "popcnt",
        }
    }

    impl Lanes for V3 {
        type Simd = Self;
        type Bits = u32x8;

        #[inline(always)]
        fn simd(self) -> Self {
            self
        }

        #[inline(always)]
        fn prefetch<T>(self, place: *const T) {
            self.sse._mm_prefetch::<_MM_HINT_T1>(place.cast());
        }

        #[inline(always)]
        fn any(self, bits: u32x8) -> bool {
            self.avx._mm256_testz_si256(cast(bits), cast(bits)) == 0
        }

        /// One instruction, where `pulp` takes five.
        #[inline(always)]
        fn rotate(self, words: u32x8, by: usize) -> u32x8 {
            let sources = [0u32, 1, 2, 3, 4, 5, 6, 7].map(|lane| lane.wrapping_sub(by as u32));
            cast(self.avx2._mm256_permutevar8x32_epi32(cast(words), cast(sources)))
        }
    }

    impl Lanes for V4 {
        type Simd = Self;
        type Bits = u32x16;
        const HAS_TERNARY: bool = true;

        #[inline(always)]
        fn simd(self) -> Self {
            self
        }

        #[inline(always)]
        fn prefetch<T>(self, place: *const T) {
            V3::prefetch(*self, place);
        }

        #[inline(always)]
        fn ternary<const TABLE: i32>(self, a: u32x16, b: u32x16, c: u32x16) -> u32x16 {
            cast(self.avx512f._mm512_ternarylogic_epi32::<TABLE>(cast(a), cast(b), cast(c)))
        }

        #[inline(always)]
        fn add(self, a: u32x16, b: u32x16, c: u32x16) -> (u32x16, u32x16) {
            // The instruction overwrites an input. Deriving the carry from the sum, not from `a`
            // again, saves copying it.
            let low = self.ternary::<0x96>(a, b, c);
            (low, self.ternary::<0xd4>(b, c, low))
        }
    }
}

#[cfg(target_family = "wasm")]
mod wasm {
    use std::arch::wasm32::{u32x4_shl, u32x4_shr, v128, v128_any_true};

    use bytemuck::cast;
    use pulp::{u32x4, wasm::Simd128};

    use super::Lanes;

    /// It shifts all words alike. Only the weave asks for more, and that needs wider vectors.
    impl Lanes for Simd128 {
        type Simd = Self;
        type Bits = u32x4;

        #[inline(always)]
        fn simd(self) -> Self {
            self
        }

        #[inline(always)]
        fn any(self, bits: u32x4) -> bool {
            v128_any_true(vector(bits))
        }

        #[inline(always)]
        fn shift_up(self, words: u32x4, by: u32x4) -> u32x4 {
            words_of(u32x4_shl(vector(words), by.0))
        }

        #[inline(always)]
        fn shift_down(self, words: u32x4, by: u32x4) -> u32x4 {
            words_of(u32x4_shr(vector(words), by.0))
        }
    }

    #[inline(always)]
    fn vector(words: u32x4) -> v128 {
        cast(words)
    }

    #[inline(always)]
    fn words_of(vector: v128) -> u32x4 {
        cast(vector)
    }
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512Vbmi2(x86::Vbmi2, pulp::x86::V4),
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
    #[cfg(target_family = "wasm")]
    Simd128(pulp::wasm::Simd128),
    #[cfg(not(target_family = "wasm"))]
    Portable,
    #[cfg(test)]
    Emulated,
}

impl InstructionSet {
    /// Every set that this processor has, fastest first, with the name that `CGOL_SIMD` takes.
    pub fn available() -> impl Iterator<Item = (&'static str, Self)> {
        #[cfg(target_arch = "x86_64")]
        use pulp::x86::{V3, V4};
        [
            #[cfg(target_arch = "x86_64")]
            x86::Vbmi2::try_new()
                .zip(V4::try_new())
                .map(|(vbmi2, v4)| ("avx512vbmi2", Self::Avx512Vbmi2(vbmi2, v4))),
            #[cfg(target_arch = "x86_64")]
            V4::try_new().map(|v4| ("avx512", Self::Avx512(v4))),
            #[cfg(target_arch = "x86_64")]
            V3::try_new().map(|v3| ("avx2", Self::Avx2(v3))),
            #[cfg(target_arch = "aarch64")]
            pulp::aarch64::Neon::try_new().map(|neon| ("neon", Self::Neon(neon))),
            #[cfg(target_family = "wasm")]
            pulp::wasm::Simd128::try_new().map(|simd| ("simd128", Self::Simd128(simd))),
            #[cfg(not(target_family = "wasm"))]
            Some(("portable", Self::Portable)),
            #[cfg(test)]
            Some(("emulated", Self::Emulated)),
        ]
        .into_iter()
        .flatten()
    }

    /// The fastest set, or the one that the environment variable `CGOL_SIMD` names.
    pub fn chosen() -> Self {
        static CHOSEN: LazyLock<InstructionSet> = LazyLock::new(|| {
            let wanted = std::env::var("CGOL_SIMD").unwrap_or_default();
            let best = InstructionSet::available().min_by_key(|(name, _)| *name != wanted);
            best.expect("every target has a set that is always there").1
        });
        *CHOSEN
    }

    pub fn run<W: Vectorized>(self, work: W) -> W::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Vbmi2(vbmi2, v4) => vbmi2.vectorize(Call(v4, work)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(v4) => v4.vectorize(Call(v4, work)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(v3) => v3.vectorize(Call(v3, work)),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(neon) => neon.vectorize(Call(Gates(neon), work)),
            #[cfg(target_family = "wasm")]
            Self::Simd128(simd) => work.run(simd),
            #[cfg(not(target_family = "wasm"))]
            Self::Portable => work.run(PORTABLE),
            #[cfg(test)]
            Self::Emulated => work.run(Emulated),
        }
    }

    /// Runs plain code, marked `#[inline(always)]`, that the compiler vectorises by itself.
    pub fn speed_up<T>(self, work: impl FnOnce() -> T) -> T {
        struct Plain<F>(F);
        impl<T, F: FnOnce() -> T> Vectorized for Plain<F> {
            type Output = T;
            #[inline(always)]
            fn run<L: Lanes>(self, _: L) -> T {
                self.0()
            }
        }
        self.run(Plain(work))
    }
}
