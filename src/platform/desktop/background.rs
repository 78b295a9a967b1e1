//! Long work beside the game, on a thread of its own. It is written as `async` for the browser's
//! sake; here every wait simply blocks.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, SendError, SyncSender},
    thread::{self, JoinHandle},
    time::Duration,
};

use bevy::tasks::block_on;

/// The work goes on if this is dropped.
pub struct Job<T>(JoinHandle<T>);

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl AsyncFnOnce() -> T + Send + 'static) -> Self {
        Self(thread::spawn(move || block_on(work())))
    }

    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// `None` if it panicked.
    pub async fn result(self) -> Option<T> {
        self.0.join().ok()
    }
}

/// Lets the game and the graphics driver get on, which they do anyway.
pub async fn give_way() {}

pub async fn send<T>(queue: &SyncSender<T>, item: T) -> Result<(), SendError<T>> {
    queue.send(item)
}

pub async fn receive<T>(queue: &Receiver<T>, patience: Duration) -> Result<T, RecvTimeoutError> {
    queue.recv_timeout(patience)
}
