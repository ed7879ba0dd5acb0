//! What differs between the games: the length of a line, the players and the grid.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::super::bits::{COLUMNS, ROWS};

pub const MAX_PLAYERS: usize = 3;
pub const MAX_COLUMNS: usize = 20;
pub const MAX_ROWS: usize = 12;
const MIN_SIDE: usize = 4;

/// How long a line must be, how many play, and on what grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    length: u8,
    players: u8,
    size: GridSize,
}

/// Why [`Rules::new`] or [`Rules::with_size`] refused its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The line is too short or too long.
    #[error("N must be a number from 3 to 6")]
    Length,
    /// There are too few or too many players.
    #[error("there must be 2 or 3 players")]
    Players,
    /// The grid is too small or too large.
    #[error("the size must be columns x rows, from 4x4 to 20x12")]
    Size,
    /// The line is longer than both sides of the grid.
    #[error("a line of that length does not fit on a grid of that size")]
    LineDoesNotFit,
}

impl Rules {
    /// Four in a row for two players.
    pub const CLASSIC: Self = Self { length: 4, players: 2, size: GridSize::STANDARD };
    pub(crate) const LENGTHS: RangeInclusive<usize> = 3..=6;
    pub(crate) const PLAYERS: RangeInclusive<usize> = 2..=MAX_PLAYERS;

    /// Lines of 3 to 6 discs, for 2 or 3 players, on 7 columns and 6 rows.
    ///
    /// # Errors
    ///
    /// [`RulesError::Length`] or [`RulesError::Players`] if that number is out of range.
    pub fn new(length: usize, players: usize) -> Result<Self, RulesError> {
        if !Self::LENGTHS.contains(&length) {
            Err(RulesError::Length)
        } else if !Self::PLAYERS.contains(&players) {
            Err(RulesError::Players)
        } else {
            Ok(Self { length: length as u8, players: players as u8, size: GridSize::STANDARD })
        }
    }

    /// The same game on a grid of 4 to 20 columns and 4 to 12 rows.
    ///
    /// # Errors
    ///
    /// [`RulesError::Size`] outside that range, or [`RulesError::LineDoesNotFit`].
    pub fn with_size(self, columns: usize, rows: usize) -> Result<Self, RulesError> {
        self.on(GridSize::new(columns, rows)?)
    }

    pub(crate) fn on(self, size: GridSize) -> Result<Self, RulesError> {
        let fits = self.length <= size.columns.max(size.rows);
        if fits { Ok(Self { size, ..self }) } else { Err(RulesError::LineDoesNotFit) }
    }

    /// The width of the grid.
    pub fn columns(self) -> usize {
        self.size.columns()
    }

    /// The height of the grid.
    pub fn rows(self) -> usize {
        self.size.rows()
    }

    pub(crate) fn size(self) -> GridSize {
        self.size
    }

    /// The number of discs in a winning line.
    pub fn length(self) -> usize {
        self.length.into()
    }

    /// The number of players.
    pub fn players(self) -> usize {
        self.players.into()
    }
}

/// The width and the height of a grid, written `7x6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GridSize {
    columns: u8,
    rows: u8,
}

impl GridSize {
    pub const STANDARD: Self = Self::of(COLUMNS, ROWS);

    /// For sizes that are known to be in range.
    pub const fn of(columns: usize, rows: usize) -> Self {
        Self { columns: columns as u8, rows: rows as u8 }
    }

    fn new(columns: usize, rows: usize) -> Result<Self, RulesError> {
        let fits =
            (MIN_SIDE..=MAX_COLUMNS).contains(&columns) && (MIN_SIDE..=MAX_ROWS).contains(&rows);
        if fits { Ok(Self::of(columns, rows)) } else { Err(RulesError::Size) }
    }

    pub fn columns(self) -> usize {
        self.columns.into()
    }

    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// Every column and row.
    pub fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.columns()).flat_map(move |column| (0..self.rows()).map(move |row| (column, row)))
    }

    /// Whether some columns have numbers of two digits, so that moves need spaces between them.
    pub fn is_wide(self) -> bool {
        self.columns > 9
    }
}

impl Default for GridSize {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl FromStr for GridSize {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let (columns, rows) = text.split_once(['x', 'X', '×']).ok_or(RulesError::Size)?;
        let number = |digits: &str| digits.trim().parse().map_err(|_| RulesError::Size);
        Self::new(number(columns)?, number(rows)?)
    }
}

impl fmt::Display for GridSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}
