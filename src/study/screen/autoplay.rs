//! The pace at which the board plays through a line by itself.

use std::time::{Duration, Instant};

const FIRST_SPEED: u32 = 2;
const MAX_SPEED: u32 = 32;

pub struct Autoplay {
    /// Moves a second.
    speed: u32,
    last_step: Instant,
}

impl Autoplay {
    pub fn new(now: Instant) -> Self {
        Self { speed: FIRST_SPEED, last_step: now }
    }

    pub fn due(&self) -> Instant {
        self.last_step + Duration::from_secs(1) / self.speed
    }

    /// Whether the next move is due. If so, the wait for the one after begins.
    pub fn take_step(&mut self, now: Instant) -> bool {
        let is_due = self.due() <= now;
        if is_due {
            self.last_step = now;
        }
        is_due
    }

    pub fn change_speed(&mut self, faster: bool) {
        self.speed = if faster { self.speed * 2 } else { self.speed / 2 }.clamp(1, MAX_SPEED);
    }

    pub fn status(&self) -> String {
        format!("▶ Playing, {} a second", self.speed)
    }
}
