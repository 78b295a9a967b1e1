//! The files that the window has yet to finish: its own captures, and directed films.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::tasks::block_on;

use super::encoder::{Encoding, outcome};
use crate::error::{Error, Result};

/// Clones share the files, so that they can be awaited after the app is gone.
#[derive(Clone, Default)]
pub struct PendingFiles(Arc<Mutex<Files>>);

#[derive(Default)]
struct Files {
    encodings: Vec<Encoding>,
    failure: Option<Error>,
}

impl PendingFiles {
    fn lock(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_empty(&self) -> bool {
        self.lock().encodings.is_empty()
    }

    /// The outcomes of those that are done.
    pub fn collect_finished(&self) -> Vec<Result<String>> {
        self.lock()
            .encodings
            .extract_if(.., |encoding| encoding.has_ended())
            .filter_map(|encoding| block_on(outcome(&encoding)).transpose())
            .collect()
    }

    pub fn push(&self, encoding: Encoding) {
        self.lock().encodings.push(encoding);
    }

    /// Keeps a failure for the exit status.
    pub fn note_failure(&self, error: Error) {
        self.lock().failure.get_or_insert(error);
    }

    pub fn wait_for_all(&self) -> Vec<Result<String>> {
        let Files { encodings, failure } = std::mem::take(&mut *self.lock());
        failure
            .map(Err)
            .into_iter()
            .chain(
                encodings
                    .into_iter()
                    .filter_map(|encoding| block_on(outcome(&encoding)).transpose()),
            )
            .collect()
    }
}
