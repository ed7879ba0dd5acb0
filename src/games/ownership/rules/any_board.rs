//! A board whose kind of value is chosen at run time.

use super::board::{Board, BoardError, Player};
use super::setup::{Setup, Value, ValueKind};

/// A board with both its players. A `Board<Value>` would take up to twice the memory.
#[derive(Clone, Debug)]
pub enum AnyBoard {
    Characters(Board<char>),
    Integers(Board<i64>),
}

/// Evaluates `$body` for either kind of board.
macro_rules! with_board {
    ($any:expr, $board:ident => $body:expr) => {
        match $any {
            AnyBoard::Characters($board) => $body,
            AnyBoard::Integers($board) => $body,
        }
    };
}

/// Why a well-formed command changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Board(BoardError),
    /// An integer for a board of characters, or the other way round.
    WrongKind,
}

impl From<BoardError> for Refusal {
    fn from(error: BoardError) -> Self {
        Self::Board(error)
    }
}

impl AnyBoard {
    pub fn new(setup: Setup) -> Self {
        fn with_players<T: Clone>(setup: Setup, blank: T) -> Result<Board<T>, BoardError> {
            let mut board = Board::new(setup.rows(), setup.columns(), blank)?;
            board.join()?;
            board.join()?;
            Ok(board)
        }
        let board = match setup.kind() {
            ValueKind::Characters => with_players(setup, '-').map(Self::Characters),
            ValueKind::Integers => with_players(setup, -1).map(Self::Integers),
        };
        board.expect("a setup has a valid size, and a new board has room for two players")
    }

    pub fn player(&self, id: usize) -> Result<Player, BoardError> {
        let id = u8::try_from(id).map_err(|_| BoardError::UnknownPlayer)?;
        with_board!(self, board => board.player(id)).ok_or(BoardError::UnknownPlayer)
    }

    /// A cell's owner and value.
    pub fn get(&self, row: usize, column: usize) -> Result<(Option<Player>, Value), BoardError> {
        match self {
            Self::Characters(board) => {
                board.get(row, column).map(|(owner, &value)| (owner, Value::Character(value)))
            }
            Self::Integers(board) => {
                board.get(row, column).map(|(owner, &value)| (owner, Value::Integer(value)))
            }
        }
    }

    /// How many cells each player owns.
    pub fn counts(&self) -> [usize; 2] {
        Player::BOTH.map(|player| with_board!(self, board => board.count(player)))
    }

    pub fn update(
        &mut self,
        player: Player,
        row: usize,
        column: usize,
        value: Value,
    ) -> Result<(), Refusal> {
        Ok(match (self, value) {
            (Self::Characters(board), Value::Character(value)) => {
                board.update(player, row, column, value)
            }
            (Self::Integers(board), Value::Integer(value)) => {
                board.update(player, row, column, value)
            }
            _ => return Err(Refusal::WrongKind),
        }?)
    }

    pub fn update_all(&mut self, player: Player, value: Value) -> Result<(), Refusal> {
        Ok(match (self, value) {
            (Self::Characters(board), Value::Character(value)) => board.update_all(player, value),
            (Self::Integers(board), Value::Integer(value)) => board.update_all(player, value),
            _ => return Err(Refusal::WrongKind),
        }?)
    }

    pub fn release(&mut self, player: Player, row: usize, column: usize) -> Result<(), BoardError> {
        with_board!(self, board => board.release(player, row, column))
    }

    pub fn release_all(&mut self, player: Player) -> Result<(), BoardError> {
        with_board!(self, board => board.release_all(player))
    }
}
