//! Long work beside the game. It shares the page's one thread, and gives way whenever it waits.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, RecvTimeoutError, SendError, SyncSender, TryRecvError, TrySendError},
    },
    time::Duration,
};

use super::page;
use crate::platform::clock::Instant;

/// The work goes on if this is dropped.
pub struct Job<T>(Arc<Mutex<Option<T>>>);

impl<T: 'static> Job<T> {
    pub fn spawn(work: impl AsyncFnOnce() -> T + 'static) -> Self {
        let slot = Arc::new(Mutex::new(None));
        let job = Self(Arc::clone(&slot));
        wasm_bindgen_futures::spawn_local(async move {
            // The frame that asked for it is seen first.
            give_way().await;
            let result = work().await;
            if let Ok(mut slot) = slot.lock() {
                *slot = Some(result);
            }
        });
        job
    }

    pub fn is_finished(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }

    pub async fn result(self) -> Option<T> {
        while !self.is_finished() {
            give_way().await;
        }
        self.0.lock().ok()?.take()
    }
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
