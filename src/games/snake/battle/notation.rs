//! A battle as text: `go rl-u 3` is three steps of four snakes, of which the third is out.

use super::{Battle, BattleCommand, BattleError, BattleEvent};
use crate::games::snake::notation::{MAX_JOINED_RUN, board_text, parse_count, with_count};
use crate::games::snake::rules::arena::{Collision, Incident, MAX_SNAKES, RoundResult, SIZE};
use crate::games::snake::rules::{Cell, Direction};
use crate::session::{GameInfo, GameStatus, Notation, Seat};
use crate::text::{Note, Tone, words};

const GO: &str = "go";
const OUT: &str = "-";
const WORDS: [(&str, BattleCommand); 4] = [
    ("round", BattleCommand::NextRound),
    ("ready", BattleCommand::Ready),
    ("resign", BattleCommand::Resign),
    ("computer", BattleCommand::HandOver),
];

pub fn snake_name(index: usize) -> String {
    format!("Snake {}", index + 1)
}

impl Notation for Battle {
    fn parse(&self, _: Seat, line: &str) -> Result<BattleCommand, BattleError> {
        if words::split_first(line).0.eq_ignore_ascii_case(GO) {
            let (directions, steps) = parse_go(line).ok_or(BattleError::NotAStep)?;
            return Ok(BattleCommand::Go { directions, steps });
        }
        let known = WORDS.into_iter().find(|(word, _)| line.trim().eq_ignore_ascii_case(word));
        known.map(|(_, command)| command).ok_or(BattleError::NotAMove)
    }

    fn spell(&self, command: &BattleCommand) -> String {
        match command {
            BattleCommand::Go { directions, steps } => spell_go(directions, *steps),
            _ => {
                WORDS.iter().filter(|(_, known)| known == command).map(|(word, _)| *word).collect()
            }
        }
    }

    fn word(&self, event: &BattleEvent) -> Vec<Note> {
        let (tone, index, what) = match *event {
            BattleEvent::Incident(_, Incident::Ate) => return Vec::new(),
            BattleEvent::RoundEnded(RoundResult::Drawn) => {
                return vec![Note::new(Tone::Heading, "The round is drawn.")];
            }
            BattleEvent::Incident(index, Incident::Crashed(collision)) => {
                (Tone::Plain, index, collision_text(index, collision))
            }
            BattleEvent::RoundEnded(RoundResult::Won(index)) => {
                (Tone::Heading, index, "wins the round".to_owned())
            }
            BattleEvent::Resigned(index) => (Tone::Warning, index, "resigns".to_owned()),
            BattleEvent::Won(index) => (Tone::Good, index, "wins the battle".to_owned()),
        };
        vec![Note::new(tone, format!("{} {what}.", snake_name(index)))]
    }

    fn join(last: &str, next: &str) -> Option<String> {
        let (directions, before) = parse_go(last)?;
        let (next_directions, more) = parse_go(next)?;
        (directions == next_directions && before + more <= MAX_JOINED_RUN)
            .then(|| spell_go(&directions, before + more))
    }

    fn describe(&self) -> String {
        let symbol = |cell: Cell| match self.arena.alive().find(|(_, it)| it.body.contains(&cell)) {
            Some((_, snake)) if snake.head == cell => snake.heading.arrow(),
            Some((index, _)) => char::from(b'1' + index as u8),
            None if self.arena.food().contains(&cell) => '*',
            None => '.',
        };
        board_text(SIZE, symbol) + &self.summary()
    }

    fn info(&self) -> GameInfo {
        let mut names = self.entrants.iter().map(|entrant| entrant.player.name());
        let first = names.next().unwrap_or_default().to_owned();
        GameInfo {
            players: [first, Vec::from_iter(names).join(", ")],
            result: rounds_won(self),
            status: match self.winner() {
                None => GameStatus::Unfinished,
                Some(0) => GameStatus::Won,
                Some(_) => GameStatus::Lost,
            },
            event: "battle".to_owned(),
            date: String::new(),
        }
    }

    fn summary(&self) -> String {
        let wins = rounds_won(self);
        match self.winner() {
            Some(index) => format!("{} wins the battle, {wins}", snake_name(index)),
            None => format!("Round {} of a battle, {wins}", self.round),
        }
    }
}

/// Such as `3-1-0`.
fn rounds_won(battle: &Battle) -> String {
    Vec::from_iter(battle.entrants.iter().map(|entrant| entrant.wins.to_string())).join("-")
}

fn collision_text(index: usize, collision: Collision) -> String {
    match collision {
        Collision::Wall => "hits the wall".to_owned(),
        Collision::Body(other) if other == index => "runs into itself".to_owned(),
        Collision::Body(other) => format!("runs into {}", snake_name(other)),
        Collision::Head(other) => format!("meets {} head on", snake_name(other)),
    }
}

fn letter(direction: Option<Direction>) -> &'static str {
    direction.map_or(OUT, |direction| &direction.name()[..1])
}

fn parse_go(line: &str) -> Option<(Vec<Option<Direction>>, u16)> {
    let (word, rest) = words::split_first(line);
    let (letters, count) = words::split_first(rest);
    if !word.eq_ignore_ascii_case(GO) || letters.len() > MAX_SNAKES {
        return None;
    }
    let directions = letters.chars().map(|typed| {
        let mut choices = Direction::ALL.into_iter().map(Some).chain([None]);
        choices.find(|&choice| letter(choice).starts_with(typed.to_ascii_lowercase()))
    });
    Some((directions.collect::<Option<_>>()?, parse_count(count)?))
}

fn spell_go(directions: &[Option<Direction>], steps: u16) -> String {
    let letters: String = directions.iter().copied().map(letter).collect();
    with_count(&format!("{GO} {letters}"), steps)
}
