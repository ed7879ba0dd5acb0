//! The rules, on bitboards.

pub(super) mod bits;
mod clock;
mod color;
mod line;
mod position;
mod square;
mod symmetry;

pub use clock::{Clocks, ParseTimeControlError, TimeControl};
pub use color::Color;
pub use line::{OpeningLine, entries};
pub use position::{MoveError, Position};
pub use square::{ParseSquareError, Square, Squares};
pub use symmetry::Symmetry;

#[cfg(test)]
mod tests;
