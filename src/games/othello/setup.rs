//! Who is playing, as a record states it.

use std::fmt;
use std::str::FromStr;

use super::notation::{Details, position};
use super::rules::{ParseTimeControlError, TimeControl};
use super::search::Level;
use super::{Color, Position};
use crate::text::{excerpt, words};

const MAX_MOVES: usize = 60;

/// How a game is played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// This end of a network game; `None` at one keyboard.
    pub endpoint: Option<Endpoint>,
    /// What lets the guest take its seat again.
    pub secret: Option<String>,
    /// The first position, if it is not the usual one.
    pub start: Option<Position>,
    /// How many of the first moves were drawn at random, and so are nobody's.
    pub random_moves: usize,
    pub clock: Option<TimeControl>,
    /// The computer's level for Black and for White; `None` for a person.
    pub levels: [Option<Level>; 2],
    /// Whether the game was started from a copy of another, and so is left out of the results.
    pub is_practice: bool,
    /// The players, the event and the date of an imported game.
    pub details: Details,
}

impl Setup {
    /// A person who plays `color`, against the computer.
    pub fn against(level: Level, color: Color) -> Self {
        Self { levels: Color::ALL.map(|side| (side != color).then_some(level)), ..Self::default() }
    }

    pub fn level(&self, color: Color) -> Option<Level> {
        self.levels[color as usize]
    }

    /// The person's colour and the computer's level, if there is one of each.
    pub fn challenge(&self) -> Option<(Color, Level)> {
        match self.levels {
            [None, Some(level)] => Some((Color::Black, level)),
            [Some(level), None] => Some((Color::White, level)),
            _ => None,
        }
    }

    /// The details for a file that another program will read, in which every player has a name.
    pub fn exported_details(&self) -> Details {
        let mut details = self.details.clone();
        for color in Color::ALL {
            if let Some(level) = self.level(color) {
                details.set_player(color, &format!("gameboard level {}", level.number()));
            } else if details.player(color).is_empty() {
                details.set_player(color, &color.to_string());
            }
        }
        details
    }
}

/// Why a setup, or one value of it, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("\"{}\" is no level; expected 1 to 10", excerpt(.0))]
    Level(String),
    #[error("expected a host name or an IP address")]
    Address,
    #[error("\"{}\" is not a port; expected a number up to 65535, such as 12300", excerpt(.0))]
    Port(String),
    #[error("position: expected 64 squares and the side to move")]
    Position,
    #[error("clock: {0}")]
    Clock(#[from] ParseTimeControlError),
    #[error("random: expected a number of moves, up to {MAX_MOVES}")]
    RandomMoves,
    #[error(
        "found \"{}\"; expected black level, white level, black name, white name, event, date, \
         position, random, clock, host, guest or secret, with a value",
        excerpt(.0)
    )]
    UnknownLine(String),
    #[error("a network game is between two people, from the usual position, without a clock")]
    NotForNetwork,
}

pub fn read_level(typed: &str) -> Result<Level, SetupError> {
    typed.parse().ok().and_then(Level::new).ok_or_else(|| SetupError::Level(typed.to_owned()))
}

/// One end of a network game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Endpoint {
    Host { port: u16, bind: Option<String> },
    Guest { port: u16, host: String },
}

impl Endpoint {
    /// Checks an address as typed. Square brackets round an IPv6 address come off.
    pub fn address(typed: &str) -> Result<String, SetupError> {
        let address = typed.trim().trim_start_matches('[').trim_end_matches(']');
        let is_word =
            !address.is_empty() && !address.contains(|c: char| c.is_whitespace() || c.is_control());
        is_word.then(|| address.to_owned()).ok_or(SetupError::Address)
    }

    pub fn port(typed: &str) -> Result<u16, SetupError> {
        typed.parse().map_err(|_| SetupError::Port(typed.to_owned()))
    }
}

impl FromStr for Setup {
    type Err = SetupError;

    fn from_str(lines: &str) -> Result<Self, SetupError> {
        let mut setup = Self::default();
        for line in lines.lines() {
            let (key, value) = words::split_first(line);
            let (first, rest) = words::split_first(value);
            match key.to_lowercase().as_str() {
                "host" => {
                    let bind = Endpoint::address(rest).ok();
                    setup.endpoint = Some(Endpoint::Host { port: Endpoint::port(first)?, bind });
                }
                "guest" => {
                    let host = Endpoint::address(rest)?;
                    setup.endpoint = Some(Endpoint::Guest { port: Endpoint::port(first)?, host });
                }
                "secret" if !value.is_empty() => setup.secret = Some(value.to_owned()),
                side @ ("black" | "white") if first.eq_ignore_ascii_case("level") => {
                    setup.levels[usize::from(side == "white")] = Some(read_level(rest)?);
                }
                side @ ("black" | "white") if first.eq_ignore_ascii_case("name") => {
                    setup.details.set(side, rest);
                }
                "event" => setup.details.set_event(value),
                "date" => setup.details.set_date(value),
                "position" => match position::read(value) {
                    Some((start, "")) => setup.start = Some(start),
                    _ => return Err(SetupError::Position),
                },
                "random" => {
                    let moves = value.parse().ok().filter(|&moves| moves <= MAX_MOVES);
                    setup.random_moves = moves.ok_or(SetupError::RandomMoves)?;
                }
                "clock" => setup.clock = Some(value.parse()?),
                "practice" if value.is_empty() => setup.is_practice = true,
                _ => return Err(SetupError::UnknownLine(line.to_owned())),
            }
        }
        let needs_one_keyboard =
            setup.start.is_some() || setup.clock.is_some() || setup.levels != [None; 2];
        if setup.endpoint.is_some() && needs_one_keyboard {
            return Err(SetupError::NotForNetwork);
        }
        Ok(setup)
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.endpoint {
            Some(Endpoint::Host { port, bind: None }) => writeln!(f, "host {port}")?,
            Some(Endpoint::Host { port, bind: Some(bind) }) => writeln!(f, "host {port} {bind}")?,
            Some(Endpoint::Guest { port, host }) => writeln!(f, "guest {port} {host}")?,
            None => {}
        }
        for (side, level) in ["black", "white"].into_iter().zip(self.levels) {
            level.iter().try_for_each(|level| writeln!(f, "{side} level {}", level.number()))?;
        }
        let details = [
            ("black name", self.details.player(Color::Black)),
            ("white name", self.details.player(Color::White)),
            ("event", self.details.event()),
            ("date", self.details.date()),
        ];
        for (key, value) in details.into_iter().filter(|(_, value)| !value.is_empty()) {
            writeln!(f, "{key} {value}")?;
        }
        if let Some(start) = &self.start {
            writeln!(f, "position {}", position::write(start, 'X'))?;
        }
        if self.random_moves > 0 {
            writeln!(f, "random {}", self.random_moves)?;
        }
        if let Some(clock) = self.clock {
            writeln!(f, "clock {clock}")?;
        }
        if self.is_practice {
            writeln!(f, "practice")?;
        }
        self.secret.iter().try_for_each(|secret| writeln!(f, "secret {secret}"))
    }
}
