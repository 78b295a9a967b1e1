//! Records of `N` words, numbered in the order they came, and found by their first `KEY` words.

use super::pages::Pages;

/// What a new record holds after its key.
pub const UNKNOWN: u32 = u32::MAX;
const LEAST_CAPACITY: usize = 256;
/// A record's number leaves the highest bit of a word free.
const MOST_RECORDS: usize = (1 << 31) - 2;
/// Records are moved only when they outgrow so many times the room that they had at the last move.
const RESERVE: usize = if cfg!(target_os = "linux") { 16 } else { 1 };

/// Record 0 is all zeros, and is always there.
pub struct Set<const KEY: usize, const N: usize> {
    /// Open addressing. A slot holds a key's hash above its record's number, or 0.
    slots: Pages,
    records: Pages,
    len: usize,
    capacity: usize,
    reserved: usize,
}

/// A set that cannot grow, with its memory at hand.
pub struct OpenSet<'a, const KEY: usize, const N: usize> {
    slots: &'a mut [u64],
    pub records: &'a mut [[u32; N]],
    len: &'a mut usize,
}

const fn slots_for(capacity: usize) -> usize {
    capacity + capacity / 3
}

impl<const KEY: usize, const N: usize> Set<KEY, N> {
    const BYTES_EACH: usize = size_of::<[u32; N]>() + slots_for(size_of::<u64>()) + 1;

    pub fn new() -> Option<Self> {
        Self::holding(&[[0; N]])
    }

    /// With room for a quarter as many again.
    fn holding(kept: &[[u32; N]]) -> Option<Self> {
        let (len, capacity) =
            (kept.len(), (kept.len() + kept.len() / 4).clamp(LEAST_CAPACITY, MOST_RECORDS));
        let slots = Pages::new(slots_for(capacity) * size_of::<u64>())?;
        let records = Pages::new(capacity * size_of::<[u32; N]>())?;
        let mut set = Self { slots, records, len, capacity, reserved: capacity };
        set.open().records[..len].copy_from_slice(kept);
        set.fill_slots();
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
            slots: self.slots.values(slots_for(self.capacity)),
            records: self.records.values(N * self.capacity).as_chunks_mut().0,
            len: &mut self.len,
        }
    }

    /// Adds half to the capacity, or what `spare` bytes allow if that is worth the work.
    pub fn grow(&mut self, spare: usize) -> Option<()> {
        let more = (spare / Self::BYTES_EACH).min(self.capacity / 2);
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
        // The old slots go before the new ones are touched.
        self.slots = Pages::new(slots_for(capacity) * size_of::<u64>())?;
        self.capacity = capacity;
        self.fill_slots();
        Some(())
    }

    /// Enters every record in slots that are empty.
    fn fill_slots(&mut self) {
        const TOGETHER: usize = 64;
        let OpenSet { slots, records, len } = self.open();
        for (first, records) in (0..).step_by(TOGETHER).zip(records[..*len].chunks(TOGETHER)) {
            let hashes = &mut [0; TOGETHER][..records.len()];
            for (hashed, record) in hashes.iter_mut().zip(records) {
                *hashed = hash(&record[..KEY]);
                prefetch(&slots[home(*hashed, slots.len())]);
            }
            for (number, &hashed) in (first..).zip(&*hashes) {
                let mut at = home(hashed, slots.len());
                while slots[at] != 0 {
                    at = if at + 1 == slots.len() { 0 } else { at + 1 };
                }
                slots[at] = u64::from(hashed) << 32 | number;
            }
        }
    }

    /// Keeps the records that `rewrite` returns, given each with its number, and closes the gaps.
    /// The rest of its memory goes back, for whichever set needs it next.
    pub fn retained(
        self,
        mut rewrite: impl FnMut(usize, [u32; N]) -> Option<[u32; N]>,
    ) -> Option<Self> {
        let Self { slots, mut records, len, .. } = self;
        drop(slots);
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
    /// The number of the record with this key, which is added if it is new and there is room.
    pub fn number(&mut self, key: &[u32; KEY]) -> Option<u32> {
        self.search(key, hash(key))
    }

    /// As [`Self::number`] for each key. The searches wait for memory together: first for their
    /// slots, then for the records that those name.
    pub fn numbers(&mut self, keys: &[[u32; KEY]], numbers: &mut [u32]) -> Option<()> {
        let numbers = &mut numbers[..keys.len()];
        for (hashed, key) in numbers.iter_mut().zip(keys) {
            *hashed = hash(key);
            prefetch(&self.slots[home(*hashed, self.slots.len())]);
        }
        for &hashed in &*numbers {
            let at = home(hashed, self.slots.len());
            let named = |at: usize| match self.slots.get(at) {
                Some(&slot) if (slot >> 32) as u32 == hashed => slot as u32,
                _ => 0,
            };
            self.prefetch(named(at).max(named(at + 1)));
        }
        for (number, key) in numbers.iter_mut().zip(keys) {
            *number = self.search(key, *number)?;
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
    fn search(&mut self, key: &[u32; KEY], hash: u32) -> Option<u32> {
        let mut at = home(hash, self.slots.len());
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                break;
            } else if (slot >> 32) as u32 == hash
                && self.records[slot as u32 as usize][..KEY] == *key
            {
                return Some(slot as u32);
            }
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
        let number = *self.len;
        let record = self.records.get_mut(number)?;
        record[..KEY].copy_from_slice(key);
        record[KEY..].fill(UNKNOWN);
        self.slots[at] = u64::from(hash) << 32 | number as u64;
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
fn home(hash: u32, slots: usize) -> usize {
    ((u64::from(hash) * slots as u64) >> 32) as usize
}

/// Asks for the memory at `_place` without waiting for it.
#[inline(always)]
fn prefetch<T>(_place: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
        sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(_place).cast());
    }
}
