//! Long work beside the game. It shares the page's one thread, and gives way whenever it waits.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, SendError, SyncSender, TryRecvError, TrySendError},
    time::Duration,
};

use super::page;
use crate::platform::clock::Instant;

pub fn run(work: impl AsyncFnOnce() + 'static) {
    wasm_bindgen_futures::spawn_local(async move {
        // The frame that asked for it is seen first.
        give_way().await;
        work().await;
    });
}

/// Lets the game and the graphics driver get on.
pub async fn give_way() {
    page::sleep(4.0).await;
}

pub async fn send<T>(queue: &SyncSender<T>, mut item: T) -> Result<(), SendError<T>> {
    loop {
        match queue.try_send(item) {
            Ok(()) => return Ok(()),
            Err(TrySendError::Disconnected(item)) => return Err(SendError(item)),
            Err(TrySendError::Full(refused)) => item = refused,
        }
        give_way().await;
    }
}

pub async fn receive<T>(queue: &Receiver<T>, patience: Duration) -> Result<T, RecvTimeoutError> {
    let began = Instant::now();
    while began.elapsed() < patience {
        match queue.try_recv() {
            Ok(item) => return Ok(item),
            Err(TryRecvError::Disconnected) => return Err(RecvTimeoutError::Disconnected),
            Err(TryRecvError::Empty) => give_way().await,
        }
    }
    Err(RecvTimeoutError::Timeout)
}
