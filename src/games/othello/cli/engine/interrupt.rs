//! Lets the thread that reads NBoard commands stop a search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// What the reading thread has seen, shared with the thread that searches.
#[derive(Default)]
pub struct Interrupts {
    state: Mutex<InterruptState>,
    changed: Condvar,
}

/// What decides whether a search may go on.
#[derive(Default)]
struct InterruptState {
    unanswered_pings: usize,
    input_has_ended: bool,
    is_searching: bool,
}

impl InterruptState {
    fn may_search(&self) -> bool {
        self.is_searching && self.unanswered_pings == 0
    }
}

impl Interrupts {
    pub fn ping_received(&self) {
        self.update(|state| state.unanswered_pings += 1);
    }

    pub fn ping_answered(&self) {
        self.update(|state| state.unanswered_pings = state.unanswered_pings.saturating_sub(1));
    }

    pub fn end_input(&self) {
        self.update(|state| state.input_has_ended = true);
    }

    pub fn has_ping(&self) -> bool {
        self.lock().unanswered_pings > 0
    }

    /// Runs `search` with a stop flag. The flag is set by a `ping`, or once the input has ended and
    /// the search has run for `grace`.
    pub fn run<T>(&self, grace: Duration, search: impl FnOnce(&AtomicBool) -> T) -> T {
        let stop = AtomicBool::new(self.has_ping());
        let started = Instant::now();
        self.update(|state| state.is_searching = true);
        thread::scope(|scope| {
            scope.spawn(|| {
                let state = self
                    .changed
                    .wait_while(self.lock(), |state| state.may_search() && !state.input_has_ended)
                    .unwrap_or_else(PoisonError::into_inner);
                let left = grace.saturating_sub(started.elapsed());
                let _state = self.changed.wait_timeout_while(state, left, |it| it.may_search());
                stop.store(true, Ordering::Relaxed);
            });
            let result = search(&stop);
            self.update(|state| state.is_searching = false);
            result
        })
    }

    fn update(&self, change: impl FnOnce(&mut InterruptState)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, InterruptState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
