//! The kind and size of a board, and the values that its cells hold.

use unicode_width::UnicodeWidthChar;

use super::board::{BoardError, check_size};

/// Which values a board holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Characters,
    Integers,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Character(char),
    Integer(i64),
}

impl Value {
    /// How many columns it takes when printed.
    pub fn width(self) -> usize {
        match self {
            Self::Character(character) => character.width().unwrap_or(0),
            Self::Integer(number) => {
                let digits = number.unsigned_abs().checked_ilog10().unwrap_or(0) + 1;
                digits as usize + usize::from(number < 0)
            }
        }
    }
}

/// The kind and size of a board. The size is always one that a board can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    kind: ValueKind,
    rows: usize,
    columns: usize,
}

impl Setup {
    pub fn new(kind: ValueKind, rows: usize, columns: usize) -> Result<Self, BoardError> {
        check_size(rows, columns)?;
        Ok(Self { kind, rows, columns })
    }

    pub fn kind(self) -> ValueKind {
        self.kind
    }

    pub fn rows(self) -> usize {
        self.rows
    }

    pub fn columns(self) -> usize {
        self.columns
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self { kind: ValueKind::Characters, rows: 5, columns: 10 }
    }
}
