//! The one kind of background job: it has a result, can be cancelled, and tells its progress.

use std::{
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use super::{IS_BROWSER, background, interrupt};
use crate::life::{Progress, Stop, Supervisor};

/// Dropping it cancels the work, as Ctrl-C does, and waits for nothing.
pub struct Job<T>(Arc<Shared<T>>);

struct Shared<T> {
    state: Mutex<State<T>>,
    has_ended: Condvar,
    is_cancelled: AtomicBool,
}

struct State<T> {
    progress: Option<Progress>,
    result: Option<T>,
    is_running: bool,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl AsyncFnOnce(Stop) -> T + Send + 'static) -> Self {
        let job = Self::new();
        let worker = Worker(Arc::clone(&job.0));
        background::run(async move || worker.hand_in(work(Stop::new(&*worker.0)).await));
        job
    }

    /// Does the work before it returns, for a caller that cannot have it end at a time of its own.
    pub fn now(work: impl FnOnce(Stop) -> T) -> Self {
        let job = Self::new();
        Worker(Arc::clone(&job.0)).hand_in(work(Stop::new(&*job.0)));
        job
    }

    fn new() -> Self {
        let state = Mutex::new(State { progress: None, result: None, is_running: true });
        Self(Arc::new(Shared { state, has_ended: Condvar::new(), is_cancelled: false.into() }))
    }

    /// The work may still hand in what it has.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    pub fn progress(&self) -> Option<Progress> {
        self.0.state().progress
    }

    pub fn has_ended(&self) -> bool {
        !self.0.state().is_running
    }

    /// Waits up to `patience`, and returns whether it has ended. A page cannot wait.
    pub fn wait(&self, patience: Duration) -> bool {
        if !IS_BROWSER {
            drop(self.0.has_ended.wait_timeout_while(self.0.state(), patience, |it| it.is_running));
        }
        self.has_ended()
    }

    /// Gives it once, if the job has ended, and not by a panic.
    pub fn result(&self) -> Option<T> {
        self.0.state().result.take()
    }

    pub async fn finish(&self) -> Option<T> {
        while !self.wait(Duration::from_secs(1)) {
            background::give_way().await;
        }
        self.result()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.0.is_cancelled.store(true, Relaxed);
    }
}

impl<T> Shared<T> {
    fn state(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Send> Supervisor for Shared<T> {
    fn wants_stop(&self) -> bool {
        self.is_cancelled.load(Relaxed) || interrupt::requested()
    }

    fn hear(&self, progress: Progress) {
        self.state().progress = Some(progress);
    }
}

/// The job has ended when this is dropped, if only by a panic.
struct Worker<T>(Arc<Shared<T>>);

impl<T> Worker<T> {
    fn hand_in(&self, result: T) {
        self.0.state().result = Some(result);
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.0.state().is_running = false;
        self.0.has_ended.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use bevy::tasks::block_on;

    use super::*;

    #[test]
    fn a_job_tells_its_progress_and_ends_when_it_is_cancelled_or_dropped() {
        let (began, has_begun) = std::sync::mpsc::channel();
        let endless = |began: std::sync::mpsc::Sender<()>| {
            Job::spawn(async move |stop| {
                stop.report(1, 2, "halves");
                began.send(()).unwrap();
                while stop.check().is_ok() {
                    std::thread::yield_now();
                }
                began.send(()).unwrap();
                "stopped"
            })
        };
        let job = endless(began.clone());
        has_begun.recv().unwrap();
        assert_eq!(job.progress(), Some(Progress::Made { done: 1, total: 2, unit: "halves" }));
        assert!(!job.wait(Duration::ZERO));
        job.cancel();
        assert_eq!(block_on(job.finish()), Some("stopped"));

        drop(endless(began));
        assert_eq!(has_begun.iter().count(), 3);
        assert_eq!(block_on(Job::<()>::spawn(async |_| panic!("on purpose")).finish()), None);
    }
}
