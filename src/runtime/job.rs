//! Work on another thread, which the screen never waits for.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use super::{Event, Waker};
use crate::prefetch::PrefetchTask;
use crate::text::sandbox;

/// How many unread reports block the worker.
const BACKLOG: usize = 256;

/// A running job. Dropping it cancels the work and discards whatever it had reported.
pub struct Job<T> {
    reports: Receiver<T>,
    cancelled: Arc<AtomicBool>,
}

/// The worker's end of a [`Job`].
pub struct Reporter<T> {
    reports: SyncSender<T>,
    cancelled: Arc<AtomicBool>,
    waker: Waker,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(waker: &Waker, work: impl FnOnce(Reporter<T>) + Send + 'static) -> Self {
        let (sender, reports) = mpsc::sync_channel(BACKLOG);
        let cancelled = Arc::new(AtomicBool::new(false));
        let reporter =
            Reporter { reports: sender, cancelled: cancelled.clone(), waker: waker.clone() };
        thread::spawn(sandbox::inherit(move || work(reporter)));
        Self { reports, cancelled }
    }

    /// The next report, if one is waiting.
    pub fn poll(&self) -> Option<T> {
        self.reports.try_recv().ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl<T> Reporter<T> {
    /// Hands over a result and wakes the loop. False means that nobody is listening any more.
    pub fn report(&self, report: T) -> bool {
        self.reports.send(report).is_ok() && self.waker.send(Event::Wake)
    }

    /// The flag that is set when the job is dropped, for a search to check as it goes.
    pub fn cancelled(&self) -> &AtomicBool {
        &self.cancelled
    }
}

/// Runs one job at a time on an engine that is kept between jobs, with its tables.
pub struct Worker<E, T> {
    /// A job holds this while it runs, and a cancelled one soon lets go.
    engine: Arc<Mutex<E>>,
    job: Option<Job<T>>,
}

impl<E: Send + 'static, T: Send + 'static> Worker<E, T> {
    pub fn new(engine: E) -> Self {
        Self { engine: Arc::new(Mutex::new(engine)), job: None }
    }

    /// Starts `work` in place of the present job.
    pub fn start(
        &mut self,
        waker: &Waker,
        work: impl FnOnce(&mut E, &Reporter<T>) + Send + 'static,
    ) {
        let engine = Arc::clone(&self.engine);
        self.job = Some(Job::spawn(waker, move |reporter| {
            work(&mut engine.lock().unwrap_or_else(PoisonError::into_inner), &reporter);
        }));
    }

    pub fn stop(&mut self) {
        self.job = None;
    }

    /// The next report of the present job, if one is waiting.
    pub fn poll(&self) -> Option<T> {
        self.job.as_ref()?.poll()
    }
}

/// Runs the tasks in order on another thread, without waking the loop.
pub fn run_prefetch_tasks(tasks: Vec<PrefetchTask>) {
    if !tasks.is_empty() {
        thread::spawn(sandbox::inherit(move || tasks.into_iter().for_each(|task| task())));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::EventLoop;

    #[test]
    fn a_report_wakes_the_loop_and_a_drop_stops_the_worker() {
        let events = EventLoop::new();
        let (stopped, has_stopped) = mpsc::channel();
        let job = Job::spawn(&events.waker(), move |reporter| {
            reporter.report(7);
            while !reporter.cancelled().load(Ordering::Relaxed) {
                thread::yield_now();
            }
            stopped.send(()).unwrap();
        });
        assert!(events.wait(None));
        assert_eq!(job.poll(), Some(7));
        drop(job);
        assert_eq!(has_stopped.recv(), Ok(()));
    }
}
