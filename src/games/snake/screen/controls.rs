//! Who steers the snake, and whether it is moving.

use std::time::{Duration, Instant};

use super::autopilot::PacedAutopilot;
use super::motion::{StepClock, Turns};
use crate::games::snake::game::SnakeGame;
use crate::games::snake::rules::Direction;

/// Who steers.
#[derive(Default)]
enum Mode {
    #[default]
    Manual,
    Autopilot(Box<PacedAutopilot>),
}

/// At first the player steers, and the snake waits for a key.
#[derive(Default)]
pub struct Controls {
    mode: Mode,
    /// `None` while the snake stands still.
    motion: Option<(StepClock, Turns)>,
}

impl Controls {
    pub fn autopilot(&self) -> Option<&PacedAutopilot> {
        match &self.mode {
            Mode::Manual => None,
            Mode::Autopilot(autopilot) => Some(autopilot),
        }
    }

    pub fn autopilot_mut(&mut self) -> Option<&mut PacedAutopilot> {
        match &mut self.mode {
            Mode::Manual => None,
            Mode::Autopilot(autopilot) => Some(autopilot),
        }
    }

    pub fn is_moving(&self) -> bool {
        self.motion.is_some()
    }

    /// When the next step is due.
    pub fn deadline(&self) -> Option<Instant> {
        self.motion.as_ref().map(|(clock, _)| clock.due())
    }

    /// The way that the player has steered, if a step is due.
    pub fn take_step(&mut self, game: &SnakeGame, now: Instant) -> Option<Direction> {
        let step_time = self.step_time(game);
        let (clock, turns) = self.motion.as_mut()?;
        clock.tick(now, step_time).then(|| turns.take())
    }

    fn step_time(&self, game: &SnakeGame) -> Duration {
        self.autopilot().and_then(PacedAutopilot::frame_time).unwrap_or(game.step_time())
    }

    pub fn pause(&mut self) {
        self.motion = None;
    }

    /// Sets the snake moving, if it is not.
    pub fn start(&mut self, game: &SnakeGame, now: Instant) -> &mut Turns {
        let clock = StepClock::new(now + self.step_time(game));
        &mut self.motion.get_or_insert((clock, Turns::new(game.snake.heading()))).1
    }

    /// The same for the player to steer, which stops the autopilot.
    pub fn start_manual(&mut self, game: &SnakeGame, now: Instant) -> &mut Turns {
        self.stop_autopilot();
        self.start(game, now)
    }

    pub fn start_autopilot(&mut self, game: &SnakeGame, now: Instant) {
        self.mode = Mode::Autopilot(Box::new(PacedAutopilot::new(&game.snake)));
        self.pause();
        self.start(game, now);
    }

    /// The snake waits, since nobody could take over at speed.
    pub fn stop_autopilot(&mut self) {
        if self.autopilot().is_some() {
            *self = Self::default();
        }
    }

    pub fn change_speed(&mut self, change: isize, game: &SnakeGame, now: Instant) {
        if let Some(autopilot) = self.autopilot_mut() {
            autopilot.change_speed(change);
            self.pause();
            self.start(game, now);
        }
    }

    /// What to write on the wall. `is_new` is for a snake that has yet to move.
    pub fn prompt(&self, is_new: bool) -> Option<String> {
        Some(match (&self.mode, self.is_moving()) {
            (Mode::Manual, true) => return None,
            (Mode::Manual, false) if is_new => " Press an arrow key to start ".to_owned(),
            (Mode::Manual, false) => " Paused: steer or press Space ".to_owned(),
            (Mode::Autopilot(_), false) => " Autopilot paused: press Space ".to_owned(),
            (Mode::Autopilot(autopilot), true) => autopilot.label(),
        })
    }
}
