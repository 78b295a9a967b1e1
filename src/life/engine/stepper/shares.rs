//! Dealing a wave of tiles out to threads.

use std::{slice::ChunksMut, sync::Mutex};

use super::task::Task;

/// Each thread has a run of tiles in reading order, which keeps its seams and its cache in use.
pub struct Shares<'a>(Vec<Share<'a>>);

/// Aligned so that no two threads' locks lie in one cache line.
#[repr(align(128))]
struct Share<'a>(Mutex<ChunksMut<'a, Task>>);

impl<'a> Shares<'a> {
    pub fn new(tasks: &'a mut [Task], layers: usize, threads: usize) -> Self {
        let shares = tasks.chunks_mut((tasks.len() / layers).div_ceil(threads) * layers);
        Self(shares.map(|share| Share(Mutex::new(share.chunks_mut(layers)))).collect())
    }

    /// The tasks of a thread's next tile. When it has none of its own left, it takes the last of another's.
    pub fn next(&self, thread: usize) -> Option<&'a mut [Task]> {
        let own = self.0.get(thread).and_then(|share| share.0.lock().ok()?.next());
        own.or_else(|| self.0.iter().find_map(|share| share.0.lock().ok()?.next_back()))
    }
}
