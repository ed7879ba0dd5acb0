//! The rules, for every length of line, number of players and size of grid.

mod bitboard;
mod board;
mod cells;
mod variant;

pub use bitboard::Bitboard;
pub use board::{Board, MoveError, MovesError, column_named, symbols};
pub use cells::Cells;
pub use variant::{GridSize, MAX_COLUMNS, MAX_PLAYERS, Rules, RulesError};
