//! A position that checks each move, and strings of moves.

use std::fmt;

use ethnum::U256;

use super::super::bits::COLUMNS;
use super::bitboard::Bitboard;
use super::cells::Cells;
use super::variant::{GridSize, MAX_PLAYERS, Rules};
use crate::session::{Outcome, Turns};

const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Why a disc cannot be dropped. The messages count columns from 1, as players do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The grid, of seven columns, has no such column.
    #[error("there is no such column; expected 1 to 7")]
    NoSuchColumn,
    /// The grid has no such column, and this other number of them.
    #[error("there is no such column; expected 1 to {0}")]
    OutsideGrid(usize),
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
pub struct Board(Bitboard<U256>);

impl Board {
    /// The empty grid.
    pub fn new(rules: Rules) -> Self {
        Self(Bitboard::new(rules))
    }

    /// The position after a move string: a digit from `1` for each column, with any spaces between
    /// them. On a grid of more than nine columns, there is a space between every two numbers.
    ///
    /// # Errors
    ///
    /// Names the first move that cannot be made, and why.
    pub fn from_moves(rules: Rules, moves: &str) -> Result<Self, MovesError> {
        let mut board = Self::new(rules);
        for (index, name) in symbols(moves, rules.size()).enumerate() {
            let played = column_named(name, rules.size()).and_then(|column| board.play(column));
            let symbol = name.chars().next().unwrap_or_default();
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
        if column >= self.rules().columns() {
            return Err(no_such_column(self.rules().size()));
        } else if self.outcome().is_some() {
            return Err(MoveError::Over);
        }
        self.0.place(self.0.landing(column).ok_or(MoveError::Full(column))?);
        Ok(())
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> Rules {
        self.0.rules()
    }

    /// The seat whose turn it is.
    pub fn to_move(&self) -> usize {
        self.0.to_move()
    }

    /// How many discs have been played.
    pub fn disc_count(&self) -> usize {
        self.0.occupied().count_ones() as usize
    }

    /// The seat whose disc is in a cell.
    pub fn owner(&self, column: usize, row: usize) -> Option<usize> {
        let is_inside = column < self.rules().columns() && row < self.rules().rows();
        let cell = is_inside.then(|| U256::cell(column, row))?;
        (0..MAX_PLAYERS).find(|&seat| self.0.discs(seat) & cell != U256::NONE)
    }

    /// The columns that can be played, from the left. There are none once the game is over.
    pub fn legal_columns(&self) -> impl Iterator<Item = usize> + use<> {
        self.0.playable().each().map(Cells::column)
    }

    /// The columns in which `seat` would win if it were to move now.
    pub fn winning_columns(&self, seat: usize) -> impl Iterator<Item = usize> + use<> {
        let threats = if seat < MAX_PLAYERS { self.0.threats(seat) } else { U256::NONE };
        (threats & self.0.playable()).each().map(Cells::column)
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    /// The column and row of every disc in a winning line.
    pub fn winning_cells(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let mut cells = Vec::new();
        if let Some(Outcome::Won(seat)) = self.outcome() {
            let discs = self.0.discs(seat).each().map(|cell| (cell.column(), cell.row()));
            cells.extend(discs.filter(|&cell| !self.line_through(seat, cell).is_empty()));
        }
        cells.into_iter()
    }

    /// The discs with which one of `seat` in `cell` makes a line. None if it does not.
    pub(crate) fn line_through(&self, seat: usize, cell: (usize, usize)) -> Vec<(usize, usize)> {
        let ray = |across: isize, up: isize| {
            let step = move |&(column, row): &(usize, usize)| {
                let next = (column.checked_add_signed(across)?, row.checked_add_signed(up)?);
                (self.owner(next.0, next.1) == Some(seat)).then_some(next)
            };
            std::iter::successors(Some(cell), step).skip(1)
        };
        let lines =
            DIRECTIONS.map(|(across, up)| Vec::from_iter(ray(across, up).chain(ray(-across, -up))));
        lines.into_iter().filter(|line| line.len() + 1 >= self.rules().length()).flatten().collect()
    }

    pub(crate) fn next_seat(&self) -> usize {
        self.0.next_seat()
    }

    pub(crate) fn bitboard(&self) -> &Bitboard<U256> {
        &self.0
    }

    /// The position in the quicker form that only the standard grid has.
    pub(crate) fn standard(&self) -> Option<Bitboard<u64>> {
        (self.rules().size() == GridSize::STANDARD).then(|| self.0.convert())
    }
}

/// The moves of a move string.
pub fn symbols(moves: &str, size: GridSize) -> impl Iterator<Item = &str> {
    moves.split_whitespace().flat_map(move |word| word.split_inclusive(move |_| !size.is_wide()))
}

/// The column that a number from `1` stands for.
pub fn column_named(name: &str, size: GridSize) -> Result<usize, MoveError> {
    let number = name.parse::<usize>().ok().filter(|_| !name.starts_with(['0', '+']));
    let column = number.filter(|&number| number <= size.columns()).map(|number| number - 1);
    column.ok_or(no_such_column(size))
}

fn no_such_column(size: GridSize) -> MoveError {
    match size.columns() {
        COLUMNS => MoveError::NoSuchColumn,
        columns => MoveError::OutsideGrid(columns),
    }
}

impl Turns for Board {
    type Move = usize;

    fn to_move(&self) -> usize {
        self.to_move()
    }

    fn after(&self, column: usize) -> Self {
        let mut next = *self;
        next.0.place(self.0.landing(column).unwrap_or_default());
        next
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome()
    }
}

/// A line for each row, top row first, with `X`, `O` and `+` for the seats and `.` for a free cell.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.rules().rows()).rev().try_for_each(|row| {
            let mark = |column| self.owner(column, row).map_or(".", |seat| ["X", "O", "+"][seat]);
            writeln!(f, "{}", Vec::from_iter((0..self.rules().columns()).map(mark)).join(" "))
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}\n{self}", self.rules())
    }
}
