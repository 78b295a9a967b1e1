//! Wakes a sleeping window: at a time that it has set, and after Ctrl-C.

use std::{
    sync::mpsc::{self, RecvTimeoutError, Sender},
    time::{Duration, Instant},
};

use super::interrupt;

/// The longest that Ctrl-C goes unnoticed.
const INTERRUPT_POLL: Duration = Duration::from_millis(50);

pub struct Alarm(Sender<Option<Instant>>);

impl Alarm {
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let (alarm, settings) = mpsc::channel();
        std::thread::spawn(move || {
            let mut due: Option<Instant> = None;
            loop {
                let wait =
                    due.map_or(INTERRUPT_POLL, |due| due.saturating_duration_since(Instant::now()));
                match settings.recv_timeout(wait.min(INTERRUPT_POLL)) {
                    Ok(setting) => due = setting,
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        let is_due = due.take_if(|due| *due <= Instant::now()).is_some();
                        if is_due || interrupt::requested() {
                            wake();
                        }
                    }
                }
            }
        });
        Self(alarm)
    }

    /// Replaces the last setting.
    pub fn set(&self, due: Option<Instant>) {
        // The thread lives as long as this does.
        let _ = self.0.send(due);
    }
}
