//! Measures how long a turn has taken.

use std::time::{Duration, Instant};

/// It starts out stopped, at zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stopwatch {
    /// Up to the last stop.
    earlier: Duration,
    running_since: Option<Instant>,
}

impl Stopwatch {
    pub fn elapsed(&self, now: Instant) -> Duration {
        self.earlier + self.running_since.map_or(Duration::ZERO, |since| now - since)
    }

    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    pub fn set_running(&mut self, is_running: bool, now: Instant) {
        *self = Self { earlier: self.elapsed(now), running_since: is_running.then_some(now) };
    }

    /// It goes on from there if it is running.
    pub fn set_elapsed(&mut self, elapsed: Duration, now: Instant) {
        *self = Self { earlier: elapsed, running_since: self.running_since.map(|_| now) };
    }
}
