//! Commands as text. The submodules do the same for setups, events and whole command files.

mod events;
pub mod file;
mod setup;

use std::fmt;
use std::num::IntErrorKind;

use unicode_width::UnicodeWidthChar;

use super::rules::{Command, Value, ValueKind};
use crate::text::{excerpt, words};
pub use events::BoardTable;
pub use setup::SetupError;

pub const NAMES: [&str; 6] = ["uc", "ucs", "unc", "uncs", "ko", "d"];

/// Each of [`NAMES`] as it is written, and what it does.
pub const USAGE: [(&str, &str); 6] = [
    ("uc PLAYER ROW COLUMN VALUE", "claim a cell and set its value"),
    ("ucs PLAYER VALUE", "set the value of all of a player's cells"),
    ("unc PLAYER ROW COLUMN", "free a cell; its value stays"),
    ("uncs PLAYER", "free all of a player's cells"),
    ("ko ROW COLUMN", "say who owns a cell"),
    ("d", "print the board and both counts"),
];

/// Why a line is not a command.
#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    #[error(
        "\"{}\" is not a command; expected one of {}.{}",
        excerpt(.0),
        NAMES.join(", "),
        words::did_you_mean(.0, NAMES)
    )]
    Unknown(String),
    #[error("{cause}; expected {usage}")]
    Arguments { cause: ArgumentError, usage: &'static str },
}

/// What is wrong with the arguments of a command.
#[derive(Debug, thiserror::Error)]
pub enum ArgumentError {
    #[error("wrong number of arguments for {0}")]
    WrongCount(&'static str),
    #[error("\"{}\" is not a whole number", excerpt(.0))]
    NotAnIndex(String),
    #[error("\"{}\" is not a 64-bit integer", excerpt(.0))]
    NotAnInteger(String),
    #[error("\"{}\" is not one printable character", excerpt(.0))]
    NotACharacter(String),
}

/// Reads a command for a board of `kind`.
pub fn parse_command(kind: ValueKind, line: &str) -> Result<Command, CommandError> {
    let mut parts = line.split_ascii_whitespace();
    let word = parts.next().unwrap_or_default();
    let Some(found) = NAMES.iter().position(|name| name.eq_ignore_ascii_case(word)) else {
        return Err(CommandError::Unknown(word.to_owned()));
    };
    // One more than any command takes is enough to refuse the line.
    let arguments: Vec<_> = parts.take(5).collect();
    parse_arguments(kind, NAMES[found], &arguments)
        .map_err(|cause| CommandError::Arguments { cause, usage: USAGE[found].0 })
}

fn parse_arguments(
    kind: ValueKind,
    name: &'static str,
    arguments: &[&str],
) -> Result<Command, ArgumentError> {
    Ok(match (name, arguments) {
        ("uc", [player, row, column, value]) => Command::Update {
            player: parse_index(player)?,
            row: parse_index(row)?,
            column: parse_index(column)?,
            value: parse_value(kind, value)?,
        },
        ("ucs", [player, value]) => {
            Command::UpdateAll { player: parse_index(player)?, value: parse_value(kind, value)? }
        }
        ("unc", [player, row, column]) => Command::Release {
            player: parse_index(player)?,
            row: parse_index(row)?,
            column: parse_index(column)?,
        },
        ("uncs", [player]) => Command::ReleaseAll { player: parse_index(player)? },
        ("ko", [row, column]) => {
            Command::Owner { row: parse_index(row)?, column: parse_index(column)? }
        }
        ("d", []) => Command::Display,
        _ => return Err(ArgumentError::WrongCount(name)),
    })
}

/// Any whole number is well formed. A negative or enormous one is simply out of range.
fn parse_index(word: &str) -> Result<usize, ArgumentError> {
    match word.parse::<isize>() {
        Ok(number) => Ok(number.try_into().unwrap_or(usize::MAX)),
        Err(error)
            if matches!(error.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow)
                && word.bytes().skip(1).all(|byte| byte.is_ascii_digit()) =>
        {
            Ok(usize::MAX)
        }
        Err(_) => Err(ArgumentError::NotAnIndex(word.to_owned())),
    }
}

fn parse_value(kind: ValueKind, word: &str) -> Result<Value, ArgumentError> {
    match kind {
        ValueKind::Integers => match word.parse() {
            Ok(number) => Ok(Value::Integer(number)),
            Err(_) => Err(ArgumentError::NotAnInteger(word.to_owned())),
        },
        ValueKind::Characters => match word.parse() {
            Ok(character) if is_printable(character) => Ok(Value::Character(character)),
            _ => Err(ArgumentError::NotACharacter(word.to_owned())),
        },
    }
}

fn is_printable(character: char) -> bool {
    character.width().is_some_and(|width| width > 0) && character != char::REPLACEMENT_CHARACTER
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Update { player, row, column, value } => {
                write!(f, "uc {player} {row} {column} {value}")
            }
            Self::UpdateAll { player, value } => write!(f, "ucs {player} {value}"),
            Self::Release { player, row, column } => write!(f, "unc {player} {row} {column}"),
            Self::ReleaseAll { player } => write!(f, "uncs {player}"),
            Self::Owner { row, column } => write!(f, "ko {row} {column}"),
            Self::Display => f.write_str("d"),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Character(character) => character.fmt(f),
            Self::Integer(number) => number.fmt(f),
        }
    }
}
