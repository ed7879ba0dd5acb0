//! A scored game for one snake, with the commands and events that a session records.

mod bonus;

use std::time::Duration;

use super::options::Variant;
use super::rules::{Cell, Direction, Snake, SnakeError, Step};
use super::setup::{self, Setup};
use super::stage::{Campaign, Stage, StageError};
use crate::session::{Dice, Game, InputError, MoveInputs, Reply, Seat, Viewer};
pub use bonus::{Bonus, FULL_WORTH};

/// The most steps in one move, which keeps the time to read a record in line with its size.
pub const MAX_RUN: u16 = 999;

/// A snake with its level, its score and its count of steps.
pub struct SnakeGame {
    pub variant: Variant,
    pub snake: Snake,
    pub bonus: Option<Bonus>,
    /// The stages and lives, in a game that has them.
    pub campaign: Option<Campaign>,
    /// Whether its score may enter the high scores.
    pub ranked: bool,
    pub steps: u64,
    meals: u32,
    score: u64,
}

/// A move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Run(Run),
    /// Goes on with the next life, or to the next stage.
    Continue,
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Ate { score: u64, length: usize },
    TookBonus { points: u64 },
    LostLife { lives: u8 },
    ClearedStage,
    Continued { title: String },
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
    #[error("the snake has stopped; expected \"continue\"")]
    AtBreak,
    #[error("\"continue\" comes only after a lost life or a cleared stage")]
    NoBreak,
    #[error("there is no stage {0}")]
    NoSuchStage(usize),
    #[error("stage: {0}")]
    Stage(#[from] StageError),
    /// The record lacks the place of the next food.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The record puts the food where it cannot go.
    #[error(transparent)]
    Food(#[from] SnakeError),
}

impl SnakeGame {
    pub fn score(&self) -> u64 {
        self.score
    }

    pub fn step_time(&self) -> Duration {
        self.variant.step_time(self.meals)
    }

    /// What the bonus on the board would score now.
    pub fn bonus_points(&self) -> Option<u64> {
        Some(u64::from(self.bonus?.worth()) * self.variant.points_for_food())
    }

    /// How the whole game ended, if it has.
    pub fn ending(&self) -> Option<Step> {
        match &self.campaign {
            Some(campaign) if campaign.is_won() => Some(Step::Won),
            Some(campaign) if campaign.lives > 0 => None,
            _ => self.snake.ending(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    /// Whether it waits for [`Command::Continue`].
    pub fn is_at_break(&self) -> bool {
        let is_cleared = self.campaign.as_ref().is_some_and(Campaign::is_cleared);
        !self.is_over() && (is_cleared || self.snake.ending().is_some())
    }

    pub fn can_move(&self) -> bool {
        !self.is_over() && !self.is_at_break()
    }

    fn run(&mut self, run: Run, inputs: &mut MoveInputs<'_>) -> Result<Vec<Event>, MoveError> {
        if self.is_at_break() {
            return Err(MoveError::AtBreak);
        } else if run.direction == self.snake.heading().opposite() {
            return Err(MoveError::Reversal);
        }
        let mut events = Vec::new();
        for _ in 0..run.steps {
            let step = self.step(run.direction, &mut events);
            if !self.can_move() {
                events.extend(self.ending().map(Event::Ended));
                break;
            } else if step == Step::Ate {
                self.place_food(inputs)?;
                self.place_bonus(inputs)?;
            }
        }
        Ok(events)
    }

    fn step(&mut self, direction: Direction, events: &mut Vec<Event>) -> Step {
        self.steps += 1;
        let step = self.snake.step(direction);
        let is_on_bonus = self.bonus.is_some_and(|bonus| bonus.cell == self.snake.head());
        if let Some(points) = self.bonus_points().filter(|_| is_on_bonus) {
            self.add_points(points);
            events.push(Event::TookBonus { points });
        }
        self.bonus = self.bonus.filter(|_| !is_on_bonus).and_then(Bonus::faded);

        if matches!(step, Step::Ate | Step::Won) {
            self.meals += 1;
            self.add_points(self.variant.points_for_food());
        }
        if step == Step::Ate {
            events.push(Event::Ate { score: self.score, length: self.snake.length() });
        }
        match (&mut self.campaign, step) {
            (Some(campaign), Step::Crashed(_)) => {
                campaign.lives -= 1;
                events.extend(
                    (campaign.lives > 0).then_some(Event::LostLife { lives: campaign.lives }),
                );
            }
            (Some(campaign), Step::Ate | Step::Won) => {
                campaign.meals += 1;
                events.extend(campaign.is_cleared().then_some(Event::ClearedStage));
            }
            _ => {}
        }
        step
    }

    fn add_points(&mut self, points: u64) {
        self.score += points;
        if let Some(campaign) = &mut self.campaign {
            campaign.points += points;
        }
    }

    fn continue_campaign(&mut self, inputs: &mut MoveInputs<'_>) -> Result<Event, MoveError> {
        let is_at_break = self.is_at_break();
        let campaign = self.campaign.as_mut().filter(|_| is_at_break).ok_or(MoveError::NoBreak)?;
        if let Some(number) = campaign.next_number().filter(|_| campaign.is_cleared()) {
            let lines = inputs.lines("stage", |_| {
                Stage::bundled(number)
                    .map(|stage| stage.lines())
                    .ok_or(MoveError::NoSuchStage(number))
            })?;
            campaign.advance(Stage::from_lines(&lines)?);
        }
        let title = campaign.title();
        self.variant = campaign.stage.variant();
        self.snake = campaign.stage.snake();
        self.bonus = None;
        self.place_food(inputs)?;
        Ok(Event::Continued { title })
    }

    fn place_food(&mut self, inputs: &mut MoveInputs<'_>) -> Result<(), MoveError> {
        while self.snake.wants_food() {
            let cell = inputs.value("food", |dice| self.random_cell(dice))?;
            self.snake.place_food(cell)?;
            self.bonus.take_if(|bonus| bonus.cell == cell);
        }
        Ok(())
    }

    fn place_bonus(&mut self, inputs: &mut MoveInputs<'_>) -> Result<(), MoveError> {
        let is_due = self.variant.bonus && self.bonus.is_none() && Bonus::comes_with(self.meals);
        if !is_due || self.snake.free_cells().is_empty() {
            return Ok(());
        }
        let cell = inputs.value("bonus", |dice| self.random_cell(dice))?;
        if !self.snake.is_free(cell) {
            return Err(SnakeError::NotFree(cell).into());
        }
        self.bonus = Some(Bonus::new(cell, self.snake.size()));
        Ok(())
    }

    fn random_cell(&self, dice: &mut Dice) -> Cell {
        let maze = self.campaign.as_ref().map(|campaign| &campaign.stage.maze);
        setup::random_free_cell(&self.snake, dice, |cell| {
            self.bonus.is_some_and(|bonus| bonus.cell == cell)
                || maze.is_some_and(|maze| maze.is_dead_end(cell))
        })
    }
}

impl Game for SnakeGame {
    const ID: &'static str = "snake";

    type Setup = Setup;
    type Command = Command;
    type Event = Event;
    type Error = MoveError;
    type View<'a> = &'a Self;

    fn start(Setup { variant, snake, campaign, .. }: Setup) -> Self {
        Self { variant, snake, bonus: None, campaign, ranked: true, steps: 0, meals: 0, score: 0 }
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
            Command::Continue => Ok(Reply::moved([self.continue_campaign(inputs)?])),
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
