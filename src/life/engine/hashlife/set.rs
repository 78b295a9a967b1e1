//! Records of `N` words, numbered in the order they came, and found by their first `KEY` words.

use super::{bucket::Bucket, pages::Pages};

/// What a new record holds after its key.
pub const UNKNOWN: u32 = u32::MAX;
const LEAST_CAPACITY: usize = 256;
/// A record's number leaves the highest bit of a word free.
const MOST_RECORDS: usize = (1 << 31) - 2;
/// Records are moved only when they outgrow so many times the room that they had at the last move.
const RESERVE: usize = if cfg!(target_os = "linux") { 16 } else { 1 };

/// Record 0 is all zeros, and is always there.
pub struct Set<const KEY: usize, const N: usize> {
    /// A record is named in the bucket that its hash picks, or in the next that was not full.
    buckets: Pages,
    records: Pages,
    len: usize,
    capacity: usize,
    reserved: usize,
}

/// A set that cannot grow, with its memory at hand.
pub struct OpenSet<'a, const KEY: usize, const N: usize> {
    buckets: &'a mut [Bucket],
    pub records: &'a mut [[u32; N]],
    len: &'a mut usize,
}

const fn buckets_for(capacity: usize) -> usize {
    capacity.div_ceil(Bucket::LOAD)
}

impl<const KEY: usize, const N: usize> Set<KEY, N> {
    const BYTES_EACH: usize = size_of::<[u32; N]>() + size_of::<Bucket>() / Bucket::LOAD;

    pub fn new() -> Option<Self> {
        Self::holding(&[[0; N]])
    }

    /// With room for a quarter as many again.
    fn holding(kept: &[[u32; N]]) -> Option<Self> {
        let (len, capacity) =
            (kept.len(), (kept.len() + kept.len() / 4).clamp(LEAST_CAPACITY, MOST_RECORDS));
        let buckets = Pages::new(buckets_for(capacity) * size_of::<Bucket>())?;
        let records = Pages::new(capacity * size_of::<[u32; N]>())?;
        let mut set = Self { buckets, records, len, capacity, reserved: capacity };
        set.open().records[..len].copy_from_slice(kept);
        set.fill_buckets();
        Some(set)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_full(&self) -> bool {
        self.len == self.capacity
    }

    /// What it takes when it is full.
    pub fn bytes(&self) -> usize {
        self.capacity * Self::BYTES_EACH
    }

    pub fn open(&mut self) -> OpenSet<'_, KEY, N> {
        OpenSet {
            buckets: self.buckets.values(buckets_for(self.capacity)),
            records: self.records.values(N * self.capacity).as_chunks_mut().0,
            len: &mut self.len,
        }
    }

    /// Doubles the capacity, or adds what `spare` bytes allow if that is worth the work.
    pub fn grow(&mut self, spare: usize) -> Option<()> {
        let more = (spare / Self::BYTES_EACH).min(self.capacity);
        let capacity = (self.capacity + more).min(MOST_RECORDS);
        if capacity <= self.capacity + self.capacity / 8 {
            return None;
        }
        if capacity > self.reserved {
            let reserved = (RESERVE * capacity).min(self.capacity + spare / Self::BYTES_EACH);
            let mut records = Pages::new(reserved * size_of::<[u32; N]>())?;
            records.values::<u32>(N * self.len).copy_from_slice(self.records.values(N * self.len));
            (self.records, self.reserved) = (records, reserved);
        }
        // The old buckets go before the new ones are touched.
        self.buckets = Pages::new(buckets_for(capacity) * size_of::<Bucket>())?;
        self.capacity = capacity;
        self.fill_buckets();
        Some(())
    }

    /// Enters every record in buckets that are empty.
    fn fill_buckets(&mut self) {
        const TOGETHER: usize = 64;
        let OpenSet { buckets, records, len } = self.open();
        for (first, records) in (0..).step_by(TOGETHER).zip(records[..*len].chunks(TOGETHER)) {
            let hashes = &mut [0; TOGETHER][..records.len()];
            for (hashed, record) in hashes.iter_mut().zip(records) {
                *hashed = hash(&record[..KEY]);
                prefetch(&buckets[home(*hashed, buckets.len())]);
            }
            for (number, &hashed) in (first..).zip(&*hashes) {
                let mut at = home(hashed, buckets.len());
                while buckets[at].is_full() {
                    at = if at + 1 == buckets.len() { 0 } else { at + 1 };
                }
                buckets[at].push(hashed, number);
            }
        }
    }

    /// Keeps the records that `rewrite` returns, given each with its number, and closes the gaps.
    /// The rest of its memory goes back, for whichever set needs it next.
    pub fn retained(
        self,
        mut rewrite: impl FnMut(usize, [u32; N]) -> Option<[u32; N]>,
    ) -> Option<Self> {
        let Self { buckets, mut records, len, .. } = self;
        drop(buckets);
        let (records, mut kept) = (records.values(N * len).as_chunks_mut().0, 1);
        for number in 1..len {
            if let Some(record) = rewrite(number, records[number]) {
                records[kept] = record;
                kept += 1;
            }
        }
        Self::holding(&records[..kept])
    }
}

impl<const KEY: usize, const N: usize> OpenSet<'_, KEY, N> {
    /// As [`Self::search`] for each key. The searches wait for memory together: first for their
    /// buckets, then for the records that those name.
    pub fn numbers(&mut self, keys: &[[u32; KEY]], numbers: &mut [u32]) -> Option<()> {
        const TOGETHER: usize = u64::BITS as usize;
        let numbers = &mut numbers[..keys.len()];
        for (hashed, key) in numbers.iter_mut().zip(keys) {
            *hashed = hash(key);
            prefetch(&self.buckets[home(*hashed, self.buckets.len())]);
        }
        for number in &mut *numbers {
            *number = self.buckets[home(*number, self.buckets.len())].likeliest(*number);
            self.prefetch(*number);
        }
        for (numbers, keys) in numbers.chunks_mut(TOGETHER).zip(keys.chunks(TOGETHER)) {
            // Whether a key is new cannot be foreseen, so this does not branch on it.
            let mut wrong = 0;
            for (at, (&number, key)) in numbers.iter().zip(keys).enumerate() {
                wrong |= u64::from(!self.has_key(number, key)) << at;
            }
            while wrong != 0 {
                let at = wrong.trailing_zeros() as usize;
                numbers[at] = self.search(&keys[at])?;
                wrong &= wrong - 1;
            }
        }
        Some(())
    }

    /// Asks for a record, which may lie across two lines of the cache, without waiting for it.
    #[inline(always)]
    pub fn prefetch(&self, number: u32) {
        let record = &self.records[number as usize];
        prefetch(&record[0]);
        prefetch(&record[N - 1]);
    }

    #[inline(always)]
    fn has_key(&self, number: u32, key: &[u32; KEY]) -> bool {
        self.records[number as usize][..KEY] == *key
    }

    /// The number of the record with this key, which is added if it is new and there is room.
    #[inline(always)]
    pub fn search(&mut self, key: &[u32; KEY]) -> Option<u32> {
        let hash = hash(key);
        let mut at = home(hash, self.buckets.len());
        loop {
            let bucket = &self.buckets[at];
            if let Some(number) = bucket.candidates(hash).find(|&n| self.has_key(n, key)) {
                return Some(number);
            } else if !bucket.is_full() {
                break;
            }
            at = if at + 1 == self.buckets.len() { 0 } else { at + 1 };
        }
        let number = *self.len;
        let record = self.records.get_mut(number)?;
        record[..KEY].copy_from_slice(key);
        record[KEY..].fill(UNKNOWN);
        self.buckets[at].push(hash, number as u32);
        *self.len += 1;
        Some(number as u32)
    }
}

/// For keys of an even number of words.
#[inline(always)]
fn hash(key: &[u32]) -> u32 {
    const ODD: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93];
    let mut hash = ODD[1];
    for &[low, high] in key.as_chunks().0 {
        let product =
            u128::from(hash ^ (u64::from(high) << 32 | u64::from(low))) * u128::from(ODD[0]);
        hash = product as u64 ^ (product >> 64) as u64;
    }
    (hash >> 32) as u32 ^ hash as u32
}

#[inline(always)]
fn home(hash: u32, buckets: usize) -> usize {
    ((u64::from(hash) * buckets as u64) >> 32) as usize
}

/// Asks for the memory at `_place` without waiting for it.
#[inline(always)]
fn prefetch<T>(_place: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
        sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(_place).cast());
    }
}
