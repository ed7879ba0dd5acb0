//! Moves, events and the board as text: `right 12` is twelve steps to the right.

use super::game::{Command, Event, MAX_RUN, MoveError, Run, SnakeGame};
use super::rules::{Cell, Crash, Direction, Size, Snake, Step};
use crate::session::{GameInfo, GameStatus, Notation, Seat};
use crate::text::{Note, Tone, words};

const CONTINUE: &str = "continue";
const UNRANKED: &str = "unranked";
/// The most steps that are joined into one move. Each save rewrites the last move, so a long one
/// would be written many times over.
pub const MAX_JOINED_RUN: u16 = 16;

impl Notation for SnakeGame {
    fn parse(&self, _: Seat, line: &str) -> Result<Command, MoveError> {
        let (word, rest) = words::split_first(line);
        if word.eq_ignore_ascii_case(UNRANKED) {
            return Ok(Command::Unrank { reason: rest.to_owned() });
        } else if line.trim().eq_ignore_ascii_case(CONTINUE) {
            return Ok(Command::Continue);
        }
        match parse_run(line) {
            Some(run) => Ok(Command::Run(run)),
            None if self.is_over() => Err(MoveError::GameOver),
            None => Err(MoveError::NotAMove),
        }
    }

    fn spell(&self, command: &Command) -> String {
        match command {
            Command::Run(run) => spell_run(*run),
            Command::Continue => CONTINUE.to_owned(),
            Command::Unrank { reason } => format!("{UNRANKED} {reason}"),
        }
    }

    fn word(&self, event: &Event) -> Vec<Note> {
        vec![match *event {
            Event::Ate { score, length } => Note::new(Tone::Plain, score_and_length(score, length)),
            Event::TookBonus { points } => Note::new(Tone::Good, format!("A bonus of {points}")),
            Event::LostLife { lives } => {
                Note::new(Tone::Warning, format!("Crashed, with {}", lives_left(lives)))
            }
            Event::ClearedStage => Note::new(Tone::Good, "Stage cleared"),
            Event::Continued { ref title } => Note::new(Tone::Heading, title.clone()),
            // Nothing changes after the end, so the summary still holds.
            Event::Ended(Step::Won) => Note::new(Tone::Good, self.summary()),
            Event::Ended(_) => Note::new(Tone::Warning, self.summary()),
            Event::Unranked => Note::new(Tone::Muted, "This game sets no high score."),
        }]
    }

    fn join(last: &str, next: &str) -> Option<String> {
        let last = parse_run(last)?;
        let next = parse_run(next)?;
        let steps = last.steps + next.steps;
        (last.direction == next.direction && steps <= MAX_JOINED_RUN)
            .then(|| spell_run(Run { steps, ..last }))
    }

    fn describe(&self) -> String {
        let board = board_text(self.snake.size(), |cell| match self.bonus {
            Some(bonus) if bonus.cell == cell => '$',
            _ => symbol(&self.snake, cell),
        });
        format!("{board}{}, after {}", self.summary(), words::count(self.steps, "step", "steps"))
    }

    fn info(&self) -> GameInfo {
        GameInfo {
            players: ["You".to_owned(), String::new()],
            result: format!("score {}", self.score()),
            status: if self.is_over() { GameStatus::Ended } else { GameStatus::Unfinished },
            event: match &self.campaign {
                Some(campaign) => campaign.title(),
                None => format!("level {}", self.variant.level.get()),
            },
            date: String::new(),
        }
    }

    fn summary(&self) -> String {
        let ending = self.ending().map(|step| format!("{}. ", ending_text(self, step)));
        let ending = ending.unwrap_or_default();
        match &self.campaign {
            Some(campaign) => {
                let lives = lives_left(campaign.lives);
                format!("{ending}{}, score {}, {lives}", campaign.title(), self.score())
            }
            None => {
                let score = score_and_length(self.score(), self.snake.length());
                format!("{ending}{score}, level {}", self.variant.level.get())
            }
        }
    }
}

/// How a game or a life ended, given its last step.
pub fn ending_text(game: &SnakeGame, ending: Step) -> &'static str {
    match (ending, &game.campaign) {
        (Step::Crashed(Crash::Body), _) => "Ran into itself",
        (Step::Crashed(Crash::Obstacle), None) => "Hit an obstacle",
        (Step::Crashed(_), _) => "Hit the wall",
        (_, Some(campaign)) if campaign.numbers.is_some() => "Cleared the last stage",
        (_, Some(_)) => "Cleared the stage",
        (_, None) => "Filled the board",
    }
}

pub fn lives_left(lives: u8) -> String {
    format!("{} left", words::count(lives, "life", "lives"))
}

/// A character for each cell, and a line for each row.
pub fn board_text(size: Size, symbol: impl Fn(Cell) -> char) -> String {
    let mut text = String::new();
    for y in 0..size.height() {
        text.extend((0..size.width()).map(|x| symbol(Cell::new(x, y))));
        text.push('\n');
    }
    text
}

/// The number of steps at the end of a move, which is left out for one.
pub fn parse_count(text: &str) -> Option<u16> {
    let steps = if text.is_empty() { 1 } else { text.parse().ok()? };
    (1..=MAX_RUN).contains(&steps).then_some(steps)
}

pub fn with_count(step: &str, steps: u16) -> String {
    if steps == 1 { step.to_owned() } else { format!("{step} {steps}") }
}

fn parse_run(line: &str) -> Option<Run> {
    let (word, count) = words::split_first(line);
    let direction = Direction::ALL.into_iter().find(|way| word.eq_ignore_ascii_case(way.name()))?;
    Some(Run { direction, steps: parse_count(count)? })
}

fn spell_run(run: Run) -> String {
    with_count(run.direction.name(), run.steps)
}

fn score_and_length(score: u64, length: usize) -> String {
    format!("Score {score}, length {length}")
}

fn symbol(snake: &Snake, cell: Cell) -> char {
    if snake.head() == cell {
        snake.heading().arrow()
    } else if snake.body().contains(&cell) {
        'o'
    } else if snake.obstacles().contains(&cell) {
        '#'
    } else if snake.food().contains(&cell) {
        '*'
    } else {
        '.'
    }
}
