//! When the next step is due, and the turns that wait for it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::games::snake::Direction;

const MAX_WAITING_TURNS: usize = 2;

/// The deadlines of a series of steps.
pub struct StepClock {
    due: Instant,
}

impl StepClock {
    pub fn new(first: Instant) -> Self {
        Self { due: first }
    }

    pub fn due(&self) -> Instant {
        self.due
    }

    /// Whether a step is due. If so, the next one is `step_time` after it.
    pub fn tick(&mut self, now: Instant, step_time: Duration) -> bool {
        if now < self.due {
            return false;
        }
        // Counting from the deadline avoids drift. After a stall, the missed steps are dropped:
        // the player could not have steered them.
        let next = self.due + step_time;
        self.due = if next > now { next } else { now + step_time };
        true
    }
}

/// The turns that a person has asked for, which are made one to a step.
pub struct Turns {
    heading: Direction,
    waiting: VecDeque<Direction>,
}

impl Turns {
    pub fn new(heading: Direction) -> Self {
        Self { heading, waiting: VecDeque::new() }
    }

    /// The heading once the waiting turns are made.
    pub fn final_heading(&self) -> Direction {
        self.waiting.back().copied().unwrap_or(self.heading)
    }

    /// Only a real turn waits, so a held key adds no lag and the opposite key does nothing.
    pub fn steer(&mut self, direction: Direction) {
        let is_turn = direction.is_across() != self.final_heading().is_across();
        if is_turn && self.waiting.len() < MAX_WAITING_TURNS {
            self.waiting.push_back(direction);
        }
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
    }

    /// The way to go in this step.
    pub fn take(&mut self) -> Direction {
        self.heading = self.waiting.pop_front().unwrap_or(self.heading);
        self.heading
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn late_steps_do_not_drift_and_a_stall_brings_no_burst() {
        let start = Instant::now();
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
        let step_time = Duration::from_millis(100);
        let mut clock = StepClock::new(at(100));
        assert!(!clock.tick(at(99), step_time));
        assert!((1..=50).all(|step| clock.tick(at(step * 100 + 30), step_time)));
        assert_eq!(clock.due(), at(5100));
        assert!(clock.tick(at(9000), step_time));
        assert_eq!(clock.due(), at(9100));
    }
}
