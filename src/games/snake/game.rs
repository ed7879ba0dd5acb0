//! Snake in text moves: `right 12` is twelve steps to the right.

use super::setup::{self, Variant};
use super::{Cell, Crash, Direction, Snake, Step};
use crate::session::{Facts, LegacyGame, Note, TextReply as Reply, Tone, words};

/// The most steps in one move, which keeps the time to read a record in line with its size.
const LONGEST_RUN: u16 = 999;
/// The move `unranked REASON` says that the game sets no high score.
pub const UNRANKED: &str = "unranked";

pub struct SnakeGame {
    pub variant: Variant,
    pub snake: Snake,
    pub ranked: bool,
    pub steps: u64,
}

impl SnakeGame {
    pub fn score(&self) -> u64 {
        (self.snake.length() - Snake::FIRST_LENGTH) as u64 * self.variant.points_for_food()
    }

    /// How the game ended, if it has.
    pub fn verdict(&self) -> Option<&'static str> {
        Some(match self.snake.ending()? {
            Step::Crashed(Crash::Wall) => "Hit the wall",
            Step::Crashed(Crash::Obstacle) => "Hit an obstacle",
            Step::Crashed(Crash::Body) => "Ran into itself",
            _ => "Filled the board",
        })
    }

    fn run(&mut self, run: Run, facts: &mut Facts<'_>) -> Result<Vec<Note>, String> {
        let mut notes = Vec::new();
        for _ in 0..run.steps {
            self.steps += 1;
            match self.snake.step(run.direction) {
                Step::Moved => continue,
                Step::Ate => notes.push(Note::new(Tone::Plain, self.standing())),
                ending => {
                    let tone = if ending == Step::Won { Tone::Good } else { Tone::Warning };
                    notes.push(Note::new(tone, self.summary()));
                    break;
                }
            }
            while self.snake.wants_food() {
                let cell =
                    facts.value("food", |dice| setup::random_free_cell(&self.snake, dice))?;
                self.snake.place_food(cell).map_err(|cause| cause.to_string())?;
            }
        }
        Ok(notes)
    }

    fn standing(&self) -> String {
        format!("Score {}, length {}", self.score(), self.snake.length())
    }

    fn mark(&self, cell: Cell) -> char {
        match &self.snake {
            snake if snake.head() == cell => ['^', '>', 'v', '<'][snake.heading() as usize],
            snake if snake.body().contains(&cell) => 'o',
            snake if snake.obstacles().contains(&cell) => '#',
            snake if snake.food().contains(&cell) => '*',
            _ => '.',
        }
    }
}

impl LegacyGame for SnakeGame {
    const ID: &'static str = "snake";

    fn start(setup: &str) -> Result<Self, String> {
        let (variant, snake) = setup::read(setup)?;
        Ok(Self { variant, snake, ranked: true, steps: 0 })
    }

    fn play(&mut self, command: &str, facts: &mut Facts<'_>) -> Result<Reply, String> {
        if self.snake.ending().is_some() {
            return Err("the game is over".to_owned());
        } else if words::split_first(command).0.eq_ignore_ascii_case(UNRANKED) {
            self.ranked = false;
            return Ok(Reply::moved([Note::new(Tone::Muted, "This game sets no high score.")]));
        }
        let run = Run::parse(command).ok_or_else(|| {
            format!("expected up, down, left or right, and from 1 to {LONGEST_RUN} steps")
        })?;
        if run.direction == self.snake.heading().opposite() {
            return Err("the snake cannot reverse".to_owned());
        }
        self.run(run, facts).map(Reply::moved)
    }

    fn can_undo(&self, _: &str) -> bool {
        false
    }

    fn join(last: &str, next: &str) -> Option<String> {
        let (last, next) = (Run::parse(last)?, Run::parse(next)?);
        let steps = last.steps + next.steps;
        (last.direction == next.direction && steps <= LONGEST_RUN)
            .then(|| format!("{} {steps}", last.direction.name()))
    }

    fn describe(&self) -> String {
        let (size, mut text) = (self.snake.size(), String::new());
        for y in 0..size.height() {
            text.extend((0..size.width()).map(|x| self.mark(Cell::new(x, y))).chain(['\n']));
        }
        format!("{text}{}, after {}", self.summary(), words::count(self.steps, "step", "steps"))
    }

    fn summary(&self) -> String {
        let verdict = self.verdict().map(|verdict| format!("{verdict}. ")).unwrap_or_default();
        format!("{verdict}{}, level {}", self.standing(), self.variant.level.get())
    }
}

/// Some steps in one direction.
#[derive(Clone, Copy)]
struct Run {
    direction: Direction,
    steps: u16,
}

impl Run {
    fn parse(command: &str) -> Option<Self> {
        let (word, count) = words::split_first(command);
        let direction =
            Direction::ALL.into_iter().find(|way| word.eq_ignore_ascii_case(way.name()))?;
        let steps = if count.is_empty() { 1 } else { count.parse().ok()? };
        (1..=LONGEST_RUN).contains(&steps).then_some(Self { direction, steps })
    }
}
