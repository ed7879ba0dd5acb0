//! Squares, one at a time and in sets.

use std::fmt;
use std::str::FromStr;

/// One of the 64 squares, from A1 at the top left to H8 at the bottom right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

/// The text was not a letter from A to H followed by a digit from 1 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a square from A1 to H8")]
#[non_exhaustive]
pub struct ParseSquareError;

impl Square {
    pub(crate) const A1: Self = Self(0);

    /// The square in a column and a row, each counted from 0.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < 8 && row < 8 { Some(Self(8 * row + column)) } else { None }
    }

    /// 0 for A, 7 for H.
    pub const fn column(self) -> u8 {
        self.0 % 8
    }

    /// 0 for the top row.
    pub const fn row(self) -> u8 {
        self.0 / 8
    }

    /// `8 * row + column`, which is the square's bit in a [`Squares`].
    pub const fn index(self) -> u8 {
        self.0
    }

    pub(crate) const fn bit(self) -> u64 {
        1 << self.0
    }

    pub(crate) fn is_corner(self) -> bool {
        matches!(self.0, 0 | 7 | 56 | 63)
    }

    /// The square so far across and down, stopping at the edge.
    pub(crate) fn shifted(self, across: isize, down: isize) -> Self {
        let along = |from: u8, by: isize| usize::from(from).saturating_add_signed(by).min(7) as u8;
        Self(8 * along(self.row(), down) + along(self.column(), across))
    }
}

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, ParseSquareError> {
        let [letter, digit] = *text.as_bytes() else { return Err(ParseSquareError) };
        Self::new(letter.to_ascii_lowercase().wrapping_sub(b'a'), digit.wrapping_sub(b'1'))
            .ok_or(ParseSquareError)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'A' + self.column()), self.row() + 1)
    }
}

/// A set of squares, which iterates from A1 along the rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Squares(pub u64);

impl Squares {
    /// The whole board.
    pub const ALL: Self = Self(u64::MAX);

    /// Whether `square` is in the set.
    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.bit() != 0
    }

    /// Whether the set has no squares.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Squares {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        let first = (self.0 != 0).then(|| Square(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(first)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let length = self.0.count_ones() as usize;
        (length, Some(length))
    }
}

impl ExactSizeIterator for Squares {}
