//! The positions that the solver takes.

use std::str::FromStr;

use super::super::bits::{self, COLUMNS};
use super::super::rules::{Board, MovesError, Rules};
use super::node::SolverNode;

/// An unfinished game of four in a row between two players.
///
/// It is made from a [`Board`], or parsed from a move string such as `4453`.
#[derive(Clone, Copy, Debug)]
pub struct Position(pub(super) SolverNode);

/// Why a board or a move string is not a [`Position`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// A move cannot be made.
    #[error(transparent)]
    Illegal(#[from] MovesError),
    /// The game has been won or drawn.
    #[error("the game is over; expected a position with a move to make")]
    Finished,
    /// The rules are not [`Rules::CLASSIC`].
    #[error("only four in a row between two players can be solved")]
    OtherRules,
}

impl Position {
    pub(super) fn landing(&self, column: usize) -> Option<u64> {
        let cells = (column < COLUMNS).then(|| bits::column(column))?;
        Some(bits::playable(self.0.occupied) & cells).filter(|&cell| cell != 0)
    }
}

impl TryFrom<&Board> for Position {
    type Error = PositionError;

    fn try_from(board: &Board) -> Result<Self, PositionError> {
        let classic = board.standard().filter(|_| board.rules() == Rules::CLASSIC);
        let board = classic.ok_or(PositionError::OtherRules)?;
        match board.outcome() {
            Some(_) => Err(PositionError::Finished),
            None => Ok(Self(SolverNode::new(board.discs(board.to_move()), board.occupied()))),
        }
    }
}

impl FromStr for Position {
    type Err = PositionError;

    fn from_str(moves: &str) -> Result<Self, PositionError> {
        Self::try_from(&Board::from_moves(Rules::CLASSIC, moves)?)
    }
}
