//! Work on another thread, which the screen never waits for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use super::{Event, Waker};

/// How many reports may wait before the worker has to.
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
        thread::spawn(move || work(reporter));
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
