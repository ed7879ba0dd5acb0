//! Time for a short effect. A screen keeps an `Option<Animation>` and drops it to skip.

use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_millis(20);

/// A span of time during which frames are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Animation {
    start: Instant,
    length: Duration,
}

impl Animation {
    pub fn new(start: Instant, length: Duration) -> Self {
        Self { start, length }
    }

    /// From 0 at the start to 1 at the end.
    pub fn progress(&self, now: Instant) -> f32 {
        now.saturating_duration_since(self.start).div_duration_f32(self.length).min(1.0)
    }

    pub fn is_over(&self, now: Instant) -> bool {
        now >= self.start + self.length
    }

    pub fn next_frame(&self, now: Instant) -> Instant {
        (now + FRAME).min(self.start + self.length)
    }
}
