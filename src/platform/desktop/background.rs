//! Long work beside the game, on a thread of its own. It is written as `async` for the browser's
//! sake; here every wait simply blocks.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, SendError, SyncSender},
    thread,
    time::Duration,
};

use bevy::tasks::block_on;

pub fn run(work: impl AsyncFnOnce() + Send + 'static) {
    thread::spawn(move || block_on(work()));
}

/// Lets the game and the graphics driver get on, which they do anyway.
pub async fn give_way() {}

pub async fn send<T>(queue: &SyncSender<T>, item: T) -> Result<(), SendError<T>> {
    queue.send(item)
}

pub async fn receive<T>(queue: &Receiver<T>, patience: Duration) -> Result<T, RecvTimeoutError> {
    queue.recv_timeout(patience)
}
