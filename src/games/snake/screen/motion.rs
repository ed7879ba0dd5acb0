//! When the next step is due, and the turns that wait for it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::games::snake::Direction;

const MAX_WAITING_TURNS: usize = 2;

/// A snake on the move.
pub struct Motion {
    due: Instant,
    step_time: Duration,
    heading: Direction,
    turns: VecDeque<Direction>,
}

impl Motion {
    pub fn new(heading: Direction, step_time: Duration, now: Instant) -> Self {
        Self { due: now + step_time, step_time, heading, turns: VecDeque::new() }
    }

    pub fn due(&self) -> Instant {
        self.due
    }

    /// The heading once the waiting turns are made.
    pub fn final_heading(&self) -> Direction {
        self.turns.back().copied().unwrap_or(self.heading)
    }

    /// Only a real turn waits, so a held key adds no lag and the opposite key does nothing.
    pub fn steer(&mut self, direction: Direction) {
        let is_turn = direction.is_across() != self.final_heading().is_across();
        if is_turn && self.turns.len() < MAX_WAITING_TURNS {
            self.turns.push_back(direction);
        }
    }

    /// The way to go, if a step is due.
    pub fn take_step(&mut self, now: Instant) -> Option<Direction> {
        if now < self.due {
            return None;
        }
        // Counting from the deadline avoids drift. After a stall, the missed steps are dropped:
        // the player could not have steered them.
        let next = self.due + self.step_time;
        self.due = if next > now { next } else { now + self.step_time };
        self.heading = self.turns.pop_front().unwrap_or(self.heading);
        Some(self.heading)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn late_steps_do_not_drift_and_a_stall_brings_no_burst() {
        let start = Instant::now();
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
        let mut motion = Motion::new(Direction::Right, Duration::from_millis(100), start);
        assert_eq!(motion.take_step(at(99)), None);
        assert!((1..=50).all(|step| motion.take_step(at(step * 100 + 30)).is_some()));
        assert_eq!(motion.due(), at(5100));
        assert!(motion.take_step(at(9000)).is_some());
        assert_eq!(motion.due(), at(9100));
    }
}
