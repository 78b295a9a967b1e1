//! Things to undo however the program ends, since a signal runs no destructors.

use std::{
    collections::BTreeMap,
    io,
    sync::{Mutex, MutexGuard, PoisonError},
};

struct Pending {
    /// By the order in which they were added.
    actions: BTreeMap<u64, Box<dyn FnOnce() + Send>>,
    added: u64,
}

static PENDING: Mutex<Pending> = Mutex::new(Pending { actions: BTreeMap::new(), added: 0 });

fn pending() -> MutexGuard<'static, Pending> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An action that runs once: when this is dropped, or when the program ends first.
pub struct Cleanup(u64);

impl Cleanup {
    /// `make` returns a thing and the action that undoes it. The program cannot end in between.
    pub fn after<T, Undo: FnOnce() + Send + 'static>(
        make: impl FnOnce() -> io::Result<(T, Undo)>,
    ) -> io::Result<(T, Self)> {
        let mut pending = pending();
        let (made, undo) = make()?;
        pending.added += 1;
        let key = pending.added;
        pending.actions.insert(key, Box::new(undo));
        Ok((made, Self(key)))
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let mut pending = pending();
        if let Some(undo) = pending.actions.remove(&self.0) {
            undo();
        }
    }
}

/// Runs every pending action, newest first. No more can be added while the result lives.
pub fn run_all() -> impl Sized {
    let mut pending = pending();
    while let Some((_, undo)) = pending.actions.pop_last() {
        undo();
    }
    pending
}
