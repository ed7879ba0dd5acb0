//! Background work with one result, such as loading a file, on a bounded number of threads.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::{Event, Waker};
use crate::session::LoadProgress;
use crate::text::sandbox;

/// Two, so that new work need not wait for cancelled work to finish its current step.
const MAX_THREADS: usize = 2;
/// Work that takes less than this shows no progress.
pub const PROGRESS_DELAY: Duration = Duration::from_millis(150);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Runs [`Task`]s in order. It has threads only while it has work.
pub struct TaskPool {
    queue: Arc<Mutex<Queue>>,
    waker: Waker,
    /// Replaces the time limit of every [`TaskPool::wait`], so that tests do not depend on speed.
    pub fixed_wait: Option<Duration>,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Box<dyn FnOnce() + Send>>,
    threads: usize,
}

/// Queued or running work. Dropping it cancels the work.
pub struct Task<T> {
    result: Receiver<T>,
    progress: Arc<LoadProgress>,
    started: Instant,
}

impl TaskPool {
    pub fn new(waker: Waker) -> Self {
        Self { queue: Arc::default(), waker, fixed_wait: None }
    }

    /// Queues `work`, which wakes the loop when it is done.
    pub fn spawn<T: Send + 'static>(
        &self,
        now: Instant,
        work: impl FnOnce(&LoadProgress) -> T + Send + 'static,
    ) -> Task<T> {
        let (sender, result) = mpsc::channel();
        let progress = Arc::new(LoadProgress::default());
        let (wanted, waker) = (Arc::downgrade(&progress), self.waker.clone());
        let mut queue = lock(&self.queue);
        queue.waiting.push_back(Box::new(sandbox::inherit(move || {
            if let Some(progress) = wanted.upgrade()
                && sender.send(work(&progress)).is_ok()
            {
                waker.send(Event::Wake);
            }
        })));
        if queue.threads < MAX_THREADS {
            queue.threads += 1;
            let queue = Arc::clone(&self.queue);
            thread::spawn(move || {
                while let Some(work) = next_work(&queue) {
                    work();
                }
            });
        }
        Task { result, progress, started: now }
    }

    /// Blocks for at most `limit`, so that quick work shows in the frame that asked for it.
    pub fn wait<T>(&self, task: &Task<T>, limit: Duration) -> Option<T> {
        task.result.recv_timeout(self.fixed_wait.unwrap_or(limit)).ok()
    }
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The next work. If there is none, the calling thread is counted out and must end.
fn next_work(queue: &Mutex<Queue>) -> Option<Box<dyn FnOnce() + Send>> {
    let mut queue = lock(queue);
    let work = queue.waiting.pop_front();
    if work.is_none() {
        queue.threads -= 1;
    }
    work
}

impl<T> Task<T> {
    pub fn poll(&self) -> Option<T> {
        self.result.try_recv().ok()
    }

    /// Cancelling through this, unlike dropping the task, still delivers what the work returns.
    pub fn progress(&self) -> &LoadProgress {
        &self.progress
    }

    /// Whether it has run for long enough to show its progress.
    pub fn is_slow(&self, now: Instant) -> bool {
        now >= self.started + PROGRESS_DELAY
    }

    /// When its progress should next be drawn.
    pub fn next_frame(&self, now: Instant) -> Instant {
        (now + PROGRESS_INTERVAL).max(self.started + PROGRESS_DELAY)
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::EventLoop;

    #[test]
    fn dropped_tasks_stop_or_never_start_and_add_no_threads() {
        let events = EventLoop::new();
        let (pool, now) = (TaskPool::new(events.waker()), Instant::now());
        let (log, logged) = mpsc::channel();
        let busy = [(); MAX_THREADS].map(|()| {
            let log = log.clone();
            let task = pool.spawn(now, move |progress| {
                log.send("started").unwrap();
                while progress.check().is_ok() {
                    thread::yield_now();
                }
                log.send("stopped").unwrap();
            });
            assert_eq!(logged.recv(), Ok("started"));
            task
        });
        for _ in 0..100 {
            let log = log.clone();
            pool.spawn(now, move |_| log.send("unwanted"));
        }
        let last = pool.spawn(now, |_| 7);
        assert_eq!(lock(&pool.queue).threads, MAX_THREADS);

        drop((busy, log));
        assert_eq!(Vec::from_iter(logged), ["stopped"; MAX_THREADS]);
        assert_eq!(pool.wait(&last, Duration::MAX), Some(7));
        assert!(events.wait(None));
    }
}
