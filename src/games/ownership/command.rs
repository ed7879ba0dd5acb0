//! The words of a command file.

use std::fmt;
use std::num::IntErrorKind;
use std::str::FromStr;

use unicode_width::UnicodeWidthChar;

use super::{BoardError, MAX_SIDE};
use crate::session::text::excerpt;
use crate::session::words;

pub const NAMES: [&str; 6] = ["uc", "ucs", "unc", "uncs", "ko", "d"];

/// Each of [`NAMES`] as it is written, and what it does.
pub const COMMANDS: [(&str, &str); 6] = [
    ("uc PLAYER ROW COLUMN VALUE", "claim a cell and set its value"),
    ("ucs PLAYER VALUE", "set the value of all of a player's cells"),
    ("unc PLAYER ROW COLUMN", "free a cell; its value stays"),
    ("uncs PLAYER", "free all of a player's cells"),
    ("ko ROW COLUMN", "say who owns a cell"),
    ("d", "print the board and both counts"),
];

/// Which values a board holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Characters,
    Integers,
}

impl Kind {
    pub fn from_word(word: &str) -> Option<Self> {
        match word.to_ascii_lowercase().as_str() {
            "i" | "int" | "integer" => Some(Self::Integers),
            "c" | "char" | "character" => Some(Self::Characters),
            _ => None,
        }
    }

    pub fn letter(self) -> char {
        match self {
            Self::Integers => 'i',
            Self::Characters => 'c',
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Integers => "integers",
            Self::Characters => "characters",
        }
    }
}

/// The kind and size of a board, written `c 5 5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub kind: Kind,
    pub rows: usize,
    pub columns: usize,
}

impl Default for Setup {
    fn default() -> Self {
        Self { kind: Kind::Characters, rows: 5, columns: 10 }
    }
}

impl Setup {
    /// `size` is `5 5`, `5x5` or `5,5`.
    pub fn new(kind: Kind, size: &str) -> Result<Self, String> {
        let sides: Vec<_> = size
            .split([' ', 'x', 'X', '×', ','])
            .filter(|side| !side.is_empty())
            .map(index)
            .collect();
        match sides[..] {
            [Ok(rows @ 1..=MAX_SIDE), Ok(columns @ 1..=MAX_SIDE)] => {
                Ok(Self { kind, rows, columns })
            }
            [Ok(_), Ok(_)] => {
                Err(format!("the size is \"{}\"; {}", excerpt(size), BoardError::BadSize))
            }
            _ => Err(format!(
                "\"{}\" is not a size; expected ROWS COLUMNS, such as 5 5",
                excerpt(size)
            )),
        }
    }
}

impl FromStr for Setup {
    type Err = String;

    fn from_str(setup: &str) -> Result<Self, String> {
        let (word, size) = words::split_first(setup);
        Self::new(Kind::from_word(word).ok_or_else(|| not_a_kind(word))?, size)
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.kind.letter(), self.rows, self.columns)
    }
}

pub fn not_a_kind(found: &str) -> String {
    format!(
        "\"{}\" is not a kind of value; expected i (integers) or c (characters)",
        excerpt(found)
    )
}

/// What a cell can hold.
pub trait Value: Copy + fmt::Display {
    const BLANK: Self;

    fn parse(word: &str) -> Result<Self, String>;
}

impl Value for i64 {
    const BLANK: Self = -1;

    fn parse(word: &str) -> Result<Self, String> {
        word.parse().map_err(|_| format!("\"{}\" is not a 64-bit integer", excerpt(word)))
    }
}

impl Value for char {
    const BLANK: Self = '-';

    fn parse(word: &str) -> Result<Self, String> {
        let printable = |c: &Self| {
            c.width().is_some_and(|width| width > 0) && *c != Self::REPLACEMENT_CHARACTER
        };
        word.parse()
            .ok()
            .filter(printable)
            .ok_or_else(|| format!("\"{}\" is not one printable character", excerpt(word)))
    }
}

/// A well-formed command. Its player and cell may still not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<T> {
    Update { player: usize, row: usize, column: usize, value: T },
    UpdateAll { player: usize, value: T },
    Release { player: usize, row: usize, column: usize },
    ReleaseAll { player: usize },
    Owner { row: usize, column: usize },
    Display,
}

impl<T: Value> Command<T> {
    pub fn parse(line: &str) -> Result<Self, String> {
        let mut parts = line.split_ascii_whitespace();
        let word = parts.next().unwrap_or_default();
        let Some(found) = NAMES.iter().position(|name| name.eq_ignore_ascii_case(word)) else {
            let suggestion = words::did_you_mean(word, NAMES);
            return Err(format!(
                "\"{}\" is not a command; expected one of {}.{suggestion}",
                excerpt(word),
                NAMES.join(", ")
            ));
        };
        let arguments: Vec<_> = parts.take(5).collect();
        Self::with_arguments(NAMES[found], &arguments)
            .map_err(|cause| format!("{cause}; expected {}", COMMANDS[found].0))
    }

    fn with_arguments(name: &str, arguments: &[&str]) -> Result<Self, String> {
        Ok(match (name, arguments) {
            ("uc", [player, row, column, value]) => Self::Update {
                player: index(player)?,
                row: index(row)?,
                column: index(column)?,
                value: T::parse(value)?,
            },
            ("ucs", [player, value]) => {
                Self::UpdateAll { player: index(player)?, value: T::parse(value)? }
            }
            ("unc", [player, row, column]) => {
                Self::Release { player: index(player)?, row: index(row)?, column: index(column)? }
            }
            ("uncs", [player]) => Self::ReleaseAll { player: index(player)? },
            ("ko", [row, column]) => Self::Owner { row: index(row)?, column: index(column)? },
            ("d", []) => Self::Display,
            _ => return Err(format!("wrong number of arguments for {name}")),
        })
    }
}

/// Any whole number is well formed. A negative or enormous one is simply out of range.
fn index(word: &str) -> Result<usize, String> {
    match word.parse::<isize>() {
        Ok(number) => Ok(number.try_into().unwrap_or(usize::MAX)),
        Err(error)
            if matches!(error.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow)
                && word.bytes().skip(1).all(|byte| byte.is_ascii_digit()) =>
        {
            Ok(usize::MAX)
        }
        Err(_) => Err(format!("\"{}\" is not a whole number", excerpt(word))),
    }
}
