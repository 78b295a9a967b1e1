//! Zeroed memory that costs nothing until it is touched.

/// On Linux it comes in huge pages. The table is read all over, and with small ones much of the
/// time goes on page faults and on translating addresses.
#[cfg(target_os = "linux")]
pub struct Pages(memmap2::MmapMut);

#[cfg(target_os = "linux")]
impl Pages {
    pub fn new(bytes: usize) -> Option<Self> {
        const HUGE: usize = 2 << 20;
        let pages = memmap2::MmapMut::map_anon(bytes).ok()?;
        if bytes >= HUGE {
            // This is only advice, which a system without huge pages turns down.
            let _ = pages.advise(memmap2::Advice::HugePage);
        }
        Some(Self(pages))
    }
}

#[cfg(not(target_os = "linux"))]
pub struct Pages(Vec<u64>);

#[cfg(not(target_os = "linux"))]
impl Pages {
    pub fn new(bytes: usize) -> Option<Self> {
        bytemuck::try_zeroed_vec(bytes.div_ceil(8)).ok().map(Self)
    }
}

impl Pages {
    /// The first `count` values.
    pub fn values<T: bytemuck::Pod>(&mut self, count: usize) -> &mut [T] {
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.0);
        bytemuck::cast_slice_mut(&mut bytes[..count * size_of::<T>()])
    }
}
