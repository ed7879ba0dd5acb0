//! Moves, events and the board as text: `right 12` is twelve steps to the right.

use super::game::{Command, Event, MAX_RUN, MoveError, Run, SnakeGame};
use super::rules::{Cell, Crash, Direction, Snake, Step};
use crate::session::{GameInfo, GameStatus, Notation, Scriptable, Seat};
use crate::text::{Note, Tone, words};

const UNRANKED: &str = "unranked";
/// The most steps that are joined into one move. Each save rewrites the last move, so a long one
/// would be written many times over.
const MAX_JOINED_RUN: u16 = 16;

impl Notation for SnakeGame {
    fn parse(&self, _: Seat, line: &str) -> Result<Command, MoveError> {
        let (word, rest) = words::split_first(line);
        if word.eq_ignore_ascii_case(UNRANKED) {
            return Ok(Command::Unrank { reason: rest.to_owned() });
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
            Command::Unrank { reason } => format!("{UNRANKED} {reason}"),
        }
    }

    fn word(&self, event: &Event) -> Vec<Note> {
        vec![match *event {
            Event::Ate { score, length } => Note::new(Tone::Plain, score_and_length(score, length)),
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
        let size = self.snake.size();
        let mut text = String::new();
        for y in 0..size.height() {
            text.extend((0..size.width()).map(|x| symbol(&self.snake, Cell::new(x, y))));
            text.push('\n');
        }
        format!("{text}{}, after {}", self.summary(), words::count(self.steps, "step", "steps"))
    }

    fn info(&self) -> GameInfo {
        GameInfo {
            players: ["You".to_owned(), String::new()],
            result: format!("score {}", self.score()),
            status: if self.is_over() { GameStatus::Ended } else { GameStatus::Unfinished },
            event: format!("level {}", self.variant.level.get()),
            date: String::new(),
        }
    }

    fn summary(&self) -> String {
        let ending = self.snake.ending().map(|step| format!("{}. ", ending_text(step)));
        let score = score_and_length(self.score(), self.snake.length());
        format!("{}{score}, level {}", ending.unwrap_or_default(), self.variant.level.get())
    }
}

impl Scriptable for SnakeGame {}

/// How a game ended, given its last step.
pub fn ending_text(ending: Step) -> &'static str {
    match ending {
        Step::Crashed(Crash::Wall) => "Hit the wall",
        Step::Crashed(Crash::Obstacle) => "Hit an obstacle",
        Step::Crashed(Crash::Body) => "Ran into itself",
        _ => "Filled the board",
    }
}

fn parse_run(line: &str) -> Option<Run> {
    let (word, count) = words::split_first(line);
    let direction = Direction::ALL.into_iter().find(|way| word.eq_ignore_ascii_case(way.name()))?;
    let steps = if count.is_empty() { 1 } else { count.parse().ok()? };
    (1..=MAX_RUN).contains(&steps).then_some(Run { direction, steps })
}

fn spell_run(run: Run) -> String {
    match run.steps {
        1 => run.direction.name().to_owned(),
        steps => format!("{} {steps}", run.direction.name()),
    }
}

fn score_and_length(score: u64, length: usize) -> String {
    format!("Score {score}, length {length}")
}

fn symbol(snake: &Snake, cell: Cell) -> char {
    if snake.head() == cell {
        ['^', '>', 'v', '<'][snake.heading() as usize]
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
