//! The error of parsing a cell or a size, and of placing something on the board.

use super::{Cell, Size};

/// Why a size, a cell or a placement was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnakeError {
    /// A board cannot have this size.
    #[error(
        "expected WxH, such as 30x20, with sides from {} to {}",
        Size::MIN_SIDE,
        Size::MAX_SIDE
    )]
    NotASize,
    /// The text does not name a cell.
    #[error("expected a cell as X,Y, such as 4,7")]
    NotACell,
    /// The cell is taken, or is off the board.
    #[error("{0} is not a free cell of the board")]
    NotFree(Cell),
    /// The board has all the food that it may have.
    #[error("there is more food than the rules allow")]
    EnoughFood,
    /// See [`Snake::place_obstacle`](crate::games::snake::Snake::place_obstacle).
    #[error("an obstacle at {0} would touch a wall or another obstacle, or block the snake")]
    InTheWay(Cell),
}
