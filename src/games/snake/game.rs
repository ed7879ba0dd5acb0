//! A scored game of Snake, with the commands and events that a session records.

use super::options::Variant;
use super::rules::{Direction, Snake, SnakeError, Step};
use super::setup::{self, Setup};
use crate::session::{Game, InputError, MoveInputs, Reply, Seat, Viewer};

/// The most steps in one move, which keeps the time to read a record in line with its size.
pub const MAX_RUN: u16 = 999;

/// A snake with its level, its score and its count of steps.
pub struct SnakeGame {
    pub variant: Variant,
    pub snake: Snake,
    /// Whether its score may enter the high scores.
    pub ranked: bool,
    pub steps: u64,
}

/// A move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Run(Run),
    /// Keeps the game out of the high scores. The reason is only for whoever reads the record.
    Unrank {
        reason: String,
    },
}

/// From 1 to [`MAX_RUN`] steps in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub direction: Direction,
    pub steps: u16,
}

/// What a move made happen. A plain step is no event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Ate { score: u64, length: usize },
    Ended(Step),
    Unranked,
}

/// Why a move is refused.
#[derive(Debug, thiserror::Error)]
pub enum MoveError {
    #[error("the game is over")]
    GameOver,
    #[error("expected up, down, left or right, and from 1 to {MAX_RUN} steps")]
    NotAMove,
    #[error("the snake cannot reverse")]
    Reversal,
    /// The record lacks the place of the next food.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The record puts the food where it cannot go.
    #[error(transparent)]
    Food(#[from] SnakeError),
}

impl SnakeGame {
    pub fn score(&self) -> u64 {
        (self.snake.length() - Snake::FIRST_LENGTH) as u64 * self.variant.points_for_food()
    }

    pub fn is_over(&self) -> bool {
        self.snake.ending().is_some()
    }

    fn run(&mut self, run: Run, inputs: &mut MoveInputs<'_>) -> Result<Vec<Event>, MoveError> {
        if run.direction == self.snake.heading().opposite() {
            return Err(MoveError::Reversal);
        }
        let mut events = Vec::new();
        for _ in 0..run.steps {
            self.steps += 1;
            match self.snake.step(run.direction) {
                Step::Moved => continue,
                Step::Ate => {
                    events.push(Event::Ate { score: self.score(), length: self.snake.length() });
                }
                ending => {
                    events.push(Event::Ended(ending));
                    break;
                }
            }
            while self.snake.wants_food() {
                let cell =
                    inputs.value("food", |dice| setup::random_free_cell(&self.snake, dice))?;
                self.snake.place_food(cell)?;
            }
        }
        Ok(events)
    }
}

impl Game for SnakeGame {
    const ID: &'static str = "snake";

    type Setup = Setup;
    type Command = Command;
    type Event = Event;
    type Error = MoveError;
    type View<'a> = &'a Self;

    fn start(setup: Setup) -> Self {
        Self { variant: setup.variant(), snake: setup.into_snake(), ranked: true, steps: 0 }
    }

    fn acting_seat(&self) -> Seat {
        Seat::FIRST
    }

    fn play(
        &mut self,
        _: Seat,
        command: &Command,
        inputs: &mut MoveInputs<'_>,
    ) -> Result<Reply<Event>, MoveError> {
        if self.is_over() {
            return Err(MoveError::GameOver);
        }
        match command {
            Command::Run(run) => self.run(*run, inputs).map(Reply::moved),
            Command::Unrank { .. } => {
                self.ranked = false;
                Ok(Reply::moved([Event::Unranked]))
            }
        }
    }

    fn view(&self, _: Viewer) -> &Self {
        self
    }

    fn can_undo(&self) -> bool {
        false
    }
}
