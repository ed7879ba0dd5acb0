//! The rules, for every length of line and number of players.

use std::fmt;
use std::ops::RangeInclusive;

use super::bits::{self, COLUMNS, GRID, ROWS};
use crate::session::{Outcome, Turns};

pub const MAX_PLAYERS: usize = 3;

/// How long a line must be, and how many play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    length: u8,
    players: u8,
}

/// Why [`Rules::new`] refused its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The line is too short or too long.
    #[error("N must be a number from 3 to 6")]
    Length,
    /// There are too few or too many players.
    #[error("there must be 2 or 3 players")]
    Players,
}

impl Rules {
    /// Four in a row for two players.
    pub const CLASSIC: Self = Self { length: 4, players: 2 };
    pub(super) const LENGTHS: RangeInclusive<usize> = 3..=6;
    pub(super) const PLAYERS: RangeInclusive<usize> = 2..=MAX_PLAYERS;

    /// Lines of 3 to 6 discs, for 2 or 3 players.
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
            Ok(Self { length: length as u8, players: players as u8 })
        }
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

/// Why a disc cannot be dropped. The messages count columns from 1, as players do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The grid has no such column.
    #[error("there is no such column; expected 1 to 7")]
    NoSuchColumn,
    /// This column has no room.
    #[error("column {} is full", .0 + 1)]
    Full(usize),
    /// The game has been won or drawn.
    #[error("the game is already over")]
    Over,
}

/// The first move of a move string that cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {} ({symbol:?}): {cause}", .index + 1)]
#[non_exhaustive]
pub struct MovesError {
    /// How many moves come before it.
    pub index: usize,
    /// The move as it was written.
    pub symbol: char,
    /// What is wrong with it.
    pub cause: MoveError,
}

/// A position. Columns count from 0 at the left, rows from 0 at the bottom, and seats from 0 in
/// order of play.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    discs: [u64; MAX_PLAYERS],
    /// For each seat, the cells that would complete a line, whether free or not.
    threats: [u64; MAX_PLAYERS],
    occupied: u64,
    rules: Rules,
    to_move: u8,
    winner: Option<u8>,
}

impl Board {
    /// The empty grid.
    pub fn new(rules: Rules) -> Self {
        Self { discs: [0; _], threats: [0; _], occupied: 0, rules, to_move: 0, winner: None }
    }

    /// The position after a move string: digits from `1` to `7`, with any spaces between them.
    ///
    /// # Errors
    ///
    /// Names the first move that cannot be made, and why.
    pub fn from_moves(rules: Rules, moves: &str) -> Result<Self, MovesError> {
        let mut board = Self::new(rules);
        for (index, symbol) in symbols(moves).enumerate() {
            let played = column_named(symbol).and_then(|column| board.play(column));
            played.map_err(|cause| MovesError { index, symbol, cause })?;
        }
        Ok(board)
    }

    /// Drops a disc for the player to move. A refusal changes nothing.
    ///
    /// # Errors
    ///
    /// [`MoveError`] if there is no such column, the game is over, or the column is full.
    pub fn play(&mut self, column: usize) -> Result<(), MoveError> {
        if column >= COLUMNS {
            return Err(MoveError::NoSuchColumn);
        } else if self.outcome().is_some() {
            return Err(MoveError::Over);
        }
        self.place(self.landing(column).ok_or(MoveError::Full(column))?);
        Ok(())
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The seat whose turn it is.
    pub fn to_move(&self) -> usize {
        self.to_move.into()
    }

    /// How many discs have been played.
    pub fn disc_count(&self) -> usize {
        self.occupied.count_ones() as usize
    }

    /// The seat whose disc is in a cell.
    pub fn owner(&self, column: usize, row: usize) -> Option<usize> {
        let cell = (column < COLUMNS && row < ROWS).then(|| bits::cell(column, row))?;
        self.discs.iter().position(|discs| discs & cell != 0)
    }

    /// The columns that can be played, from the left. There are none once the game is over.
    pub fn legal_columns(&self) -> impl Iterator<Item = usize> + use<> {
        bits::each(self.playable()).map(bits::column_of)
    }

    /// The columns in which `seat` would win if it were to move now.
    pub fn winning_columns(&self, seat: usize) -> impl Iterator<Item = usize> + use<> {
        let threats = self.threats.get(seat).copied().unwrap_or(0);
        bits::each(threats & self.playable()).map(bits::column_of)
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let won = self.winner.map(|seat| Outcome::Won(seat.into()));
        won.or((self.occupied == GRID).then_some(Outcome::Drawn))
    }

    /// The column and row of every disc in a winning line.
    pub fn winning_cells(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let discs = self.winner.map_or(0, |seat| self.discs[usize::from(seat)]);
        let length = u32::from(self.rules.length);
        let lines = bits::STEPS.into_iter().fold(0, |lines, step| {
            let starts = bits::runs(discs, step, length);
            (0..length).fold(lines, |lines, i| lines | starts << (i * step))
        });
        bits::each(lines).map(|cell| (bits::column_of(cell), bits::row_of(cell)))
    }

    pub(super) fn next_seat(&self) -> usize {
        if self.to_move + 1 == self.rules.players { 0 } else { self.to_move() + 1 }
    }

    pub(super) fn discs(&self, seat: usize) -> u64 {
        self.discs[seat]
    }

    pub(super) fn threats(&self, seat: usize) -> u64 {
        self.threats[seat]
    }

    pub(super) fn playable(&self) -> u64 {
        if self.winner.is_some() { 0 } else { bits::playable(self.occupied) }
    }

    /// The cell where a disc dropped in `column` would come to rest.
    pub(super) fn landing(&self, column: usize) -> Option<u64> {
        Some(self.playable() & bits::column(column)).filter(|&cell| cell != 0)
    }

    /// Plays one of the playable cells.
    #[inline]
    pub(super) fn place(&mut self, cell: u64) {
        let seat = self.to_move();
        self.winner = (self.threats[seat] & cell != 0).then_some(self.to_move);
        self.discs[seat] |= cell;
        self.occupied |= cell;
        self.threats[seat] = bits::threats(self.discs[seat], self.rules.length.into());
        self.to_move = self.next_seat() as u8;
    }
}

/// The moves of a move string.
pub fn symbols(moves: &str) -> impl Iterator<Item = char> {
    moves.chars().filter(|symbol| !symbol.is_whitespace())
}

/// The column that a digit from `1` to `7` stands for.
pub fn column_named(symbol: char) -> Result<usize, MoveError> {
    ('1'..='7').position(|name| name == symbol).ok_or(MoveError::NoSuchColumn)
}

impl Turns for Board {
    type Move = usize;

    fn to_move(&self) -> usize {
        self.to_move()
    }

    fn after(&self, column: usize) -> Self {
        let mut next = *self;
        next.place(self.playable() & bits::column(column));
        next
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome()
    }
}

/// Six lines, top row first, with `X`, `O` and `+` for the seats and `.` for a free cell.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..ROWS).rev().try_for_each(|row| {
            let mark = |column| self.owner(column, row).map_or(".", |seat| ["X", "O", "+"][seat]);
            writeln!(f, "{}", (0..COLUMNS).map(mark).collect::<Vec<_>>().join(" "))
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}\n{self}", self.rules)
    }
}
