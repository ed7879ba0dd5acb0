//! A setup as text: `c 5 10` is a board of characters with 5 rows and 10 columns.

use std::fmt;
use std::str::FromStr;

use super::parse_index;
use crate::games::ownership::rules::{BoardError, Setup, ValueKind};
use crate::text::{excerpt, words};

/// Why some text is not a setup. Each variant holds what was found.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("\"{}\" is not a kind of value; expected i (integers) or c (characters)", excerpt(.0))]
    NotAKind(String),
    #[error("\"{}\" is not a size; expected ROWS COLUMNS, such as 5 5", excerpt(.0))]
    NotASize(String),
    #[error("the size is \"{}\"; {}", excerpt(.0), BoardError::BadSize)]
    OutOfRange(String),
}

impl ValueKind {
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

impl Setup {
    /// `size` is `5 5`, `5x5` or `5,5`.
    pub fn parse_size(kind: ValueKind, size: &str) -> Result<Self, SetupError> {
        let sides = size.split([' ', 'x', 'X', '×', ',']).filter(|side| !side.is_empty());
        let [Ok(rows), Ok(columns)] = sides.map(parse_index).collect::<Vec<_>>()[..] else {
            return Err(SetupError::NotASize(size.to_owned()));
        };
        Self::new(kind, rows, columns).map_err(|_| SetupError::OutOfRange(size.to_owned()))
    }

    /// Such as "5x10 characters".
    pub fn title(self) -> String {
        format!("{}x{} {}", self.rows(), self.columns(), self.kind().name())
    }
}

impl FromStr for Setup {
    type Err = SetupError;

    fn from_str(setup: &str) -> Result<Self, SetupError> {
        let (word, size) = words::split_first(setup);
        let kind =
            ValueKind::from_word(word).ok_or_else(|| SetupError::NotAKind(word.to_owned()))?;
        Self::parse_size(kind, size)
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.kind().letter(), self.rows(), self.columns())
    }
}
