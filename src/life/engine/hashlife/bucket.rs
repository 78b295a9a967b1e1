//! A line of the cache that names up to twelve records, and is searched without a branch.

use bytemuck::{Pod, Zeroable};

const PLACES: usize = 12;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Bucket {
    /// A byte of each record's hash.
    tags: [u8; PLACES],
    len: u32,
    /// 0 in the places that are free.
    numbers: [u32; PLACES],
}

impl Bucket {
    /// The most records for each bucket, on average. Then one in nine is full.
    pub const LOAD: usize = 8;

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len as usize >= PLACES
    }

    #[inline(always)]
    pub fn push(&mut self, hash: u32, number: u32) {
        let at = self.len as usize;
        (self.tags[at], self.numbers[at]) = (tag(hash), number);
        self.len += 1;
    }

    /// Every record that has this hash, and now and then another.
    #[inline(always)]
    pub fn candidates(&self, hash: u32) -> impl Iterator<Item = u32> {
        let mut places = self.places(hash);
        std::iter::from_fn(move || {
            let number = *self.numbers.get(places.trailing_zeros() as usize)?;
            places &= places - 1;
            Some(number)
        })
    }

    /// The first of the candidates or, if there is none, any record.
    #[inline(always)]
    pub fn likeliest(&self, hash: u32) -> u32 {
        let places = self.places(hash);
        let number = self.numbers[(places | 1 << (PLACES - 1)).trailing_zeros() as usize];
        std::hint::select_unpredictable(places != 0, number, 0)
    }

    /// A bit for each place with this hash's tag.
    #[inline(always)]
    fn places(&self, hash: u32) -> u32 {
        let [head, ..]: [[u8; 16]; 4] = bytemuck::cast(*self);
        #[cfg(target_arch = "x86_64")]
        if let Some(sse) = pulp::core_arch::x86::Sse2::try_new() {
            let equal =
                sse._mm_cmpeq_epi8(bytemuck::cast(head), sse._mm_set1_epi8(tag(hash) as i8));
            return sse._mm_movemask_epi8(equal) as u32 & ((1 << PLACES) - 1);
        }
        (0..PLACES).fold(0, |places, at| places | u32::from(head[at] == tag(hash)) << at)
    }
}

/// It is never 0, since 0 marks a free place.
#[inline(always)]
fn tag(hash: u32) -> u8 {
    (hash as u8).max(1)
}
