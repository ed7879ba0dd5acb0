//! What can be wrong with a game in a file.

use crate::games::othello::{Color, MoveError, Square};

/// Why a reader stopped before the end of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// What should be the next move cannot be read.
    AtNextMove(SyntaxError),
    /// The name of the variant of Othello that it is.
    Variant(String),
    /// The name of the other game that it looks like.
    Foreign(&'static str),
}

impl Fault {
    pub(super) fn unexpected(found: String, expected: &'static str) -> Self {
        Self::AtNextMove(SyntaxError::Unexpected { found, expected })
    }
}

/// Text or bytes that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SyntaxError {
    #[error("found {found}; expected {expected}")]
    Unexpected { found: String, expected: &'static str },
    #[error("no game has so many moves")]
    TooManyMoves,
    #[error("expected a position of 64 squares and the side to move")]
    NotAPosition,
    #[error("a {0} is never closed")]
    Unclosed(&'static str),
    #[error("the game is cut short; expected \"{0}\"")]
    MissingEnd(&'static str),
    #[error("the file is cut short; expected {0} games")]
    MissingGames(usize),
    #[error("the file is cut short; expected {0} bytes for a game")]
    MissingBytes(usize),
    #[error("the diagram stops after {0} rows; expected 8 rows of 8 squares")]
    DiagramRows(usize),
    #[error("the rows of the diagram are misnumbered; expected each of 1 to 8")]
    DiagramNumbers,
    #[error("the JSON is cut short")]
    JsonCutShort,
    #[error("the rest of the file is not JSON")]
    NotJson,
    #[error("this JSON has no \"moves\"")]
    JsonWithoutMoves,
}

/// Why a game in a file does not replay as it is written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("{0} is not played here, so the game is skipped")]
    Variant(String),
    #[error("this looks like {0}, and not Othello")]
    Foreign(&'static str),
    #[error("move {number}: {cause}")]
    AtMove { number: usize, cause: PlyError },
    #[error("the file gives Black a margin of {claimed:+}, but the moves give {actual:+}")]
    WrongResult { claimed: i32, actual: i32 },
}

/// Why one move or pass in a file cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlyError {
    #[error(transparent)]
    Unreadable(SyntaxError),
    #[error("{0} passes but has a legal move")]
    UnforcedPass(Color),
    #[error("{0} comes after the end of the game")]
    AfterEnd(Square),
    #[error("{cause}; expected a legal move for {mover}")]
    Illegal { cause: MoveError, mover: Color },
}
